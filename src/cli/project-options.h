/* What the commands on a git repository share: their options, and a session that tells the terminal
 * what it does and stops on a signal. */
#pragma once

#include "cli/options.h"
#include "cli/signal-watch.h"
#include "jobs/project/series.h"

/* It starts zeroed. */
typedef struct
{
  /* From dg_project_options_start() on. Its project is the file's with the options applied, and has
   * only the benchmark that --benchmark names. */
  DgSession *session;

  /*< private >*/
  char *folder;
  char *build;
  GStrv keep;
  char *recorder;
  DgBenchmark benchmark;
  int n_runs;
  gboolean fresh;
  gboolean quiet;
  gboolean verbose;
  DgSignalWatch *watch;
} DgProjectOptions;

void dg_project_options_add (DgProjectOptions *options, DgCli *cli);
void dg_project_options_clear (DgProjectOptions *options);
gboolean dg_project_options_are_given (const DgProjectOptions *options);

/* After parsing. The project may have no benchmark. With @drops_others, it has only the one that
 * the options name. */
DgProject *dg_project_options_load (const DgProjectOptions *options, gboolean drops_others,
                                    GError **error);
/* After parsing. It fails on a project without a benchmark. */
gboolean dg_project_options_start (DgProjectOptions *options, GError **error);
/* The same for a job on one benchmark, with the event and the matching of @cli. */
gboolean dg_project_options_start_series (DgProjectOptions *options, const DgCli *cli,
                                          DgHistoryState *settings, DgSeriesGoal *goal,
                                          GError **error);
/* After the recording: gives signals their usual effect again, and words a stop. Returns @is_well.
 */
gboolean dg_project_options_finish (DgProjectOptions *options, gboolean is_well, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DgProjectOptions, dg_project_options_clear)
