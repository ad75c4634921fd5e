#include "jobs/record/record-job.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <string.h>
#include <sys/wait.h>

#include "jobs/record/dump-folder.h"
#include "model/errors.h"
#include "model/plain-text.h"
#include "tools/process.h"

#define KEPT_OUTPUT_BYTES 2048
#define MOST_QUOTED_CHARS 200

typedef struct
{
  const DgRecordPlan *plan;
  const DgRecordObserver *observer;
  GCancellable *cancellable;
  const char *valgrind;
  /* The end of the current run's output. */
  GString *tail;
} Recorder;

char *
dg_record_find_valgrind (GError **error)
{
  g_autofree char *path = g_find_program_in_path ("valgrind");
  if (path != NULL)
    return g_canonicalize_filename (path, NULL);
  g_set_error_literal (error, DG_ERROR, DG_ERROR_TOOL,
                       _ ("Recording needs Valgrind, which is not installed. Install the package "
                          "“valgrind” and try again."));
  return NULL;
}

char *
dg_record_step_describe (DgRecordStep step)
{
  const char *side = dg_side_get_title (step.side);
  if (step.n_steps == DG_N_SIDES)
    return g_strdup (side);
  /* Translators: "Before, run 2 of 5" */
  return g_strdup_printf (_ ("%s, run %u of %u"), side, step.index / DG_N_SIDES + 1,
                          step.n_steps / DG_N_SIDES);
}

static DgRecordStep
get_step (const DgRecordPlan *plan, guint index)
{
  return (DgRecordStep){ index % DG_N_SIDES, index, DG_N_SIDES * MAX (plan->n_runs, 1) };
}

static char *
name_profile (const DgRecordPlan *plan, DgRecordStep step)
{
  const char *side = dg_side_get_id (step.side);
  g_autofree char *name =
      step.n_steps == DG_N_SIDES
          ? g_strconcat (side, ".callgrind", NULL)
          : g_strdup_printf ("%s-%u.callgrind", side, step.index / DG_N_SIDES + 1);
  return g_build_filename (plan->profile_folder, name, NULL);
}

static gboolean
fail_on_path (const char *path, const char *reason, GError **error)
{
  g_autofree char *shown = dg_plain_text (path, 0);
  g_set_error (error, DG_ERROR, DG_ERROR_BAD_OPTION, "%s: %s", shown, reason);
  return FALSE;
}

static gboolean
prepare_folders (const DgRecordPlan *plan, GError **error)
{
  if (plan->working_folder != NULL && !g_file_test (plan->working_folder, G_FILE_TEST_IS_DIR))
    return fail_on_path (plan->working_folder, _ ("there is no such folder to run in"), error);
  for (guint index = 0; index < get_step (plan, 0).n_steps; index++)
    {
      g_autofree char *path = name_profile (plan, get_step (plan, index));
      if (g_file_test (path, G_FILE_TEST_EXISTS))
        return fail_on_path (path, _ ("it exists already; keep the profiles in another folder"),
                             error);
    }
  return g_mkdir_with_parents (plan->profile_folder, 0777) == 0 ||
         fail_on_path (plan->profile_folder, g_strerror (errno), error);
}

static void
take_output (const char *bytes, gsize length, gpointer data)
{
  Recorder *recorder = data;
  g_string_append_len (recorder->tail, bytes, (gssize) length);
  if (recorder->tail->len > KEPT_OUTPUT_BYTES)
    g_string_erase (recorder->tail, 0, (gssize) (recorder->tail->len - KEPT_OUTPUT_BYTES));
  recorder->observer->on_output (bytes, length, recorder->observer->user_data);
}

/* Valgrind gives the reason first and advice after it; the shell has only one line. */
static char *
quote_reason (const Recorder *recorder)
{
  g_autofree char *tail = g_strstrip (g_strdup (recorder->tail->str));
  const char *line = strstr (tail, "valgrind: ");
  if (line == NULL)
    line = strrchr (tail, '\n') != NULL ? strrchr (tail, '\n') + 1 : tail;
  g_autofree char *reason = g_strndup (line, strcspn (line, "\n"));
  return dg_plain_text (reason, MOST_QUOTED_CHARS);
}

