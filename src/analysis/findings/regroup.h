/* Joins the findings that code which moved, or changed its shape, leaves in several functions. */
#pragma once

#include "analysis/findings/finding.h"

/* Cost that left one function and turned up in its neighbour. */
typedef struct
{
  DgId from;
  DgId to;
  DgCost amount;
} DgMove;

/* @causes are DgFinding, largest first, and stay so. Settles their kinds too. Returns the largest
 * move, whose amount is 0 if there is none. */
DgMove dg_causes_regroup (GPtrArray *causes, const DgDeltas *deltas);

/* The call of @finding that its main one took the place of, or gave way to; or DG_NO_ID. */
DgId dg_finding_find_replaced_call (const DgFinding *finding, const DgComparison *comparison);
