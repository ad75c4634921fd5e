#include "analysis/matching/code-role.h"
#include "analysis/row-identity.h"
#include "app/comparison/document-private.h"

void
dg_document_match_finding (DgDocument *self, guint32 fallback)
{
  const DgDiff *diff = dg_document_get_diff (self);
  const guint32 n = diff != NULL ? diff->findings->items->len : 0;
  self->finding = fallback < n ? fallback : DG_NO_ID;
  for (guint32 i = 0;
       i < n && dg_findings_get (diff->findings, self->finding)->row != self->selection; i++)
    if (dg_findings_get (diff->findings, i)->row == self->selection)
      self->finding = i;
}

/* By its own cost. A library's is taken only where the program has none. */
static DgId
find_costliest (const DgDeltas *deltas)
{
  const DgCost *costs = deltas->sides[DG_AFTER].costs[DG_SELF];
  DgId best[2] = { DG_NO_ID, DG_NO_ID };
  for (DgId row = 0; row < deltas->comparison->n_rows; row++)
    {
      DgId *of_kind = &best[deltas->comparison->roles[row] != DG_ROLE_PROGRAM];
      if (costs[row] > (*of_kind != DG_NO_ID ? costs[*of_kind] : 0))
        *of_kind = row;
    }
  return best[best[0] == DG_NO_ID];
}

void
dg_document_follow_selection (DgDocument *self, const DgDiffState *state)
{
  const DgComparison *old = self->current->comparison;
  DgId rows[DG_MAX_VISITS];
  for (guint i = 0; i < self->visits.n_rows; i++)
    rows[i] = dg_diff_state_follow_row (state, old, self->visits.rows[i]);
  dg_visits_replace_rows (&self->visits, rows);
  self->selection = dg_diff_state_follow_row (state, old, self->selection);

  const DgFindings *findings = state->diff->findings;
  g_autofree char *wanted = g_steal_pointer (&self->wanted);
  if (wanted != NULL)
    self->selection = dg_row_from_saved_name (state->comparison, wanted);
  if (self->selection == DG_NO_ID && findings->items->len > 0)
    self->selection = dg_findings_get (findings, 0)->row;
  if (self->selection == DG_NO_ID && state->comparison->single)
    self->selection = find_costliest (state->diff->deltas);
  dg_visits_add (&self->visits, self->selection);
}

DgId
dg_document_get_selection (DgDocument *self)
{
  return self->selection;
}

/* Of several findings in @row, @finding is taken. */
static void
select_with_finding (DgDocument *self, DgId row, guint32 finding)
{
  const DgId old_row = self->selection;
  const guint32 old_finding = self->finding;
  self->selection = row;
  dg_document_match_finding (self, finding);
  if (self->finding != old_finding)
    g_signal_emit_by_name (self, "finding-changed");
  if (row == old_row)
    return;
  dg_visits_add (&self->visits, row);
  g_object_notify (G_OBJECT (self), "selection");
}

void
dg_document_select (DgDocument *self, DgId row)
{
  const DgDiff *diff = self->current->diff;
  g_return_if_fail (row == DG_NO_ID || (diff != NULL && row < diff->comparison->n_rows));
  select_with_finding (self, row, self->finding);
}

char *
dg_document_dup_selection_name (DgDocument *self)
{
  if (self->selection == DG_NO_ID)
    return g_strdup (self->wanted);
  return dg_row_dup_saved_name (self->current->comparison, self->selection);
}

void
dg_document_select_name (DgDocument *self, const char *name)
{
  if (self->current->diff == NULL || name == NULL)
    {
      g_free (self->wanted);
      self->wanted = g_strdup (name);
      return;
    }
  const DgId row = dg_row_from_saved_name (self->current->comparison, name);
  if (row != DG_NO_ID)
    dg_document_select (self, row);
}

void
dg_document_activate (DgDocument *self, DgId row)
{
  dg_document_select (self, row);
  g_signal_emit_by_name (self, "row-activated", row);
}

void
dg_document_go_back (DgDocument *self)
{
  if (dg_document_get_can_go_back (self))
    dg_document_activate (self, self->visits.rows[--self->visits.current]);
}

void
dg_document_go_forward (DgDocument *self)
{
  if (dg_document_get_can_go_forward (self))
    dg_document_activate (self, self->visits.rows[++self->visits.current]);
}

gboolean
dg_document_get_can_go_back (DgDocument *self)
{
  return self->visits.current > 0;
}

gboolean
dg_document_get_can_go_forward (DgDocument *self)
{
  return self->visits.current + 1 < self->visits.n_rows;
}

guint32
dg_document_get_finding (DgDocument *self)
{
  return self->finding;
}

void
dg_document_show_finding (DgDocument *self, guint32 index)
{
  const DgDiff *diff = dg_document_get_diff (self);
  g_return_if_fail (diff != NULL && index < diff->findings->items->len);
  select_with_finding (self, dg_findings_get (diff->findings, index)->row, index);
  dg_document_activate (self, self->selection);
  g_signal_emit_by_name (self, "path-shown");
}

DgIdList
dg_document_get_path (DgDocument *self)
{
  const DgFinding *finding =
      self->finding != DG_NO_ID
          ? dg_findings_get (dg_document_get_diff (self)->findings, self->finding)
          : NULL;
  return finding != NULL && finding->row == self->selection ? dg_finding_get_path (finding)
                                                            : (DgIdList){ NULL, 0 };
}
