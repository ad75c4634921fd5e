/* The chart with its heading, the choice of event, and the bar that opens a comparison. */
#pragma once

#include <adwaita.h>

#include "app/history/timeline.h"

#define DG_TYPE_CHART_PANE (dg_chart_pane_get_type ())
G_DECLARE_FINAL_TYPE (DgChartPane, dg_chart_pane, DG, CHART_PANE, AdwBin)

/* Once. */
void dg_chart_pane_set_timeline (DgChartPane *self, DgTimeline *timeline);
/* Asks for a file and saves the chart in it. */
void dg_chart_pane_export (DgChartPane *self);
void dg_chart_pane_focus (DgChartPane *self);
