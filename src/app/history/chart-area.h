/* Shows the chart of a timeline, and lets the pointer and the keyboard choose a span in it. */
#pragma once

#include <gtk/gtk.h>

#include "app/history/timeline.h"

#define DG_TYPE_CHART_AREA (dg_chart_area_get_type ())
G_DECLARE_FINAL_TYPE (DgChartArea, dg_chart_area, DG, CHART_AREA, GtkWidget)

/* Once. */
void dg_chart_area_set_timeline (DgChartArea *self, DgTimeline *timeline);
