#include "state/project/attempts.h"

#include <glib/gi18n.h>
#include <string.h>

#include "model/errors.h"
#include "state/project/project-cache.h"

#define FILE_NAME "attempts.ini"
#define GROUP "Attempts"
#define VERSION 1

void
dg_attempts_free (DgAttempts *attempts)
{
  g_ptr_array_unref (attempts->commits);
  g_free (attempts);
}

static gboolean
is_id (const char *text)
{
  return text != NULL && *text != '\0' && text[strspn (text, "0123456789abcdef")] == '\0';
}

static DgCommit *
read_attempt (GKeyFile *file, const char *group)
{
  g_autofree char *id = g_key_file_get_string (file, group, "Commit", NULL);
  g_autofree char *tree = g_key_file_get_string (file, group, "Tree", NULL);
  g_autofree char *name = g_key_file_get_string (file, group, "Name", NULL);
  const DgCommit values = { id,
                            tree,
                            NULL,
                            name,
                            g_key_file_get_int64 (file, group, "Time", NULL),
                            g_key_file_get_boolean (file, group, "Snapshot", NULL) };
  return is_id (id) && is_id (tree) && name != NULL ? dg_commit_new (&values) : NULL;
}

DgAttempts *
dg_attempts_load (const DgProject *project, GError **error)
{
  g_autofree char *path = dg_project_cache_dup_path (project, FILE_NAME);
  g_autoptr (GKeyFile) file = g_key_file_new ();
  g_autoptr (DgAttempts) attempts = g_new0 (DgAttempts, 1);
  attempts->commits = dg_commit_list_new ();
  if (!g_file_test (path, G_FILE_TEST_EXISTS))
    return g_steal_pointer (&attempts);

  gboolean is_whole = g_key_file_load_from_file (file, path, G_KEY_FILE_NONE, NULL) &&
                      g_key_file_get_integer (file, GROUP, "Version", NULL) == VERSION;
  g_auto (GStrv) groups = g_key_file_get_groups (file, NULL);
  for (char **group = groups; is_whole && *group != NULL; group++)
    {
      DgCommit *commit = read_attempt (file, *group);
      if (commit != NULL)
        g_ptr_array_add (attempts->commits, commit);
      is_whole = commit != NULL || g_str_equal (*group, GROUP);
    }
  attempts->baseline = (guint) g_key_file_get_integer (file, GROUP, "Baseline", NULL);
  if (is_whole && attempts->baseline < MAX (attempts->commits->len, 1))
    return g_steal_pointer (&attempts);
  g_set_error (error, DG_ERROR, DG_ERROR_DAMAGED,
               _ ("%s: the list of attempts is damaged, or is that of a newer Deltagrind"), path);
  return NULL;
}

gboolean
dg_attempts_save (const DgAttempts *attempts, const DgProject *project, GError **error)
{
  g_autoptr (GKeyFile) file = g_key_file_new ();
  g_key_file_set_integer (file, GROUP, "Version", VERSION);
  g_key_file_set_integer (file, GROUP, "Baseline", (int) attempts->baseline);
  for (guint i = 0; i < attempts->commits->len; i++)
    {
      const DgCommit *commit = attempts->commits->pdata[i];
      g_autofree char *group = g_strdup_printf ("Attempt %u", i);
      g_key_file_set_string (file, group, "Name", commit->subject);
      g_key_file_set_string (file, group, "Commit", commit->id);
      g_key_file_set_string (file, group, "Tree", commit->tree);
      g_key_file_set_int64 (file, group, "Time", commit->time);
      g_key_file_set_boolean (file, group, "Snapshot", commit->is_snapshot);
    }
  g_autofree char *path = dg_project_cache_dup_path (project, FILE_NAME);
  return g_key_file_save_to_file (file, path, error);
}

void
dg_attempts_rename (DgAttempts *attempts, guint index, const char *name)
{
  g_autoptr (DgCommit) old = attempts->commits->pdata[index];
  DgCommit values = *old;
  if (old->is_snapshot)
    values.subject = (char *) name;
  attempts->commits->pdata[index] = dg_commit_new (&values);
}
