#include "state/workspace/workspace-file.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "state/output-file.h"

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
  g_autofree char *absolute = dg_path_make_absolute (path, NULL);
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

static char *
make_checksum (const char *text, gsize length)
{
  return g_compute_checksum_for_data (G_CHECKSUM_SHA256, (const guchar *) text, length);
}

/* Sets @checksum if the file can be read, even if it is no workspace. */
static DgWorkspace *
load (const char *path, char **checksum, GError **error)
{
  g_autofree char *folder = get_folder (path);
  g_autofree char *text = NULL;
  gsize length = 0;
  if (!check_size (path, error) || !g_file_get_contents (path, &text, &length, error))
    return NULL;
  *checksum = make_checksum (text, length);
  return dg_workspace_from_text (text, length, folder, error);
}

DgWorkspace *
dg_workspace_load (const char *path, GError **error)
{
  g_autofree char *checksum = NULL;
  DgWorkspace *workspace = load (path, &checksum, error);
  if (workspace == NULL)
    {
      name_file (error, path);
      return NULL;
    }
  workspace->path = g_strdup (path);
  workspace->checksum = g_steal_pointer (&checksum);
  return workspace;
}

static gboolean
check_replaceable (const DgWorkspace *workspace, const char *new_checksum, GError **error)
{
  g_autoptr (GError) failure = NULL;
  g_autofree char *checksum = NULL;
  g_autoptr (DgWorkspace) old = load (workspace->path, &checksum, &failure);
  if (g_error_matches (failure, DG_WORKSPACE_ERROR, DG_WORKSPACE_ERROR_NEWER))
    g_propagate_error (error, g_steal_pointer (&failure));
  else if (checksum != NULL && workspace->checksum != NULL &&
           !g_str_equal (checksum, workspace->checksum) && !g_str_equal (checksum, new_checksum))
    g_set_error_literal (error, DG_WORKSPACE_ERROR, DG_WORKSPACE_ERROR_CHANGED,
                         _ ("it has changed since it was opened"));
  else
    return TRUE;
  name_file (error, workspace->path);
  return FALSE;
}

gboolean
dg_workspace_save (DgWorkspace *workspace, GError **error)
{
  g_autofree char *folder = get_folder (workspace->path);
  g_autofree char *text = dg_workspace_to_text (workspace, folder);
  g_autofree char *checksum = make_checksum (text, strlen (text));
  g_autoptr (DgOutputFile) file = dg_output_file_open (workspace->path, error);
  if (file == NULL || !check_replaceable (workspace, checksum, error))
    return FALSE;
  fputs (text, dg_output_file_get_stream (file));
  if (!dg_output_file_commit (file, error))
    return FALSE;
  g_free (workspace->checksum);
  workspace->checksum = g_steal_pointer (&checksum);
  return TRUE;
}
