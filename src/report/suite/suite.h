/* The outcome of many benchmarks. It keeps their numbers and words, and none of their profiles.
 * Reference-counted, and immutable once it is made. Its text is translated and not yet escaped. */
#pragma once

#include "analysis/gate.h"
#include "report/findings/findings-text.h"
#include "report/tone.h"

/* In the order in which they are listed. */
typedef enum
{
  DG_OUTCOME_FAILED,
  DG_OUTCOME_CHANGED,
  DG_OUTCOME_REMOVED,
  DG_OUTCOME_ADDED,
  DG_OUTCOME_UNCHANGED,
} DgOutcome;

typedef struct
{
  DgGate *gate;
  char *text;
} DgCheckedGate;

typedef struct
{
  char *name;
  /* Its place in the plan that it came from. */
  guint entry;
  DgOutcome outcome;
  /* Why it failed, or NULL. */
  char *problem;
  /* Only its names and unit are set, and for a failed benchmark not even those. */
  DgSharedEvent event;
  DgCost totals[DG_N_SIDES];
  DgTone tone;
  /* Of a changed benchmark; otherwise NULL. */
  DgFindingsText *findings;
  /* Of DgCheckedGate. */
  GArray *gates;
  gboolean exceeds_gate;
  DgWarnings warnings;

  /*< private >*/
  GPtrArray *kept_findings;
} DgSuiteRow;

typedef struct
{
  const DgSuiteRow *row;
  /* The sum of its findings with this cause, and the largest of them. */
  DgCost delta;
  const DgFindingText *finding;
} DgCauseEffect;

/* One edit, or one function where no edit is known, with the benchmarks that it changed. */
typedef struct
{
  const char *name;
  /* The sums of its effects above and below zero. It is as large as both together. */
  DgCost increase;
  DgCost decrease;
  /* Of DgCauseEffect, largest first. The first one's finding speaks for the cause. */
  GArray *effects;
} DgSuiteCause;

typedef struct
{
  /* Of DgSuiteRow, worst first. The last @n_unchanged are the unchanged ones. */
  GPtrArray *rows;
  guint n_unchanged;
  guint n_failed;
  guint n_exceeded;
  /* Of DgSuiteCause, largest first. */
  GPtrArray *causes;
  /* That of the most benchmarks, or NULL if all failed. */
  const DgSharedEvent *event;
  gboolean is_gated;
  DgTextStyle style;
  DgWarnings warnings;
} DgSuite;

/* It has failed until it is given a diff. */
DgSuiteRow *dg_suite_row_new (const char *name, guint entry);
void dg_suite_row_free (DgSuiteRow *row);
/* Takes @gate, which was checked against @deltas. Gates come before the diff. */
void dg_suite_row_add_gate (DgSuiteRow *row, DgGate *gate, const DgDeltas *deltas);
/* Whether @diff differs enough to be told. */
gboolean dg_suite_row_is_changed (const DgSuiteRow *row, const DgDiff *diff);
/* A diff of one profile is a benchmark that only the side @only has. */
void dg_suite_row_set_diff (DgSuiteRow *row, const DgDiff *diff, DgSide only, DgTextStyle style);

/* Takes @rows, an array that frees them. */
DgSuite *dg_suite_new (GPtrArray *rows, gboolean is_gated, DgTextStyle style);
DgSuite *dg_suite_ref (const DgSuite *suite);
void dg_suite_unref (DgSuite *suite);

/* As JSON has it. */
const char *dg_outcome_get_id (DgOutcome outcome);
/* The change as a part of Before's total; 0 without both sides. */
double dg_suite_row_get_growth (const DgSuiteRow *row);

static inline gboolean
dg_suite_row_has_side (const DgSuiteRow *row, DgSide side)
{
  return row->outcome != DG_OUTCOME_FAILED &&
         row->outcome != (side == DG_BEFORE ? DG_OUTCOME_ADDED : DG_OUTCOME_REMOVED);
}

static inline gboolean
dg_suite_row_is_compared (const DgSuiteRow *row)
{
  return row->outcome == DG_OUTCOME_CHANGED || row->outcome == DG_OUTCOME_UNCHANGED;
}

static inline const DgCauseEffect *
dg_suite_cause_get_effect (const DgSuiteCause *cause, guint i)
{
  return &g_array_index (cause->effects, DgCauseEffect, i);
}

/* 1 if it only raises benchmarks, -1 if it only lowers them, else 0. */
static inline int
dg_suite_cause_get_direction (const DgSuiteCause *cause)
{
  return (cause->increase != 0) - (cause->decrease != 0);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DgSuite, dg_suite_unref)
