#include "app/source/source-choice.h"

#include <glib/gi18n.h>

#include "jobs/job.h"
#include "jobs/source/annotate-job.h"
#include "jobs/source/edit-job.h"

#define DATA_KEY "dg-source-choice"

struct _DgSourceChoice
{
  GObject parent_instance;
  /* The owner. */
  DgDocument *document;
  DgSourceLocations locations;
  gboolean made;
  /* Set while the edits behind the findings are looked for. */
  GCancellable *cancellable;
  /* The profiles that the locations were last meant for. Only compared, never read. */
  gconstpointer profiles[DG_N_SIDES];
};

G_DEFINE_FINAL_TYPE (DgSourceChoice, dg_source_choice, G_TYPE_OBJECT)

static guint changed_signal;

/* The Source view tells of a folder or revision that is wrong. */
static void
on_edits_found (GObject *source G_GNUC_UNUSED, GAsyncResult *result, gpointer user_data)
{
  DgDiff *diff = dg_job_finish (result, NULL);
  if (diff != NULL)
    dg_document_refine (DG_SOURCE_CHOICE (user_data)->document, diff);
}

static void
find_edits (DgSourceChoice *self)
{
  const DgDiff *diff = dg_document_get_unrefined_diff (self->document);
  dg_job_cancel (&self->cancellable);
  if (diff == NULL || diff->findings->causes->len == 0)
    return;
  self->cancellable = g_cancellable_new ();
  dg_edit_job_start (diff, &self->locations, !self->made, self->cancellable, on_edits_found, self);
}

static void
follow_profiles (DgSourceChoice *self)
{
  const DgDiff *diff = dg_document_get_diff (self->document);
  dg_job_cancel (&self->cancellable);
  if (diff == NULL)
    return;

  g_auto (DgSourceLocations) old = { 0 };
  dg_source_locations_copy (&old, &self->locations);
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    {
      const DgProfile *profile = dg_comparison_get_profile (diff->comparison, side);
      const DgSide other = dg_side_other (side);
      if (profile != self->profiles[side] && profile == self->profiles[other])
        dg_source_location_set (&self->locations.sides[side], old.sides[other].folder,
                                old.sides[other].revision);
    }
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    self->profiles[side] = dg_comparison_get_profile (diff->comparison, side);
  find_edits (self);
}

static void
dg_source_choice_finalize (GObject *object)
{
  dg_job_cancel (&DG_SOURCE_CHOICE (object)->cancellable);
  dg_source_locations_clear (&DG_SOURCE_CHOICE (object)->locations);
  G_OBJECT_CLASS (dg_source_choice_parent_class)->finalize (object);
}

static void
dg_source_choice_class_init (DgSourceChoiceClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = dg_source_choice_finalize;
  changed_signal = g_signal_new ("changed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 0);
}

static void
dg_source_choice_init (DgSourceChoice *self G_GNUC_UNUSED)
{
}

DgSourceChoice *
dg_source_choice_for_document (DgDocument *document)
{
  DgSourceChoice *self = g_object_get_data (G_OBJECT (document), DATA_KEY);
  if (self != NULL)
    return self;

  self = g_object_new (DG_TYPE_SOURCE_CHOICE, NULL);
  self->document = document;
  g_object_set_data_full (G_OBJECT (document), DATA_KEY, self, g_object_unref);
  g_signal_connect_object (document, "notify::diff", G_CALLBACK (follow_profiles), self,
                           G_CONNECT_SWAPPED);
  follow_profiles (self);
  return self;
}

const DgSourceLocations *
dg_source_choice_get_locations (DgSourceChoice *self)
{
  return &self->locations;
}

void
dg_source_choice_set_locations (DgSourceChoice *self, const DgSourceLocations *locations)
{
  DgSourceLocations copy;
  dg_source_locations_copy (&copy, locations);
  dg_source_locations_clear (&self->locations);
  self->locations = copy;
  find_edits (self);
  g_signal_emit (self, changed_signal, 0);
}

static void
on_remembered (GObject *source G_GNUC_UNUSED, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (DgDocument) document = user_data;
  g_autoptr (GError) error = NULL;
  if (dg_job_finish (result, &error) == NULL)
    dg_document_say (document, _ ("The location of the sources could not be saved for next time"));
}

void
dg_source_choice_make (DgSourceChoice *self, const DgSourceLocations *locations)
{
  self->made = TRUE;
  dg_source_choice_set_locations (self, locations);
  const DgDiff *diff = dg_document_get_diff (self->document);
  for (DgSide side = 0; diff != NULL && side < DG_N_SIDES; side++)
    dg_remember_location_start (dg_comparison_get_profile (diff->comparison, side),
                                &self->locations.sides[side], on_remembered,
                                g_object_ref (self->document));
}

gboolean
dg_source_choice_is_made (DgSourceChoice *self)
{
  return self->made;
}
