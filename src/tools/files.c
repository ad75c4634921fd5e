#include "tools/files.h"

#include <errno.h>

#include "model/plain-text.h"
#include "tools/process.h"

gboolean
dg_path_fail (const char *path, GError **error)
{
  const int code = errno;
  g_autofree char *shown = dg_plain_text (path, 0);
  g_set_error (error, G_IO_ERROR, (int) g_io_error_from_errno (code), "%s: %s", shown,
               g_strerror (code));
  return FALSE;
}

gboolean
dg_path_make_folder (const char *path, GError **error)
{
  return g_mkdir_with_parents (path, 0777) == 0 || dg_path_fail (path, error);
}

gboolean
dg_path_copy_file (const char *from, const char *to, GError **error)
{
  g_autoptr (GFile) source = g_file_new_for_path (from);
  g_autoptr (GFile) target = g_file_new_for_path (to);
  g_autofree char *folder = g_path_get_dirname (to);
  g_autofree char *shown = dg_plain_text (to, 0);
  if (!dg_path_make_folder (folder, error))
    return FALSE;
  if (g_file_copy (source, target, G_FILE_COPY_OVERWRITE | G_FILE_COPY_ALL_METADATA, NULL, NULL,
                   NULL, error))
    return TRUE;
  g_prefix_error (error, "%s: ", shown);
  return FALSE;
}

gboolean
dg_path_remove_all (const char *path, GError **error)
{
  if (!g_file_test (path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK))
    return TRUE;
  const DgCommand command = { .argv = DG_WORDS ("rm", "-rf", "--", path) };
  g_autoptr (GBytes) output = dg_process_run (&command, G_MAXSIZE, NULL, error);
  return output != NULL;
}
