/* One command under perf. Its profile is the text of "perf script", which unlike perf.data keeps
 * its names when the program is built again. */
#pragma once

#include "jobs/record/shell.h"

/* The path of perf, or an error that says how to get it. */
char *dg_record_find_perf (GError **error);

/* As dg_valgrind_run(). */
gboolean dg_perf_run (const DgRecordPlan *plan, const DgRecordRun *run, const char *scratch,
                      DgOutputFunc on_output, gpointer user_data, GCancellable *cancellable,
                      GError **error);
