/* What every writer of a diff is told. It borrows all that it points to. */
#pragma once

#include <stdio.h>

#include "analysis/diff.h"
#include "analysis/gate.h"
#include "analysis/noise/shares.h"
#include "analysis/top-rows.h"

/* Extra columns, as perf diff computes them. A set of them is a bit mask. */
typedef enum
{
  DG_COMPUTE_SHARE_DELTA = 1 << 0,
  DG_COMPUTE_RATIO = 1 << 1,
  DG_COMPUTE_WEIGHTED = 1 << 2,
} DgCompute;

#define DG_DEFAULT_REPORT_ROWS 20U

typedef struct
{
  /* For the tables of text, Markdown and CSV. */
  DgReportOrder order;
  const char *search;
  /* Only for text and Markdown; the others list every row exactly. */
  guint32 max_rows;
  gboolean exact_numbers;

  guint compute;
  DgWeights weights;
  /* Of DgGate, already checked. May be NULL. */
  const GPtrArray *gates;
  /* The events of a callgrind or cachegrind file; NULL for all. */
  char *const *events;
} DgReportOptions;

#define DG_DEFAULT_REPORT_OPTIONS ((DgReportOptions){ .max_rows = DG_DEFAULT_REPORT_ROWS })

/* The cost that the extra columns are about. */
static inline DgMetric
dg_report_get_metric (const DgReportOptions *options)
{
  return dg_report_order_get_metric (options->order);
}
