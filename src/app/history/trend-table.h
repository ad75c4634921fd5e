/* The total and the functions of a timeline, each with its sparkline and its largest step. */
#pragma once

#include <adwaita.h>

#include "app/history/timeline.h"

#define DG_TYPE_TREND_TABLE (dg_trend_table_get_type ())
G_DECLARE_FINAL_TYPE (DgTrendTable, dg_trend_table, DG, TREND_TABLE, AdwBin)

/* Once. */
void dg_trend_table_set_timeline (DgTrendTable *self, DgTimeline *timeline);
void dg_trend_table_focus_search (DgTrendTable *self);
