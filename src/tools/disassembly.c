#include "tools/disassembly.h"

#include <string.h>

#include "tools/host.h"
#include "tools/process.h"

#define MAX_OUTPUT_BYTES ((gsize) 32 << 20)
/* Longer than any instruction. */
#define TAIL_BYTES 16

static const char *
choose_program (void)
{
  g_autofree char *gnu = dg_host_find_program ("objdump", NULL);
  g_autofree char *llvm = dg_host_find_program ("llvm-objdump", NULL);
  return gnu == NULL && llvm != NULL ? "llvm-objdump" : "objdump";
}

gboolean
dg_disassemble (const char *path, guint64 first, guint64 last, DgDisassemblyFunc func,
                gpointer user_data, GCancellable *cancellable, GError **error)
{
  g_autofree char *start = g_strdup_printf ("--start-address=%" G_GUINT64_FORMAT, first);
  g_autofree char *stop = g_strdup_printf ("--stop-address=%" G_GUINT64_FORMAT,
                                           MIN (last, G_MAXUINT64 - TAIL_BYTES) + TAIL_BYTES);
  const char *const argv[] = {
    choose_program (), "-dz", "--demangle", "--no-show-raw-insn", start, stop, path, NULL
  };
  /* A profile decides which files objdump sees, and must not make it reach the network. */
  const char *const environment[] = { "DEBUGINFOD_URLS", NULL };
  const DgCommand command = { .argv = argv, .environment = environment };
  g_autoptr (GBytes) output = dg_process_run (&command, MAX_OUTPUT_BYTES, cancellable, error);
  if (output == NULL)
    return FALSE;

  /* An instruction's line is "  401136:\tpush   %rbp". LLVM has spaces before the tab. */
  g_autofree char *lines = g_strdup (g_bytes_get_data (output, NULL));
  for (char *rest = lines; rest != NULL;)
    {
      const char *line = strsep (&rest, "\n");
      char *end = NULL;
      const guint64 address = g_ascii_strtoull (line, &end, 16);
      if (end != line && end[0] == ':' && end[1 + strspn (end + 1, " ")] == '\t' && address <= last)
        func (address, g_strstrip (g_strdelimit (end + 1, "\t", ' ')), user_data);
    }
  return TRUE;
}
