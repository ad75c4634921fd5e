/* Labels for the numbers of a trend. */
#pragma once

#include <gtk/gtk.h>

#include "layout/history/curve.h"
#include "report/history/trend.h"

/* Aligned to the right, with digits of one width. */
GtkWidget *dg_number_label_new (int width_chars);
/* Gives @label the colour of the change between two points. */
void dg_label_tint (GtkWidget *label, const DgTrend *trend, DgPointRange span);
/* Both exact costs and their difference, on a line each. Plain text. */
char *dg_trend_dup_tooltip (const DgTrend *trend, DgPointRange span);
