/* Finds the functions that are on one side only because the other side has them inside a caller.
 * The evidence is that the caller took over their cost, or their calls. */
#include "analysis/matching/call-graph.h"

/* Inlining saves the call and lets the optimiser remove more, but it seldom adds much. */
#define LEAST_SHARE_KEPT 0.2
#define MOST_SHARE_KEPT 3.0

typedef struct
{
  DgMatcher *matcher;
  /* The side that has the functions on their own. */
  DgSide side;
  DgCallGraph graphs[DG_N_SIDES];
  /* Per lone function: the paired function that it would be part of, or DG_NO_ID. */
  DgId *hosts;
  /* Per host: the self cost of the lone functions under it. */
  double *lone_costs;
} Inlining;

static gboolean
is_lone (const DgFunction *function)
{
  return function->partner == DG_NO_ID && !function->in_unchanged_object && function->gap == 0 &&
         function->evidence.reason != DG_REASON_SPLIT && !function->name->traits.is_cpu_variant;
}

static const DgEdge *
find_main_caller (const DgCallGraph *graph, DgId function)
{
  const DgEdge *best = NULL;
  const DgIdList edges = dg_call_graph_get_edges (graph, function, DG_TO_CALLERS);
  for (guint32 i = 0; i < edges.n; i++)
    {
      const DgEdge *edge = dg_call_graph_get_edge (graph, edges.ids[i]);
      if (best == NULL || edge->cost > best->cost)
        best = edge;
    }
  return best;
}

/* Works down from the paired callers, as a lone function may be called by another. */
static void
find_hosts (Inlining *inlining, const GArray *lone)
{
  const DgCallGraph *graph = &inlining->graphs[inlining->side];
  const DgFunction *functions = inlining->matcher->sides[inlining->side].functions;
  g_autofree const DgEdge **main_edges =
      g_new0 (const DgEdge *, inlining->matcher->sides[inlining->side].n_functions);
  g_autoptr (GArray) queue = g_array_new (FALSE, FALSE, sizeof (DgId));
  for (guint i = 0; i < lone->len; i++)
    {
      const DgId id = g_array_index (lone, DgId, i);
      const DgEdge *edge = find_main_caller (graph, id);
      const DgId caller = edge != NULL ? edge->ends[DG_TO_CALLERS] : DG_NO_ID;
      inlining->hosts[id] = DG_NO_ID;
      if (caller == DG_NO_ID || functions[caller].object.key != functions[id].object.key)
        continue;
      main_edges[id] = edge;
      if (functions[caller].partner == DG_NO_ID)
        continue;
      inlining->hosts[id] = caller;
      g_array_append_val (queue, id);
    }

  for (guint i = 0; i < queue->len; i++)
    {
      const DgId id = g_array_index (queue, DgId, i);
      const double share = functions[id].calls > 0
                               ? (double) main_edges[id]->count / (double) functions[id].calls
                               : 1;
      inlining->lone_costs[inlining->hosts[id]] += share * (double) functions[id].self;
      const DgIdList edges = dg_call_graph_get_edges (graph, id, DG_TO_CALLEES);
      for (guint32 k = 0; k < edges.n; k++)
        {
          const DgEdge *edge = dg_call_graph_get_edge (graph, edges.ids[k]);
          const DgId callee = edge->ends[DG_TO_CALLEES];
          if (main_edges[callee] != edge)
            continue;
          inlining->hosts[callee] = inlining->hosts[id];
          g_array_append_val (queue, callee);
        }
    }
}

static gboolean
took_over_cost (const Inlining *inlining, DgId host)
{
  const DgFunction *here = dg_matcher_get (inlining->matcher, inlining->side, host);
  const DgFunction *there =
      dg_matcher_get (inlining->matcher, dg_side_other (inlining->side), here->partner);
  const double scale =
      here->calls > 0 && there->calls > 0 ? (double) here->calls / (double) there->calls : 1;
  const double growth = scale * (double) there->self - (double) here->self;
  const double moved = inlining->lone_costs[host];
  return moved > 0 && growth >= LEAST_SHARE_KEPT * moved && growth <= MOST_SHARE_KEPT * moved;
}

