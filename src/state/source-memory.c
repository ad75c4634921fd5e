#include "state/source-memory.h"

#include "state/state-folder.h"
#include "tools/paths.h"

/* A key file with a group for each profile, the latest last. Paths are percent-encoded, since they
 * need not be UTF-8. Later versions may add keys, and this one keeps those of other groups. */
#define MAX_PROFILES 200
#define FILE_NAME "sources-1.ini"

static GKeyFile *
load (void)
{
  g_autofree char *path = dg_state_folder_dup_path (FILE_NAME);
  GKeyFile *file = g_key_file_new ();
  g_key_file_load_from_file (file, path, G_KEY_FILE_NONE, NULL);
  return file;
}

static char *
encode_path (const char *path)
{
  g_autofree char *absolute = dg_path_make_absolute (path, NULL);
  return g_uri_escape_string (absolute, "/", FALSE);
}

void
dg_source_memory_recall (const char *profile_path, gint64 modified_usec, DgSourceLocation *location)
{
  g_autoptr (GKeyFile) file = load ();
  g_autofree char *group = encode_path (profile_path);
  if (!g_key_file_has_group (file, group))
    return;
  g_autofree char *encoded = g_key_file_get_string (file, group, "folder", NULL);
  g_autofree char *folder = g_uri_unescape_string (encoded, NULL);
  g_autofree char *revision = g_key_file_get_string (file, group, "revision", NULL);
  const gboolean same_run = g_key_file_get_int64 (file, group, "modified", NULL) == modified_usec;
  dg_source_location_set (location, folder, same_run ? revision : NULL);
}

static void
update (GKeyFile *file, const char *group, gint64 modified_usec, const DgSourceLocation *location)
{
  g_key_file_remove_group (file, group, NULL);
  if (location->folder != NULL)
    {
      g_autofree char *folder = encode_path (location->folder);
      g_key_file_set_string (file, group, "folder", folder);
    }
  if (location->revision != NULL)
    {
      g_key_file_set_string (file, group, "revision", location->revision);
      g_key_file_set_int64 (file, group, "modified", modified_usec);
    }
  gsize n_groups = 0;
  g_auto (GStrv) groups = g_key_file_get_groups (file, &n_groups);
  for (gsize i = 0; i + MAX_PROFILES < n_groups; i++)
    g_key_file_remove_group (file, groups[i], NULL);
}

gboolean
dg_source_memory_store (const char *profile_path, gint64 modified_usec,
                        const DgSourceLocation *location, GError **error)
{
  g_autofree char *path = dg_state_folder_dup_path (FILE_NAME);
  g_autofree char *group = encode_path (profile_path);
  g_auto (DgFileLock) lock = dg_state_folder_lock ();
  g_autoptr (GKeyFile) file = load ();
  update (file, group, modified_usec, location);
  return g_key_file_save_to_file (file, path, error);
}
