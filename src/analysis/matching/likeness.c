/* Scores how alike two open functions are. No term depends on which side is which. */
#include "analysis/matching/structure.h"

/* The weights of the terms, in thousandths. */
#define FOR_NEIGHBOURS 400
#define FOR_SELF_COST 220
#define FOR_CALL_COUNT 120
#define FOR_DEGREE 120
#define FOR_INCLUSIVE_COST 60
#define AGAINST_ONE_LEAF 70
#define FOR_EACH_ADJACENT 70
#define FOR_SAME_STRETCH 80
#define FOR_CALLS_IN_ORDER 60
#define FOR_SIZE 40
#define FOR_SHAPE 160
#define FOR_STEM 100
#define FOR_CLOSURE 120
#define AGAINST_OTHER_OBJECT 150

#define MAX_LANDMARK_DISTANCE 4
/* Smaller call counts are too often equal by chance. */
#define TELLING_CALLS 8

#define CONFLICTING_CLOSURE (DG_NO_ID - 1)

typedef struct
{
  const DgStructure *structure;
  const DgId *ids;
  const DgFunction *functions[DG_N_SIDES];
  const DgNode *nodes[DG_N_SIDES];

  guint32 n_shared[DG_N_DIRECTIONS];
  /* From 0 to 1: how far the paired callers and callees agree, and the self costs. */
  double neighbours;
  /* The same for the function that has fewer, as an edit often only adds calls or drops some. */
  double fewer_neighbours;
  double self;
  gboolean same_self;
  gboolean same_calls;
  int n_adjacent;
} Pair;

static double
ratio (double a, double b)
{
  return a == b ? 1 : a <= 0 || b <= 0 ? 0 : MIN (a, b) / MAX (a, b);
}

/* The better of the plain ratio and that per call, so that a larger input changes little. */
static double
ratio_per_call (gint64 a, gint64 calls_a, gint64 b, gint64 calls_b)
{
  const double plain = ratio ((double) a, (double) b);
  if (calls_a <= 0 || calls_b <= 0)
    return plain;
  const double per_call = ratio ((double) a / (double) calls_a, (double) b / (double) calls_b);
  return MAX (plain, 0.99 * per_call);
}

static guint32
count_edges (const Pair *pair, DgSide side, DgDirection direction)
{
  return dg_call_graph_get_edges (&pair->structure->sides[side].graph, pair->ids[side], direction)
      .n;
}

/* Walks the shorter list, so that comparing with a hub is cheap. */
static gint64
weigh_shared_edges (Pair *pair, DgDirection direction)
{
  const DgMatcher *matcher = pair->structure->matcher;
  const DgSide side =
      count_edges (pair, DG_BEFORE, direction) <= count_edges (pair, DG_AFTER, direction)
          ? DG_BEFORE
          : DG_AFTER;
  const DgSide other = dg_side_other (side);
  const DgCallGraph *graph = &pair->structure->sides[side].graph;
  const DgIdList edges = dg_call_graph_get_edges (graph, pair->ids[side], direction);
  gint64 weight = 0;
  for (guint32 i = 0; i < edges.n; i++)
    {
      const DgEdge *edge = dg_call_graph_get_edge (graph, edges.ids[i]);
      const DgId partner = dg_matcher_get (matcher, side, edge->ends[direction])->partner;
      const DgEdge *twin = partner != DG_NO_ID
                               ? dg_call_graph_find (&pair->structure->sides[other].graph,
                                                     pair->ids[other], direction, partner)
                               : NULL;
      if (twin == NULL)
        continue;
      const double counts = ratio_per_call (
          edge->count, dg_matcher_get (matcher, side, edge->ends[DG_TO_CALLERS])->calls,
          twin->count, dg_matcher_get (matcher, other, twin->ends[DG_TO_CALLERS])->calls);
      weight += (gint64) (DG_LIKENESS_UNIT * (counts > 0.98 ? counts : 0.45 + 0.35 * counts));
      pair->n_shared[direction]++;
    }
  return weight;
}

