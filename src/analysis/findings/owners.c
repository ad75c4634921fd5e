#include "analysis/findings/owners.h"

#include <math.h>

#include "analysis/findings/call-path.h"
#include "analysis/findings/claims.h"
#include "model/huge-pages.h"

/* What goes round a cycle leaves it bit by bit. After this many turns the rest stays where it is.
 */
#define MAX_TURNS 200
/* Less than one unit of cost is not worth handing on, nor this share of the change another turn. */
#define LEAST_AMOUNT 0.5
#define LEAST_SHARE_TO_TURN 1e-5

/* What a node has yet to hand to its callers. */
typedef struct
{
  double claimed;
  /* Only in library code: what it would own if it were the program's. */
  double returned[DG_N_SPENT_ON];
  gboolean returns;
  gboolean has_claims;
  gboolean is_open;
} Debt;

typedef struct
{
  const DgFlowGraph *graph;
  DgClaims claims;
  Debt *debts;
  GArray *parts;
  guint turn;
  /* In this turn. */
  double least_amount;
} Ascent;

DgSpentOn
dg_spent_on_role (DgRole role)
{
  return role == DG_ROLE_ALLOCATOR   ? DG_SPENT_ON_ALLOCATOR
         : role == DG_ROLE_COLLECTOR ? DG_SPENT_ON_COLLECTOR
         : role == DG_ROLE_LOADER    ? DG_SPENT_ON_LOADER
                                     : DG_SPENT_ON_CODE;
}

static void
own (Ascent *ascent, DgId node, DgOwnedPart part)
{
  if (part.amount == 0)
    return;
  part.row = ascent->graph->nodes[node].row;
  const DgSpentOn of_owner = dg_spent_on_role (ascent->graph->roles[part.row]);
  part.spent_on = of_owner != DG_SPENT_ON_CODE ? of_owner : part.spent_on;
  if (ascent->debts[node].returns && fabs (part.amount) >= ascent->least_amount)
    {
      ascent->debts[node].returned[part.spent_on] += part.amount;
      ascent->debts[node].is_open = TRUE;
    }
  else
    g_array_append_val (ascent->parts, part);
}

/* Factors for the positive and for the negative of some weights, whose sizes are in @sums, that
 * make them add up to @amount. With @are_exact they stay as they are, as far as they can; otherwise
 * only those with the sign of @amount count. */
static void
fit_weights (const double *sums, double amount, gboolean are_exact, double *factors)
{
  double sizes[2] = { are_exact ? sums[0] : 0, are_exact ? sums[1] : 0 };
  sizes[1] = MAX (0, MIN (sizes[1], sizes[0] - amount));
  sizes[0] = MAX (0, sizes[1] + amount);
  sizes[1] = sizes[0] - amount;
  for (int sign = 0; sign < 2; sign++)
    factors[sign] = sums[sign] == 0    ? 0
                    : sums[!sign] == 0 ? (sign == 0 ? amount : -amount) / sums[sign]
                                       : sizes[sign] / sums[sign];
}

/* Where library code was passed nothing, its callers answer by their costs. */
static double
weigh (const Ascent *ascent, DgId edge, gboolean by_claims)
{
  const DgEdgeClaim *claim = &ascent->claims.edges[edge];
  const DgFlowValue cost = ascent->graph->edges[edge].cost;
  return by_claims ? claim->claimed : claim->passed + 1e-12 * (1 + fabs (cost.base + cost.grown));
}

