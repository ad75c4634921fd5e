/* The costs of each function across a series of profiles, in one event. A profile is a point, and a
 * step leads from one point to the next. Immutable once it is finished.
 *
 * Wherever a function is asked for, DG_TOTAL stands for the whole profile. */
#pragma once

#include "analysis/deltas.h"
#include "analysis/history/chain.h"

#define DG_TOTAL DG_NO_ID

typedef struct
{
  /* The profile compared with nothing. */
  DgComparison *alone;
  DgCost total;
  DgCost margin;
  /* Its rows are the appearances from this one on. */
  guint32 first_appearance;
} DgHistoryPoint;

/* A function in one profile. Only these are stored, as most cells of a dense table can be empty. */
typedef struct
{
  DgId function;
  guint32 point;
  DgCost costs[DG_N_METRICS];
  DgCost margins[DG_N_METRICS];
  /* The inclusive cost is an upper bound. */
  gboolean approximate;
} DgAppearance;

/* From @point - 1 to @point. A function that is absent costs 0. */
typedef struct
{
  /* 0 when the cost never changes by more than noise. */
  guint32 point;
  DgCost before;
  DgCost after;
} DgStep;

typedef struct
{
  /* Belongs to one of the points. All costs are in its unit. */
  const DgSharedEvent *event;
  DgHistoryPoint *points;
  guint32 n_points;
  guint32 n_functions;
  /* FALSE when only some of the profiles record calls. */
  gboolean has_inclusive;

  /*< private >*/
  GArray *appearances;
  DgIdGroups appearances_of_function;
  /* Per function, and last for the total. */
  DgStep *largest_steps[DG_N_METRICS];
} DgHistory;

/* There is room for @n_points, which are appended one at a time so that a job can stop between. */
DgHistory *dg_history_new (const DgSharedEvent *event, guint32 n_points);
/* @alone must have the event. @step is what a chain of the same points gave for it. */
gboolean dg_history_append (DgHistory *history, DgChainStep step, const DgComparison *alone,
                            GError **error);
void dg_history_finish (DgHistory *history);
void dg_history_free (DgHistory *history);

/* NULL where the profile lacks the function. Not for DG_TOTAL. */
const DgAppearance *dg_history_get_appearance (const DgHistory *history, DgId function,
                                               guint32 point);
/* 0 where the profile lacks the function. */
DgCost dg_history_get_cost (const DgHistory *history, DgId function, DgMetric metric,
                            guint32 point);
/* How far another recording of the point could differ by chance. 0 for one run of an exact tool. */
DgCost dg_history_get_margin (const DgHistory *history, DgId function, DgMetric metric,
                              guint32 point);
/* Whether the two differ, but by no more than the larger of their margins. */
gboolean dg_history_is_noise (const DgHistory *history, DgId function, DgMetric metric,
                              guint32 from, guint32 to);
gboolean dg_history_is_present (const DgHistory *history, DgId function, guint32 point);
/* Up or down; the first of equal ones. */
DgStep dg_history_get_largest_step (const DgHistory *history, DgId function, DgMetric metric);

/* The function as the last profile with it has it. Not for DG_TOTAL, like the next two. */
const DgRow *dg_history_get_row (const DgHistory *history, DgId function);
/* Its other names, oldest first. */
GStrv dg_history_list_former_names (const DgHistory *history, DgId function);
/* Its id in @history, given that in @old. DG_NO_ID if no profile with it is in both. */
DgId dg_history_follow_function (const DgHistory *history, const DgHistory *old, DgId function);
/* What dg_history_find_function() and dg_comparison_find_row() know it by at @point, or for
 * DG_NO_ID in the last profile that has it. NULL where it is absent, and for DG_TOTAL. */
char *dg_history_name_function (const DgHistory *history, DgId function, guint32 point);
/* By any name that it has had, as dg_comparison_find_row() takes it. DG_NO_ID on an error. */
DgId dg_history_find_function (const DgHistory *history, const char *name, GError **error);

static inline DgCost
dg_step_get_delta (DgStep step)
{
  return dg_cost_delta (step.before, step.after);
}