/* NULL when the run is fit to be compared. */
static char *
find_fault (const Recorder *recorder, int status, const GPtrArray *dumps)
{
  const DgRecordPlan *plan = recorder->plan;
  if (WIFSIGNALED (status) && (!plan->allow_failure || dumps->len == 0))
    return g_strdup_printf (_ ("the program was killed (%s)"), g_strsignal (WTERMSIG (status)));
  if (dumps->len == 0 && status == 0 && plan->skip_children)
    return g_strdup (
        _ ("Valgrind wrote no profile; if the command is a wrapper that starts the real "
           "program, include child processes"));
  if (dumps->len == 0)
    {
      g_autofree char *reason = quote_reason (recorder);
      return reason[0] != '\0' ? g_strdup_printf (_ ("the program did not run (%s)"), reason)
                               : g_strdup (_ ("Valgrind wrote no profile"));
    }
  if (status != 0 && !plan->allow_failure)
    return g_strdup_printf (
        _ ("the program failed with exit status %d; if that is expected, allow failure"),
        WEXITSTATUS (status));

  gboolean has_costs = !dg_record_plan_has_function (plan);
  for (guint i = 0; i < dumps->len && !has_costs; i++)
    has_costs = dg_dump_has_costs (dumps->pdata[i]);
  if (has_costs)
    return NULL;
  g_autofree char *function = dg_plain_text (plan->function, MOST_QUOTED_CHARS);
  return g_strdup_printf (_ ("no function “%s” ran; it may be inlined or stripped, or need its "
                             "namespace, as in *::name*"),
                          function);
}

static gboolean
record_into (Recorder *recorder, DgRecordStep step, const char *scratch, const char *path,
             GError **error)
{
  const DgRecordPlan *plan = recorder->plan;
  g_autofree char *command = dg_record_plan_get_command (plan, step.side);
  recorder->observer->on_step (step, command, recorder->observer->user_data);
  g_string_truncate (recorder->tail, 0);

  g_autofree char *script =
      dg_record_plan_write_script (plan, step.side, recorder->valgrind, scratch);
  const DgCommand shell = { .argv = (const char *const[]){ "/bin/sh", "-c", script, NULL },
                            .folder = plan->working_folder,
                            .is_shown = TRUE,
                            .scratch = scratch };
  g_autoptr (DgProcess) process = dg_process_start (&shell, error);
  if (process == NULL)
    return FALSE;
  char bytes[16384];
  for (gssize n; (n = g_input_stream_read (dg_process_get_output (process), bytes, sizeof bytes,
                                           recorder->cancellable, NULL)) > 0;)
    take_output (bytes, (gsize) n, recorder);
  DgProcessEnd end;
  if (!dg_process_wait (process, &end, recorder->cancellable, error))
    return FALSE;

  g_autoptr (GPtrArray) dumps = dg_dump_folder_list (scratch, end.pid, plan->skip_children);
  g_autofree char *fault = find_fault (recorder, end.wait_status, dumps);
  if (fault == NULL)
    return dg_dumps_join (dumps, path, recorder->cancellable, error);
  g_autofree char *name = dg_record_step_describe (step);
  g_set_error (error, DG_ERROR, DG_ERROR_TOOL, "%s: %s", name, fault);
  return FALSE;
}

static gboolean
record_step (Recorder *recorder, DgRecordStep step, const char *path, GError **error)
{
  /* Absolute, because the program may change its folder. */
  g_autofree char *folder = g_canonicalize_filename (recorder->plan->profile_folder, NULL);
  g_autofree char *scratch = g_build_filename (folder, ".recording-XXXXXX", NULL);
  if (g_mkdtemp (scratch) == NULL)
    return fail_on_path (recorder->plan->profile_folder, g_strerror (errno), error);
  return record_into (recorder, step, scratch, path, error);
}

DgRequest *
dg_record_job_run (const DgRecordPlan *plan, const DgRecordObserver *observer,
                   GCancellable *cancellable, GError **error)
{
  if (!dg_record_plan_check (plan, error))
    return NULL;
  const gboolean had_folder = g_file_test (plan->profile_folder, G_FILE_TEST_EXISTS);
  g_autofree char *valgrind = dg_record_find_valgrind (error);
  if (valgrind == NULL || !prepare_folders (plan, error))
    return NULL;

  g_autoptr (GString) tail = g_string_new ("");
  Recorder recorder = { plan, observer, cancellable, valgrind, tail };
  const guint n_steps = get_step (plan, 0).n_steps;
  g_autoptr (DgRequest) request = dg_request_new (NULL, NULL);
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    {
      g_strfreev (request->inputs[side].paths);
      request->inputs[side].paths = g_new0 (char *, n_steps / DG_N_SIDES + 1);
      request->inputs[side].merge = DG_MERGE_MEAN;
    }
  for (guint index = 0; index < n_steps; index++)
    {
      const DgRecordStep step = get_step (plan, index);
      char *path = name_profile (plan, step);
      request->inputs[step.side].paths[index / DG_N_SIDES] = path;
      if (!record_step (&recorder, step, path, error))
        {
          /* This only takes a folder that is still empty. */
          if (!had_folder)
            g_rmdir (plan->profile_folder);
          return NULL;
        }
    }
  return g_steal_pointer (&request);
}
