/* The calls of a comparison, and how one of its profiles maps onto its rows and calls. */
#pragma once

#include "model/id-groups.h"
#include "model/profile.h"
#include "model/side.h"

/* All calls from one row to another, or to itself. */
typedef struct
{
  DgId caller;
  DgId callee;
  gboolean present[DG_N_SIDES];
  /* 0 where it is unknown, as it is when any of them is inlined. */
  gint64 count[DG_N_SIDES];
  guint8 is_inlined[DG_N_SIDES];
} DgCall;

/* How one profile maps onto the rows and calls. */
typedef struct
{
  DgProfile *profile;
  const DgId *row_of_symbol;
  DgIdGroups symbols_of_row;
  /* DG_NO_ID for a jump between clones of one function, which is no call. */
  DgId *call_of_site;
  /* Per row: some of its code is inside other functions. */
  guint8 *is_inlined;
  /* Per row: how often it is called; 0 where that is unknown. See dg_comparison_counts_row(). */
  gint64 *call_counts;
  /* The same before rounding, in a mean of repeated runs; else NULL. */
  double *mean_call_counts;
  /* Per row: its strongly connected component, or DG_NO_ID when no other row is on a cycle with it.
   * Components count from 0. */
  DgId *cycle_of_row;
  guint32 n_cycles;
  /* Per row: the file does not tell its outer activations from those inside them. */
  guint8 *may_nest;
  /* Per row: a call that it makes to another row may lead back into it. */
  guint8 *is_reentered;
  /* Per symbol: its cost is already inside that of another symbol of its row. */
  guint8 *is_inner;
} DgComparisonSide;
