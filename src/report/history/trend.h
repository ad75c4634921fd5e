/* One function of a history, or its total, as people see it: named points and sentences. */
#pragma once

#include "analysis/history/history.h"
#include "report/number-text.h"

/* Borrows all that it points to. */
typedef struct
{
  const DgHistory *history;
  /* Per point, safe to show. */
  const char *const *labels;
  DgId function;
  DgMetric metric;
  DgTextStyle style;
} DgTrend;

static inline DgCost
dg_trend_get_cost (const DgTrend *trend, guint32 point)
{
  return dg_history_get_cost (trend->history, trend->function, trend->metric, point);
}

static inline gboolean
dg_trend_is_noise (const DgTrend *trend, guint32 from, guint32 to)
{
  return dg_history_is_noise (trend->history, trend->function, trend->metric, from, to);
}

static inline DgStep
dg_trend_get_largest_step (const DgTrend *trend)
{
  return dg_history_get_largest_step (trend->history, trend->function, trend->metric);
}

/* A dash where the function is absent, and "≤" before an upper bound. */
DgText dg_trend_format_cost (const DgTrend *trend, guint32 point);
DgText dg_trend_format_delta (const DgTrend *trend, guint32 from, guint32 to);
/* A percentage, "new" or "gone". */
DgText dg_trend_format_change (const DgTrend *trend, guint32 from, guint32 to);

/* These give translated plain text on one line. */
char *dg_trend_dup_name (const DgTrend *trend);
/* "Instructions, self cost" */
char *dg_trend_describe_measure (const DgTrend *trend);
/* "+5.96 M (+4.9%)" */
char *dg_trend_describe_change (const DgTrend *trend, guint32 from, guint32 to);
/* The function whose self cost does most to move the total. NULL for a function's own trend. */
char *dg_trend_describe_mover (const DgTrend *trend, guint32 from, guint32 to);
char *dg_trend_describe_largest_step (const DgTrend *trend);
