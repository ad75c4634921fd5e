/* Grows pairs outward from those that are known. A round pairs the functions that are each other's
 * clear favourite; the next round looks only at their neighbours. */
#include "analysis/matching/structure.h"
#include "model/huge-pages.h"
#include "model/key-sort.h"

/* A function is weighed at most this often per stage, which keeps the pass linear. */
#define MAX_WEIGHINGS 8
#define TURNS_AHEAD 2

typedef struct
{
  int least_likeness;
  /* Over the second best, on both sides. */
  int least_lead;
} Stage;

/* The safest pairs come first, and then speak for their neighbours. */
static const Stage stages[] = { { 880, 60 }, { 760, 50 }, { 640, 40 }, { 520, 70 } };

typedef struct
{
  DgId favourite;
  int likeness;
  int lead;
  /* The rounds in which it was last weighed and last queued. */
  guint32 weighed;
  guint32 queued;
  guint32 n_weighings;
} Choice;

typedef struct
{
  DgStructure structure;
  Choice *choices[DG_N_SIDES];
  GArray *queues[DG_N_SIDES];
  GArray *new_pairs;
  guint32 round;
  /* Per function: the last weighing that it was a candidate in. */
  guint64 *last_candidate_in[DG_N_SIDES];
  guint64 n_weighings;
} Growth;

/* The queue's functions lie all over the memory. What is known of each is fetched in three steps,
 * each of which has the addresses for the next. Unless it is inlined, GCC drops it as useless. */
DG_ALWAYS_INLINE void
expect (const Growth *growth, DgSide side, const DgId *queue)
{
  const DgStructureSide *own = &growth->structure.sides[side];
  const DgId far = queue[(gsize) 3 * TURNS_AHEAD];
  const DgFunction *function = dg_matcher_get (growth->structure.matcher, side, far);
  __builtin_prefetch (&growth->choices[side][far]);
  __builtin_prefetch (&own->nodes[far]);
  __builtin_prefetch (&own->nodes[far].groups);
  __builtin_prefetch (&function->self);
  __builtin_prefetch (&function->gap);
  for (DgDirection direction = 0; direction < DG_N_DIRECTIONS; direction++)
    __builtin_prefetch (&own->graph.edges_to[direction].starts[far]);

  const DgId nearer = queue[(gsize) 2 * TURNS_AHEAD];
  const DgIdGroups *groups = &growth->structure.sides[dg_side_other (side)].groups;
  __builtin_prefetch (dg_call_graph_get_edges (&own->graph, nearer, DG_TO_CALLERS).ids);
  if (own->nodes[nearer].n_groups_plus_one > 1)
    __builtin_prefetch (&groups->starts[own->nodes[nearer].groups[0]]);

  const DgId next = queue[TURNS_AHEAD];
  const DgIdList edges = dg_call_graph_get_edges (&own->graph, next, DG_TO_CALLERS);
  if (edges.n > 0)
    __builtin_prefetch (dg_call_graph_get_edge (&own->graph, edges.ids[0]));
  if (own->nodes[next].n_groups_plus_one > 1)
    __builtin_prefetch (dg_id_groups_get (groups, own->nodes[next].groups[0]).ids);
}

