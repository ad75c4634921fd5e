/* Joins the findings whose locations show that they have one cause. */
#pragma once

#include "analysis/findings/finding.h"

/* Copies of the DgFinding in @causes, largest first. Those below @least are too small to
 * show that several functions repeat more. */
GPtrArray *dg_causes_join (const GPtrArray *causes, const DgDeltas *deltas, double least);
