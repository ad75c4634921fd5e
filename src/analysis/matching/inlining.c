/* Finds the functions that are on one side only because the other side has them inside a caller.
 * The evidence is that the caller took over their calls, their lines or, without those, their cost.
 */
#include "analysis/matching/call-graph.h"
#include "model/recorded-path.h"

/* Inlining saves the call and lets the optimiser remove more, but it seldom adds much. */
#define LEAST_SHARE_KEPT 0.2
#define MOST_SHARE_KEPT 3.0
/* Besides its first and last line, which inlining removes. */
#define LEAST_TELLING_LINES 4
#define MOST_LINE_CHANGE 1.34
#define MAX_LINE_TRIALS 20000000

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
  /* Per side: the lines of each host and lone function, by their ids in the profile. On the other
   * side, those of all lone functions come last, as one. */
  DgIdGroups lines[DG_N_SIDES];
  guint64 n_line_trials;
} Inlining;

static gboolean
is_lone (const DgFunction *function)
{
  return function->partner == DG_NO_ID && !function->in_unchanged_object && function->gap == 0 &&
         !function->is_inlined && function->evidence.reason != DG_REASON_SPLIT &&
         !function->name->traits.is_cpu_variant;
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
  /* Interpreters inline nothing, and their times fit by chance. */
  const DgProfile *profile = inlining->matcher->sides[inlining->side].profile;
  if (profile->n_events > 0 && profile->events[0].unit == DG_UNIT_TIME)
    return FALSE;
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
group_lines (Inlining *inlining, DgSide side, const guint8 *wanted)
{
  const DgMatcherSide *own = &inlining->matcher->sides[side];
  g_autofree DgId *owners = g_new (DgId, (gsize) own->profile->n_lines + 1);
  for (DgId id = 0; id < own->profile->n_lines; id++)
    {
      const DgId function = own->function_of_symbol[own->profile->lines[id].symbol];
      owners[id] = own->profile->lines[id].line == 0 ? DG_NO_ID
                   : wanted[function]                ? function
                   : side != inlining->side && own->functions[function].partner == DG_NO_ID
                       ? own->n_functions
                       : DG_NO_ID;
    }
  dg_id_groups_init (&inlining->lines[side], own->n_functions + 1, owners, sizeof *owners,
                     own->profile->n_lines);
}

static const char *
get_file_name (const DgProfile *profile, DgId line)
{
  return dg_recorded_path_get_name (dg_profile_string (profile, profile->lines[line].file));
}

/* Votes for each distance at which one of @others is like the line @id. Returns the most votes. */
static guint32
vote_for_shifts (Inlining *inlining, DgId id, DgIdList others, DgIdMap *votes)
{
  const DgMatcherSide *here = &inlining->matcher->sides[inlining->side];
  const DgMatcherSide *there = &inlining->matcher->sides[dg_side_other (inlining->side)];
  const double cost = (double) dg_matcher_read_cost (here, here->profile->line_costs, id);
  guint32 most = 0;
  inlining->n_line_trials += others.n;
  for (guint32 i = 0; i < others.n; i++)
    {
      const double other =
          (double) dg_matcher_read_cost (there, there->profile->line_costs, others.ids[i]);
      if (other * MOST_LINE_CHANGE < cost || other > cost * MOST_LINE_CHANGE ||
          !g_str_equal (get_file_name (here->profile, id),
                        get_file_name (there->profile, others.ids[i])))
        continue;
      const guint32 shift =
          there->profile->lines[others.ids[i]].line - here->profile->lines[id].line;
      /* A line has one vote for each, though recursion and clones repeat it. */
      const guint64 ballot = dg_id_pair (here->profile->lines[id].line, shift);
      if (dg_id_map_get (votes, ballot) != DG_NO_ID)
        continue;
      dg_id_map_set (votes, ballot, 0);
      /* A missing key gives DG_NO_ID, to which one is 0. */
      const guint32 n = dg_id_map_get (votes, shift) + 2;
      dg_id_map_set (votes, shift, n - 1);
      most = MAX (most, n);
    }
  return most;
}

/* +1 if the other side has most lines of @function, at about their costs and all shifted alike, in
 * the host or in a function that dissolved in turn. -1 if it has not; 0 if lines cannot tell. */
static int
took_over_lines (Inlining *inlining, DgId function, DgId host)
{
  const DgSide other = dg_side_other (inlining->side);
  const DgFunction *own = dg_matcher_get (inlining->matcher, inlining->side, function);
  const DgIdList lines = dg_id_groups_get (&inlining->lines[inlining->side], function);
  const DgIdList of_host = dg_id_groups_get (
      &inlining->lines[other], dg_matcher_get (inlining->matcher, inlining->side, host)->partner);
  const DgIdList of_lone =
      dg_id_groups_get (&inlining->lines[other], inlining->matcher->sides[other].n_functions);
  const DgProfile *profile = inlining->matcher->sides[inlining->side].profile;
  if (lines.n < LEAST_TELLING_LINES + 2 || of_host.n == 0)
    return 0;
  g_auto (DgIdMap) votes = { 0 };
  guint32 n_lines = 0;
  guint32 most = 0;
  for (guint32 i = 0; i < lines.n && inlining->n_line_trials < MAX_LINE_TRIALS; i++)
    if (profile->lines[lines.ids[i]].file == profile->symbols[own->main_symbol].file)
      {
        n_lines++;
        const guint32 in_host = vote_for_shifts (inlining, lines.ids[i], of_host, &votes);
        const guint32 in_lone = vote_for_shifts (inlining, lines.ids[i], of_lone, &votes);
        most = MAX (most, MAX (in_host, in_lone));
      }
  if (n_lines < LEAST_TELLING_LINES + 2 || inlining->n_line_trials >= MAX_LINE_TRIALS)
    return 0;
  return most >= LEAST_TELLING_LINES && 2 * most >= n_lines - 2 ? 1 : -1;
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
      const int lines = calls > 0 ? 0 : took_over_lines (inlining, id, host);
      if (calls > 0 || lines > 0 || (calls == 0 && lines == 0 && took_over_cost (inlining, host)))
        dg_matcher_get (matcher, inlining->side, id)->inlined_into = host;
    }
}

static void
find_on_side (DgSide side, gpointer data)
{
  DgMatcher *matcher = data;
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
  gboolean has_hosts = FALSE;
  for (guint i = 0; i < lone->len; i++)
    {
      const DgId host = hosts[g_array_index (lone, DgId, i)];
      if (host != DG_NO_ID)
        has_hosts = wanted[host] = wanted_there[own->functions[host].partner] = TRUE;
    }
  if (!has_hosts)
    return;
  dg_call_graph_init (&inlining.graphs[side], matcher, side, wanted);
  dg_call_graph_init (&inlining.graphs[other], matcher, other, wanted_there);
  group_lines (&inlining, side, wanted);
  group_lines (&inlining, other, wanted_there);
  judge (&inlining, lone);
  dg_id_groups_clear (&inlining.lines[side]);
  dg_id_groups_clear (&inlining.lines[other]);
  dg_call_graph_clear (&inlining.graphs[side]);
  dg_call_graph_clear (&inlining.graphs[other]);
}

void
dg_matcher_find_inlining (DgMatcher *matcher)
{
  /* A sampler misses functions by chance. */
  if (matcher->has_calls && !matcher->is_sampled)
    dg_matcher_for_both_sides (matcher, find_on_side, matcher);
}
