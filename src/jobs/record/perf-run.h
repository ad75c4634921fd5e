/* One command under perf. Its profile is the text of "perf script", which unlike perf.data keeps
 * its names when the program is built again. */
#pragma once

#include "jobs/record/shell.h"

/* As in valgrind-run.h. */
void dg_perf_add_options (GStrvBuilder *options, const DgRecordPlan *plan, const char *scratch);
GFile *dg_perf_collect (const DgRecordPlan *plan, const DgRecordRun *run, const DgShell *shell,
                        const char *scratch, GCancellable *cancellable, GError **error);
