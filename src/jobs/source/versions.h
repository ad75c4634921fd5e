/* Decides whether the sources that were found are those that were profiled, and says so if not. */
#pragma once

#include "analysis/source/annotated-file.h"

/* What the search found for one side. A zeroed struct is nothing. */
typedef struct
{
  DgCodeText *text;
  /* Fit to show. */
  char *origin;
  /* Where it is, or would be in a checkout of its revision. */
  char *path;
  /* It is from the folder or revision that the user named. */
  gboolean is_chosen;
  /* Without a path, and all 0 for a file from git. */
  DgProfileFile file;
  /* A translated sentence on why there is no text, where more can be said than "not found". */
  char *problem;
} DgFoundSource;

void dg_found_source_clear (DgFoundSource *found);
/* Whether the search for both sides ended at one file on disk. */
gboolean dg_found_sources_are_one_file (const DgFoundSource *found);

/* Gives each side of @file its text from @found, unless that is another version, and adds the
 * notices. */
void dg_annotated_file_adopt_sources (DgAnnotatedFile *file, const DgComparison *comparison,
                                      const DgFoundSource *found);

/* When the last of its files was written; G_MAXINT64 when it came through a pipe. */
gint64 dg_profile_get_time (const DgProfile *profile);
/* Whether a file of that time changed after @profile was written, rather than came along with it.
 */
gboolean dg_is_newer_than_profile (gint64 modified_usec, const DgProfile *profile);
