/* Chooses the causes worth telling among all that the flow leaves with each function. */
#pragma once

#include "analysis/findings/flow.h"

#define DG_MAX_FINDINGS 5
#define DG_MAX_RUNTIME_ROWS 3

typedef enum
{
  DG_CAUSE_FUNCTION,
  DG_CAUSE_RUNTIME,
  DG_CAUSE_WORKLOAD,
} DgCauseKind;

typedef struct
{
  DgCauseKind kind;
  DgId row;
  /* As the flow measures it. */
  double amount;
  /* For DG_CAUSE_RUNTIME. */
  DgSpentOn spent_on;
} DgCause;

typedef struct
{
  const DgFlow *flow;
  /* Largest first. */
  DgCause causes[DG_MAX_FINDINGS + 1];
  guint n_causes;
  /* Larger than all of those, but possibly their effect. Its amount is 0 if there is none. */
  DgCause possible_effect;
  /* Of all causes, also those that are too small or lost in the noise. */
  double sum;
  /* The factor by which everything grew, or 1; and where that starts, or DG_NO_ID. */
  double workload;
  DgId workload_origin;
  /* The origin's call whose count explains most of that, or DG_NO_ID. */
  DgId workload_call;
} DgRanking;

/* Runs @flow, and leaves it in the state that the causes were read from. */
void dg_ranking_init (DgRanking *ranking, DgFlow *flow);

/* The rows of that part of the run-time system whose self cost changed most, in that direction. */
guint dg_cause_find_runtime_rows (const DgFlow *flow, const DgCause *cause,
                                  DgId rows[DG_MAX_RUNTIME_ROWS]);
