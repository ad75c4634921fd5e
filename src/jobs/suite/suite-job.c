#include "jobs/suite/suite-job.h"

#include <glib/gi18n.h>

#include "jobs/diff-job.h"
#include "jobs/parallel.h"
#include "jobs/source/edit-job.h"
#include "model/errors.h"
#include "model/plain-text.h"
#include "state/output-file.h"
#include "state/suite/limits.h"
#include "tools/answers.h"
#include "writers/suite/suite-writers.h"

typedef struct
{
  const GPtrArray *plan;
  const DgSuiteOptions *options;
  GCancellable *cancellable;
  GPtrArray *rows;
  /* The benchmarks have most of their sources in common. */
  DgAnswers *answers;
  /* The first source folder or revision that does not exist, which is no benchmark's fault. */
  GError *bad_sources;
} Work;

DgRequest *
dg_suite_entry_dup_request (const DgSuiteEntry *entry, const DgRequest *settings)
{
  DgRequest *request = dg_request_copy (settings);
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    {
      const DgInput *general = &settings->inputs[side];
      DgInput input = entry->inputs[side];
      input.filter = general->filter;
      if (!dg_source_location_is_empty (&general->source))
        input.source = general->source;
      input.debug_files = general->debug_files;
      dg_input_set (&request->inputs[side], &input);
    }
  return request;
}

static gboolean
check_whole (const DgComparison *comparison, GError **error)
{
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    {
      const DgProfile *profile = dg_comparison_get_profile (comparison, side);
      if (!profile->damaged)
        continue;
      g_autofree char *why = g_strjoinv ("; ", profile->warnings.messages != NULL
                                                   ? profile->warnings.messages
                                                   : (char *[]){ (char *) profile->title, NULL });
      g_set_error_literal (error, DG_ERROR, DG_ERROR_DAMAGED, why);
      return FALSE;
    }
  return TRUE;
}

/* A function need not run in every benchmark. */
static gboolean
check_gates (DgSuiteRow *row, const DgSuiteOptions *options, const DgDeltas *deltas, GError **error)
{
  g_autoptr (GPtrArray) gates = dg_limits_list_gates (options->limits, options->gates, row->name);
  while (gates->len > 0 && !deltas->comparison->single)
    {
      g_autoptr (DgGate) gate = g_ptr_array_steal_index (gates, 0);
      if (gate->function != NULL &&
          !dg_comparison_has_function (deltas->comparison, gate->function))
        {
          if (!dg_gate_check_profiles (deltas, error))
            return FALSE;
          continue;
        }
      if (!dg_gate_check (gate, deltas, error))
        return FALSE;
      dg_suite_row_add_gate (row, g_steal_pointer (&gate), deltas);
    }
  return TRUE;
}

static gboolean
compare (Work *work, const DgSuiteEntry *entry, DgSuiteRow *row, GError **error)
{
  g_autoptr (DgRequest) request = dg_suite_entry_dup_request (entry, work->options->request);
  const DgInput *before = &request->inputs[DG_BEFORE], *after = &request->inputs[DG_AFTER];
  g_autoptr (DgDiff) plain = dg_diff_job_run (request, NULL, NULL, work->cancellable, error);
  if (plain == NULL || !check_whole (plain->comparison, error) ||
      !check_gates (row, work->options, plain->deltas, error))
    return FALSE;
  const DgSourceLocations sources = { { before->source, after->source } };
  g_autoptr (DgDiff) diff = dg_suite_row_is_changed (row, plain)
                                ? dg_edit_job_run (plain, &sources, FALSE, work->cancellable, error)
                                : dg_diff_ref (plain);
  if (diff == NULL)
    {
      GError *copy = g_error_copy (*error);
      if (!g_atomic_pointer_compare_and_exchange (&work->bad_sources, NULL, copy))
        g_error_free (copy);
      return FALSE;
    }
  dg_suite_row_set_diff (row, diff, dg_input_is_empty (before) ? DG_AFTER : DG_BEFORE,
                         work->options->style);
  if (dg_suite_row_is_compared (row) && before->merge == DG_MERGE_SUM &&
      g_strv_length (before->paths) != g_strv_length (after->paths))
    dg_warnings_add (&row->warnings, _ ("Its totals are sums of %u and of %u files"),
                     g_strv_length (before->paths), g_strv_length (after->paths));
  return TRUE;
}

/* Recording stops at the side that fails, and leaves it without files. The sides of a folder are
 * sums, and their problems name the files. */
