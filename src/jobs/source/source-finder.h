/* Finds and reads the files that one profile names. docs/slower.md gives the order of the search.
 * These functions block. */
#pragma once

#include <gio/gio.h>

#include "jobs/source/versions.h"
#include "state/source-locations.h"

#define DG_MAX_SOURCE_BYTES ((gsize) 16 << 20)
#define DG_MAX_SOURCE_LINES 400000U

typedef struct DgSourceFinder DgSourceFinder;

/* Borrows its arguments, of which @cancellable may be NULL. */
DgSourceFinder *dg_source_finder_new (const DgProfile *profile, const DgSourceLocation *location,
                                      GCancellable *cancellable);
void dg_source_finder_free (DgSourceFinder *finder);

/* The absolute path of a regular file on disk, or NULL. */
char *dg_source_finder_locate (DgSourceFinder *finder, const char *recorded);
/* Fills @found, from the git revision if there is one and it has the file. */
void dg_source_finder_read (DgSourceFinder *finder, const char *recorded, DgFoundSource *found);
/* Spares dg_source_finder_read() a question to git for each of the paths in @recorded. */
void dg_source_finder_prefetch (DgSourceFinder *finder, const GPtrArray *recorded);
/* For a line that the file found at @path has, and @other's version lacks: see dg_git_blame(). */
char *dg_source_finder_find_commit (const DgSourceFinder *finder, const DgSourceFinder *other,
                                    const char *path, guint32 line, char **subject);
/* See dg_build_flags_describe_change(). NULL unless a side has read from a revision. */
char *dg_source_finder_describe_flags (const DgSourceFinder *before, const DgSourceFinder *after);
/* Whether the user has named a folder or a revision. */
gboolean dg_source_finder_is_directed (const DgSourceFinder *finder);
/* What has turned out to be wrong with the location itself, or NULL. */
const GError *dg_source_finder_get_error (const DgSourceFinder *finder);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DgSourceFinder, dg_source_finder_free)
