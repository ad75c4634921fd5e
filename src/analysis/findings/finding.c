#include "analysis/findings/finding.h"

#include <math.h>
#include <string.h>

/* Amounts are told to about this precision, so a smaller difference does not show. */
#define EXACT_WITHIN 0.05

DgFinding *
dg_finding_new (DgFindingKind kind, DgId row)
{
  DgFinding *finding = g_new (DgFinding, 1);
  *finding = (DgFinding){ .kind = kind,
                          .row = row,
                          .facts = g_array_new (FALSE, FALSE, sizeof (DgFact)),
                          .routines = { DG_NO_ID, DG_NO_ID, DG_NO_ID } };
  return finding;
}

DgFinding *
dg_finding_copy (const DgFinding *finding)
{
  DgFinding *copy = g_memdup2 (finding, sizeof *finding);
  copy->facts = g_array_copy (finding->facts);
  copy->path = finding->path != NULL ? g_array_ref (finding->path) : NULL;
  copy->location = finding->location != NULL ? dg_location_ref (finding->location) : NULL;
  return copy;
}

void
dg_finding_free (DgFinding *finding)
{
  g_array_unref (finding->facts);
  g_clear_pointer (&finding->path, g_array_unref);
  dg_location_unref (finding->location);
  g_free (finding);
}

void
dg_finding_add_fact (DgFinding *finding, DgFact fact)
{
  if (fact.delta != 0)
    g_array_append_val (finding->facts, fact);
  finding->delta = dg_cost_add (finding->delta, fact.delta);
}

static int
compare_facts (gconstpointer first, gconstpointer second, gpointer finding)
{
  const DgFact *a = first;
  const DgFact *b = second;
  const int order = (a->delta < b->delta) - (a->delta > b->delta);
  return ((const DgFinding *) finding)->delta < 0 ? -order : order;
}

void
dg_finding_sort_facts (DgFinding *finding)
{
  g_array_sort_with_data (finding->facts, compare_facts, finding);
}

void
dg_finding_absorb (DgFinding *finding, const DgFinding *other)
{
  for (guint i = 0; i < other->facts->len; i++)
    dg_finding_add_fact (finding, *dg_finding_get_fact (other, i));
  dg_finding_sort_facts (finding);
}

static int
compare_findings (gconstpointer first, gconstpointer second, gpointer rows)
{
  const DgFinding *a = *(const DgFinding *const *) first;
  const DgFinding *b = *(const DgFinding *const *) second;
  if (ABS (a->delta) != ABS (b->delta))
    return ABS (a->delta) > ABS (b->delta) ? -1 : 1;
  return strcmp (((const DgRow *) rows)[a->row].name, ((const DgRow *) rows)[b->row].name);
}

void
dg_findings_sort (GPtrArray *findings, const DgComparison *comparison)
{
  g_ptr_array_sort_with_data (findings, compare_findings, (gpointer) comparison->rows);
}

gboolean
dg_finding_is_estimate (const DgFinding *finding, const DgDeltas *deltas)
{
  double error = 0;
  for (guint i = 0; i < finding->facts->len; i++)
    {
      const DgFact *fact = dg_finding_get_fact (finding, i);
      if (fact->kind == DG_FACT_WORKLOAD)
        return TRUE;
      if (fact->kind != DG_FACT_OTHER)
        error +=
            (double) fact->delta -
            (double) (fact->call != DG_NO_ID ? dg_deltas_get_call_delta (deltas, fact->call)
                                             : dg_deltas_get_delta (deltas, fact->row, DG_SELF));
    }
  return fabs (error) > EXACT_WITHIN * fabs ((double) finding->delta);
}

DgCost
dg_finding_get_bound (const DgDeltas *deltas, DgId row, DgCost delta)
{
  const DgSide dearer = delta > 0 ? DG_AFTER : DG_BEFORE;
  const DgCost bound = dg_deltas_get_cost (deltas, row, DG_INCLUSIVE, dearer);
  const DgCost other = dg_deltas_get_cost (deltas, row, DG_INCLUSIVE, dg_side_other (dearer));
  /* Costs can be negative. */
  return dg_cost_add (MAX (bound, 0), MAX (-other, 0));
}

gboolean
dg_is_slight_change (const DgDeltas *deltas, DgCost delta)
{
  return ABS (delta) <= MIN (deltas->sides[DG_BEFORE].total, deltas->sides[DG_AFTER].total) / 100;
}

const char *
dg_finding_kind_get_id (DgFindingKind kind)
{
  static const char *const ids[] = { "own-code", "calls",      "replaced",   "edit",   "workload",
                                     "workload", "allocation", "collection", "loading" };
  return ids[kind];
}
