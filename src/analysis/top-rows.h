/* Which rows a report lists, and in which order. */
#pragma once

#include "analysis/deltas.h"

/* Largest first. A comparison goes by the size of the change, and one profile by the cost. */
typedef enum
{
  DG_REPORT_BY_SELF,
  DG_REPORT_BY_INCLUSIVE,
  DG_REPORT_BY_CALLS,
  DG_REPORT_BY_NAME,
} DgReportOrder;

static inline DgMetric
dg_report_order_get_metric (DgReportOrder order)
{
  return order == DG_REPORT_BY_INCLUSIVE ? DG_INCLUSIVE : DG_SELF;
}

/* The ids of all rows that @search finds, in order. @search is as dg_search_new() takes it. */
GArray *dg_list_all_rows (const DgDeltas *deltas, DgReportOrder order, const char *search);
/* The first @max_rows of those that have something to show, the ones within the noise last.
 * @n_omitted counts the rest of them. */
GArray *dg_list_top_rows (const DgDeltas *deltas, DgReportOrder order, const char *search,
                          guint32 max_rows, guint32 *n_omitted);
/* The ids of @calls, by the size of their change, or for one profile by their cost. */
GArray *dg_list_calls (const DgDeltas *deltas, DgIdList calls);
