#include "tools/host.h"

#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

#include "tools/process.h"

#define MAX_ANSWER_BYTES ((gsize) 4 << 20)

static GStrv
ask_for_environment (void)
{
  const DgCommand command = { .argv = DG_WORDS ("env", "-0"), .is_shown = TRUE };
  GStrv all = dg_output_split_at_nuls (dg_process_run (&command, MAX_ANSWER_BYTES, NULL, NULL));
  return all != NULL ? all : g_new0 (char *, 1);
}

const char *const *
dg_host_get_environment (void)
{
  static GMutex lock;
  static GStrv known;
  if (!dg_is_in_flatpak ())
    return (const char *const *) environ;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);
  if (known == NULL)
    known = ask_for_environment ();
  return (const char *const *) known;
}

const char *
dg_host_getenv (const char *name)
{
  return g_environ_getenv ((char **) dg_host_get_environment (), name);
}

static char *
ask_for_program (const char *name, gint64 *modified_usec)
{
  const char *script =
      "path=$(command -v \"$0\") && stat -L -c \"%Y\" \"$path\" && printf %s \"$path\"";
  const DgCommand command = { .argv = DG_WORDS ("/bin/sh", "-c", script, name) };
  g_autoptr (GBytes) output = dg_process_run (&command, MAX_ANSWER_BYTES, NULL, NULL);
  if (output == NULL)
    return NULL;
  char *path = NULL;
  *modified_usec = g_ascii_strtoll (g_bytes_get_data (output, NULL), &path, 10) * G_USEC_PER_SEC;
  return g_strdup (path + strspn (path, "\n"));
}

char *
dg_host_find_program (const char *name, gint64 *modified_usec)
{
  gint64 unwanted = 0;
  if (modified_usec == NULL)
    modified_usec = &unwanted;
  if (dg_is_in_flatpak ())
    return ask_for_program (name, modified_usec);
  char *path = g_find_program_in_path (name);
  GStatBuf status;
  if (path != NULL && g_stat (path, &status) == 0)
    *modified_usec = status.st_mtim.tv_sec * G_USEC_PER_SEC + status.st_mtim.tv_nsec / 1000;
  return path;
}
