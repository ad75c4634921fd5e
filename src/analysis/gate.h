/* A limit on how much the total, or a function's inclusive cost, may grow. */
#pragma once

#include "analysis/deltas.h"

typedef enum
{
  DG_GATE_PASSED,
  /* Above the limit, but by a change that chance explains. It passes. */
  DG_GATE_WITHIN_NOISE,
  DG_GATE_EXCEEDED,
} DgGateOutcome;

typedef struct
{
  /* As dg_comparison_find_row() takes it; NULL for the total. */
  char *function;
  /* As the user wrote it: "5%". */
  char *limit_text;
  gboolean is_percentage;
  /* Nanoseconds or bytes, by @unit; else a cost, or millionths of a percent of the cost before. */
  gint64 limit;
  DgUnit unit;

  /* The rest is valid after dg_gate_check(). The row of the total is DG_NO_ID. */
  DgId row;
  DgCost costs[DG_N_SIDES];
  DgGateOutcome outcome;
} DgGate;

/* Reads "[FUNCTION:]LIMIT", where a limit is "5%", "0.25%", "120000", "1.5M", "20ms" or "4MB". */
DgGate *dg_gate_parse (const char *text, GError **error);
DgGate *dg_gate_copy (const DgGate *gate);
void dg_gate_free (DgGate *gate);

/* Fails wherever a pass would mean nothing: on a damaged or empty profile, an unknown function, or
 * totals that were made equal. */
gboolean dg_gate_check (DgGate *gate, const DgDeltas *deltas, GError **error);
/* The part of that which is the same for every gate. */
gboolean dg_gate_check_profiles (const DgDeltas *deltas, GError **error);
/* The value of "outcome" in JSON. */
const char *dg_gate_outcome_get_id (DgGateOutcome outcome);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DgGate, dg_gate_free)
