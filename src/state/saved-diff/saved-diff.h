/* The exact data of an exported diff. A callgrind file's own lines cannot hold negative costs, both
 * names of a row, stacks or repeated runs, so both profiles and their rows ride along in comments,
 * which other tools skip. docs/formats.md lists the records. */
#pragma once

#include <gio/gio.h>

#include "analysis/diff.h"

/* Raise it with any change to the records, go on reading the old ones, and add a fixture. */
#define DG_DIFF_FILE_VERSION 2

/* Appends to @lines what dg_saved_lines_write() takes. Stops early once cancelled. */
void dg_saved_diff_list (const DgDiff *diff, GString *lines, GCancellable *cancellable);

/* The comparison that @file, a saved diff, came from. With @options other than the
 * defaults, its functions are paired anew. @swap exchanges the sides. */
DgComparison *dg_saved_diff_read (const DgProfile *file, const DgMatchOptions *options,
                                  gboolean swap, GCancellable *cancellable, GError **error);
