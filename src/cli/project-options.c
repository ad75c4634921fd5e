#include "cli/project-options.h"

#include <glib/gi18n.h>

#include "state/project/suggestion.h"

void
dg_project_options_add (DgProjectOptions *options, DgCli *cli)
{
  DgBenchmark *benchmark = &options->benchmark;
  const GOptionEntry entries[] = {
    { "directory", 'C', 0, G_OPTION_ARG_FILENAME, &options->folder,
      N_ ("The git checkout; default: the current one"), N_ ("DIR") },
    { "build", 0, 0, G_OPTION_ARG_FILENAME, &options->build, N_ ("Build each revision with this"),
      N_ ("COMMAND") },
    { "run", 0, 0, G_OPTION_ARG_FILENAME, &benchmark->run, N_ ("Measure this"), N_ ("COMMAND") },
    { "benchmark", 0, 0, G_OPTION_ARG_FILENAME, &benchmark->name,
      N_ ("Measure this benchmark of deltagrind.ini"), N_ ("NAME") },
    { "keep", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->keep,
      N_ ("Give every revision this path of the working tree; repeatable"), N_ ("FILE") },
    { "inside", 0, 0, G_OPTION_ARG_FILENAME, &benchmark->inside,
      N_ ("Collect only inside this function"), N_ ("FUNCTION") },
    { "cache", 0, 0, G_OPTION_ARG_NONE, &benchmark->simulate_cache,
      N_ ("Simulate caches and branches too"), NULL },
    { "dump-instr", 0, 0, G_OPTION_ARG_NONE, &benchmark->dump_instructions,
      N_ ("Record the costs of machine code too"), NULL },
    { "no-dump-instr", 0, 0, G_OPTION_ARG_NONE, &benchmark->skip_instructions,
      N_ ("Do not record the costs of machine code"), NULL },
    { "recorder", 0, 0, G_OPTION_ARG_FILENAME, &options->recorder,
      N_ ("Count instructions, sample the time, or count allocations"), "callgrind|perf|dhat" },
    { "runs", 0, 0, G_OPTION_ARG_INT, &options->n_runs,
      N_ ("Run each revision this often; default: as its noise needs"), "N" },
    { "fresh", 0, 0, G_OPTION_ARG_NONE, &options->fresh,
      N_ ("Forget the recordings so far, and build from a clean folder"), NULL },
    { "quiet", 'q', 0, G_OPTION_ARG_NONE, &options->quiet, N_ ("Do not say what is built and run"),
      NULL },
    { "verbose", 0, 0, G_OPTION_ARG_NONE, &options->verbose,
      N_ ("Show the output of builds and runs"), NULL },
    G_OPTION_ENTRY_NULL,
  };
  g_option_group_add_entries (dg_cli_add_group (cli->context, "project", _ ("Project:"), NULL),
                              entries);
}

void
dg_project_options_clear (DgProjectOptions *options)
{
  g_clear_pointer (&options->watch, dg_signal_watch_free);
  g_clear_pointer (&options->session, dg_session_free);
  g_free (options->folder);
  g_free (options->build);
  g_strfreev (options->keep);
  g_free (options->recorder);
  g_free (options->benchmark.name);
  g_free (options->benchmark.run);
  g_free (options->benchmark.inside);
}

gboolean
dg_project_options_are_given (const DgProjectOptions *options)
{
  const DgBenchmark *given = &options->benchmark;
  return options->folder != NULL || options->build != NULL || options->keep != NULL ||
         options->recorder != NULL || options->n_runs != 0 || options->fresh ||
         given->name != NULL || given->run != NULL || given->inside != NULL ||
         given->simulate_cache || given->dump_instructions || given->skip_instructions;
}

/* "" takes away what the file says. */
static void
override (char **value, const char *given)
{
  if (given == NULL)
    return;
  g_free (*value);
  *value = *given != '\0' ? g_strdup (given) : NULL;
}

