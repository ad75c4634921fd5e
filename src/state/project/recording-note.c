#include "state/project/recording-note.h"

#define FILE_NAME "recording.ini"
#define GROUP "Deltagrind Recording"
/* From recordings/SETTINGS/TREE/COMMIT. */
#define PATH_TO_CLONE "../../../../work"

static void
set_text (GKeyFile *file, const char *key, const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text != NULL ? text : "", -1);
  g_key_file_set_string (file, GROUP, key, valid);
}

gboolean
dg_recording_note_write (const char *folder, const DgProject *project, const DgBenchmark *benchmark,
                         const DgCommit *commit, const DgCommit *built, GError **error)
{
  g_autoptr (GKeyFile) file = g_key_file_new ();
  g_key_file_set_integer (file, GROUP, "Version", 1);
  set_text (file, "Checkout", project->checkout);
  set_text (file, "Commit", commit->id);
  set_text (file, "Subject", commit->subject);
  g_key_file_set_int64 (file, GROUP, "CommitTime", commit->time);
  g_key_file_set_boolean (file, GROUP, "Snapshot", commit->is_snapshot);
  set_text (file, "Sources", built->id);
  set_text (file, "Build", project->build);
  set_text (file, "Run", benchmark->run);
  g_key_file_set_int64 (file, GROUP, "Time", g_get_real_time () / G_USEC_PER_SEC);
  g_autofree char *path = g_build_filename (folder, FILE_NAME, NULL);
  return g_key_file_save_to_file (file, path, error);
}

static GKeyFile *
load (const char *folder)
{
  g_autofree char *path = g_build_filename (folder, FILE_NAME, NULL);
  GKeyFile *file = g_key_file_new ();
  if (g_file_test (path, G_FILE_TEST_IS_REGULAR))
    g_key_file_load_from_file (file, path, G_KEY_FILE_NONE, NULL);
  return file;
}

gboolean
dg_recording_note_exists (const char *folder)
{
  g_autoptr (GKeyFile) file = load (folder);
  return g_key_file_has_group (file, GROUP);
}

gboolean
dg_recording_note_find_sources (const char *folder, DgSourceLocation *location)
{
  g_autoptr (GKeyFile) file = load (folder);
  g_autofree char *revision = g_key_file_get_string (file, GROUP, "Sources", NULL);
  g_autofree char *clone = g_canonicalize_filename (PATH_TO_CLONE, folder);
  g_autofree char *repository = g_build_filename (clone, ".git", NULL);
  if (revision == NULL || !g_file_test (repository, G_FILE_TEST_IS_DIR))
    return FALSE;
  dg_source_location_set (location, clone, revision);
  return TRUE;
}

DgCommit *
dg_recording_note_find_commit (const char *folder)
{
  g_autoptr (GKeyFile) file = load (folder);
  g_autofree char *id = g_key_file_get_string (file, GROUP, "Commit", NULL);
  g_autofree char *subject = g_key_file_get_string (file, GROUP, "Subject", NULL);
  const DgCommit values = { .id = id,
                            .subject = subject,
                            .time = g_key_file_get_int64 (file, GROUP, "CommitTime", NULL),
                            .is_snapshot = g_key_file_get_boolean (file, GROUP, "Snapshot", NULL) };
  return id != NULL && subject != NULL ? dg_commit_new (&values) : NULL;
}
