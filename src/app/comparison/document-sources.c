#include <glib/gi18n.h>

#include "app/comparison/document-private.h"
#include "app/settings/settings.h"
#include "jobs/job.h"
#include "jobs/source/annotate-job.h"
#include "jobs/source/editor.h"

static void
on_searched (GObject *source G_GNUC_UNUSED, GAsyncResult *result, gpointer user_data)
{
  DgEditSearch *search = dg_job_finish (result, NULL);
  if (search == NULL)
    return;
  DgDocument *self = user_data;
  const gboolean is_on_first =
      self->visits.n_rows == 1 && dg_document_get_path (self).n > 0 && self->finding == 0;
  const DgId old = self->selection;
  g_clear_object (&self->searching);
  dg_job_release (self->search_result, (GDestroyNotify) dg_edit_search_free);
  self->search_result = search;
  /* The sources may have put another finding first. */
  const DgFindings *findings = dg_document_get_diff (self)->findings;
  if (is_on_first && findings->items->len > 0)
    self->selection = self->visits.rows[0] = dg_findings_get (findings, 0)->row;
  dg_document_match_finding (self, 0);
  g_signal_emit_by_name (self, "findings-refined");
  if (old != self->selection)
    g_object_notify (G_OBJECT (self), "selection");
}

void
dg_document_search_sources (DgDocument *self)
{
  dg_job_cancel (&self->searching);
  if (self->current->diff == NULL)
    return;
  self->searching = g_cancellable_new ();
  dg_edit_job_start (self->current->diff, &self->sources, !self->sources_chosen, self->searching,
                     on_searched, self);
}

void
dg_document_follow_sources (DgDocument *self, const DgComparison *comparison)
{
  const DgComparison *old = self->current->comparison;
  g_auto (DgSourceLocations) were = { 0 };
  dg_source_locations_copy (&were, &self->sources);
  for (DgSide side = 0; old != NULL && side < DG_N_SIDES; side++)
    {
      const DgProfile *profile =
          dg_profile_get_plain (dg_comparison_get_profile (comparison, side));
      const DgSide other = dg_side_other (side);
      if (profile != dg_profile_get_plain (dg_comparison_get_profile (old, side)) &&
          profile == dg_profile_get_plain (dg_comparison_get_profile (old, other)))
        dg_source_location_set (&self->sources.sides[side], were.sides[other].folder,
                                were.sides[other].revision);
    }
}

const DgSourceLocations *
dg_document_get_sources (DgDocument *self, gboolean *recall)
{
  if (recall != NULL)
    *recall = !self->sources_chosen;
  return &self->sources;
}

const DgEditSearch *
dg_document_get_edit_search (DgDocument *self)
{
  return self->search_result;
}

void
dg_document_set_sources (DgDocument *self, const DgSourceLocations *locations)
{
  g_auto (DgSourceLocations) old = self->sources;
  dg_source_locations_copy (&self->sources, locations);
  g_autoptr (DgRequest) request = dg_document_edit_request (self);
  if (request->match.inlined)
    dg_document_submit (self, request);
  dg_document_search_sources (self);
  g_signal_emit_by_name (self, "sources-changed");
}

static void
on_remembered (GObject *source G_GNUC_UNUSED, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (DgDocument) self = user_data;
  if (dg_job_finish (result, NULL) == NULL)
    dg_document_say (self, _ ("The location of the sources could not be saved for next time"));
}

void
dg_document_choose_sources (DgDocument *self, const DgSourceLocations *locations)
{
  self->sources_chosen = TRUE;
  dg_document_set_sources (self, locations);
  for (DgSide side = 0; self->current->diff != NULL && side < DG_N_SIDES; side++)
    dg_remember_location_start (dg_comparison_get_profile (self->current->comparison, side),
                                &self->sources.sides[side], on_remembered, g_object_ref (self));
}

static void
on_editor_started (GObject *source G_GNUC_UNUSED, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (DgDocument) self = user_data;
  g_autoptr (GError) error = NULL;
  if (dg_job_finish (result, &error) == NULL)
    dg_document_say (self, error->message);
}

void
dg_document_open_editor (DgDocument *self, DgSide side, const char *file, guint32 line)
{
  const DgSourceLocations *locations =
      self->search_result != NULL ? &self->search_result->locations : &self->sources;
  g_autofree char *command = g_settings_get_string (dg_settings_get (), "editor-command");
  dg_editor_start (dg_comparison_get_profile (self->current->comparison, side),
                   &locations->sides[side], file, line, command, on_editor_started,
                   g_object_ref (self));
}
