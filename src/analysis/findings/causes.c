#include "analysis/findings/causes.h"

#include <math.h>

#include "analysis/findings/owners.h"
#include "analysis/noise/noise.h"
#include "model/huge-pages.h"

/* More than are shown, since several may turn out to be one. */
#define MAX_CAUSES 40
#define MAX_FACTS 24

/* A function answers for the allocator or collector under it if its own work changed by this share
 * of that; for the allocator also if nearly all of that change is under it. */
#define LEAST_OWN_WORK 0.02
#define MOST_OF_ALLOCATOR 0.8

/* Owners are rows, and after those one for each DgSpentOn. */
typedef struct
{
  DgId owner;
  double amount;
} Candidate;

/* Keeps the @most largest in @list, which has room for one more. */
static void
offer (Candidate *list, guint *n, guint most, Candidate candidate)
{
  guint place = *n;
  for (; place > 0 && fabs (list[place - 1].amount) < fabs (candidate.amount); place--)
    list[place] = list[place - 1];
  list[place] = candidate;
  *n = MIN (*n + 1, most);
}

static gboolean
answers_for (const DgFlowGraph *graph, DgId row, DgSpentOn spent_on, const double *owned,
             double total)
{
  if (spent_on == DG_SPENT_ON_CODE)
    return TRUE;
  if (spent_on == DG_SPENT_ON_LOADER || graph->roles[row] != DG_ROLE_PROGRAM ||
      owned[spent_on] == 0)
    return FALSE;
  /* A heap profile books all its bytes with the allocator, which has no say in them. */
  if (spent_on == DG_SPENT_ON_ALLOCATOR &&
      dg_shared_event_is_memory (dg_deltas_get_event (graph->deltas)))
    return TRUE;
  return owned[DG_SPENT_ON_CODE] / owned[spent_on] >= LEAST_OWN_WORK ||
         (spent_on == DG_SPENT_ON_ALLOCATOR && total != 0 &&
          owned[spent_on] / total >= MOST_OF_ALLOCATOR);
}

/* Returns the owner of each of @parts, and adds them up in @amounts. */
static DgId *
assign_parts (const DgFlowGraph *graph, const GArray *parts, double *amounts)
{
  const guint32 n_rows = graph->comparison->n_rows;
  const DgOwnedPart *all = (const DgOwnedPart *) (const void *) parts->data;
  g_autofree double *owned = dg_dense_new0 (double, (gsize) n_rows *DG_N_SPENT_ON + 1);
  double totals[DG_N_SPENT_ON] = { 0 };
  for (guint i = 0; i < parts->len; i++)
    {
      owned[(gsize) all[i].row * DG_N_SPENT_ON + all[i].spent_on] += all[i].amount;
      totals[all[i].spent_on] += all[i].amount;
    }
  DgId *owners = g_new0 (DgId, (gsize) parts->len + 1);
  for (guint i = 0; i < parts->len; i++)
    {
      owners[i] = answers_for (graph, all[i].row, all[i].spent_on,
                               owned + (gsize) all[i].row * DG_N_SPENT_ON, totals[all[i].spent_on])
                      ? all[i].row
                      : n_rows + all[i].spent_on;
      amounts[owners[i]] += all[i].amount;
    }
  return owners;
}

static gboolean
is_trusted (const DgFlowGraph *graph, DgId row, double amount)
{
  /* What a damaged profile lacks looks like a saving. */
  const DgSide cheaper = amount > 0 ? graph->base : graph->grown;
  if (dg_comparison_get_profile (graph->comparison, cheaper)->damaged &&
      !dg_comparison_get_profile (graph->comparison, dg_side_other (cheaper))->damaged)
    return FALSE;
  for (DgMetric metric = 0; metric < (graph->has_calls ? DG_N_METRICS : 1); metric++)
    if (graph->deltas->noise == NULL ||
        (dg_flow_value_get_delta (dg_flow_graph_get_cost (graph, row, metric)) * amount > 0 &&
         !dg_deltas_is_noise (graph->deltas, row, metric) &&
         /* A change further down must not vouch for a small one here. */
         fabs (amount) > 0.5 * (double) dg_deltas_get_margin (graph->deltas, row, metric)))
      return TRUE;
  return FALSE;
}

