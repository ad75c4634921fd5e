#include "jobs/project/session.h"

#include <errno.h>
#include <glib/gi18n.h>

#include <unistd.h>

#include "jobs/project/conditions.h"
#include "jobs/project/take.h"
#include "model/errors.h"
#include "state/project/project-cache.h"
#include "state/project/recording-note.h"
#include "tools/files.h"
#include "tools/git-log.h"

DgSession *
dg_session_new (const DgProject *project, const DgProjectObserver *observer,
                GCancellable *cancellable)
{
  DgSession *session = g_new0 (DgSession, 1);
  session->project = dg_project_copy (project);
  if (observer != NULL)
    session->observer = *observer;
  g_set_object (&session->cancellable, cancellable);
  session->clone =
      (DgScratchClone){ session->project->checkout, dg_project_cache_dup_path (project, "work"),
                        session->project->keep, cancellable };
  return session;
}

void
dg_session_free (DgSession *session)
{
  dg_project_free (session->project);
  g_clear_object (&session->cancellable);
  g_clear_pointer (&session->working_tree, dg_commit_unref);
  g_free ((char *) session->clone.folder);
  g_free (session);
}

int
dg_session_lock (DgSession *session, GError **error)
{
  g_autoptr (GError) busy = NULL;
  g_auto (DgFileLock) lock = dg_project_cache_lock (session->project, FALSE, NULL, &busy);
  if (g_error_matches (busy, G_IO_ERROR, G_IO_ERROR_WOULD_BLOCK))
    dg_observer_say (&session->observer,
                     _ ("Waiting for another Deltagrind that works on this project"));
  if (lock < 0)
    lock = dg_project_cache_lock (session->project, TRUE, session->cancellable, error);

  /* Another Deltagrind may have cleared the cache since. */
  if (lock < 0 ||
      (!(session->is_prepared && g_file_test (session->clone.folder, G_FILE_TEST_IS_DIR)) &&
       !dg_scratch_clone_prepare (&session->clone, error)))
    return -1;
  session->is_prepared = TRUE;
  return g_steal_fd (&lock);
}

static gboolean
take_snapshot (DgSession *session, GError **error)
{
  const DgProject *project = session->project;
  if (session->working_tree != NULL)
    return TRUE;
  for (char **kept = project->keep; kept != NULL && *kept != NULL; kept++)
    {
      g_autofree char *path = g_build_filename (project->checkout, *kept, NULL);
      if (access (path, F_OK) != 0)
        return dg_path_fail (path, error);
    }
  g_auto (DgFileLock) lock = dg_session_lock (session, error);
  if (lock >= 0)
    session->working_tree = dg_scratch_clone_snapshot (&session->clone, _ ("Working tree"), error);
  return session->working_tree != NULL;
}

DgCommit *
dg_session_find_commit (DgSession *session, const char *revision, GError **error)
{
  if (revision != NULL)
    return dg_git_find_commit (session->project->checkout, revision, session->cancellable, error);
  return take_snapshot (session, error) ? dg_commit_ref (session->working_tree) : NULL;
}

gboolean
dg_session_find_sides (DgSession *session, const char *before, const char *after,
                       DgCommit *commits[DG_N_SIDES], GError **error)
{
  g_autofree char *first = NULL;
  g_autofree char *last = NULL;
  gboolean from_base = FALSE;
  if (before != NULL && dg_git_split_range (before, &first, &last, &from_base))
    {
      if (last != NULL && after != NULL)
        {
          g_set_error_literal (error, DG_ERROR, DG_ERROR_BAD_OPTION,
                               _ ("Give a range or two revisions, not both"));
          return FALSE;
        }
      before = first;
      after = last != NULL ? last : after;
    }

  g_autoptr (DgCommit) older =
      dg_session_find_commit (session, before != NULL ? before : "HEAD", error);
  g_autoptr (DgCommit) newer =
      older != NULL ? dg_session_find_commit (session, after, error) : NULL;
  if (newer == NULL)
    return FALSE;
  const DgCommit tip = { .id = newer->is_snapshot ? newer->parents[0] : newer->id };
  commits[DG_BEFORE] = from_base ? dg_git_find_merge_base (session->project->checkout, older, &tip,
                                                           session->cancellable, error)
                                 : g_steal_pointer (&older);
  commits[DG_AFTER] = commits[DG_BEFORE] != NULL ? g_steal_pointer (&newer) : NULL;
  return commits[DG_AFTER] != NULL;
}

