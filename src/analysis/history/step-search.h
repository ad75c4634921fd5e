/* Which commits of a line to measure, so as to find its steps in few tries. */
#pragma once

#include "analysis/deltas.h"

typedef enum
{
  DG_PROBE_UNTRIED,
  DG_PROBE_MEASURED,
  DG_PROBE_SKIPPED,
} DgProbeState;

/* What is known of one commit. */
typedef struct
{
  DgProbeState state;
  DgCost cost;
  DgCost margin;
} DgProbe;

/* Two measured commits with none between them. */
typedef struct
{
  guint32 from;
  guint32 to;
  DgCost delta;
  /* The commit that would narrow it most, or DG_NO_ID once all have been tried. */
  guint32 next;
} DgGap;

/* Of DgGap, those whose change is beyond noise, the largest first. */
GArray *dg_gaps_list (const DgProbe *probes, guint32 n_probes);

/* For a bisection, whose ends are measured: the largest gap that goes the way of the whole. It is
 * from 0 to 0 without one. */
DgGap dg_gaps_find_largest (const DgProbe *probes, guint32 n_probes);
/* The commit to try next for it, and then for other large steps; or DG_NO_ID. */
guint32 dg_gaps_choose_for_bisection (const DgProbe *probes, guint32 n_probes);

/* The same for a history of at most @budget tries: the ends, an even sample, then the steps. */
guint32 dg_gaps_choose_for_history (const DgProbe *probes, guint32 n_probes, guint32 budget);
