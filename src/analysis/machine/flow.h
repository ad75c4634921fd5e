/* How one side ran through its instructions: how often each, which way it went on, and the loops
 * that this makes. Counts are sums over repeated runs, so that they add up exactly. */
#pragma once

#include "analysis/source/code.h"
#include "model/id-groups.h"

#define DG_UNKNOWN_COUNT (-1)
/* Arrows that would need more columns are left out, the least taken first. */
#define DG_MAX_ARROW_LANES 5

typedef struct
{
  DgId from;
  DgId to;
  /* Above 0, or DG_UNKNOWN_COUNT. */
  gint64 count;
  /* Else one instruction just follows the other. */
  gboolean is_jump;
} DgEdge;

/* One instruction. */
typedef struct
{
  gint64 times;
  /* The innermost that it is in, or DG_NO_ID. */
  DgId loop;
  /* In the annotation by source line. NULL where the profile has no line for it. */
  const struct DgAnnotatedFile *source_file;
  const struct DgAnnotatedLine *source;
  /* Per lane, where the arrow that passes here points, or DG_NO_ID. Lane 0 is next to the code. */
  DgId arrows[DG_MAX_ARROW_LANES];
} DgFlowStep;

typedef struct
{
  /* The instruction that each iteration starts at, and the one whose line names the loop. */
  DgId header;
  DgId place;
  DgId parent;
  gboolean has_inner;
  gint64 iterations;
  /* How often it was come into, or DG_UNKNOWN_COUNT. */
  gint64 entries;
  /* These leave out inner loops. */
  gint64 instructions;
  DgCost costs[DG_N_METRICS];
  /* Into the file's loops. */
  DgId pair;
} DgLoop;

typedef struct
{
  /* The side's lines, and a step for each, with an empty one after the last. */
  const DgCodeLine *code;
  DgFlowStep *steps;
  guint32 n;
  guint32 n_runs;
  /* DgEdge, and their ids by the instruction that they leave. */
  GArray *edges;
  DgIdGroups edges_from;
  /* DgLoop. An outer one comes before those in it. */
  GArray *loops;
  guint n_lanes;
  /* Neither the profile nor the instructions say where it jumped, so there are no edges. */
  gboolean lacks_jumps;
} DgFlow;

/* Borrows @lines, which are DgCodeLine. It has no loops, sources or arrows yet. */
DgFlow *dg_flow_new (const GArray *lines, guint32 n_runs);
void dg_flow_free (DgFlow *flow);
void dg_flow_place_arrows (DgFlow *flow);

static inline const DgEdge *
dg_flow_get_edge (const DgFlow *flow, DgId edge)
{
  return &g_array_index (flow->edges, DgEdge, edge);
}

static inline DgLoop *
dg_flow_get_loop (const DgFlow *flow, DgId loop)
{
  return &g_array_index (flow->loops, DgLoop, loop);
}

static inline const DgFlowStep *
dg_flow_get_step (const DgFlow *flow, const DgCodeLine *code)
{
  return &flow->steps[code - flow->code];
}

/* The mean per run of one of its counts. */
static inline gint64
dg_flow_get_mean (const DgFlow *flow, gint64 count)
{
  return dg_cost_scale (count, 1.0 / flow->n_runs);
}

static inline double
dg_loop_get_length (const DgLoop *loop)
{
  return (double) loop->instructions / (double) loop->iterations;
}
