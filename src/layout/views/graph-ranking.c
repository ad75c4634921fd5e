#include "layout/views/graph-ranking.h"

#include <math.h>

#include "analysis/trees/call-tree.h"
#include "analysis/trees/start-up.h"
#include "model/id-heap.h"

#define MAX_RANKED_ROWS 160
#define FITTING_CUT_OFF 0.04
/* A call that did not change still counts for its cost, this much less than for a change. */
#define COST_WEIGHT 0.03
/* What a neighbour of the focus has over a function that is further away. */
#define NEIGHBOUR_WEIGHT 0.15
/* A call that weighs less is only counted, even if it is the focus's own. */
#define TRIVIAL_WEIGHT 0.005
/* A function that changed this much itself is more than a passage. */
#define NOTABLE_SELF 0.15
/* A call beyond the nearest ones waits in the queue as if it weighed this many times less. */
#define DISTANCE_PENALTY 3
/* More than any call weighs, so that those of the focus come first. */
#define FOCUS_WEIGHT 1e6

typedef enum
{
  STEP_TO_CALLEE,
  STEP_TO_CALLER,
  STEP_TO_FINDING,
} StepKind;

typedef struct
{
  StepKind kind;
  /* A call or a finding. */
  DgId item;
  guint32 distance;
} Step;

typedef struct
{
  DgGraphRanking *ranking;
  const DgViewOptions *options;
  const DgDeltas *deltas;
  const DgComparison *comparison;
  /* What counts as a weight of 1. Where nothing changed, weights are costs. */
  double whole_change;
  double whole_cost;
  double cut_off;
  const guint8 *start_up;
  GArray *steps;
  DgIdHeap queue;
} Search;

static double
weigh (const Search *search, DgChange change)
{
  const double cost = dg_change_get_extent (change) / search->whole_cost;
  if (search->whole_change == 0)
    return cost;
  return fabs ((double) change.signal) / search->whole_change + COST_WEIGHT * fmin (cost, 1);
}

static double
weigh_call (const Search *search, DgId call)
{
  return weigh (search, dg_change_of_call (search->deltas, call));
}

static void
widen_scale (Search *search, DgChange change)
{
  search->whole_change = fmax (search->whole_change, fabs ((double) change.signal));
  search->whole_cost = fmax (search->whole_cost, dg_change_get_extent (change));
}

static void
widen_scale_to_calls (Search *search, DgIdList calls)
{
  for (guint32 i = 0; i < calls.n; i++)
    widen_scale (search, dg_change_of_call (search->deltas, calls.ids[i]));
}

/* For the few steps of a path, which are not worth dg_comparison_index_calls(). */
static DgId
find_call (const DgComparison *comparison, DgId caller, DgId callee)
{
  const DgIdList calls = dg_comparison_get_calls_from (comparison, caller);
  for (guint32 i = 0; i < calls.n; i++)
    if (comparison->calls[calls.ids[i]].callee == callee)
      return calls.ids[i];
  return DG_NO_ID;
}

static DgRankedRow *
add_row (Search *search, DgId row, DgId call)
{
  DgGraphRanking *ranking = search->ranking;
  const guint32 rank = dg_id_map_add (&ranking->rank_of_row, row, ranking->rows->len);
  if (rank == ranking->rows->len)
    {
      const DgRankedRow ranked = { row, call, FALSE, TRUE };
      g_array_append_val (ranking->rows, ranked);
    }
  return dg_graph_ranking_get (ranking, rank);
}

static void
offer (Search *search, Step step, double weight)
{
  dg_id_heap_push (&search->queue, search->steps->len, weight);
  g_array_append_val (search->steps, step);
}

/* No call weighs more than @limit, the one that led here: a much-used function's other callers
 * and their callees are beside the point. */
static void
offer_calls (Search *search, DgId row, StepKind kind, guint32 distance, double limit)
{
  if (distance > search->options->depth)
    return;
  const DgIdList calls = kind == STEP_TO_CALLEE
                             ? dg_comparison_get_calls_from (search->comparison, row)
                             : dg_comparison_get_calls_to (search->comparison, row);
  /* The focus's own neighbours are the way on, so they show as long as there is room. */
  const gboolean takes_all = row == search->options->focus && search->options->cut_off < 0;
  DgId heaviest = DG_NO_ID;
  double most = -1;

  for (guint32 i = 0; i < calls.n; i++)
    {
      const DgCall *call = &search->comparison->calls[calls.ids[i]];
      const double weight = fmin (weigh_call (search, calls.ids[i]), limit);
      if (call->caller == call->callee ||
          (kind == STEP_TO_CALLER && search->start_up[call->caller] && !search->start_up[row]))
        continue;
      if (weight >= (takes_all ? TRIVIAL_WEIGHT : search->cut_off))
        offer (search, (Step){ kind, calls.ids[i], distance },
               distance > 1 ? weight / DISTANCE_PENALTY
                            : weight + (takes_all ? NEIGHBOUR_WEIGHT : 0));
      if (weight > most)
        {
          most = weight;
          heaviest = calls.ids[i];
        }
    }
  if (row == search->options->focus && heaviest != DG_NO_ID)
    offer (search, (Step){ kind, heaviest, distance }, G_MAXDOUBLE);
}

