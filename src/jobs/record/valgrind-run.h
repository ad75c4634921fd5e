/* One command under Callgrind or DHAT, whose processes become the parts of one profile. */
#pragma once

#include "jobs/record/shell.h"

/* The path of Valgrind, or an error that says how to get it. */
char *dg_record_find_valgrind (GError **error);

/* Blocks. Writes the profile of @run, or nothing. @scratch is an empty folder beside it, by its
 * absolute path, which is deleted whatever happens. */
gboolean dg_valgrind_run (const DgRecordPlan *plan, const DgRecordRun *run, const char *scratch,
                          DgOutputFunc on_output, gpointer user_data, GCancellable *cancellable,
                          GError **error);