static void
compare_neighbours (Pair *pair)
{
  if (pair->nodes[DG_BEFORE]->n_known == 0 || pair->nodes[DG_AFTER]->n_known == 0)
    return;
  const gint64 weight =
      weigh_shared_edges (pair, DG_TO_CALLERS) + weigh_shared_edges (pair, DG_TO_CALLEES);
  const guint32 n_known = pair->nodes[DG_BEFORE]->n_known + pair->nodes[DG_AFTER]->n_known;
  pair->neighbours = n_known > 0 ? 2.0 * (double) weight / DG_LIKENESS_UNIT / n_known : 0;
  const guint32 n_fewer = MIN (pair->nodes[DG_BEFORE]->n_known, pair->nodes[DG_AFTER]->n_known);
  pair->fewer_neighbours = n_fewer > 0 ? (double) weight / DG_LIKENESS_UNIT / n_fewer : 0;
}

/* The nearest paired function before or after @id, or DG_NO_ID if none is close. */
static DgId
find_landmark (const DgStructure *structure, DgSide side, DgId id, guint end)
{
  for (int step = 0; step < MAX_LANDMARK_DISTANCE; step++)
    {
      id = structure->sides[side].nodes[id].adjacent[end];
      if (id == DG_NO_ID || !structure->sides[side].is_open[id])
        return id;
    }
  return DG_NO_ID;
}

static gboolean
shares_landmark (const Pair *pair, guint end)
{
  const DgId before = find_landmark (pair->structure, DG_BEFORE, pair->ids[DG_BEFORE], end);
  return before != DG_NO_ID &&
         dg_matcher_get (pair->structure->matcher, DG_BEFORE, before)->partner ==
             find_landmark (pair->structure, DG_AFTER, pair->ids[DG_AFTER], end);
}

/* For two addresses that lie between the same paired functions, or beside one. */
static int
score_stretch (const Pair *pair)
{
  const gboolean has_telling_calls =
      pair->same_calls && pair->functions[DG_BEFORE]->calls >= TELLING_CALLS;
  const gboolean at_start = shares_landmark (pair, 0);
  const gboolean at_end = (at_start || has_telling_calls) && shares_landmark (pair, 1);
  return FOR_SAME_STRETCH * (at_start && at_end) +
         FOR_CALLS_IN_ORDER * (has_telling_calls && (at_start || at_end));
}

static void
compare_order (Pair *pair)
{
  const DgNode *a = pair->nodes[DG_BEFORE];
  const DgNode *b = pair->nodes[DG_AFTER];
  if (pair->nodes[DG_BEFORE]->shape != pair->nodes[DG_AFTER]->shape)
    return;
  for (guint end = 0; end < 2; end++)
    if (a->adjacent[end] == DG_NO_ID || b->adjacent[end] == DG_NO_ID)
      pair->n_adjacent += a->adjacent[end] == b->adjacent[end] && a->n_in_order == b->n_in_order;
    else if (!pair->structure->sides[DG_BEFORE].is_open[a->adjacent[end]])
      pair->n_adjacent +=
          dg_matcher_get (pair->structure->matcher, DG_BEFORE, a->adjacent[end])->partner ==
          b->adjacent[end];
}

/* +1 if other functions showed that one closure became the other, -1 if they showed otherwise. */
static int
compare_closures (const Pair *pair)
{
  int agreement = 0;
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    {
      const DgIdMap *partners = &pair->structure->sides[side].closure_partners;
      const DgId became = partners->size > 0
                              ? dg_id_map_get (partners, pair->functions[side]->name->closure)
                              : DG_NO_ID;
      if (became < CONFLICTING_CLOSURE)
        agreement += became == pair->functions[dg_side_other (side)]->name->closure ? 1 : -1;
    }
  return CLAMP (agreement, -1, 1);
}