static DgIdList
trim_path (const Search *search, DgIdList path)
{
  if (path.n > DG_MAX_GRAPH_PATH)
    path = (DgIdList){ path.ids + path.n - DG_MAX_GRAPH_PATH, DG_MAX_GRAPH_PATH };
  while (path.n > 1 && search->start_up[path.ids[0]])
    path = (DgIdList){ path.ids + 1, path.n - 1 };
  return path;
}

/* Returns the rank of its end. */
static guint32
add_path (Search *search, DgIdList path, double weight)
{
  DgGraphRanking *ranking = search->ranking;
  path = trim_path (search, path);

  /* It joins what is there as late as it can. */
  guint32 first = path.n - 1;
  while (first > 0 && dg_id_map_get (&ranking->rank_of_row, path.ids[first]) == DG_NO_ID)
    first--;
  for (guint32 i = first; i < path.n; i++)
    {
      const DgId row = path.ids[i];
      const guint32 n_before = ranking->rows->len;
      DgRankedRow *ranked =
          add_row (search, row,
                   i == first ? DG_NO_ID : find_call (search->comparison, path.ids[i - 1], row));
      if (i + 1 == path.n)
        ranked->is_passage = FALSE;
      else if (ranking->rows->len > n_before)
        {
          if (search->options->focus == DG_NO_ID)
            offer_calls (search, row, STEP_TO_CALLEE, 1, weight);
          ranked->completes = FALSE;
          ranked->is_passage =
              search->options->cut_off < 0 &&
              weigh (search, dg_change_of_row (search->deltas, row, DG_SELF)) < NOTABLE_SELF;
        }
    }

  const DgId end = path.ids[path.n - 1];
  offer_calls (search, end, STEP_TO_CALLEE, 1, weight);
  return dg_id_map_get (&ranking->rank_of_row, end);
}

static guint32
add_finding (Search *search, guint32 index, double weight)
{
  const DgFinding *finding = dg_findings_get (search->ranking->diff->findings, index);
  return add_path (search, dg_finding_get_path (finding), weight);
}

/* Without findings, the graph follows the heaviest calls down. */
static void
start_at_hot_path (Search *search)
{
  g_autoptr (DgCallTree) tree = dg_call_tree_new (search->deltas, DG_TREE_TOP_DOWN, DG_NO_ID);
  g_auto (DgIdMap) seen = { 0 };
  DgId path[DG_MAX_GRAPH_PATH] = { 0 };
  guint32 length = 0;
  for (DgId node = dg_call_tree_find_leading (tree, DG_ROOT_NODE, FALSE);
       node != DG_NO_ID && length < DG_MAX_GRAPH_PATH;
       node = dg_call_tree_find_leading (tree, node, FALSE))
    {
      const DgId row = dg_call_tree_get (tree, node)->cost.row;
      if (row != DG_NO_ID && dg_id_map_add (&seen, row, node) == node)
        path[length++] = row;
    }
  search->ranking->centre = add_path (search, (DgIdList){ path, MAX (length, 1) }, INFINITY);
}

/* A finding's place in the queue: another cause says more than a detail of the first. */
static double
raise_finding (double weight)
{
  return 2 * sqrt (weight);
}

static double
lower_finding (double raised)
{
  return pow (raised / 2, 2);
}

static void
start_at_findings (Search *search)
{
  const DgFindings *findings = search->ranking->diff->findings;
  widen_scale (search, dg_change_of_total (search->deltas));
  if (findings->items->len == 0)
    {
      start_at_hot_path (search);
      return;
    }

  search->whole_change =
      fmax (search->whole_change, fmax (fabs ((double) dg_findings_get (findings, 0)->delta), 1));
  search->ranking->centre = add_finding (search, 0, INFINITY);
  for (guint32 i = 1; i < findings->items->len; i++)
    {
      const double weight =
          fabs ((double) dg_findings_get (findings, i)->delta) / search->whole_change;
      if (weight >= search->cut_off)
        offer (search, (Step){ STEP_TO_FINDING, i, 0 }, raise_finding (weight));
    }
}

