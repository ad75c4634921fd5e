/* The cells of the table of trends. A column goes by its DgHistoryKey, or is DG_COLUMN_SPARKLINE.
 */
#pragma once

#include <gtk/gtk.h>

#include "analysis/history/history-order.h"
#include "report/history/trend.h"

#define DG_COLUMN_SPARKLINE (DG_HISTORY_BY_NAME + 1)

/* The trend that @cell shows now. FALSE for none. */
typedef gboolean (*DgCellTrendFunc) (gpointer owner, GtkWidget *cell, DgTrend *trend);

GtkWidget *dg_trend_cell_new (guint column, DgCellTrendFunc get_trend, gpointer owner);
void dg_trend_cell_refresh (GtkWidget *widget);