/* @spent_on is DG_N_SPENT_ON for what the callers claimed. */
static void
pay_callers (Ascent *ascent, DgId node, DgSpentOn spent_on, double amount, gboolean is_whole)
{
  const DgFlowGraph *graph = ascent->graph;
  const gboolean by_claims = spent_on == DG_N_SPENT_ON;
  const DgIdList edges = dg_id_groups_get (&graph->edges_to, node);
  double sums[2] = { 0, 0 };
  double factors[2];
  for (guint32 i = 0; i < edges.n; i++)
    {
      const double weight = weigh (ascent, edges.ids[i], by_claims);
      sums[weight < 0] += fabs (weight);
    }
  fit_weights (sums, amount, is_whole && !graph->nodes[node].nests, factors);
  /* A stub stands for the function behind it. */
  if (by_claims)
    spent_on = dg_spent_on_role (
        graph->roles[dg_look_through_trampolines (graph->comparison, graph->nodes[node].row)]);

  for (guint32 i = 0; i < edges.n; i++)
    {
      const DgFlowEdge *edge = &graph->edges[edges.ids[i]];
      Debt *of_caller = &ascent->debts[edge->caller];
      const double weight = weigh (ascent, edges.ids[i], by_claims);
      const double part = weight * factors[weight < 0];
      const gboolean goes_on =
          by_claims && of_caller->has_claims && fabs (part) >= ascent->least_amount;
      const double inherited =
          goes_on ? part * ascent->claims.edges[edges.ids[i]].inherited_share : 0;
      const gboolean by_count = by_claims && graph->has_counts;
      of_caller->claimed += inherited;
      of_caller->is_open |= inherited != 0;
      own (ascent, edge->caller,
           (DgOwnedPart){ 0, edge->call, by_count ? DG_FACT_CALL_COUNT : DG_FACT_CALL_COST,
                          spent_on, part - inherited });
    }
}

static void
settle (Ascent *ascent, DgId node)
{
  const Debt debt = ascent->debts[node];
  ascent->debts[node] = (Debt){ .returns = debt.returns, .has_claims = debt.has_claims };
  /* The callers' weights are of all that comes back, so they are exact for the largest part only.
   */
  DgSpentOn largest = 0;
  for (DgSpentOn spent_on = 1; spent_on < DG_N_SPENT_ON; spent_on++)
    if (fabs (debt.returned[spent_on]) > fabs (debt.returned[largest]))
      largest = spent_on;
  for (DgSpentOn spent_on = 0; spent_on < DG_N_SPENT_ON; spent_on++)
    if (debt.returned[spent_on] != 0)
      pay_callers (ascent, node, spent_on, debt.returned[spent_on],
                   ascent->turn == 0 && spent_on == largest);
  if (debt.claimed != 0 || (debt.has_claims && ascent->turn == 0))
    pay_callers (ascent, node, DG_N_SPENT_ON, debt.claimed, ascent->turn == 0);
}

static void
open_debts (Ascent *ascent)
{
  const DgFlowGraph *graph = ascent->graph;
  for (guint32 i = 0; i < graph->n_nodes; i++)
    {
      const DgId node = graph->order[i];
      const DgIdList edges = dg_id_groups_get (&graph->edges_to, node);
      const DgSelfClaim self = ascent->claims.nodes[node];
      Debt *debt = &ascent->debts[node];
      for (guint32 k = 0; k < edges.n; k++)
        {
          const DgId caller = graph->edges[edges.ids[k]].caller;
          debt->has_claims |= ascent->claims.edges[edges.ids[k]].claimed != 0;
          debt->returns |= graph->roles[graph->nodes[node].row] != DG_ROLE_PROGRAM &&
                           (graph->roles[graph->nodes[caller].row] == DG_ROLE_PROGRAM ||
                            ascent->debts[caller].returns);
        }
      debt->is_open = debt->has_claims;
      debt->claimed = debt->has_claims ? self.inherited : 0;
      own (ascent, node,
           (DgOwnedPart){ 0, DG_NO_ID, DG_FACT_SELF, DG_SPENT_ON_CODE,
                          self.own + self.inherited - debt->claimed });
    }
}

GArray *
dg_owners_find (const DgFlowGraph *graph, double workload)
{
  g_autofree Debt *debts = dg_dense_new0 (Debt, (gsize) graph->n_nodes + 1);
  Ascent ascent = { .graph = graph,
                    .debts = debts,
                    .least_amount = LEAST_AMOUNT,
                    .parts = g_array_new (FALSE, FALSE, sizeof (DgOwnedPart)) };
  dg_claims_init (&ascent.claims, graph, workload);
  open_debts (&ascent);
  for (gboolean goes_on = TRUE; goes_on; ascent.turn++)
    {
      goes_on = FALSE;
      for (guint32 i = graph->n_nodes; i-- > 0;)
        if (debts[graph->order[i]].is_open)
          {
            settle (&ascent, graph->order[i]);
            goes_on = TRUE;
          }
      ascent.least_amount =
          ascent.turn < MAX_TURNS
              ? MAX (LEAST_AMOUNT, LEAST_SHARE_TO_TURN * dg_flow_graph_get_net (graph))
              : INFINITY;
    }
  dg_claims_clear (&ascent.claims);
  return ascent.parts;
}
