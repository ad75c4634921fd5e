/* The ways in which perf diff compares a function. They work for any profile, on the files' own
 * costs: normalising changes none of them. */
#pragma once

#include "analysis/deltas.h"

/* The fraction of that side's total; 0 where the total is 0. */
double dg_deltas_get_share (const DgDeltas *deltas, DgSide side, DgCost cost);
/* After's share less Before's, so 0.05 is five percentage points: perf diff -c delta. */
double dg_deltas_get_share_delta (const DgDeltas *deltas, const DgCost costs[DG_N_SIDES]);
/* After over Before: perf diff -c ratio. Not finite where Before is 0. Where the sides have
 * different events, it is the ratio of the shares. */
double dg_deltas_get_ratio (const DgDeltas *deltas, const DgCost costs[DG_N_SIDES]);

/* What each side's cost is multiplied by, for a weighted difference. */
typedef struct
{
  double of[DG_N_SIDES];
} DgWeights;

#define DG_EQUAL_WEIGHTS ((DgWeights){ { 1, 1 } })

/* Reads "BEFORE,AFTER": two positive numbers, with a decimal point in any locale. */
gboolean dg_weights_parse (DgWeights *weights, const char *text, GError **error);
/* After times its weight, less Before times its weight: perf diff -c wdiff:BEFORE,AFTER. */
DgCost dg_deltas_get_weighted_delta (const DgDeltas *deltas, const DgCost costs[DG_N_SIDES],
                                     DgWeights weights);
