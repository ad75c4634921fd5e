#include "jobs/project/take.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <string.h>
#include <sys/statvfs.h>

#include "jobs/load-job.h"
#include "jobs/project/conditions.h"
#include "jobs/record/kept-binaries.h"
#include "jobs/record/record-job.h"
#include "model/errors.h"
#include "model/plain-text.h"
#include "state/project/project-cache.h"
#include "state/project/recording-note.h"
#include "tools/files.h"

/* Each holds a number of runs. That of a tree is written last, and marks its folder as complete.
 * That of the folder above says how many the program needs. */
#define RUNS_FILE "runs"
/* A program that differs by less than this share has only printed a time or a process id. Two runs
 * give that a margin. */
#define JITTER 1e-4
#define NOISY_RUNS 5
#define TAIL_BYTES 8192
#define LEAST_FREE_BYTES (1 << 20)

typedef struct
{
  const DgTake *take;
  char *label;
  char *log_path;
  FILE *log;
  GString *tail;
  /* It was built over what another commit left. */
  gboolean is_incremental;
} Work;

static void
clear_work (Work *work)
{
  g_free (work->label);
  g_free (work->log_path);
  g_clear_pointer (&work->log, fclose);
  g_string_free (work->tail, TRUE);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Work, clear_work)

/* "" where there is no such file. */
static char *
read_file (const char *folder, const char *name)
{
  g_autofree char *path = g_build_filename (folder, name, NULL);
  char *text = NULL;
  return g_file_get_contents (path, &text, NULL, NULL) ? text : g_strdup ("");
}

static guint
read_runs (const char *folder)
{
  g_autofree char *text = read_file (folder, RUNS_FILE);
  return (guint) MIN (g_ascii_strtoull (text, NULL, 10), DG_MOST_RECORDED_RUNS);
}

static gboolean
write_runs (const char *folder, guint n_runs, GError **error)
{
  g_autofree char *path = g_build_filename (folder, RUNS_FILE, NULL);
  g_autofree char *text = g_strdup_printf ("%u\n", n_runs);
  return g_file_set_contents (path, text, -1, error);
}

GStrv
dg_take_list_runs (const DgTake *take)
{
  const guint n_runs = read_runs (take->folder);
  GStrv names = g_new0 (char *, n_runs + 1);
  for (guint i = 0; i < n_runs; i++)
    names[i] = g_strdup_printf ("run%u.%s", i + 1, dg_recorder_get_id (take->benchmark->recorder));
  return names;
}

static void
on_output (const char *bytes, gsize length, gpointer data)
{
  Work *work = data;
  const DgProjectObserver *observer = work->take->observer;
  (void) fwrite (bytes, 1, length, work->log);
  g_string_append_len (work->tail, bytes, (gssize) length);
  g_string_erase (work->tail, 0, MAX ((gssize) work->tail->len - TAIL_BYTES, 0));
  if (observer->on_output != NULL)
    observer->on_output (bytes, length, observer->user_data);
}

static void
begin_command (Work *work, const char *status, const char *command)
{
  dg_observer_say (work->take->observer, status, work->label);
  fprintf (work->log, "$ %s\n", command);
  g_string_truncate (work->tail, 0);
}

/* Make ends on its own complaint, so the compiler's first is quoted too. */
static gboolean
fail (const Work *work, DgRevisionError code, const char *what, GError **error)
{
  g_autofree char *first = dg_shell_quote_reason (work->tail->str, "error:");
  g_autofree char *last = dg_shell_quote_reason (work->tail->str, NULL);
  /* A compiler ends on the source line and a caret, which mean nothing without their layout. */
  const gboolean says_more =
      !g_str_equal (first, last) && !g_regex_match_simple ("^[ 0-9]*\\|", last, 0, 0);
  g_autofree char *end = !says_more ? g_strdup (first) : g_strjoin (" … ", first, last, NULL);
  g_autofree char *path = dg_plain_text (work->log_path, 0);
  /* After a crash, Valgrind ends on advice that says nothing about it. */
  if (*end == '\0' || g_str_has_prefix (end, "==") || strstr (what, end) != NULL)
    g_set_error (error, DG_REVISION_ERROR, (int) code, _ ("%s. The log is %s"), what, path);
  else
    g_set_error (error, DG_REVISION_ERROR, (int) code, _ ("%s: “%s”. The log is %s"), what, end,
                 path);
  return FALSE;
}

/* The file "built" names the conditions and the tree of a build that succeeded, and then the
 * binaries that have run. Those are deleted, lest a commit that does not build them runs them. */
