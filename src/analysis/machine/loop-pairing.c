#include "analysis/machine/loop-pairing.h"

#include "model/id-map.h"

/* A loop is compared with this many of the other side on either side of its line. */
#define REACH 100U
/* The share of their instructions that two loops must spend on the same lines. */
#define MIN_OVERLAP 0.5

typedef struct
{
  DgId loop;
  /* Its line. Both sides share those, which lie in the order of their file. */
  guintptr place;
  /* How many instructions it ran for each source line or, without lines, of each kind. */
  DgIdMap index_of_part;
  GArray *parts;
} Makeup;

typedef struct
{
  guint64 key;
  double share;
} Part;

typedef struct
{
  DgLoop *loops[DG_N_SIDES];
  /* How many of the line and the number of iterations they agree in. */
  int n_agreements;
  double shared_instructions;
} Candidate;

static void
clear_makeup (gpointer data)
{
  dg_id_map_clear (&((Makeup *) data)->index_of_part);
  g_array_unref (((Makeup *) data)->parts);
}

static int
compare_places (gconstpointer first, gconstpointer second)
{
  const Makeup *a = first;
  const Makeup *b = second;
  if (a->place != b->place)
    return a->place < b->place ? -1 : 1;
  return (a->loop > b->loop) - (a->loop < b->loop);
}

static gboolean
has_lines (const DgFlow *flow)
{
  for (DgId i = 0; i < flow->n; i++)
    if (flow->steps[i].source != NULL)
      return TRUE;
  return FALSE;
}

static GArray *
list_makeups (const DgFlow *flow, gboolean by_lines)
{
  GArray *makeups = g_array_new (FALSE, FALSE, sizeof (Makeup));
  g_array_set_clear_func (makeups, clear_makeup);
  for (DgId id = 0; id < flow->loops->len; id++)
    {
      const DgFlowStep *place = &flow->steps[dg_flow_get_loop (flow, id)->place];
      const Makeup makeup = { .loop = id,
                              .place = by_lines ? (guintptr) place->source : 0,
                              .parts = g_array_new (FALSE, FALSE, sizeof (Part)) };
      g_array_append_val (makeups, makeup);
    }
  for (DgId i = 0; i < flow->n; i++)
    {
      const DgFlowStep *step = &flow->steps[i];
      const DgCodeLine *code = &flow->code[i];
      const guint64 key = by_lines            ? (guintptr) step->source
                          : code->key != NULL ? g_str_hash (code->key)
                                              : code->position;
      if (step->loop == DG_NO_ID || key == 0)
        continue;
      Makeup *makeup = &g_array_index (makeups, Makeup, step->loop);
      const DgId part = dg_id_map_add (&makeup->index_of_part, key, makeup->parts->len);
      if (part == makeup->parts->len)
        g_array_append_vals (makeup->parts, &(Part){ key, 0 }, 1);
      g_array_index (makeup->parts, Part, part).share +=
          (double) step->times / (double) dg_flow_get_loop (flow, step->loop)->instructions;
    }
  g_array_sort (makeups, compare_places);
  return makeups;
}

static double
measure_overlap (const Makeup *before, const Makeup *after)
{
  double overlap = 0;
  for (guint i = 0; i < before->parts->len; i++)
    {
      const Part *part = &g_array_index (before->parts, Part, i);
      const DgId other = dg_id_map_get (&after->index_of_part, part->key);
      if (other != DG_NO_ID)
        overlap += MIN (part->share, g_array_index (after->parts, Part, other).share);
    }
  return overlap;
}

static gboolean
ran_on_both_sides (const DgAnnotatedLine *line)
{
  return line != NULL && dg_annotated_line_ran (line, DG_BEFORE) &&
         dg_annotated_line_ran (line, DG_AFTER);
}