static const Choice *
weigh (Growth *growth, DgSide side, DgId function)
{
  const DgSide other = dg_side_other (side);
  Choice *choice = &growth->choices[side][function];
  if (choice->weighed == growth->round)
    return choice;
  choice->weighed = growth->round;
  choice->favourite = DG_NO_ID;
  choice->likeness = choice->lead = 0;
  if (choice->n_weighings++ >= MAX_WEIGHINGS)
    return choice;

  DgId candidates[DG_MAX_CANDIDATES];
  DgId pair[DG_N_SIDES];
  int second = 0;
  pair[side] = function;
  growth->n_weighings++;
  const guint n_candidates =
      dg_structure_find_candidates (&growth->structure, side, function, candidates);
  for (guint i = 0; i < n_candidates; i++)
    {
      __builtin_prefetch (&growth->last_candidate_in[other][candidates[i]]);
      __builtin_prefetch (&growth->structure.sides[other].nodes[candidates[i]]);
      __builtin_prefetch (&dg_matcher_get (growth->structure.matcher, other, candidates[i])->gap);
      __builtin_prefetch (dg_call_graph_get_edges (&growth->structure.sides[other].graph,
                                                   candidates[i], DG_TO_CALLERS)
                              .ids);
    }
  for (guint i = n_candidates; i-- > 0;)
    {
      pair[other] = candidates[i];
      if (growth->last_candidate_in[other][pair[other]] == growth->n_weighings)
        continue;
      growth->last_candidate_in[other][pair[other]] = growth->n_weighings;
      const int likeness = dg_structure_get_likeness (&growth->structure, pair, NULL);
      second = MAX (second, MIN (likeness, choice->likeness));
      if (likeness > choice->likeness)
        {
          choice->favourite = pair[other];
          choice->likeness = likeness;
        }
    }
  choice->lead = choice->likeness - second;
  return choice;
}

static gboolean
is_clear (const Choice *choice, const Stage *stage)
{
  return choice->likeness >= stage->least_likeness && choice->lead >= stage->least_lead;
}

static void
propose (Growth *growth, DgSide side, DgId function, const Stage *stage)
{
  const Choice *choice = weigh (growth, side, function);
  if (!is_clear (choice, stage))
    return;
  const Choice *answer = weigh (growth, dg_side_other (side), choice->favourite);
  if (!is_clear (answer, stage) || answer->favourite != function)
    return;
  DgNewPair pair;
  pair.ids[side] = function;
  pair.ids[dg_side_other (side)] = choice->favourite;
  dg_structure_get_likeness (&growth->structure, pair.ids, &pair.evidence);
  g_array_append_val (growth->new_pairs, pair);
}

static void
enqueue (Growth *growth, DgSide side, DgId function)
{
  if (function == DG_NO_ID || growth->choices[side][function].queued == growth->round)
    return;
  growth->choices[side][function].queued = growth->round;
  g_array_append_val (growth->queues[side], function);
}

static void
tell_neighbours (Growth *growth, DgSide side, DgId function)
{
  DgStructureSide *own = &growth->structure.sides[side];
  own->is_open[function] = FALSE;
  for (guint end = 0; end < 2; end++)
    enqueue (growth, side, own->nodes[function].adjacent[end]);
  for (DgDirection direction = 0; direction < DG_N_DIRECTIONS; direction++)
    {
      const DgIdList edges = dg_call_graph_get_edges (&own->graph, function, direction);
      for (guint32 i = 0; i < edges.n; i++)
        {
          const DgId neighbour =
              dg_call_graph_get_edge (&own->graph, edges.ids[i])->ends[direction];
          own->nodes[neighbour].n_known++;
          enqueue (growth, side, neighbour);
        }
    }
}

static void
commit_pairs (Growth *growth)
{
  DgMatcher *matcher = growth->structure.matcher;
  growth->round++;
  for (guint i = 0; i < growth->new_pairs->len; i++)
    {
      const DgNewPair *pair = &g_array_index (growth->new_pairs, DgNewPair, i);
      /* Both partners may have proposed it. */
      if (dg_matcher_get (matcher, DG_BEFORE, pair->ids[DG_BEFORE])->partner != DG_NO_ID)
        continue;
      dg_matcher_pair (matcher, pair->ids[DG_BEFORE], pair->ids[DG_AFTER], pair->evidence);
      dg_structure_note_closures (&growth->structure, pair->ids);
      for (DgSide side = 0; side < DG_N_SIDES; side++)
        tell_neighbours (growth, side, pair->ids[side]);
    }
  g_array_set_size (growth->new_pairs, 0);
}

typedef struct
{
  const DgStructure *structure;
  DgSide side;
} Queue;