static void
start_at_focus (Search *search)
{
  const DgViewOptions *options = search->options;
  const DgId focus = options->focus;
  widen_scale (search, dg_change_of_row (search->deltas, focus, DG_INCLUSIVE));
  widen_scale_to_calls (search, dg_comparison_get_calls_from (search->comparison, focus));
  widen_scale_to_calls (search, dg_comparison_get_calls_to (search->comparison, focus));

  if (options->path_length > 1)
    {
      search->ranking->centre =
          add_path (search, (DgIdList){ options->path, options->path_length }, INFINITY);
      return;
    }

  add_row (search, focus, DG_NO_ID);
  if (options->came_from != DG_NO_ID)
    {
      const DgId down = find_call (search->comparison, options->came_from, focus);
      const DgId up = find_call (search->comparison, focus, options->came_from);
      if (down != DG_NO_ID || up != DG_NO_ID)
        offer (search,
               down != DG_NO_ID ? (Step){ STEP_TO_CALLER, down, 1 }
                                : (Step){ STEP_TO_CALLEE, up, 1 },
               INFINITY);
    }
  offer_calls (search, focus, STEP_TO_CALLER, 1, INFINITY);
  offer_calls (search, focus, STEP_TO_CALLEE, 1, INFINITY);
}

static void
take_steps (Search *search)
{
  DgGraphRanking *ranking = search->ranking;
  DgWeightedId top;
  while (ranking->rows->len < MAX_RANKED_ROWS && dg_id_heap_pop (&search->queue, &top))
    {
      const Step step = g_array_index (search->steps, Step, top.id);
      if (step.kind == STEP_TO_FINDING)
        {
          add_finding (search, step.item, lower_finding (top.weight));
          continue;
        }
      const DgCall *call = &search->comparison->calls[step.item];
      const DgId row = step.kind == STEP_TO_CALLEE ? call->callee : call->caller;
      if (dg_id_map_get (&ranking->rank_of_row, row) != DG_NO_ID)
        continue;
      add_row (search, row, step.item);
      offer_calls (search, row, step.kind, step.distance + 1,
                   fmin (top.weight * (step.distance > 1 ? DISTANCE_PENALTY : 1),
                         weigh_call (search, step.item)));
    }
}

static void
collect_calls (Search *search)
{
  DgGraphRanking *ranking = search->ranking;
  const DgId focus = search->options->focus;
  g_auto (DgIdHeap) heap = { 0 };

  for (guint32 rank = 0; rank < ranking->rows->len; rank++)
    {
      const DgId row = dg_graph_ranking_get (ranking, rank)->row;
      const DgIdList calls = dg_comparison_get_calls_from (search->comparison, row);
      for (guint32 i = 0; i < calls.n; i++)
        {
          const DgId callee = search->comparison->calls[calls.ids[i]].callee;
          if (dg_id_map_get (&ranking->rank_of_row, callee) == DG_NO_ID)
            continue;
          const double weight = weigh_call (search, calls.ids[i]);
          if (weight < TRIVIAL_WEIGHT && row != callee && search->options->cut_off < 0)
            continue;
          if (row == focus || callee == focus)
            dg_id_heap_push (&heap, calls.ids[i], weight + FOCUS_WEIGHT);
          else if (weight >= search->cut_off || row == callee)
            dg_id_heap_push (&heap, calls.ids[i], weight);
        }
    }
  for (DgWeightedId top; dg_id_heap_pop (&heap, &top);)
    g_array_append_val (ranking->calls, top.id);
}

DgGraphRanking *
dg_graph_ranking_new (const DgDiff *diff, const DgViewOptions *options)
{
  DgGraphRanking *ranking = g_new0 (DgGraphRanking, 1);
  ranking->diff = diff;
  ranking->rows = g_array_new (FALSE, FALSE, sizeof (DgRankedRow));
  ranking->calls = g_array_new (FALSE, FALSE, sizeof (DgId));

  g_autoptr (GArray) steps = g_array_new (FALSE, FALSE, sizeof (Step));
  g_autofree guint8 *start_up = dg_start_up_find (diff->deltas);
  Search search = { .ranking = ranking,
                    .options = options,
                    .deltas = diff->deltas,
                    .comparison = diff->comparison,
                    .whole_cost = 1,
                    .cut_off = options->cut_off < 0 ? FITTING_CUT_OFF : options->cut_off,
                    .start_up = start_up,
                    .steps = steps };
  if (options->focus == DG_NO_ID)
    start_at_findings (&search);
  else
    start_at_focus (&search);
  take_steps (&search);
  collect_calls (&search);
  dg_id_heap_clear (&search.queue);
  return ranking;
}

void
dg_graph_ranking_free (DgGraphRanking *ranking)
{
  g_array_unref (ranking->rows);
  g_array_unref (ranking->calls);
  dg_id_map_clear (&ranking->rank_of_row);
  g_free (ranking);
}
