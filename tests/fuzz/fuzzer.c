/* libFuzzer's entry. build-aux/fuzz names the target and a scratch folder in the environment. */
#include <stdint.h>

#include "targets.h"

int LLVMFuzzerTestOneInput (const uint8_t *data, size_t size);

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  const char *folder = g_getenv ("FUZZ_FOLDER");
  g_log_set_always_fatal (G_LOG_LEVEL_CRITICAL);
  for (gsize i = 0; folder != NULL && i < DG_N_FUZZ_TARGETS; i++)
    if (g_strcmp0 (dg_fuzz_targets[i].name, g_getenv ("FUZZ_TARGET")) == 0)
      {
        dg_fuzz_target_run (&dg_fuzz_targets[i], data, size, folder, FALSE);
        return 0;
      }
  g_error ("FUZZ_TARGET must name a target, and FUZZ_FOLDER a folder");
}