/* NULL if no routine of that part of the run-time system changed in the direction of @amount. */
static DgFinding *
new_for_runtime (const DgFlowGraph *graph, DgSpentOn spent_on, double amount)
{
  const DgRow *rows = graph->comparison->rows;
  Candidate largest[2 * DG_MAX_ROUTINES + 1];
  guint n = 0;
  for (DgId row = 0; row < graph->comparison->n_rows; row++)
    {
      const double delta = dg_flow_value_get_delta (dg_flow_graph_get_cost (graph, row, DG_SELF));
      if (dg_spent_on_role (graph->roles[row]) == spent_on && delta * amount > 0)
        offer (largest, &n, 2 * DG_MAX_ROUTINES, (Candidate){ row, delta });
    }
  if (n == 0 || !is_trusted (graph, largest[0].owner, amount))
    return NULL;
  DgFinding *finding =
      dg_finding_new (DG_FINDING_ALLOCATION + spent_on - DG_SPENT_ON_ALLOCATOR, largest[0].owner);
  for (guint i = 0, n_kept = 0; i < n && n_kept < DG_MAX_ROUTINES; i++)
    {
      /* Overloads share a short name, which is told once. */
      gboolean is_told = FALSE;
      for (guint k = 0; k < n_kept; k++)
        is_told |= g_str_equal (rows[finding->routines[k]].name, rows[largest[i].owner].name);
      if (!is_told)
        finding->routines[n_kept++] = largest[i].owner;
    }
  return finding;
}

/* Gives @finding the facts for @amount, from the parts in @ids. */
static void
add_facts (const DgFlowGraph *graph, DgFinding *finding, double amount, GArray *parts, DgIdList ids)
{
  /* All that is owned under one call is one fact, of the kind that most of it has. */
  DgOwnedPart *all = (DgOwnedPart *) (void *) parts->data;
  g_auto (DgIdMap) first_alike = { 0 };
  for (guint32 i = 0; i < ids.n; i++)
    {
      DgOwnedPart *part = &all[ids.ids[i]];
      DgOwnedPart *first =
          &all[dg_id_map_add (&first_alike, dg_id_pair (part->row, part->call), ids.ids[i])];
      if (first == part)
        continue;
      first->kind = fabs (part->amount) > fabs (first->amount) ? part->kind : first->kind;
      first->amount += part->amount;
      part->amount = 0;
    }
  Candidate largest[MAX_FACTS + 1];
  guint n = 0;
  for (guint32 i = 0; i < ids.n; i++)
    offer (largest, &n, MAX_FACTS, (Candidate){ ids.ids[i], all[ids.ids[i]].amount });

  const DgCost sign = graph->grown == DG_AFTER ? 1 : -1;
  DgCost delta = dg_cost_scale (sign, amount);
  /* Around a cycle, the proportions can give a function more than it costs. */
  const DgCost bound = dg_finding_get_bound (graph->deltas, finding->row, delta);
  if (dg_finding_is_in_program (finding))
    delta = CLAMP (delta, -bound, bound);
  const double scale = (double) delta / amount;
  double listed = 0;
  for (guint i = 0; i < n; i++)
    {
      /* Rounding the running sum keeps the errors from adding up. */
      const DgOwnedPart *part = &all[largest[i].owner];
      listed += part->amount;
      dg_finding_add_fact (
          finding, (DgFact){ part->kind, part->row, part->call,
                             dg_cost_delta (finding->delta, dg_cost_scale (1, listed * scale)) });
    }
  dg_finding_add_fact (finding, (DgFact){ DG_FACT_OTHER, finding->row, DG_NO_ID,
                                          dg_cost_delta (finding->delta, delta) });
  dg_finding_sort_facts (finding);
}

GPtrArray *
dg_causes_find (const DgFlowGraph *graph, double workload, double *explained)
{
  const guint32 n_rows = graph->comparison->n_rows;
  const guint32 n_owners = n_rows + DG_N_SPENT_ON;
  g_autoptr (GArray) parts = dg_owners_find (graph, workload);
  g_autofree double *amounts = g_new0 (double, n_owners);
  g_autofree DgId *owners = assign_parts (graph, parts, amounts);
  g_auto (DgIdGroups) parts_of_owner = { 0 };
  dg_id_groups_init (&parts_of_owner, n_owners, owners, sizeof *owners, parts->len);

  Candidate largest[MAX_CAUSES + 1];
  guint n = 0;
  *explained = 0;
  for (DgId owner = 0; owner < n_owners; owner++)
    {
      *explained += amounts[owner];
      if (fabs (amounts[owner]) >= 0.5 &&
          (owner >= n_rows || is_trusted (graph, owner, amounts[owner])))
        offer (largest, &n, MAX_CAUSES, (Candidate){ owner, amounts[owner] });
    }

  GPtrArray *causes = g_ptr_array_new_with_free_func ((GDestroyNotify) dg_finding_free);
  for (const Candidate *cause = largest; cause < largest + n; cause++)
    {
      DgFinding *finding = cause->owner < n_rows
                               ? dg_finding_new (DG_FINDING_OWN_CODE, cause->owner)
                               : new_for_runtime (graph, cause->owner - n_rows, cause->amount);
      if (finding == NULL)
        continue;
      add_facts (graph, finding, cause->amount, parts,
                 dg_id_groups_get (&parts_of_owner, cause->owner));
      if (finding->delta != 0)
        g_ptr_array_add (causes, finding);
      else
        dg_finding_free (finding);
    }
  dg_findings_sort (causes, graph->comparison);
  return causes;
}
