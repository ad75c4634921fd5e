#include "layout/views/graph-candidates.h"

#include "layout/views/graph-ranking.h"
#include "layout/views/navigation.h"

/* Past this dot takes seconds, and nobody reads the result. */
#define MAX_NODES 80U
#define MAX_FITTED_NODES 26U
#define MIN_FITTED_NODES 3U
#define AREA_PER_NODE 15000.0

/* The first @n_rows of a ranking with their calls, before passages are skipped. */
typedef struct
{
  const DgGraphRanking *ranking;
  const DgComparison *comparison;
  guint32 n_rows;
  GArray *calls;
  struct Links
  {
    guint32 n_in;
    guint32 n_out;
    /* The last of each. */
    DgId in;
    DgId out;
    DgId node;
  } * links;
} Candidate;

static guint32
get_rank (const Candidate *candidate, DgId row)
{
  return dg_id_map_get (&candidate->ranking->rank_of_row, row);
}

static void
add_call (Candidate *candidate, DgId id)
{
  const DgCall *call = &candidate->comparison->calls[id];
  g_array_append_val (candidate->calls, id);
  if (call->caller == call->callee)
    return;
  struct Links *from = &candidate->links[get_rank (candidate, call->caller)];
  struct Links *to = &candidate->links[get_rank (candidate, call->callee)];
  from->n_out++;
  from->out = id;
  to->n_in++;
  to->in = id;
}

static void
choose_calls (Candidate *candidate)
{
  const DgGraphRanking *ranking = candidate->ranking;
  guint32 n_solid = 0;
  for (guint32 rank = 0; rank < candidate->n_rows; rank++)
    {
      const DgRankedRow *ranked = dg_graph_ranking_get (ranking, rank);
      n_solid += !ranked->is_passage;
      if (ranked->call != DG_NO_ID)
        add_call (candidate, ranked->call);
    }

  /* More cross edges than this make a tangle. */
  guint32 spare = n_solid / 3 + 2;
  for (guint i = 0; i < ranking->calls->len; i++)
    {
      const DgId id = g_array_index (ranking->calls, DgId, i);
      const guint32 from = get_rank (candidate, candidate->comparison->calls[id].caller);
      const guint32 to = get_rank (candidate, candidate->comparison->calls[id].callee);
      if (MAX (from, to) >= candidate->n_rows || dg_graph_ranking_get (ranking, from)->call == id ||
          dg_graph_ranking_get (ranking, to)->call == id ||
          dg_graph_ranking_get (ranking, from)->is_passage ||
          dg_graph_ranking_get (ranking, to)->is_passage || (from != to && spare == 0))
        continue;
      spare -= from != to;
      add_call (candidate, id);
    }
}

static gboolean
only_passes_on (const Candidate *candidate, guint32 rank)
{
  return dg_graph_ranking_get (candidate->ranking, rank)->is_passage &&
         candidate->links[rank].n_in == 1 && candidate->links[rank].n_out == 1;
}

/* One function alone takes no more room than the note that it was skipped. */
static gboolean
is_skipped (const Candidate *candidate, guint32 rank)
{
  const DgCall *calls = candidate->comparison->calls;
  return only_passes_on (candidate, rank) &&
         (only_passes_on (candidate,
                          get_rank (candidate, calls[candidate->links[rank].in].caller)) ||
          only_passes_on (candidate,
                          get_rank (candidate, calls[candidate->links[rank].out].callee)));
}

static guint32
count_others (const DgComparison *comparison, DgIdList calls)
{
  guint32 n = 0;
  for (guint32 i = 0; i < calls.n; i++)
    n += comparison->calls[calls.ids[i]].caller != comparison->calls[calls.ids[i]].callee;
  return n;
}

static void
add_nodes (DgGraph *graph, Candidate *candidate)
{
  const DgComparison *comparison = candidate->comparison;
  for (guint32 rank = 0; rank < candidate->n_rows; rank++)
    {
      const DgRankedRow *ranked = dg_graph_ranking_get (candidate->ranking, rank);
      struct Links *links = &candidate->links[rank];
      links->node = is_skipped (candidate, rank) ? DG_NO_ID : graph->nodes->len;
      if (links->node == DG_NO_ID)
        continue;
      const DgGraphNode node = {
        .row = ranked->row,
        .hidden_callers =
            count_others (comparison, dg_comparison_get_calls_to (comparison, ranked->row)) -
            links->n_in,
        .hidden_callees =
            count_others (comparison, dg_comparison_get_calls_from (comparison, ranked->row)) -
            links->n_out,
        .finding = dg_findings_find_row (candidate->ranking->diff->findings, ranked->row),
      };
      g_array_append_val (graph->nodes, node);
    }
  graph->centre = candidate->links[candidate->ranking->centre].node;
}

