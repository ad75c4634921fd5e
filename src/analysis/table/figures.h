/* The numbers on one line of a table, and the columns that show them. */
#pragma once

#include "analysis/deltas.h"

typedef enum
{
  DG_QUANTITY_NAME,
  /* Of a call, the cost under it. */
  DG_QUANTITY_INCLUSIVE,
  DG_QUANTITY_SELF,
  DG_QUANTITY_CALLS,
  DG_QUANTITY_PER_CALL,
} DgQuantity;

#define DG_N_QUANTITIES 5

typedef enum
{
  DG_ASPECT_BEFORE = DG_BEFORE,
  DG_ASPECT_AFTER = DG_AFTER,
  DG_ASPECT_DELTA,
  /* How large the delta can be by chance. */
  DG_ASPECT_MARGIN,
  /* What perf diff computes: see noise/shares.h. */
  DG_ASPECT_SHARE_DELTA,
  DG_ASPECT_RATIO,
  DG_ASPECT_WEIGHTED,
} DgAspect;

#define DG_N_ASPECTS 7

typedef struct
{
  DgQuantity quantity;
  DgAspect aspect;
} DgColumn;

/* One quantity of a function, a call or a group. */
typedef struct
{
  /* FALSE where the line is absent from that side, or the quantity is unknown. */
  gboolean known[DG_N_SIDES];
  gboolean has_delta;
  /* It is an upper bound. */
  gboolean approximate[DG_N_SIDES];
  /* 0 where it is not known, and for a cost per call, which is no integer. */
  DgCost exact[DG_N_SIDES];
  double value[DG_N_SIDES];
} DgFigures;

DgFigures dg_figures_of_row (const DgDeltas *deltas, DgId row, DgQuantity quantity);
DgFigures dg_figures_of_call (const DgDeltas *deltas, DgId call, DgQuantity quantity);
DgFigures dg_figures_of_integers (const gboolean present[DG_N_SIDES], DgCost before, DgCost after);

double dg_figures_get_delta (const DgFigures *figures);
/* The delta as a fraction of Before's size; infinite for what is new. */
double dg_figures_get_change (const DgFigures *figures);

/* Whether the comparison has that column at all: one profile has no deltas, a sampler no counts. */
gboolean dg_column_exists (DgColumn column, const DgDeltas *deltas);

static inline gboolean
dg_column_equal (DgColumn a, DgColumn b)
{
  return a.quantity == b.quantity && a.aspect == b.aspect;
}

static inline gboolean
dg_quantity_is_cost (DgQuantity quantity)
{
  return quantity == DG_QUANTITY_INCLUSIVE || quantity == DG_QUANTITY_SELF;
}

/* See delta-text.h. */
static inline gboolean
dg_quantity_is_share (DgQuantity quantity, const DgDeltas *deltas)
{
  return deltas->compares_shares && dg_quantity_is_cost (quantity);
}

static inline DgMetric
dg_quantity_get_metric (DgQuantity quantity)
{
  return quantity == DG_QUANTITY_SELF ? DG_SELF : DG_INCLUSIVE;
}
