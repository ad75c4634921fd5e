#include "analysis/findings/join.h"

#include "analysis/findings/call-path.h"

static gboolean
have_same_edit (const DgLocation *a, const DgLocation *b)
{
  return dg_location_is_edit (a) && dg_location_is_edit (b) && g_str_equal (a->file, b->file) &&
         (a->name != NULL ? g_strcmp0 (a->name, b->name) == 0 : a->line == b->line);
}

static void
take_location (DgFinding *finding, const DgFinding *other)
{
  dg_location_unref (finding->location);
  finding->location = dg_location_ref (other->location);
}

/* Each of these adds @other to @finding if its reason holds for the two, and returns whether so. */
typedef gboolean (*JoinFunc) (DgFinding *finding, const DgFinding *other, const DgDeltas *deltas);

static gboolean
join_by_edit (DgFinding *finding, const DgFinding *other, const DgDeltas *deltas G_GNUC_UNUSED)
{
  if (!have_same_edit (finding->location, other->location))
    return FALSE;
  finding->kind = DG_FINDING_EDIT;
  /* The larger part says how sure the whole is, lest a guess ride on a small, measured one. */
  if (other->location->is_measured != finding->location->is_measured
          ? ABS (other->delta) > ABS (finding->delta)
          : other->location->edit < finding->location->edit)
    take_location (finding, other);
  dg_finding_absorb (finding, other);
  return TRUE;
}

static gboolean
only_repeats (const DgFinding *finding)
{
  return finding->location != NULL && finding->location->only_repeats;
}

/* A caller that makes other calls than before is likely to pass other data too. So it answers for a
 * function under those calls that shows no sign of an edit. */
static gboolean
join_by_caller (DgFinding *finding, const DgFinding *other, const DgDeltas *deltas)
{
  const DgFact *main = dg_finding_get_fact (finding, 0);
  const DgCost sum = dg_cost_add (finding->delta, other->delta);
  if (!only_repeats (other) || !dg_finding_is_in_program (finding) ||
      main->kind != DG_FACT_CALL_COUNT || (finding->delta < 0) != (other->delta < 0) ||
      ABS (main->delta) < ABS (other->delta) / 4 ||
      ABS (sum) > dg_finding_get_bound (deltas, finding->row, sum))
    return FALSE;
  g_autoptr (GArray) path = dg_call_path_find (deltas, other->row);
  const DgCall *call = &deltas->comparison->calls[main->call];
  for (guint step = 1; step < path->len; step++)
    if (g_array_index (path, DgId, step - 1) == call->caller &&
        g_array_index (path, DgId, step) == call->callee)
      {
        g_array_index (finding->facts, DgFact, 0).delta = dg_cost_add (main->delta, other->delta);
        finding->delta = sum;
        return TRUE;
      }
  return FALSE;
}

static gboolean
is_called_as_before (const DgComparison *comparison, DgId row)
{
  return comparison->sides[DG_BEFORE].call_counts[row] ==
         comparison->sides[DG_AFTER].call_counts[row];
}

/* Functions that all just repeat more point at their data, and not at any one of them. The one to
 * show is the largest that has the same calls to compare. */
static gboolean
join_by_repetition (DgFinding *finding, const DgFinding *other, const DgDeltas *deltas)
{
  if (dg_location_is_edit (finding->location) || dg_location_is_edit (other->location) ||
      !only_repeats (finding) || !only_repeats (other) ||
      (finding->delta < 0) != (other->delta < 0))
    return FALSE;
  finding->kind = DG_FINDING_REPETITION;
  if (is_called_as_before (deltas->comparison, other->row) &&
      !is_called_as_before (deltas->comparison, finding->row))
    {
      finding->row = other->row;
      take_location (finding, other);
    }
  dg_finding_absorb (finding, other);
  return TRUE;
}

static void
join_all (GPtrArray *findings, JoinFunc join, const DgDeltas *deltas, double least)
{
  for (guint i = 0; i < findings->len; i++)
    for (guint k = 0; k < findings->len; k++)
      {
        DgFinding *finding = g_ptr_array_index (findings, i);
        const DgFinding *other = g_ptr_array_index (findings, k);
        if (k == i || (double) MIN (ABS (finding->delta), ABS (other->delta)) < least ||
            !join (finding, other, deltas))
          continue;
        g_ptr_array_remove_index (findings, k);
        i -= k < i;
        k--;
      }
  dg_findings_sort (findings, deltas->comparison);
}

GPtrArray *
dg_causes_join (const GPtrArray *causes, const DgDeltas *deltas, double least)
{
  GPtrArray *findings = g_ptr_array_new_with_free_func ((GDestroyNotify) dg_finding_free);
  for (guint i = 0; i < causes->len; i++)
    g_ptr_array_add (findings, dg_finding_copy (g_ptr_array_index (causes, i)));
  join_all (findings, join_by_caller, deltas, 0);
  join_all (findings, join_by_edit, deltas, 0);
  join_all (findings, join_by_repetition, deltas, least);
  return findings;
}