static char *
describe_problem (const DgSuiteEntry *entry)
{
  const DgInput *before = &entry->inputs[DG_BEFORE];
  if (!dg_input_is_empty (&entry->inputs[DG_AFTER]) || before->merge == DG_MERGE_SUM)
    return g_strdup (entry->problem);
  /* Translators: %s is a commit, a colon, and why its benchmark failed. */
  return g_strdup_printf (
      dg_input_is_empty (before) ? _ ("in Before, %s") : _ ("only in After, %s"), entry->problem);
}

static void
fill_row (guint32 index, gpointer data)
{
  Work *work = data;
  const DgSuiteEntry *entry = work->plan->pdata[index];
  DgSuiteRow *row = work->rows->pdata[index];
  g_autoptr (GError) error = NULL;
  dg_answers_use (work->answers);
  if (entry->problem != NULL || !compare (work, entry, row, &error))
    row->problem = error != NULL ? g_strdup (error->message) : describe_problem (entry);
  dg_answers_use (NULL);
  dg_progress_advance (work->options->progress, 1);
}

static gboolean
is_checked (const DgSuite *suite, const char *pattern, const DgGate *gate)
{
  for (guint i = 0; i < suite->rows->len; i++)
    {
      const DgSuiteRow *row = suite->rows->pdata[i];
      g_autofree char *name = g_utf8_make_valid (row->name, -1);
      if (!g_pattern_match_simple (pattern, name))
        continue;
      /* That row is reported anyway, and might have had the function. */
      if (row->outcome == DG_OUTCOME_FAILED)
        return TRUE;
      for (guint k = 0; k < row->gates->len; k++)
        if (g_strcmp0 (g_array_index (row->gates, DgCheckedGate, k).gate->function,
                       gate->function) == 0)
          return TRUE;
    }
  return FALSE;
}

/* A misspelt gate would pass for ever. The project file's may be for another part of the suite. */
static gboolean
check_gates_are_used (DgSuite *suite, const DgSuiteOptions *options, GError **error)
{
  for (guint i = 0; options->gates != NULL && i < options->gates->len; i++)
    {
      const DgGate *gate = options->gates->pdata[i];
      if (gate->function == NULL || is_checked (suite, "*", gate))
        continue;
      g_autofree char *name = dg_plain_text (gate->function, DG_QUOTED_CHARS);
      g_set_error (error, DG_ERROR, DG_ERROR_BAD_OPTION, _ ("no function is called “%s”"), name);
      return FALSE;
    }
  for (guint i = 0; options->limits != NULL && i < options->limits->len; i++)
    {
      const DgLimit *limit = &g_array_index (options->limits, DgLimit, i);
      g_autoptr (DgGate) gate = dg_gate_parse (limit->gate, NULL);
      if (is_checked (suite, limit->pattern, gate))
        suite->is_gated = TRUE;
      else
        dg_warnings_add (&suite->warnings, _ ("The limit %s=%s applies to no benchmark"),
                         limit->pattern, limit->gate);
    }
  return TRUE;
}

DgSuite *
dg_suite_job_run (const GPtrArray *plan, const DgSuiteOptions *options, GCancellable *cancellable,
                  GError **error)
{
  g_autoptr (GPtrArray) rows = g_ptr_array_new_with_free_func ((GDestroyNotify) dg_suite_row_free);
  for (guint i = 0; i < plan->len; i++)
    g_ptr_array_add (rows, dg_suite_row_new (((DgSuiteEntry *) plan->pdata[i])->name, i));
  g_autoptr (DgAnswers) answers = dg_answers_new ();
  Work work = { plan, options, cancellable, rows, answers, NULL };
  dg_progress_expect (options->progress, plan->len);
  dg_run_in_parallel (plan->len, DG_ALL_THREADS, fill_row, &work, cancellable, NULL);
  g_autoptr (GError) bad_sources = work.bad_sources;
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;
  if (bad_sources != NULL)
    {
      g_propagate_error (error, g_steal_pointer (&bad_sources));
      return NULL;
    }
  g_autoptr (DgSuite) suite = dg_suite_new (
      g_steal_pointer (&rows), options->gates != NULL && options->gates->len > 0, options->style);
  return check_gates_are_used (suite, options, error) ? g_steal_pointer (&suite) : NULL;
}

gboolean
dg_suite_job_export (const DgSuite *suite, DgFormat format, const char *path,
                     GCancellable *cancellable, GError **error)
{
  g_autoptr (DgOutputFile) file = dg_output_file_open (path, error);
  if (file == NULL)
    return FALSE;
  (format == DG_FORMAT_JSON ? dg_suite_json_write : dg_suite_markdown_write) (
      suite, &DG_DEFAULT_REPORT_OPTIONS, dg_output_file_get_stream (file));
  return !g_cancellable_set_error_if_cancelled (cancellable, error) &&
         dg_output_file_commit (file, error);
}
