/* A trend as a small line without axes, with its largest step picked out. */
#pragma once

#include "render/style/palette.h"
#include "report/history/trend.h"

void dg_sparkline_paint (const DgTrend *trend, cairo_t *cr, const DgPalette *palette, double width,
                         double height);
