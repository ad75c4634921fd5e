/* Cells and labels for the numbers of a trend. */
#pragma once

#include <gtk/gtk.h>

#include "analysis/history/history-order.h"
#include "layout/history/curve.h"
#include "report/history/trend.h"

#define DG_COLUMN_SPARKLINE (DG_HISTORY_BY_NAME + 1)

/* @column is a DgHistoryKey, or DG_COLUMN_SPARKLINE. */
GtkWidget *dg_trend_cell_new (guint column);
/* What @trend points to must last for as long as the cell shows it. */
void dg_trend_cell_show (GtkWidget *widget, const DgTrend *trend);

/* Aligned to the right, with digits of one width. */
GtkWidget *dg_number_label_new (int width_chars);
/* Gives @label the colour of the change between two points. */
void dg_label_tint (GtkWidget *label, const DgTrend *trend, DgPointRange span);
/* Both exact costs and their difference, on a line each. Plain text. */
char *dg_trend_dup_tooltip (const DgTrend *trend, DgPointRange span);
