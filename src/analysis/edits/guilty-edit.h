/* Weighs findings against the edits that ran: code that was not edited is only a symptom. */
#pragma once

#include "analysis/diff.h"
#include "analysis/edits/source-file.h"

/* Of DgLocation: for each cause of @diff about which @files say anything, a better location.
 * Unless it @guesses, it names only edits whose lines hold the change. */
GPtrArray *dg_guilty_edits_find (const DgDiff *diff, const DgSourceFiles *files, gboolean guesses);
