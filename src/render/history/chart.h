/* The chart of a trend. The window and the exported picture draw the same one. */
#pragma once

#include "layout/history/curve.h"
#include "render/style/typesetter.h"
#include "report/history/trend.h"

typedef struct DgChart DgChart;

typedef struct
{
  /* Shaded, with its change written above it. One point twice shades nothing. */
  DgPointRange selected;
  /* The point whose cost is drawn across the chart, or DG_NO_ID. */
  guint32 baseline;
  /* Under the pointer; DG_NO_ID twice for nothing. */
  DgPointRange hovered;
} DgChartMarks;

/* Copies @trend, but not what that borrows. Borrows @typesetter. Sizes are in pixels. */
DgChart *dg_chart_new (const DgTrend *trend, DgTypesetter *typesetter, double font_size,
                       double width, double height);
void dg_chart_free (DgChart *chart);

const DgCurve *dg_chart_get_curve (const DgChart *chart);
/* Leaves the background as it is. */
void dg_chart_paint (const DgChart *chart, cairo_t *cr, const DgPalette *palette,
                     const DgChartMarks *marks);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DgChart, dg_chart_free)