void
dg_structure_note_closures (DgStructure *structure, const DgId pair[DG_N_SIDES])
{
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    {
      const DgSide other = dg_side_other (side);
      const DgId closure = dg_matcher_get (structure->matcher, side, pair[side])->name->closure;
      const DgId became = dg_matcher_get (structure->matcher, other, pair[other])->name->closure;
      DgIdMap *partners = &structure->sides[side].closure_partners;
      if (closure != DG_EMPTY_STRING && became != DG_EMPTY_STRING &&
          dg_id_map_add (partners, closure, became) != became)
        dg_id_map_set (partners, closure, CONFLICTING_CLOSURE);
    }
}

static DgReason
classify (const Pair *pair)
{
  const DgNode *a = pair->nodes[DG_BEFORE];
  const DgNode *b = pair->nodes[DG_AFTER];
  if (a->is_address || b->is_address)
    return DG_REASON_NAMELESS;
  if (a->shape == b->shape)
    return DG_REASON_NAMESAKE;
  return a->stem == b->stem ? DG_REASON_SIGNATURE : DG_REASON_RENAMED;
}

/* What can be ruled out before any call is looked at. */
static gboolean
is_possible (const Pair *pair, DgReason reason)
{
  const DgFunction *a = pair->functions[DG_BEFORE];
  const DgFunction *b = pair->functions[DG_AFTER];
  /* Only neighbours can vouch for another name. */
  if (reason == DG_REASON_RENAMED &&
      MIN (pair->nodes[DG_BEFORE]->n_known, pair->nodes[DG_AFTER]->n_known) == 0)
    return FALSE;
  if (a->gap != b->gap)
    return FALSE;
  if (reason == DG_REASON_NAMESAKE ||
      (reason == DG_REASON_NAMELESS &&
       pair->nodes[DG_BEFORE]->shape == pair->nodes[DG_AFTER]->shape))
    return TRUE;
  if (a->in_unchanged_object || b->in_unchanged_object)
    return reason == DG_REASON_NAMELESS && a->program == b->program;
  return reason != DG_REASON_RENAMED ||
         (!pair->nodes[DG_BEFORE]->is_library && !pair->nodes[DG_AFTER]->is_library);
}

/* A function that replaces another has the same callers too. A renamed one also does the same. */
static gboolean
behaves_alike (const Pair *pair)
{
  const guint32 n_callees = pair->n_shared[DG_TO_CALLEES];
  if (pair->neighbours < 0.7)
    return pair->neighbours >= 0.4 && pair->same_self && pair->same_calls;
  if (!pair->structure->matcher->has_counts)
    return n_callees > 0 && pair->self >= 0.7;
  if (n_callees > 0)
    return pair->self >= (pair->neighbours < 0.85 ? 0.8 : n_callees > 1 ? 0.2 : 0.5);
  return pair->self >=
         (MIN (pair->functions[DG_BEFORE]->calls, pair->functions[DG_AFTER]->calls) > 2 ? 0.8
                                                                                        : 0.98);
}

static gboolean
is_supported (const Pair *pair, DgReason reason)
{
  const gboolean shares_any = pair->n_shared[DG_TO_CALLERS] + pair->n_shared[DG_TO_CALLEES] > 0;
  const gboolean is_twin = pair->same_self && pair->same_calls;
  /* Between addresses that did not move, two runs of one binary are likelier than a small edit. */
  if (pair->functions[DG_BEFORE]->gap != 0)
    return behaves_alike (pair) && (is_twin || pair->n_shared[DG_TO_CALLEES] > 1);
  if (reason == DG_REASON_RENAMED)
    return behaves_alike (pair);
  if (reason == DG_REASON_NAMELESS)
    return shares_any || (is_twin && pair->n_adjacent > 0);
  if (reason == DG_REASON_SIGNATURE)
    return shares_any || (!pair->structure->matcher->has_calls && pair->self >= 0.9);
  return shares_any || is_twin || pair->n_adjacent > 0 || !pair->structure->matcher->has_calls;
}