static char *
dup_settings_folder (const DgSession *session, const DgBenchmark *benchmark)
{
  g_autofree char *key = dg_conditions_hash (session->project, benchmark);
  g_autofree char *name = g_build_filename ("recordings", key, NULL);
  return dg_project_cache_dup_path (session->project, name);
}

/* Commits with one tree share their runs. Each has links to them under its own name. */
static gboolean
link_runs (const DgTake *take, const char *folder, DgInput *input, GError **error)
{
  if (!dg_path_make_folder (folder, error))
    return FALSE;
  g_autofree char *name =
      take->commit->is_snapshot ? g_strdup ("working-tree") : dg_commit_dup_name (take->commit);
  g_auto (GStrv) runs = dg_take_list_runs (take);
  dg_input_clear (input);
  input->title = dg_commit_dup_name (take->commit);
  input->detail = dg_commit_dup_detail (take->commit);
  dg_source_location_set (&input->source, take->clone->folder, take->built->id);
  input->paths = g_new0 (char *, g_strv_length (runs) + 1);
  for (guint i = 0; runs[i] != NULL; i++)
    {
      g_autofree char *target = g_build_filename ("..", runs[i], NULL);
      input->paths[i] = i == 0 ? g_strdup_printf ("%s/%s%s", folder, name, strchr (runs[i], '.'))
                               : g_strdup_printf ("%s/%s-%s", folder, name, runs[i]);
      if (symlink (target, input->paths[i]) != 0 && errno != EEXIST)
        return dg_path_fail (input->paths[i], error);
    }
  return dg_recording_note_exists (folder) ||
         dg_recording_note_write (folder, take->project, take->benchmark, take->commit, take->built,
                                  error);
}

gboolean
dg_session_record (DgSession *session, const DgCommit *commit, const DgBenchmark *benchmark,
                   DgInput *input, GError **error)
{
  if (session->project->keep != NULL && !take_snapshot (session, error))
    return FALSE;
  g_auto (DgFileLock) lock = dg_session_lock (session, error);
  g_autoptr (DgCommit) built =
      lock >= 0 ? dg_scratch_clone_complete (&session->clone, commit, session->working_tree, error)
                : NULL;
  if (built == NULL)
    return FALSE;

  g_autofree char *settings = dup_settings_folder (session, benchmark);
  g_autofree char *of_tree = g_strdup_printf ("%s/%.16s", settings, built->tree);
  g_autofree char *of_commit = g_strdup_printf ("%s/%.16s", of_tree, commit->id);
  const DgTake take = {
    session->project, &session->observer, &session->clone, benchmark, commit, built, of_tree
  };
  return dg_take_ensure (&take, error) && link_runs (&take, of_commit, input, error);
}

gboolean
dg_session_compare (DgSession *session, DgCommit *const commits[DG_N_SIDES],
                    const DgBenchmark *benchmark, DgRequest *request, GError **error)
{
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    if (!dg_session_record (session, commits[side], benchmark, &request->inputs[side], error))
      return FALSE;
  return TRUE;
}

gboolean
dg_session_forget (DgSession *session, GError **error)
{
  g_auto (DgFileLock) lock = dg_session_lock (session, error);
  g_autofree char *built = dg_project_cache_dup_path (session->project, "built");
  gboolean is_well = lock >= 0 && dg_path_remove_all (built, error);
  for (guint i = 0; is_well && i < session->project->benchmarks->len; i++)
    {
      g_autofree char *folder =
          dup_settings_folder (session, session->project->benchmarks->pdata[i]);
      is_well = dg_path_remove_all (folder, error);
    }
  return is_well;
}
