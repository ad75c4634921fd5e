/* Which function of one profile is which of another, for the pairs that a history looks at. It
 * keeps little of each comparison, so that a history can be reordered without matching it all
 * again. */
#pragma once

#include "analysis/comparison.h"

/* Rows here are those of each profile alone: of dg_comparison_new() without an After. */
typedef struct
{
  DgComparison *from;
  DgComparison *to;
  /* Per row of @to: its row in @from, or DG_NO_ID. No row of @from comes twice. */
  DgId *earlier_rows;
  gboolean has_inclusive;
  /* Why the two may not be comparable. */
  DgWarnings warnings;
} DgLink;

typedef struct DgLinks DgLinks;

/* Copies @options, whose rules must parse. Links that are made once @cancellable, which may be
 * NULL, has fired are void. */
DgLinks *dg_links_new (const DgMatchOptions *options, GCancellable *cancellable);
void dg_links_free (DgLinks *links);

/* Matches the two, unless @links or @earlier, which may be NULL, already has. Thread-safe.
 * The link belongs to @links. */
const DgLink *dg_links_get (DgLinks *links, DgLinks *earlier, const DgComparison *from,
                            const DgComparison *to);
const DgMatchOptions *dg_links_get_options (const DgLinks *links);