static double
score_behaviour (const Pair *pair)
{
  const DgFunction *a = pair->functions[DG_BEFORE];
  const DgFunction *b = pair->functions[DG_AFTER];
  const double self = pair->same_self ? 1 : 0.85 * pair->self * pair->self * pair->self;
  /* Without calls, the self cost has to speak for the neighbours too. */
  if (!pair->structure->matcher->has_calls)
    return FOR_CALL_COUNT + FOR_DEGREE + (FOR_SELF_COST + FOR_NEIGHBOURS) * self;

  double degree = 0;
  for (DgDirection direction = 0; direction < DG_N_DIRECTIONS; direction++)
    degree += ratio (count_edges (pair, DG_BEFORE, direction) + 1.0,
                     count_edges (pair, DG_AFTER, direction) + 1.0) /
              DG_N_DIRECTIONS;
  const gboolean has_one_leaf = (count_edges (pair, DG_BEFORE, DG_TO_CALLEES) == 0) !=
                                (count_edges (pair, DG_AFTER, DG_TO_CALLEES) == 0);
  return -AGAINST_ONE_LEAF * has_one_leaf +
         FOR_NEIGHBOURS * (0.7 * pair->neighbours + 0.3 * pair->fewer_neighbours) +
         FOR_SELF_COST * self + FOR_DEGREE * degree +
         FOR_CALL_COUNT *
             (a->calls == b->calls ? 1 : 0.7 * ratio ((double) a->calls, (double) b->calls)) +
         FOR_INCLUSIVE_COST * ratio_per_call (pair->nodes[DG_BEFORE]->inclusive, a->calls,
                                              pair->nodes[DG_AFTER]->inclusive, b->calls);
}

static int
score_name_and_place (const Pair *pair, DgReason reason)
{
  const guint64 size = pair->nodes[DG_BEFORE]->size;
  int score = FOR_EACH_ADJACENT * pair->n_adjacent + FOR_CLOSURE * compare_closures (pair);
  if (reason == DG_REASON_NAMELESS && pair->nodes[DG_BEFORE]->shape == pair->nodes[DG_AFTER]->shape)
    score += score_stretch (pair);
  if (reason == DG_REASON_NAMESAKE)
    score += FOR_SHAPE;
  else if (reason == DG_REASON_SIGNATURE)
    score += FOR_STEM;
  else if (reason == DG_REASON_NAMELESS && size != 0 && size == pair->nodes[DG_AFTER]->size)
    score += FOR_SIZE;
  if (pair->functions[DG_BEFORE]->program != pair->functions[DG_AFTER]->program)
    score -= AGAINST_OTHER_OBJECT;
  return score;
}

int
dg_structure_get_likeness (const DgStructure *structure, const DgId ids[DG_N_SIDES],
                           DgEvidence *evidence)
{
  Pair pair = { .structure = structure, .ids = ids };
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    {
      pair.functions[side] = dg_matcher_get (structure->matcher, side, ids[side]);
      pair.nodes[side] = &structure->sides[side].nodes[ids[side]];
    }
  const DgReason reason = classify (&pair);
  if (!is_possible (&pair, reason))
    return 0;

  const DgFunction *a = pair.functions[DG_BEFORE];
  const DgFunction *b = pair.functions[DG_AFTER];
  pair.same_self = a->self == b->self && !structure->matcher->is_sampled;
  pair.same_calls = a->calls == b->calls;
  pair.self = ratio_per_call (a->self, a->calls, b->self, b->calls);
  compare_neighbours (&pair);
  compare_order (&pair);
  if (evidence != NULL)
    *evidence = (DgEvidence){
      .reason = (guint8) reason,
      .same_calls = pair.same_calls && a->calls > 0,
      .same_cost = (guint8) pair.same_self,
      .n_shared_neighbours = pair.n_shared[DG_TO_CALLERS] + pair.n_shared[DG_TO_CALLEES],
    };
  if (!is_supported (&pair, reason))
    return 0;
  const int score = (int) score_behaviour (&pair) + score_name_and_place (&pair, reason);
  return MAX (score, 1);
}
