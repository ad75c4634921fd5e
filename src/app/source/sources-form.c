#include "app/source/sources-form.h"

#include <glib/gi18n.h>

#include "app/compat/file-chooser.h"
#include "model/plain-text.h"

struct _DgSourcesForm
{
  GtkGrid parent_instance;
  DgDocument *document;

  GtkWidget *titles[DG_N_SIDES];
  GtkWidget *folders[DG_N_SIDES];
  GtkWidget *revisions[DG_N_SIDES];
  GtkWidget *reset;
};

G_DEFINE_FINAL_TYPE (DgSourcesForm, dg_sources_form, GTK_TYPE_GRID)

/* With those that are remembered from another time. */
static const DgSourceLocations *
get_locations (DgSourcesForm *self)
{
  gboolean recall = FALSE;
  const DgSourceLocations *own = dg_document_get_sources (self->document, &recall);
  const DgEditSearch *search = dg_document_get_edit_search (self->document);
  return recall && search != NULL ? &search->locations : own;
}

static gboolean
is_single (DgSourcesForm *self)
{
  return dg_document_get_diff (self->document)->comparison->single;
}

static void
update (DgSourcesForm *self)
{
  const DgSourceLocation *sides = get_locations (self)->sides;
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    {
      g_autofree char *folder = dg_plain_text (
          sides[side].folder != NULL ? sides[side].folder : _ ("Choose a Folder…"), 0);
      g_autofree char *revision =
          dg_plain_text (sides[side].revision != NULL ? sides[side].revision : "", 0);
      gtk_label_set_text (GTK_LABEL (gtk_button_get_child (GTK_BUTTON (self->folders[side]))),
                          folder);
      gtk_editable_set_text (GTK_EDITABLE (self->revisions[side]), revision);
      gtk_widget_set_visible (self->titles[side], !is_single (self));
    }
  gtk_widget_set_visible (self->folders[DG_BEFORE], !is_single (self));
  gtk_widget_set_visible (self->revisions[DG_BEFORE], !is_single (self));
  gtk_widget_set_visible (self->reset, !dg_source_location_is_empty (&sides[DG_BEFORE]) ||
                                           !dg_source_location_is_empty (&sides[DG_AFTER]));
}

static void
close_popover (DgSourcesForm *self)
{
  GtkWidget *popover = gtk_widget_get_ancestor (GTK_WIDGET (self), GTK_TYPE_POPOVER);
  if (popover != NULL)
    gtk_popover_popdown (GTK_POPOVER (popover));
}

/* Takes the revisions as they are typed, and @folder, unless it is NULL, for @chosen. */
static void
apply (DgSourcesForm *self, DgSide chosen, const char *folder)
{
  g_auto (DgSourceLocations) locations = { 0 };
  DgSourceLocation *sides = locations.sides;
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    {
      const DgSide shown = is_single (self) ? DG_AFTER : side;
      g_autofree char *revision =
          g_strdup (gtk_editable_get_text (GTK_EDITABLE (self->revisions[shown])));
      dg_source_location_set (
          &sides[side],
          shown == chosen && folder != NULL ? folder : get_locations (self)->sides[shown].folder,
          g_strstrip (revision));
    }
  /* Two revisions are most often of one repository. */
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    if (sides[side].folder == NULL && sides[side].revision != NULL)
      dg_source_location_set (&sides[side], sides[dg_side_other (side)].folder,
                              sides[side].revision);
  dg_document_choose_sources (self->document, &locations);
}

static void
on_folder_chosen (GtkWidget *owner, const char *const *paths, gpointer side)
{
  apply (DG_SOURCES_FORM (owner), GPOINTER_TO_UINT (side), paths[0]);
}

static void
on_folder_clicked (DgSourcesForm *self, GtkWidget *button)
{
  const DgSide side = button == self->folders[DG_BEFORE] ? DG_BEFORE : DG_AFTER;
  const DgChooser chooser = { .mode = DG_CHOOSE_FOLDER,
                              .title = _ ("Choose the Source Folder"),
                              .folder = get_locations (self)->sides[side].folder };
  close_popover (self);
  dg_choose (GTK_WIDGET (self), &chooser, on_folder_chosen, GUINT_TO_POINTER (side), NULL);
}

static void
on_use (DgSourcesForm *self)
{
  close_popover (self);
  apply (self, DG_AFTER, NULL);
}

static void
on_reset (DgSourcesForm *self)
{
  close_popover (self);
  dg_document_choose_sources (self->document, &(DgSourceLocations){ 0 });
}

/* @name says what it is, and is followed by the side. */
static void
add_field (DgSourcesForm *self, GtkWidget *field, const char *name, DgSide side, int column)
{
  g_autofree char *label = g_strdup_printf (_ ("%s: %s"), name, dg_side_get_title (side));
  gtk_accessible_update_property (GTK_ACCESSIBLE (field), GTK_ACCESSIBLE_PROPERTY_LABEL, label, -1);
  gtk_widget_set_hexpand (field, TRUE);
  gtk_grid_attach (GTK_GRID (self), field, column, (int) side, 1, 1);
}

GtkWidget *
dg_sources_form_new (DgDocument *document)
{
  DgSourcesForm *self =
      g_object_new (DG_TYPE_SOURCES_FORM, "row-spacing", 6, "column-spacing", 9, NULL);
  self->document = dg_document_hold_for (document, self);
  dg_document_watch (document, "findings-refined", G_CALLBACK (update), self);
  dg_document_watch (document, "sources-changed", G_CALLBACK (update), self);
  update (self);
  return GTK_WIDGET (self);
}

static void
dg_sources_form_class_init (DgSourcesFormClass *klass G_GNUC_UNUSED)
{
}

static void
dg_sources_form_init (DgSourcesForm *self)
{
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    {
      GtkWidget *folder = g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_START,
                                        "max-width-chars", 24, NULL);
      self->titles[side] =
          g_object_new (GTK_TYPE_LABEL, "label", dg_side_get_title (side), "xalign", 0.0, NULL);
      self->folders[side] = g_object_new (GTK_TYPE_BUTTON, "child", folder, NULL);
      self->revisions[side] =
          g_object_new (GTK_TYPE_ENTRY, "placeholder-text", _ ("Git revision, such as HEAD"),
                        "width-chars", 6, "max-width-chars", 24, NULL);
      gtk_grid_attach (GTK_GRID (self), self->titles[side], 0, (int) side, 1, 1);
      add_field (self, self->folders[side], _ ("Source Folder"), side, 1);
      add_field (self, self->revisions[side], _ ("Git Revision"), side, 2);
      g_signal_connect_swapped (self->folders[side], "clicked", G_CALLBACK (on_folder_clicked),
                                self);
      g_signal_connect_swapped (self->revisions[side], "activate", G_CALLBACK (on_use), self);
    }
  GtkWidget *use = gtk_button_new_with_mnemonic (_ ("_Use"));
  self->reset = gtk_button_new_with_mnemonic (_ ("_Search Automatically"));
  gtk_grid_attach (GTK_GRID (self), use, 3, DG_AFTER, 1, 1);
  gtk_grid_attach (GTK_GRID (self), self->reset, 1, DG_N_SIDES, 1, 1);
  g_signal_connect_swapped (use, "clicked", G_CALLBACK (on_use), self);
  g_signal_connect_swapped (self->reset, "clicked", G_CALLBACK (on_reset), self);
}
