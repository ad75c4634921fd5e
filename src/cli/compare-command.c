/* "compare": records two revisions, and goes on as "diff". */
#include <glib/gi18n.h>

#include "cli/commands.h"
#include "cli/project-options.h"
#include "state/suite/limits.h"
#include "state/suite/suite-plan.h"
#include "writers/project-json.h"

typedef struct
{
  DgProjectOptions options;
  DgCommit *commits[DG_N_SIDES];
} Comparing;

static void
write_revisions (DgJson *json, gconstpointer data)
{
  const Comparing *comparing = data;
  dg_json_begin_object (json, "revisions");
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    {
      dg_json_begin_object (json, dg_side_get_id (side));
      dg_json_commit (json, comparing->commits[side]);
      dg_json_end_object (json);
    }
  dg_json_end_object (json);
}

/* Side by side, so that each is built once. A benchmark that does not run fails only its own row.
 */
static gboolean
record_suite (DgSession *session, DgCommit *const *commits, GPtrArray *plan, GError **error)
{
  const GPtrArray *benchmarks = session->project->benchmarks;
  for (guint i = 0; i < benchmarks->len; i++)
    dg_suite_plan_add (plan, ((const DgBenchmark *) benchmarks->pdata[i])->name);
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    for (guint i = 0; i < benchmarks->len; i++)
      {
        DgSuiteEntry *entry = plan->pdata[i];
        g_autoptr (GError) failure = NULL;
        if (entry->problem != NULL ||
            dg_session_record (session, commits[side], benchmarks->pdata[i], &entry->inputs[side],
                               &failure))
          continue;
        if (!g_error_matches (failure, DG_REVISION_ERROR, DG_REVISION_ERROR_RUN))
          {
            g_propagate_error (error, g_steal_pointer (&failure));
            return FALSE;
          }
        entry->problem = g_strdup (failure->message);
      }
  return TRUE;
}

static gboolean
record (DgCli *cli, Comparing *comparing, GError **error)
{
  DgSession *session = comparing->options.session;
  const GPtrArray *benchmarks = session->project->benchmarks;
  cli->limits = dg_limits_load (session->project->checkout, error);
  if (cli->limits == NULL || !dg_session_find_sides (session, cli->operands[0],
                                                     cli->n_operands > 1 ? cli->operands[1] : NULL,
                                                     comparing->commits, error))
    return FALSE;
  if (benchmarks->len > 1)
    {
      cli->plan = dg_suite_plan_new ();
      return record_suite (session, comparing->commits, cli->plan, error);
    }
  const DgBenchmark *benchmark = benchmarks->pdata[0];
  cli->benchmark = benchmark->name;
  return dg_session_compare (session, comparing->commits, benchmark, cli->request, error);
}

static gboolean
record_sides (DgCli *cli, gpointer data, GError **error)
{
  Comparing *comparing = data;
  DgProjectOptions *options = &comparing->options;
  if (cli->n_operands > DG_N_SIDES)
    return dg_cli_fail (error, _ ("“compare” takes at most two revisions; put the commands of "
                                  "--build and --run in quotation marks"));
  if (!dg_project_options_finish (
          options, dg_project_options_start (options, error) && record (cli, comparing, error),
          error))
    return FALSE;
  g_autofree char *before = dg_commit_dup_label (comparing->commits[DG_BEFORE]);
  g_autofree char *after = dg_commit_dup_label (comparing->commits[DG_AFTER]);
  cli->preface = (DgPreface){ g_new0 (char *, 2), write_revisions, comparing };
  cli->preface.lines[0] = g_strdup_printf ("%s → %s", before, after);
  return TRUE;
}

DgExit
dg_compare_command (char **args, GError **error)
{
  Comparing comparing = { 0 };
  g_autoptr (DgCli) cli = dg_cli_new (
      _ ("compare [BEFORE [AFTER]]"),
      _ ("Builds and runs two git revisions, by default HEAD and the working tree, and compares\n"
         "them. “main...” is the merge base with main. The checkout is never changed."),
      DG_CLI_EVENT | DG_CLI_MATCHING | DG_CLI_INLINED | DG_CLI_TABLE, DG_ALL_FORMATS);
  dg_project_options_add (&comparing.options, cli);
  const DgExit status = dg_diff_command_run (cli, args, record_sides, &comparing, error);
  dg_project_options_clear (&comparing.options);
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    g_clear_pointer (&comparing.commits[side], dg_commit_unref);
  return status;
}