static void
add_edges (DgGraph *graph, const Candidate *candidate)
{
  const DgCall *calls = candidate->comparison->calls;
  for (guint i = 0; i < candidate->calls->len; i++)
    {
      DgGraphEdge edge = { .call = g_array_index (candidate->calls, DgId, i) };
      edge.from = candidate->links[get_rank (candidate, calls[edge.call].caller)].node;
      if (edge.from == DG_NO_ID)
        continue;
      const struct Links *to = &candidate->links[get_rank (candidate, calls[edge.call].callee)];
      for (; to->node == DG_NO_ID;
           to = &candidate->links[get_rank (candidate, calls[edge.call].callee)])
        {
          edge.call = to->out;
          edge.n_skipped++;
        }
      edge.to = to->node;
      g_array_append_val (graph->edges, edge);
    }
}

static DgGraph *
make_candidate (const DgGraphRanking *ranking, guint32 n_rows, gboolean flows_down)
{
  g_autoptr (GArray) calls = g_array_new (FALSE, FALSE, sizeof (DgId));
  g_autofree struct Links *links = g_new0 (struct Links, n_rows);
  Candidate candidate = { ranking, ranking->diff->comparison, n_rows, calls, links };
  DgGraph *graph = dg_graph_new ();

  graph->flows_down = flows_down;
  choose_calls (&candidate);
  add_nodes (graph, &candidate);
  add_edges (graph, &candidate);
  return graph;
}

/* The most rows that end on a whole path and hold no more than @budget besides the passages. */
static guint32
count_rows (const DgGraphRanking *ranking, guint32 budget, gboolean counts_passages)
{
  guint32 n_rows = ranking->centre + 1;
  guint32 n_solid = 0;
  for (guint32 rank = 0; rank < ranking->rows->len; rank++)
    {
      const DgRankedRow *ranked = dg_graph_ranking_get (ranking, rank);
      n_solid += counts_passages || !ranked->is_passage;
      if (n_solid > budget)
        break;
      if (ranked->completes)
        n_rows = MAX (n_rows, rank + 1);
    }
  return n_rows;
}

GPtrArray *
dg_graph_candidates_new (const DgDiff *diff, const DgViewOptions *options, DgSize room)
{
  g_autoptr (DgGraphRanking) ranking = dg_graph_ranking_new (diff, options);
  GPtrArray *candidates = g_ptr_array_new_with_free_func ((GDestroyNotify) dg_graph_free);
  const gboolean fits = options->cut_off < 0;
  const double roomy = room.width * room.height / AREA_PER_NODE;
  guint32 budget = fits ? (guint32) CLAMP (roomy, MIN_FITTED_NODES, MAX_FITTED_NODES) : MAX_NODES;
  guint32 n_last = 0;

  for (; budget >= MIN_FITTED_NODES; budget = fits ? budget * 4 / 5 : 0)
    {
      const guint32 n_rows = count_rows (ranking, budget, !fits);
      if (n_rows != n_last && options->flow != DG_FLOW_RIGHT)
        g_ptr_array_insert (candidates, 0, make_candidate (ranking, n_rows, TRUE));
      if (n_rows != n_last && options->flow != DG_FLOW_DOWN)
        g_ptr_array_insert (candidates, 0, make_candidate (ranking, n_rows, FALSE));
      n_last = n_rows;
    }
  return candidates;
}

/* Overflowing, or small print, costs more than a few functions gain. */
static double
rate (const DgGraph *graph, DgSize room)
{
  const double fit = dg_graph_get_fit (graph, room);
  /* Where there is room enough, as on a slide, small print has less reason. */
  const double strictness = CLAMP (room.height / 150, 1, 4);
  const double legibility =
      pow (fmin (fit, 1), strictness) * (fit >= DG_LEGIBLE_ZOOM ? 1 : 0.6 * fit * fit);
  return graph->nodes->len * legibility + 0.01 * fmin (fit, 2);
}

DgGraph *
dg_graph_candidates_steal_best (GPtrArray *candidates, DgSize room)
{
  guint best = 0;
  for (guint i = 1; i < candidates->len; i++)
    if (rate (candidates->pdata[i], room) > rate (candidates->pdata[best], room))
      best = i;
  return g_ptr_array_steal_index (candidates, best);
}
