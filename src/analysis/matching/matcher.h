/* The state that the passes of matching share, and the passes. matching.c has their order.
 * Each pass treats the two sides alike, so swapping them mirrors the result. */
#pragma once

#include <gio/gio.h>

#include "analysis/matching/match-names.h"
#include "analysis/matching/row.h"
#include "model/together.h"

/* The symbols of one side that are one function: its clones, recursion levels and contexts. */
typedef struct
{
  /* Those of its main symbol. */
  DgName *name;
  DgPlace file;
  DgPlace object;
  DgId main_symbol;
  /* The function of the other side that shares its row, or DG_NO_ID. */
  DgId partner;
  DgCost self;
  /* From other functions; 0 where counts are unknown. */
  gint64 calls;
  /* Some of its code is inside others. */
  gboolean is_inlined;
  DgEvidence evidence;
  /* A function of the same side, or DG_NO_ID. */
  DgId inlined_into;
  /* Equal for the objects of both sides that are builds of one program or library. */
  DgId program;
  /* Its object is the same file on both sides, so nothing in it was renamed or inlined. */
  gboolean in_unchanged_object;
  /* Not 0 for an address between two that did not move. It can only pair within that gap. */
  guint32 gap;
} DgFunction;

typedef struct
{
  const DgProfile *profile;
  /* NULL when the sides share no event. */
  const DgFormula *formula;
  DgFunction *functions;
  guint32 n_functions;
  DgId *function_of_symbol;
  /* Of DgId: the functions that had no partner at the last dg_matcher_update_open(). */
  GArray *open;
} DgMatcherSide;

typedef struct
{
  DgMatcherSide sides[DG_N_SIDES];
  DgMatchNames *names;
  GCancellable *cancellable;
  /* Both sides record calls; and also how often each was made. */
  gboolean has_calls;
  gboolean has_counts;
  /* Costs come from samples on either side, so equal ones mean nothing. */
  gboolean is_sampled;
} DgMatcher;

/* A pass may then stop anywhere: the result is thrown away. */
static inline gboolean
dg_matcher_is_cancelled (const DgMatcher *matcher)
{
  return g_cancellable_is_cancelled (matcher->cancellable);
}

static inline DgFunction *
dg_matcher_get (const DgMatcher *matcher, DgSide side, DgId function)
{
  return &matcher->sides[side].functions[function];
}

static inline DgId
dg_matcher_get_open (const DgMatcher *matcher, DgSide side, guint index)
{
  return g_array_index (matcher->sides[side].open, DgId, index);
}

/* Row @item of @table, one of the side's cost tables, in the event that weighs functions. */
static inline DgCost
dg_matcher_read_cost (const DgMatcherSide *side, const DgCost *table, DgId item)
{
  return side->formula != NULL
             ? dg_formula_apply (side->formula, dg_profile_costs (side->profile, table, item))
             : 0;
}

/* matcher.c */
void dg_matcher_pair (DgMatcher *matcher, DgId before, DgId after, DgEvidence evidence);
void dg_matcher_update_open (DgMatcher *matcher);

/* Gives a function's key, or 0 to leave it out. */
typedef guint64 (*DgKeyFunc) (DgMatcher *matcher, DgSide side, const DgFunction *function,
                              gconstpointer data);
/* Calls @pair for each key that exactly one open function of each side has. */
typedef void (*DgPairFunc) (DgMatcher *matcher, DgId before, DgId after, gconstpointer data);
void dg_matcher_find_unique (DgMatcher *matcher, DgKeyFunc get_key, DgPairFunc pair,
                             gconstpointer data);
guint64 dg_matcher_mix_key (guint64 key, guint64 value);

/* folding.c: fills in a side's functions. */
void dg_matcher_fold_symbols (DgMatcher *matcher, DgSide side);
/* A DgSideFunc for a matcher whose symbols are folded. */
void dg_matcher_add_up_costs (DgSide which, gpointer data);
void dg_matcher_list_symbols (DgMatcher *matcher, DgSide side);

static inline void
dg_matcher_for_both_sides (const DgMatcher *matcher, DgSideFunc func, gpointer data)
{
  dg_for_both_sides (func, data, dg_profile_count_items (matcher->sides[DG_BEFORE].profile));
}

/* by-name.c */
guint64 dg_matcher_get_exact_key (DgMatcher *matcher, DgSide side, const DgFunction *function,
                                  gconstpointer data);
void dg_matcher_pair_exactly (DgMatcher *matcher);
void dg_matcher_pair_by_name (DgMatcher *matcher);
void dg_matcher_pair_by_stem (DgMatcher *matcher);
/* objects.c */
void dg_matcher_pair_objects (DgMatcher *matcher);
/* by-fingerprint.c */
void dg_matcher_pair_by_fingerprint (DgMatcher *matcher);
/* For what structure leaves, as when a whole namespace is renamed and no neighbour is known. */
void dg_matcher_pair_by_cost_in_file (DgMatcher *matcher);
/* Trusts the numbers of namesakes where both sides have the same ones left. */
void dg_matcher_pair_unchanged_families (DgMatcher *matcher, gboolean needs_equal_costs);
/* stubs.c */
void dg_matcher_pair_stubs (DgMatcher *matcher);

/* by-address.c */
void dg_matcher_pair_by_address (DgMatcher *matcher);
/* by-structure.c */
void dg_matcher_pair_by_structure (DgMatcher *matcher);
/* overrides.c */
void dg_matcher_apply_overrides (DgMatcher *matcher, const DgMatchOptions *options,
                                 DgWarnings *warnings);
/* inlining.c */
void dg_matcher_find_inlining (DgMatcher *matcher);

/* rows.c */
void dg_matcher_make_rows (DgMatcher *matcher, DgMatchMode mode, DgMatching *matching);
/* contexts.c: splits the rows of @matching by the callers in their symbols' names. */
void dg_matcher_split_contexts (DgMatcher *matcher, DgMatching *matching);
