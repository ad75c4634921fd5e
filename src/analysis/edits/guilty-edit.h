/* Weighs findings against the edits that ran: code that was not edited is only a symptom. */
#pragma once

#include "analysis/diff.h"
#include "analysis/edits/source-file.h"

/* Of DgLocation: for each cause of @diff about which @files say anything, a better location.
 * Another build moves costs on all lines. Then only an edit whose lines hold the change is named,
 * and as a guess. */
GPtrArray *dg_guilty_edits_find (const DgDiff *diff, const DgSourceFiles *files,
                                 gboolean has_same_build);
