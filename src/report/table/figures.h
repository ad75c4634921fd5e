/* The measured numbers of a function, a call, a group or an event, from which columns are made. */
#pragma once

#include "analysis/table/row-groups.h"

typedef enum
{
  DG_QUANTITY_NAME,
  /* Of a call, the cost under it. */
  DG_QUANTITY_INCLUSIVE,
  /* Of an event, its total. */
  DG_QUANTITY_SELF,
  DG_QUANTITY_CALLS,
  DG_QUANTITY_PER_CALL,
  DG_N_QUANTITIES
} DgQuantity;

/* One quantity on both sides. */
typedef struct
{
  const DgDeltas *deltas;
  DgQuantity quantity;
  /* Whose unit they are in; NULL for a count of calls. */
  const DgSharedEvent *event;
  /* They compare different events, and so only read as shares: see delta-text.h. */
  gboolean are_shares;

  /* FALSE where the line is absent from that side, or the side does not record the quantity. */
  gboolean known[DG_N_SIDES];
  gboolean has_delta;
  /* It is an upper bound. */
  gboolean approximate[DG_N_SIDES];
  /* 0 for a cost per call, which is no integer. */
  DgCost exact[DG_N_SIDES];
  double value[DG_N_SIDES];

  gboolean has_margin;
  DgCost margin;
  gboolean is_noise;
  /* There is noise, but it was not measured for these. */
  gboolean may_be_noise;
} DgFigures;

DgFigures dg_figures_of_row (const DgDeltas *deltas, DgId row, DgQuantity quantity);
DgFigures dg_figures_of_call (const DgDeltas *deltas, DgId call, DgQuantity quantity);
DgFigures dg_figures_of_group (const DgDeltas *deltas, const DgRowGroup *group,
                               DgQuantity quantity);
/* Its totals, never normalised. */
DgFigures dg_figures_of_event (const DgDeltas *deltas, guint32 index, DgQuantity quantity);

static inline gboolean
dg_quantity_is_cost (DgQuantity quantity)
{
  return quantity == DG_QUANTITY_INCLUSIVE || quantity == DG_QUANTITY_SELF;
}

static inline DgMetric
dg_quantity_get_metric (DgQuantity quantity)
{
  return quantity == DG_QUANTITY_SELF ? DG_SELF : DG_INCLUSIVE;
}