static gboolean
check_out (Work *work, char *const *built, const char *conditions, GError **error)
{
  const DgTake *take = work->take;
  g_autofree char *path = dg_project_cache_dup_path (work->take->project, "built");
  g_remove (path);
  work->is_incremental = g_strcmp0 (built[0], conditions) == 0 && built[1] != NULL &&
                         dg_scratch_clone_can_build_on (take->clone, built[1], take->built);
  for (char *const *line = built + 2; work->is_incremental && *line != NULL; line++)
    if (g_str_has_prefix (*line, take->clone->folder))
      g_remove (*line);
  return dg_scratch_clone_check_out (take->clone, take->built, !work->is_incremental, error);
}

static gboolean
run_build (Work *work, GError **error)
{
  const DgProject *project = work->take->project;
  const char *folder = work->take->clone->folder;
  g_auto (GStrv) environment = dg_conditions_list_build_environment (project, folder);
  const DgCommand command = { .folder = folder, .environment = (const char *const *) environment };
  g_auto (DgShell) shell = { .on_output = on_output, .user_data = work };
  begin_command (work, _ ("Building %s"), project->build);
  if (!dg_shell_run (&shell, project->build, command, work->take->clone->cancellable, error))
    return FALSE;
  g_autofree char *name = dg_commit_dup_name (work->take->commit);
  g_autofree char *what = g_strdup_printf (_ ("%s: the build failed"), name);
  return shell.end.wait_status == 0 || fail (work, DG_REVISION_ERROR_BUILD, what, error);
}

static gboolean
build (Work *work, GError **error)
{
  const DgProject *project = work->take->project;
  g_autofree char *path = dg_project_cache_dup_path (project, "built");
  g_autofree char *conditions = dg_conditions_hash (project, NULL);
  g_autofree char *wanted = g_strdup_printf ("%s\n%s\n", conditions, work->take->built->tree);
  g_autofree char *text = read_file (path, NULL);
  if (g_str_has_prefix (text, wanted))
    return TRUE;
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
  return check_out (work, lines, conditions, error) &&
         (project->build == NULL || run_build (work, error)) &&
         g_file_set_contents (path, wanted, -1, error);
}

static gboolean
keep_binaries (const Work *work, const DgProfile *profile, GError **error)
{
  const DgTake *take = work->take;
  g_autofree char *top = g_strconcat (take->clone->folder, "/", NULL);
  g_autofree char *built_path = dg_project_cache_dup_path (work->take->project, "built");
  g_autofree char *text = read_file (built_path, NULL);
  g_autoptr (GString) built = g_string_new (text);
  g_autofree char *folder = g_build_filename (take->folder, DG_KEPT_BINARIES, NULL);
  return dg_binaries_keep (profile, top, folder, built, error) &&
         g_file_set_contents (built_path, built->str, -1, error);
}

static void
on_run (guint index G_GNUC_UNUSED, gpointer data)
{
  Work *work = data;
  begin_command (work, _ ("Running %s"), work->take->benchmark->run);
}

static DgRecordPlan *
make_plan (const DgTake *take)
{
  DgRecordPlan *plan = dg_record_plan_new ();
  plan->working_folder = g_strdup (take->clone->folder);
  plan->profile_folder = g_strdup (take->folder);
  plan->environment = dg_conditions_list_run_environment (take->project);
  plan->recorder = take->benchmark->recorder;
  plan->simulate_cache = take->benchmark->simulate_cache;
  plan->dump_instructions = dg_benchmark_dumps_instructions (take->benchmark);
  plan->leaves_binaries = TRUE;
  plan->function = g_strdup (take->benchmark->inside);
  plan->must_succeed = TRUE;
  return plan;
}

static DgProfile *
run_once (Work *work, guint number, GError **error)
{
  g_autoptr (DgRecordPlan) plan = make_plan (work->take);
  g_autofree char *id = g_strdup_printf ("run%u", number);
  g_autofree char *name = dg_commit_dup_name (work->take->commit);
  dg_record_plan_add_script (plan, id, name, work->take->benchmark->run);
  g_auto (DgInput) input = { 0 };
  dg_record_plan_fill_input (plan, 0, &input);

  const DgRecordObserver observer = { on_run, on_output, work };
  GCancellable *cancellable = work->take->clone->cancellable;
  g_autoptr (GError) cause = NULL;
  g_autoptr (DgProfile) profile = NULL;
  if (dg_record_job_run (plan, &observer, cancellable, &cause) &&
      dg_load_inputs (&input, 1, &profile, NULL, cancellable, &cause) && !profile->damaged)
    return g_steal_pointer (&profile);
  if (cause == NULL)
    cause = g_error_new (DG_ERROR, DG_ERROR_DAMAGED,
                         _ ("%s: the profile is damaged or not complete yet"), name);
  if (cause->domain == DG_ERROR && cause->code != DG_ERROR_BAD_OPTION)
    fail (work, DG_REVISION_ERROR_RUN, cause->message, error);
  else
    g_propagate_error (error, g_steal_pointer (&cause));
  return NULL;
}