static void
consider (GArray *candidates, const DgFlow *const *flows, const Makeup *before, const Makeup *after)
{
  DgLoop *a = dg_flow_get_loop (flows[DG_BEFORE], before->loop);
  DgLoop *b = dg_flow_get_loop (flows[DG_AFTER], after->loop);
  const DgAnnotatedLine *line_a = flows[DG_BEFORE]->steps[a->place].source;
  const DgAnnotatedLine *line_b = flows[DG_AFTER]->steps[b->place].source;
  const double overlap = measure_overlap (before, after);
  const gboolean same_line = line_a != NULL && line_a == line_b;
  const gboolean same_count = dg_flow_get_mean (flows[DG_BEFORE], a->iterations) ==
                              dg_flow_get_mean (flows[DG_AFTER], b->iterations);
  /* Many loops walk the same data, so a count alone tells only where lines cannot. */
  if (!same_line && overlap < MIN_OVERLAP &&
      !(same_count &&
        (overlap > 0 || (!ran_on_both_sides (line_a) && !ran_on_both_sides (line_b)))))
    return;
  const double work = MIN ((double) a->instructions / flows[DG_BEFORE]->n_runs,
                           (double) b->instructions / flows[DG_AFTER]->n_runs);
  const Candidate candidate = { { a, b }, same_line + same_count, work * (1 + overlap) };
  g_array_append_val (candidates, candidate);
}

/* A vectorised or unrolled loop leaves its last rounds to another of the same line. The busier one
 * is the counterpart. */
static int
compare_candidates (gconstpointer first, gconstpointer second)
{
  const Candidate *a = first;
  const Candidate *b = second;
  if (a->n_agreements != b->n_agreements)
    return b->n_agreements - a->n_agreements;
  return (a->shared_instructions < b->shared_instructions) -
         (a->shared_instructions > b->shared_instructions);
}

static void
add_pair (DgAnnotatedFile *file, DgLoop *before, DgLoop *after)
{
  DgLoopPair pair = { .sides = { before, after } };
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    if (pair.sides[side] != NULL)
      {
        pair.sides[side]->pair = file->loops->len;
        for (DgMetric metric = 0; metric < DG_N_METRICS; metric++)
          pair.costs[metric][side] =
              MIN (pair.sides[side]->costs[metric], file->sides[side].ceiling);
      }
  g_array_append_val (file->loops, pair);
}

static int
compare_pairs (gconstpointer first, gconstpointer second)
{
  return dg_costs_compare_changes (((const DgLoopPair *) first)->costs,
                                   ((const DgLoopPair *) second)->costs);
}

void
dg_pair_loops (DgAnnotatedFile *file)
{
  const DgFlow *const flows[] = { file->sides[DG_BEFORE].flow, file->sides[DG_AFTER].flow };
  const gboolean by_lines = has_lines (flows[DG_BEFORE]) && has_lines (flows[DG_AFTER]);
  g_autoptr (GArray) before = list_makeups (flows[DG_BEFORE], by_lines);
  g_autoptr (GArray) after = list_makeups (flows[DG_AFTER], by_lines);
  g_autoptr (GArray) candidates = g_array_new (FALSE, FALSE, sizeof (Candidate));
  for (guint b = 0, near = 0; b < before->len; b++)
    {
      const Makeup *own = &g_array_index (before, Makeup, b);
      while (near < after->len && compare_places (&g_array_index (after, Makeup, near), own) < 0)
        near++;
      for (guint a = near - MIN (near, REACH); a < MIN (near + REACH, after->len); a++)
        consider (candidates, flows, own, &g_array_index (after, Makeup, a));
    }
  g_array_sort (candidates, compare_candidates);
  for (guint i = 0; i < candidates->len; i++)
    {
      DgLoop *const *loops = g_array_index (candidates, Candidate, i).loops;
      if (loops[DG_BEFORE]->pair == DG_NO_ID && loops[DG_AFTER]->pair == DG_NO_ID)
        add_pair (file, loops[DG_BEFORE], loops[DG_AFTER]);
    }
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    for (DgId id = 0; id < flows[side]->loops->len; id++)
      {
        DgLoop *loop = dg_flow_get_loop (flows[side], id);
        if (loop->pair == DG_NO_ID)
          add_pair (file, side == DG_BEFORE ? loop : NULL, side == DG_AFTER ? loop : NULL);
      }

  g_array_sort (file->loops, compare_pairs);
  for (DgId id = 0; id < file->loops->len; id++)
    for (DgSide side = 0; side < DG_N_SIDES; side++)
      if (dg_annotated_file_get_loop (file, id)->sides[side] != NULL)
        dg_annotated_file_get_loop (file, id)->sides[side]->pair = id;
}
