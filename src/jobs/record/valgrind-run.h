/* One command under Callgrind or DHAT, whose processes become the parts of one profile. */
#pragma once

#include "jobs/record/shell.h"

/* The options with which it leaves its files in @scratch, an empty folder by its absolute path. */
void dg_valgrind_add_options (GStrvBuilder *options, const DgRecordPlan *plan, const char *scratch);
/* Blocks. Makes a profile in @scratch of what @run has left there, or says what went wrong. */
GFile *dg_valgrind_collect (const DgRecordPlan *plan, const DgRecordRun *run, const DgShell *shell,
                            const char *scratch, GCancellable *cancellable, GError **error);
