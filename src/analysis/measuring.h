/* Measures a comparison: chooses the event and the factor, and adds up costs and their noise. */
#pragma once

#include "analysis/deltas.h"

/* Fails when @measure names an unknown event or function, or the sides share no event. */
DgDeltas *dg_deltas_new (const DgComparison *comparison, const DgMeasure *measure, GError **error);
/* Its first step. */
const DgSharedEvent *dg_measure_choose_event (const DgComparison *comparison,
                                              const DgMeasure *measure, DgSide side,
                                              GError **error);
