/* The measured numbers of a function, a call, a group or an event, from which columns are made. */
#pragma once

#include "analysis/events/other-events.h"
#include "analysis/table/row-groups.h"
#include "analysis/trees/call-tree.h"

typedef enum
{
  DG_QUANTITY_NAME,
  /* Of a call, the cost under it. */
  DG_QUANTITY_INCLUSIVE,
  DG_QUANTITY_SELF,
  DG_QUANTITY_CALLS,
  DG_QUANTITY_PER_CALL,
  /* Of an event, in the whole run. */
  DG_QUANTITY_TOTAL,
  DG_QUANTITY_FILE,
  DG_QUANTITY_OBJECT,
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
  /* It was divided in proportion, for want of stacks. */
  gboolean is_estimate[DG_N_SIDES];
  /* A cost per call or a rate, which has no @exact value. */
  gboolean is_fraction;
  gboolean is_rate;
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
DgFigures dg_figures_of_node (const DgDeltas *deltas, const DgCallNode *node, DgQuantity quantity);
/* These two are never normalised. All quantities but the total are those of @row. */
DgFigures dg_figures_of_event (const DgDeltas *deltas, guint32 index, DgId row,
                               DgQuantity quantity);
DgFigures dg_figures_of_rate (const DgDeltas *deltas, const DgRate *rate, DgId row,
                              DgQuantity quantity);
/* Normalises @figures of another event by the factor of @deltas. */
void dg_figures_scale (DgFigures *figures, const DgDeltas *deltas);

static inline gboolean
dg_quantity_is_place (DgQuantity quantity)
{
  return quantity == DG_QUANTITY_FILE || quantity == DG_QUANTITY_OBJECT;
}

static inline gboolean
dg_quantity_is_text (DgQuantity quantity)
{
  return quantity == DG_QUANTITY_NAME || dg_quantity_is_place (quantity);
}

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