static gboolean
apply (const DgProjectOptions *options, DgBenchmark *benchmark, GError **error)
{
  const DgBenchmark *given = &options->benchmark;
  override (&benchmark->run, given->run);
  override (&benchmark->inside, given->inside);
  benchmark->simulate_cache |= given->simulate_cache;
  benchmark->dump_instructions |= given->dump_instructions;
  benchmark->skip_instructions =
      given->skip_instructions || (benchmark->skip_instructions && !given->dump_instructions);
  if (options->n_runs < 0 || options->n_runs > DG_MOST_RECORDED_RUNS)
    return dg_cli_fail (error, _ ("--runs takes a number from 1 to %d"), DG_MOST_RECORDED_RUNS);
  if (options->n_runs > 0)
    benchmark->n_runs = (guint) options->n_runs;
  if (benchmark->run == NULL)
    return dg_cli_fail (error, _ ("--run needs a command"));
  return options->recorder == NULL ||
         dg_recorder_parse (options->recorder, &benchmark->recorder, error);
}

/* Applies the options to the benchmark that they name or make, or else to all. With @drops_others,
 * the rest go. */
static gboolean
choose_benchmarks (const DgProjectOptions *options, DgProject *project, gboolean drops_others,
                   GError **error)
{
  const DgBenchmark *given = &options->benchmark;
  DgBenchmark *chosen = NULL;
  if (given->name != NULL || given->run != NULL)
    {
      chosen = dg_project_find_benchmark (project, given->name, given->run == NULL ? error : NULL);
      if (chosen == NULL && given->run == NULL)
        return FALSE;
      if (chosen == NULL)
        chosen = dg_project_add_benchmark (project, given->name);
    }
  for (guint i = project->benchmarks->len; i-- > 0;)
    if (chosen == NULL || chosen == project->benchmarks->pdata[i])
      {
        if (!apply (options, project->benchmarks->pdata[i], error))
          return FALSE;
      }
    else if (drops_others)
      g_ptr_array_remove_index (project->benchmarks, i);
  return TRUE;
}

DgProject *
dg_project_options_load (const DgProjectOptions *options, gboolean drops_others, GError **error)
{
  g_autoptr (DgProject) project =
      dg_project_load (options->folder != NULL ? options->folder : ".", error);
  if (project == NULL || !choose_benchmarks (options, project, drops_others, error) ||
      (options->keep != NULL && !dg_project_set_keep (project, options->keep, error)))
    return NULL;
  override (&project->build, options->build);
  return g_steal_pointer (&project);
}

static void
on_status (const char *status, gpointer data G_GNUC_UNUSED)
{
  dg_terminal_say ("%s", status);
}

static gboolean
ask_for_commands (const DgProject *project, GError **error)
{
  const DgSuggestion *suggestion = dg_suggestion_find (project->checkout);
  if (suggestion == NULL || project->build != NULL)
    return dg_cli_fail (error, _ ("Say what to measure with --run=COMMAND, or in deltagrind.ini"));
  return dg_cli_fail (error,
                      _ ("Say what to measure with --run=COMMAND, or in deltagrind.ini. For this "
                         "project’s %s, “deltagrind-cli project” suggests the commands"),
                      suggestion->file);
}

gboolean
dg_project_options_start (DgProjectOptions *options, GError **error)
{
  g_autoptr (DgProject) project = dg_project_options_load (options, TRUE, error);
  if (project == NULL || (project->benchmarks->len == 0 && !ask_for_commands (project, error)))
    return FALSE;
  const DgProjectObserver observer = { .on_status = options->quiet ? NULL : on_status,
                                       .on_output = options->verbose ? dg_terminal_relay : NULL };
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  options->session = dg_session_new (project, &observer, cancellable);
  options->watch = dg_signal_watch_new (cancellable);
  return !options->fresh || dg_session_forget (options->session, error);
}

gboolean
dg_project_options_start_series (DgProjectOptions *options, const DgCli *cli,
                                 DgHistoryState *settings, DgSeriesGoal *goal, GError **error)
{
  if (!dg_project_options_start (options, error))
    return FALSE;
  settings->event = g_strdup (cli->request->measure.event);
  dg_match_options_copy (&settings->match, &cli->request->match);
  *goal = (DgSeriesGoal){ dg_project_find_benchmark (options->session->project, NULL, error),
                          settings };
  return goal->benchmark != NULL;
}

gboolean
dg_project_options_finish (DgProjectOptions *options, gboolean is_well, GError **error)
{
  g_clear_pointer (&options->watch, dg_signal_watch_free);
  dg_terminal_end_line ();
  if (is_well || !g_error_matches (*error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return is_well;
  g_clear_error (error);
  return dg_cli_fail (error, _ ("Stopped; the same command goes on from here"));
}