/* Functions of one caller and of nearly one cost have the same candidates. */
static guint64
get_queue_key (DgId id, gsize depth G_GNUC_UNUSED, gboolean *more, gconstpointer data)
{
  const Queue *queue = data;
  const DgCallGraph *graph = &queue->structure->sides[queue->side].graph;
  const DgIdList edges = dg_call_graph_get_edges (graph, id, DG_TO_CALLERS);
  const DgEdge *edge = edges.n > 0 ? dg_call_graph_get_edge (graph, edges.ids[0]) : NULL;
  *more = FALSE;
  return edge != NULL
             ? dg_id_pair (edge->ends[DG_TO_CALLERS], (DgId) CLAMP (edge->cost, 0, G_MAXUINT32))
             : 0;
}

/* Nothing is paired until all have chosen, so the order of the queues changes only what is in the
 * processor's cache. */
static void
run_round (Growth *growth, const Stage *stage)
{
  DgMatcher *matcher = growth->structure.matcher;
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    {
      dg_sort_by_key ((DgId *) (void *) growth->queues[side]->data, growth->queues[side]->len,
                      get_queue_key, &(Queue){ &growth->structure, side });
      for (guint i = 0; i < growth->queues[side]->len; i++)
        {
          const DgId function = g_array_index (growth->queues[side], DgId, i);
          if (i + 3 * TURNS_AHEAD < growth->queues[side]->len)
            expect (growth, side, &g_array_index (growth->queues[side], DgId, i));
          if (growth->structure.sides[side].is_open[function] && !dg_matcher_is_cancelled (matcher))
            propose (growth, side, function, stage);
        }
      g_array_set_size (growth->queues[side], 0);
    }

  commit_pairs (growth);
}

/* Returns whether it paired anything. */
static gboolean
run_stage (Growth *growth, const Stage *stage, gboolean choices_are_current)
{
  DgMatcher *matcher = growth->structure.matcher;
  const guint n_open = matcher->sides[DG_BEFORE].open->len;
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    for (guint i = 0; i < matcher->sides[side].open->len; i++)
      {
        const DgId function = dg_matcher_get_open (matcher, side, i);
        Choice *choice = &growth->choices[side][function];
        choice->n_weighings = 0;
        if (!choices_are_current || is_clear (choice, stage))
          enqueue (growth, side, function);
      }
  while (growth->queues[DG_BEFORE]->len + growth->queues[DG_AFTER]->len > 0)
    run_round (growth, stage);
  dg_matcher_update_open (matcher);
  return matcher->sides[DG_BEFORE].open->len < n_open;
}

void
dg_matcher_pair_by_structure (DgMatcher *matcher)
{
  if (matcher->sides[DG_BEFORE].open->len == 0 || matcher->sides[DG_AFTER].open->len == 0)
    return;

  Growth growth = { .new_pairs = g_array_new (FALSE, FALSE, sizeof (DgNewPair)), .round = 1 };
  dg_structure_init (&growth.structure, matcher);
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    {
      growth.choices[side] = dg_dense_new0 (Choice, matcher->sides[side].n_functions);
      growth.last_candidate_in[side] = dg_dense_new0 (guint64, matcher->sides[side].n_functions);
      growth.queues[side] = g_array_new (FALSE, FALSE, sizeof (DgId));
    }

  gboolean has_changed = TRUE;
  for (gsize i = 0; i < G_N_ELEMENTS (stages); i++)
    has_changed = run_stage (&growth, &stages[i], !has_changed);
  g_array_unref (growth.new_pairs);
  growth.new_pairs = dg_structure_find_twins (&growth.structure);
  has_changed |= growth.new_pairs->len > 0;
  commit_pairs (&growth);
  dg_matcher_update_open (matcher);
  /* Also for a function whose rival has been paired away, which nothing has queued. */
  if (has_changed)
    run_stage (&growth, &stages[G_N_ELEMENTS (stages) - 1], FALSE);

  for (DgSide side = 0; side < DG_N_SIDES; side++)
    {
      g_free (growth.choices[side]);
      g_free (growth.last_candidate_in[side]);
      g_array_unref (growth.queues[side]);
    }
  g_array_unref (growth.new_pairs);
  dg_structure_clear (&growth.structure);
}
