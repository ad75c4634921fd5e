/* What a bisection found. */
#pragma once

#include "analysis/history/step-search.h"
#include "model/commit.h"

typedef enum
{
  DG_BISECTION_FOUND,
  /* The ends differ by no more than noise. */
  DG_BISECTION_NO_CHANGE,
  /* Commits that do not build or run hide the step. */
  DG_BISECTION_HIDDEN,
  /* The change comes in many small steps. */
  DG_BISECTION_SPREAD,
} DgBisectionOutcome;

typedef enum
{
  DG_VERDICT_GOOD,
  DG_VERDICT_BAD,
  DG_VERDICT_SKIPPED,
} DgVerdict;

typedef struct
{
  DgCommit *commit;
  DgVerdict verdict;
  DgCost total;
  /* Of what is followed: the total again, or a function. */
  DgCost cost;
  /* Why it was skipped, or NULL. */
  char *problem;
} DgTry;

/* A change from one commit to a later one. */
typedef struct
{
  DgCommit *from;
  DgCommit *to;
  guint32 n_commits;
  DgCost costs[DG_N_SIDES];
} DgCommitStep;

/* Owns all that it points to, but the event. */
typedef struct
{
  DgBisectionOutcome outcome;
  const DgSharedEvent *event;
  /* Safe to show; NULL for the total. */
  char *function;
  /* Between the ends, and the step that the diff shows. */
  DgCommitStep whole;
  DgCommitStep shown;
  /* Of DgCommit: the guilty one, or all that may be it. */
  GPtrArray *candidates;
  /* Of DgCommitStep: the large ones on the first line that was searched, largest first. */
  GArray *steps;
  /* Of DgTry, line by line, oldest first. */
  GArray *tries;
} DgBisection;

void dg_bisection_init (DgBisection *bisection);
void dg_bisection_clear (DgBisection *bisection);

/* From what is known of a line of @commits. It replaces what @step held. */
void dg_commit_step_set (DgCommitStep *step, const GPtrArray *commits, const DgProbe *probes,
                         guint32 from, guint32 to);

static inline DgCost
dg_commit_step_get_delta (const DgCommitStep *step)
{
  return dg_cost_delta (step->costs[DG_BEFORE], step->costs[DG_AFTER]);
}

/* Whether @part goes the way of @whole, and more than half of it. */
static inline gboolean
dg_delta_holds_most (DgCost part, DgCost whole)
{
  return (part > 0) == (whole > 0) && ABS (part) > ABS (whole) / 2;
}
