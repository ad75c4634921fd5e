/* Follows a change down the call graph to the functions that own it. docs/findings.md has the rule.
 *
 * All amounts are measured from the cheaper run to the dearer one, whichever of them is Before.
 * That is why swapping the sides only changes the signs of the findings. */
#pragma once

#include "analysis/deltas.h"
#include "analysis/matching/code-role.h"

/* What an amount was spent on. */
typedef enum
{
  DG_SPENT_ON_CODE,
  DG_SPENT_ON_ALLOCATOR,
  DG_SPENT_ON_COLLECTOR,
  DG_SPENT_ON_LOADER,
} DgSpentOn;

#define DG_N_SPENT_ON 4

typedef struct
{
  /* The part of the call's delta that the caller owns. */
  double charged;
  /* The part that is left for the callee to explain. */
  double passed;
  /* The part that the caller or a function above it owns. */
  double claimed;
  /* What came back from a callee that is library code. */
  double returned;
} DgCallFlow;

typedef struct
{
  /* The part of its self delta that it owns. */
  double self;
  /* All that it owns, once library code has handed its part up. */
  double owned[DG_N_SPENT_ON];
  /* It is called as often as before, but from other places. */
  gboolean is_rerouted;
  /* What it shared with other members of its cycle has been taken off. */
  gboolean is_excused;
  /* How many times as often it is entered in the dearer run; 1 where that is unknown. */
  double count_growth;
} DgRowFlow;

typedef struct
{
  const DgDeltas *deltas;
  const DgComparison *comparison;
  DgSide base;
  DgSide grown;
  gboolean has_calls;
  gboolean has_counts;

  /* Rows, with callers before their callees except around a cycle; and each row's place there. */
  DgId *order;
  guint32 *place;
  /* Per row: a DgRole. */
  guint8 *roles;

  /* Per call: how many of them its cost covers, which leaves out those deep in a recursion. */
  double *counts[DG_N_SIDES];

  DgRowFlow *rows;
  DgCallFlow *calls;
} DgFlow;

/* flow-graph.c */
void dg_flow_init (DgFlow *flow, const DgDeltas *deltas);
void dg_flow_clear (DgFlow *flow);
/* Rows from a root down to @row, along the calls that changed most. */
DgId *dg_flow_find_path (const DgFlow *flow, DgId row, guint32 *length);

/* The function that the trampoline @row always leads to; otherwise @row. */
DgId dg_flow_look_through (const DgFlow *flow, DgId row);

/* flow.c: growth by up to the factor @workload belongs to nobody; 1 leaves none out. */
void dg_flow_run (DgFlow *flow, double workload);
/* flow-reentry.c: keeps two members of a cycle from owning the same extra activations. */
void dg_flow_excuse_reentries (DgFlow *flow);
/* flow-return.c: the second half of dg_flow_run(), which fills in what each row owns. */
void dg_flow_return_to_callers (DgFlow *flow);
/* flow-cycles.c: its last step, for mutual recursion. */
void dg_flow_settle_cycles (DgFlow *flow);

static inline double
dg_flow_get_cost (const DgFlow *flow, DgId row, DgMetric metric, DgSide side)
{
  return (double) dg_deltas_get_cost (flow->deltas, row, metric, side);
}

static inline double
dg_flow_get_delta (const DgFlow *flow, DgId row, DgMetric metric)
{
  return dg_flow_get_cost (flow, row, metric, flow->grown) -
         dg_flow_get_cost (flow, row, metric, flow->base);
}

/* Normalising scales After's costs, so its counts have to follow. */
static inline double
dg_flow_get_count_factor (const DgFlow *flow, DgSide side)
{
  return flow->deltas->compares_shares ? 1 : flow->deltas->sides[side].factor;
}

/* All that @row owns, whatever it was spent on. */
static inline double
dg_flow_get_owned (const DgFlow *flow, DgId row)
{
  double sum = 0;
  for (DgSpentOn spent_on = 0; spent_on < DG_N_SPENT_ON; spent_on++)
    sum += flow->rows[row].owned[spent_on];
  return sum;
}

/* The cost of @call while its callee was not already running. */
static inline double
dg_flow_get_entry_cost (const DgFlow *flow, DgId call, DgSide side)
{
  return (double) flow->deltas->sides[side].entry_costs[call];
}

/* Whether @call is a way into its callee, and not just a turn of a recursion. */
static inline gboolean
dg_flow_call_enters (const DgFlow *flow, DgId call)
{
  const DgCall *ends = &flow->comparison->calls[call];
  return ends->caller != ends->callee && (flow->deltas->sides[DG_BEFORE].entry_costs[call] != 0 ||
                                          flow->deltas->sides[DG_AFTER].entry_costs[call] != 0);
}

static inline DgSpentOn
dg_flow_get_spent_on (const DgFlow *flow, DgId row)
{
  switch (flow->roles[row])
    {
    case DG_ROLE_ALLOCATOR:
      return DG_SPENT_ON_ALLOCATOR;
    case DG_ROLE_COLLECTOR:
      return DG_SPENT_ON_COLLECTOR;
    case DG_ROLE_LOADER:
      return DG_SPENT_ON_LOADER;
    default:
      return DG_SPENT_ON_CODE;
    }
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DgFlow, dg_flow_clear)