/* +1 if the host now makes the calls that @function made, -1 if it does not, 0 if there are none.
 */
static int
took_over_calls (const Inlining *inlining, DgId function, DgId host)
{
  const DgCallGraph *graph = &inlining->graphs[inlining->side];
  const DgFunction *functions = inlining->matcher->sides[inlining->side].functions;
  const DgIdList edges = dg_call_graph_get_edges (graph, function, DG_TO_CALLEES);
  int balance = 0;
  for (guint32 i = 0; i < edges.n; i++)
    {
      const DgId callee = dg_call_graph_get_edge (graph, edges.ids[i])->ends[DG_TO_CALLEES];
      if (functions[callee].partner == DG_NO_ID || callee == host)
        continue;
      const DgEdge *here = dg_call_graph_find (graph, host, DG_TO_CALLEES, callee);
      const DgEdge *there =
          dg_call_graph_find (&inlining->graphs[dg_side_other (inlining->side)],
                              functions[host].partner, DG_TO_CALLEES, functions[callee].partner);
      if (there != NULL && (here == NULL || there->count > here->count))
        balance++;
      else if (there == NULL || inlining->matcher->has_counts)
        balance--;
    }
  return CLAMP (balance, -1, 1);
}

static void
judge (Inlining *inlining, const GArray *lone)
{
  DgMatcher *matcher = inlining->matcher;
  for (guint i = 0; i < lone->len; i++)
    {
      const DgId id = g_array_index (lone, DgId, i);
      const DgId host = inlining->hosts[id];
      if (host == DG_NO_ID)
        continue;
      const int calls = took_over_calls (inlining, id, host);
      if (calls > 0 || (calls == 0 && took_over_cost (inlining, host)))
        dg_matcher_get (matcher, inlining->side, id)->inlined_into = host;
    }
}

static void
find_on_side (DgMatcher *matcher, DgSide side)
{
  const DgMatcherSide *own = &matcher->sides[side];
  g_autoptr (GArray) lone = g_array_new (FALSE, FALSE, sizeof (DgId));
  g_autofree guint8 *wanted = g_new0 (guint8, own->n_functions + 1);
  for (DgId id = 0; id < own->n_functions; id++)
    if (is_lone (&own->functions[id]))
      {
        wanted[id] = TRUE;
        g_array_append_val (lone, id);
      }
  if (lone->len == 0)
    return;

  g_autofree DgId *hosts = g_new (DgId, own->n_functions);
  g_autofree double *lone_costs = g_new0 (double, own->n_functions);
  Inlining inlining = {
    .matcher = matcher, .side = side, .hosts = hosts, .lone_costs = lone_costs
  };
  dg_call_graph_init (&inlining.graphs[side], matcher, side, wanted);
  find_hosts (&inlining, lone);
  dg_call_graph_clear (&inlining.graphs[side]);

  const DgSide other = dg_side_other (side);
  g_autofree guint8 *wanted_there = g_new0 (guint8, matcher->sides[other].n_functions + 1);
  for (guint i = 0; i < lone->len; i++)
    {
      const DgId host = hosts[g_array_index (lone, DgId, i)];
      if (host != DG_NO_ID)
        wanted[host] = wanted_there[own->functions[host].partner] = TRUE;
    }
  dg_call_graph_init (&inlining.graphs[side], matcher, side, wanted);
  dg_call_graph_init (&inlining.graphs[other], matcher, other, wanted_there);
  judge (&inlining, lone);
  dg_call_graph_clear (&inlining.graphs[side]);
  dg_call_graph_clear (&inlining.graphs[other]);
}

void
dg_matcher_find_inlining (DgMatcher *matcher)
{
  /* A sampler misses functions by chance. */
  if (!matcher->has_calls || matcher->is_sampled)
    return;
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    find_on_side (matcher, side);
}
