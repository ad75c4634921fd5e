#include "state/project/project-cache.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/file.h>

#define LOCK_FILE "lock"
#define TRUST_FILE "trusted"
#define IGNORE_FILE ".gitignore"
#define POLL_USEC 50000

char *
dg_project_cache_dup_path (const DgProject *project, const char *name)
{
  /* Profiles have the real path, and Makefiles stumble over blanks in theirs. */
  g_mkdir_with_parents (g_get_user_cache_dir (), 0700);
  g_autofree char *cache = realpath (g_get_user_cache_dir (), NULL);
  g_autofree char *base = g_path_get_basename (project->checkout);
  g_autofree char *hash = g_compute_checksum_for_string (G_CHECKSUM_SHA256, project->checkout, -1);
  g_strcanon (base, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "-", '_');
  g_autofree char *folder = g_strdup_printf ("%.32s-%.12s", base, hash);
  return g_build_filename (cache != NULL ? cache : g_get_user_cache_dir (), "deltagrind",
                           "projects", folder, name, NULL);
}

static gboolean
wait_for_lock (int fd, const char *path, gboolean waits, GCancellable *cancellable, GError **error)
{
  while (fd < 0 || flock (fd, LOCK_EX | LOCK_NB) != 0)
    if (errno != EWOULDBLOCK || !waits)
      return dg_path_fail (path, error);
    else if (g_cancellable_set_error_if_cancelled (cancellable, error))
      return FALSE;
    else
      g_usleep (POLL_USEC);
  return TRUE;
}

DgFileLock
dg_project_cache_lock (const DgProject *project, gboolean waits, GCancellable *cancellable,
                       GError **error)
{
  g_autofree char *folder = dg_project_cache_dup_path (project, NULL);
  g_autofree char *path = g_build_filename (folder, LOCK_FILE, NULL);
  /* CI jobs often put the cache inside the checkout, which must not snapshot it. */
  g_autofree char *ignore = g_build_filename (folder, IGNORE_FILE, NULL);
  if (!dg_path_make_folder (folder, error) || (!g_file_test (ignore, G_FILE_TEST_EXISTS) &&
                                               !g_file_set_contents (ignore, "*\n", -1, error)))
    return -1;
  const int fd = open (path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
  if (wait_for_lock (fd, path, waits, cancellable, error))
    return fd;
  if (fd >= 0)
    close (fd);
  return -1;
}

guint64
dg_project_cache_measure (const DgProject *project, GCancellable *cancellable)
{
  g_autofree char *path = dg_project_cache_dup_path (project, NULL);
  g_autoptr (GFile) folder = g_file_new_for_path (path);
  guint64 size = 0;
  g_file_measure_disk_usage (folder, G_FILE_MEASURE_NONE, cancellable, NULL, NULL, &size, NULL,
                             NULL, NULL);
  return size;
}

gboolean
dg_project_cache_clear (const DgProject *project, GCancellable *cancellable, GError **error)
{
  /* What vouches for the rest goes first, in case this is cut short. */
  static const char *const names[] = { "built", "attempts.ini", "recordings", "work", "logs" };
  g_auto (DgFileLock) lock = dg_project_cache_lock (project, TRUE, cancellable, error);
  gboolean is_well = lock >= 0;
  for (gsize i = 0; is_well && i < G_N_ELEMENTS (names); i++)
    {
      g_autofree char *path = dg_project_cache_dup_path (project, names[i]);
      is_well = dg_path_remove_all (path, error);
    }
  return is_well;
}

static char *
list_commands (const DgProject *project)
{
  GString *commands = g_string_new (project->build);
  for (guint i = 0; i < project->benchmarks->len; i++)
    g_string_append_printf (commands, "\n%s", ((DgBenchmark *) project->benchmarks->pdata[i])->run);
  return g_string_free (commands, FALSE);
}

gboolean
dg_project_is_trusted (const DgProject *project)
{
  g_autofree char *path = dg_project_cache_dup_path (project, TRUST_FILE);
  g_autofree char *commands = list_commands (project);
  g_autofree char *trusted = NULL;
  return g_file_get_contents (path, &trusted, NULL, NULL) && g_str_equal (trusted, commands);
}

gboolean
dg_project_trust (const DgProject *project, GError **error)
{
  g_autofree char *folder = dg_project_cache_dup_path (project, NULL);
  g_autofree char *path = g_build_filename (folder, TRUST_FILE, NULL);
  g_autofree char *commands = list_commands (project);
  return dg_path_make_folder (folder, error) && g_file_set_contents (path, commands, -1, error);
}