static guint
choose_runs (const Work *work, const DgProfile *first, const DgProfile *second)
{
  const double difference = (double) ABS (dg_cost_delta (first->totals[0], second->totals[0]));
  if (difference == 0 && work->take->benchmark->recorder != DG_RECORDER_PERF)
    return 1;
  const guint n_runs = difference < JITTER * (double) first->totals[0] &&
                               work->take->benchmark->recorder != DG_RECORDER_PERF
                           ? 2
                           : NOISY_RUNS;
  dg_observer_say (work->take->observer,
                   _ ("The program does not repeat itself exactly, so each revision runs %u times"),
                   n_runs);
  return n_runs;
}

/* The first tree under new conditions runs twice, to find out how many runs all of them need. */
static gboolean
run (Work *work, GError **error)
{
  const DgTake *take = work->take;
  g_autofree char *above = g_path_get_dirname (take->folder);
  guint n_runs = take->benchmark->n_runs > 0 ? take->benchmark->n_runs : read_runs (above);
  g_autoptr (DgProfile) first =
      dg_path_remove_all (take->folder, error) ? run_once (work, 1, error) : NULL;
  if (first == NULL || !keep_binaries (work, first, error))
    return FALSE;
  for (guint number = 2; n_runs == 0 || number <= n_runs; number++)
    {
      g_autoptr (DgProfile) profile = run_once (work, number, error);
      if (profile == NULL)
        return FALSE;
      if (n_runs == 0)
        n_runs = choose_runs (work, first, profile);
    }
  return write_runs (above, n_runs, error) && write_runs (take->folder, n_runs, error);
}

/* A full disk shows as any failure, and must not get a commit skipped. */
static void
blame_full_disk (const Work *work, GError **error)
{
  const char *folder = work->take->clone->folder;
  struct statvfs disk;
  if ((statvfs (folder, &disk) != 0 ||
       (guint64) disk.f_bavail * disk.f_frsize >= LEAST_FREE_BYTES) &&
      strstr (work->tail->str, "No space left on device") == NULL)
    return;
  g_clear_error (error);
  errno = ENOSPC;
  dg_path_fail (folder, error);
}

static gboolean
try_once (Work *work, GError **error)
{
  g_clear_pointer (&work->log, fclose);
  work->log = g_fopen (work->log_path, "we");
  if (work->log == NULL)
    return dg_path_fail (work->log_path, error);
  if (build (work, error) && run (work, error))
    return TRUE;
  dg_path_remove_all (work->take->folder, NULL);
  blame_full_disk (work, error);
  return FALSE;
}

gboolean
dg_take_ensure (const DgTake *take, GError **error)
{
  if (read_runs (take->folder) > 0)
    return TRUE;
  const DgProject *project = take->project;
  g_autoptr (DgRecordPlan) plan = make_plan (take);
  g_autofree char *recorder = dg_record_find_recorder (plan, error);
  g_autofree char *logs = dg_project_cache_dup_path (project, "logs");
  if (recorder == NULL || !dg_path_make_folder (logs, error))
    return FALSE;

  g_autofree char *conditions = dg_conditions_hash (project, take->benchmark);
  g_autofree char *label = dg_commit_dup_label (take->commit);
  g_auto (Work) work = {
    .take = take,
    .label = project->benchmarks->len > 1
                 ? g_strdup_printf ("%s (%s)", label, take->benchmark->name)
                 : g_strdup (label),
    .log_path = g_strdup_printf ("%s/%.8s-%.4s.log", logs, take->commit->id, conditions),
    .tail = g_string_new (NULL),
  };
  g_autoptr (GError) cause = NULL;
  if (try_once (&work, &cause))
    return TRUE;
  /* What another commit left behind must not count against this one. */
  if (cause->domain == DG_REVISION_ERROR && work.is_incremental)
    {
      g_autofree char *built = dg_project_cache_dup_path (project, "built");
      g_remove (built);
      g_clear_error (&cause);
      dg_observer_say (take->observer, _ ("That failed; trying again from a clean folder"));
      if (try_once (&work, &cause))
        return TRUE;
    }
  g_propagate_error (error, g_steal_pointer (&cause));
  return FALSE;
}
