#include "analysis/row-identity.h"
#include "app/comparison/document-private.h"

void
dg_document_notify_selection (DgDocument *self)
{
  g_object_notify (G_OBJECT (self), "selection");
  g_object_notify (G_OBJECT (self), "can-go-back");
  g_object_notify (G_OBJECT (self), "can-go-forward");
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
  self->finding = DG_NO_ID;

  const DgFindings *findings = state->diff->findings;
  g_autofree char *wanted = g_steal_pointer (&self->wanted);
  if (wanted != NULL)
    self->selection = dg_row_from_saved_name (state->comparison, wanted);
  if (self->selection == DG_NO_ID && findings->items->len > 0)
    self->selection = dg_findings_get (findings, 0)->row;
  dg_visits_add (&self->visits, self->selection);
}

DgId
dg_document_get_selection (DgDocument *self)
{
  return self->selection;
}

void
dg_document_select (DgDocument *self, DgId row)
{
  const DgDiff *diff = self->current->diff;
  g_return_if_fail (row == DG_NO_ID || (diff != NULL && row < diff->comparison->n_rows));
  if (row == self->selection)
    return;
  self->selection = row;
  self->finding = DG_NO_ID;
  dg_visits_add (&self->visits, row);
  dg_document_notify_selection (self);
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

void
dg_document_show_finding (DgDocument *self, guint32 index)
{
  const DgDiff *diff = dg_document_get_diff (self);
  g_return_if_fail (diff != NULL && index < diff->findings->items->len);
  dg_document_activate (self, dg_findings_get (diff->findings, index)->row);
  self->finding = index;
  g_signal_emit_by_name (self, "path-shown");
}

DgIdList
dg_document_get_path (DgDocument *self)
{
  if (self->finding == DG_NO_ID)
    return (DgIdList){ NULL, 0 };
  return dg_finding_get_path (
      dg_findings_get (dg_document_get_diff (self)->findings, self->finding));
}
