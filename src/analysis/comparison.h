/* Two profiles laid over each other: their rows, calls and events. It holds all that is the same
 * for every event; deltas.h has the costs. Immutable and reference-counted.
 *
 * One profile alone is compared with itself, with @single set. */
#pragma once

#include "analysis/comparison-side.h"
#include "analysis/matching/matching.h"
#include "analysis/measure.h"
#include "model/id-map.h"

typedef struct
{
  DgComparisonSide sides[DG_N_SIDES];
  gboolean single;

  DgMatching *matching;
  const DgRow *rows;
  guint32 n_rows;
  /* Per row: the DgRole that its names and place suggest. */
  guint8 *roles;

  DgCall *calls;
  guint32 n_calls;
  DgIdGroups calls_from;
  DgIdGroups calls_to;

  DgSharedEvent *events;
  guint32 n_events;

  /* Both profiles' own, then the reasons why they may not be comparable. */
  DgWarnings warnings;
  /* Of a reopened export: how it was measured. Zeroed otherwise. */
  DgMeasure saved_measure;
  /* Of a reopened export: the DgLocation of its findings' causes, in that measure. Else NULL. */
  GPtrArray *saved_locations;
} DgComparison;

/* @after may be NULL, for one profile alone. */
DgComparison *dg_comparison_new (const DgProfile *before, const DgProfile *after,
                                 const DgMatchOptions *options, GCancellable *cancellable,
                                 GError **error);
/* With rows that are already decided. Takes @matching. */
DgComparison *dg_comparison_new_matched (const DgProfile *before, const DgProfile *after,
                                         DgMatching *matching);
/* Only the profiles, their events and their warnings: it has no rows, and cannot be measured. */
DgComparison *dg_comparison_new_unmatched (const DgProfile *before, const DgProfile *after);
DgComparison *dg_comparison_ref (const DgComparison *comparison);
void dg_comparison_unref (DgComparison *comparison);

/* By name, else by a name that either file uses, else by label in any case. DG_NO_ID if none. */
guint32 dg_comparison_find_event (const DgComparison *comparison, const char *name);
/* See dg_shared_events_get_default(). */
guint32 dg_comparison_get_default_event (const DgComparison *comparison);

/* The row that a user means by @name: a symbol's name, a full name or a short one, on either side.
 * No such row, or several, is an error that lists candidates. "FILE:NAME" or "NAME#2" picks among
 * namesakes. */
DgId dg_comparison_find_row (const DgComparison *comparison, const char *name, GError **error);
/* Whether @name means one row or several. */
gboolean dg_comparison_has_function (const DgComparison *comparison, const char *name);

static inline const DgProfile *
dg_comparison_get_profile (const DgComparison *comparison, DgSide side)
{
  return comparison->sides[side].profile;
}

static inline DgIdList
dg_comparison_get_symbols (const DgComparison *comparison, DgId row, DgSide side)
{
  return dg_id_groups_get (&comparison->sides[side].symbols_of_row, row);
}

/* Ids of the calls that @row makes. */
static inline DgIdList
dg_comparison_get_calls_from (const DgComparison *comparison, DgId row)
{
  return dg_id_groups_get (&comparison->calls_from, row);
}

static inline DgIdList
dg_comparison_get_calls_to (const DgComparison *comparison, DgId row)
{
  return dg_id_groups_get (&comparison->calls_to, row);
}

/* Fills the empty @index with the id of each call, by dg_id_pair() of its caller and callee. */
void dg_comparison_index_calls (const DgComparison *comparison, DgIdMap *index);

/* Whether the cost of @site may already be part of another site's, from the same row to the same.
 */
static inline gboolean
dg_site_may_lie_in_another (const DgComparisonSide *side, const DgCallSite *site)
{
  if (!side->is_inner[site->caller] || !side->is_inner[site->callee])
    return FALSE;
  const DgId caller = side->row_of_symbol[site->caller];
  return caller == side->row_of_symbol[site->callee] || side->is_reentered[caller];
}

/* For dividing by: the mean of repeated runs need not be whole. */
static inline double
dg_comparison_get_mean_calls (const DgComparison *comparison, DgId row, DgSide side)
{
  const DgComparisonSide *mapping = &comparison->sides[side];
  return mapping->mean_call_counts != NULL ? mapping->mean_call_counts[row]
                                           : (double) mapping->call_counts[row];
}

/* Of the symbols of @row, the one with the most self cost in the first event, or DG_NO_ID. */
DgId dg_comparison_get_costliest_symbol (const DgComparison *comparison, DgId row, DgSide side);

/* Whether counts can be compared. Where they cannot, hide them: they are unknown, not zero. */
static inline gboolean
dg_comparison_has_call_counts (const DgComparison *comparison)
{
  return comparison->sides[DG_BEFORE].profile->has_call_counts &&
         comparison->sides[DG_AFTER].profile->has_call_counts;
}

static inline gboolean
dg_comparison_is_inlined (const DgComparison *comparison, DgId row)
{
  return comparison->sides[DG_BEFORE].is_inlined[row] ||
         comparison->sides[DG_AFTER].is_inlined[row];
}

/* Whether either side has code of it that is not inlined. */
gboolean dg_comparison_is_real (const DgComparison *comparison, DgId row);

/* Whether it is known how often @row is called on that side. */
static inline gboolean
dg_comparison_counts_row (const DgComparison *comparison, DgId row, DgSide side)
{
  return comparison->sides[side].profile->has_call_counts &&
         !comparison->sides[side].is_inlined[row];
}

static inline gboolean
dg_comparison_counts_call (const DgComparison *comparison, DgId call, DgSide side)
{
  return comparison->sides[side].profile->has_call_counts &&
         !comparison->calls[call].is_inlined[side];
}

/* The same for both sides. */
static inline gboolean
dg_comparison_has_row_counts (const DgComparison *comparison, DgId row)
{
  return dg_comparison_has_call_counts (comparison) && !dg_comparison_is_inlined (comparison, row);
}

static inline gboolean
dg_comparison_has_counts_of_call (const DgComparison *comparison, DgId call)
{
  return dg_comparison_counts_call (comparison, call, DG_BEFORE) &&
         dg_comparison_counts_call (comparison, call, DG_AFTER);
}

static inline gboolean
dg_comparison_has_stacks (const DgComparison *comparison)
{
  return comparison->sides[DG_BEFORE].profile->n_frames > 0 &&
         comparison->sides[DG_AFTER].profile->n_frames > 0;
}

/* FALSE when only one side records calls, as with Cachegrind against Callgrind: the other side's
 * inclusive costs are then only its self costs, and their deltas mean nothing. */
gboolean dg_comparison_has_inclusive (const DgComparison *comparison);

/* Whether there are calls to compare. Without them, inclusive costs only repeat the self costs. */
static inline gboolean
dg_comparison_has_calls (const DgComparison *comparison)
{
  return comparison->n_calls > 0 && dg_comparison_has_inclusive (comparison);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DgComparison, dg_comparison_unref)
