#include "state/workspace/workspace-file.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "readers/input/file-stamp.h"
#include "state/output-file.h"
#include "state/workspace/workspace-words.h"

#define MAX_BYTES (16 << 20)
/* Leaves room for a comment above the first group. */
#define SNIFFED_BYTES 512

static void
name_file (GError **error, const char *path)
{
  g_autofree char *name = g_filename_display_name (path);
  g_prefix_error (error, "%s: ", name);
}

static char *
get_folder (const char *path)
{
  g_autofree char *absolute = g_canonicalize_filename (path, NULL);
  return g_path_get_dirname (absolute);
}

static gboolean
starts_as_workspace (const char *path)
{
  FILE *file = g_file_test (path, G_FILE_TEST_IS_REGULAR) ? g_fopen (path, "rbe") : NULL;
  if (file == NULL)
    return FALSE;
  char start[SNIFFED_BYTES];
  const gsize length = fread (start, 1, sizeof start, file);
  fclose (file);
  return g_strstr_len (start, (gssize) length, "[" DG_WORKSPACE_GROUP "]") != NULL;
}

gboolean
dg_path_is_workspace (const char *path)
{
  if (dg_path_is_descriptor (path))
    return FALSE;
  return (g_str_has_suffix (path, DG_WORKSPACE_SUFFIX) &&
          !g_file_test (path, G_FILE_TEST_IS_DIR)) ||
         starts_as_workspace (path);
}

static gboolean
check_size (const char *path, GError **error)
{
  GStatBuf status;
  if (g_stat (path, &status) != 0)
    {
      const int cause = errno;
      g_set_error_literal (error, G_IO_ERROR, g_io_error_from_errno (cause), g_strerror (cause));
      return FALSE;
    }
  if (S_ISREG (status.st_mode) && status.st_size <= MAX_BYTES)
    return TRUE;
  g_set_error_literal (error, DG_WORKSPACE_ERROR, DG_WORKSPACE_ERROR_INVALID,
                       _ ("this is not a workspace, which is a text file of at most 16 MiB"));
  return FALSE;
}

DgWorkspace *
dg_workspace_load (const char *path, GError **error)
{
  g_autofree char *folder = get_folder (path);
  g_autofree char *text = NULL;
  gsize length = 0;
  DgWorkspace *workspace = NULL;
  if (check_size (path, error) && g_file_get_contents (path, &text, &length, error))
    workspace = dg_workspace_from_text (text, length, folder, error);
  if (workspace == NULL)
    name_file (error, path);
  return workspace;
}

static gboolean
is_own_profile (const DgWorkspace *workspace, const char *path)
{
  for (guint i = 0; i < workspace->tabs->len; i++)
    {
      g_autoptr (GPtrArray) paths = dg_tab_state_list_paths (dg_workspace_get_tab (workspace, i));
      for (guint k = 0; k < paths->len; k++)
        if (dg_paths_are_one_file (paths->pdata[k], path))
          return TRUE;
    }
  return FALSE;
}

static gboolean
check_replaceable (const DgWorkspace *workspace, const char *path, GError **error)
{
  if (is_own_profile (workspace, path))
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_EXISTS,
                           _ ("this is one of the workspace’s profiles. Choose another name"));
      name_file (error, path);
      return FALSE;
    }
  g_autoptr (GError) failure = NULL;
  g_autoptr (DgWorkspace) old = dg_workspace_load (path, &failure);
  if (!g_error_matches (failure, DG_WORKSPACE_ERROR, DG_WORKSPACE_ERROR_NEWER))
    return TRUE;
  g_propagate_error (error, g_steal_pointer (&failure));
  return FALSE;
}

gboolean
dg_workspace_save (const DgWorkspace *workspace, const char *path, GError **error)
{
  if (!check_replaceable (workspace, path, error))
    return FALSE;
  g_autoptr (DgOutputFile) file = dg_output_file_open (path, NULL, 0, error);
  if (file == NULL)
    return FALSE;
  g_autofree char *folder = get_folder (path);
  g_autofree char *text = dg_workspace_to_text (workspace, folder);
  fputs (text, dg_output_file_get_stream (file));
  return dg_output_file_commit (file, error);
}
