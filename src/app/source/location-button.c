#include "app/source/location-button.h"

#include <glib/gi18n.h>

#include "app/compat/file-chooser.h"
#include "model/plain-text.h"

struct _DgLocationButton
{
  AdwBin parent_instance;
  GtkMenuButton *button;
  GtkLabel *side_label;
  GtkLabel *origin_label;
  GtkLabel *recorded_label;
  GtkLabel *folder_label;
  GtkEditable *revision_entry;
  GtkWidget *reset_button;
  DgSourceLocation location;
};

G_DEFINE_FINAL_TYPE (DgLocationButton, dg_location_button, ADW_TYPE_BIN)

static guint chosen_signal;

static void
choose (DgLocationButton *self, const char *folder, const char *revision)
{
  gtk_menu_button_popdown (self->button);
  dg_source_location_set (&self->location, folder, revision);
  g_signal_emit (self, chosen_signal, 0, &self->location);
}

static void
on_folder_chosen (GtkWidget *owner, const char *const *paths, gpointer data G_GNUC_UNUSED)
{
  DgLocationButton *self = DG_LOCATION_BUTTON (owner);
  choose (self, paths[0], self->location.revision);
}

static void
on_folder_clicked (DgLocationButton *self)
{
  const DgChooser chooser = { .mode = DG_CHOOSE_FOLDER,
                              .title = _ ("Choose the Source Folder"),
                              .folder = self->location.folder };
  gtk_menu_button_popdown (self->button);
  dg_choose (GTK_WIDGET (self), &chooser, on_folder_chosen, NULL, NULL);
}

static void
on_revision_entered (DgLocationButton *self)
{
  g_autofree char *revision = g_strdup (gtk_editable_get_text (self->revision_entry));
  choose (self, self->location.folder, g_strstrip (revision));
}

static void
on_reset_clicked (DgLocationButton *self)
{
  choose (self, NULL, NULL);
}

static void
on_popover_shown (DgLocationButton *self)
{
  const DgSourceLocation *location = &self->location;
  g_autofree char *folder =
      dg_plain_text (location->folder != NULL ? location->folder : _ ("Choose…"), 0);
  g_autofree char *revision =
      dg_plain_text (location->revision != NULL ? location->revision : "", 0);
  gtk_label_set_text (self->folder_label, folder);
  gtk_editable_set_text (self->revision_entry, revision);
  gtk_widget_set_visible (self->reset_button, !dg_source_location_is_empty (location));
}

void
dg_location_button_show (DgLocationButton *self, const char *side_name, const DgFileSide *file,
                         const DgSourceLocation *location)
{
  dg_source_location_set (&self->location, location->folder, location->revision);
  gtk_label_set_text (self->side_label, side_name != NULL ? side_name : "");
  gtk_widget_set_visible (GTK_WIDGET (self->side_label), side_name != NULL);

  g_autofree char *recorded =
      dg_plain_text (file->recorded_path != NULL ? file->recorded_path : "–", 300);
  const char *origin = file->origin != NULL          ? file->origin
                       : file->recorded_path != NULL ? _ ("Not available")
                                                     : _ ("Nothing ran here");
  gtk_label_set_text (self->recorded_label, recorded);
  gtk_label_set_text (self->origin_label, origin);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->button), file->origin);

  g_autofree char *name = side_name != NULL
                              ? g_strdup_printf (_ ("Location of Sources: %s"), side_name)
                              : g_strdup (_ ("Location of Sources"));
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->button), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  name, -1);
}

void
dg_location_button_popup (DgLocationButton *self)
{
  gtk_menu_button_popup (self->button);
}

static void
dg_location_button_finalize (GObject *object)
{
  dg_source_location_clear (&DG_LOCATION_BUTTON (object)->location);
  G_OBJECT_CLASS (dg_location_button_parent_class)->finalize (object);
}

static void
dg_location_button_class_init (DgLocationButtonClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  G_OBJECT_CLASS (klass)->finalize = dg_location_button_finalize;
  chosen_signal = g_signal_new ("chosen", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                NULL, NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);

  gtk_widget_class_set_css_name (widget_class, "locationbutton");
  gtk_widget_class_set_template_from_resource (
      widget_class, "/app/deltagrind/Deltagrind/source/location-button.ui");
  gtk_widget_class_bind_template_child (widget_class, DgLocationButton, button);
  gtk_widget_class_bind_template_child (widget_class, DgLocationButton, side_label);
  gtk_widget_class_bind_template_child (widget_class, DgLocationButton, origin_label);
  gtk_widget_class_bind_template_child (widget_class, DgLocationButton, recorded_label);
  gtk_widget_class_bind_template_child (widget_class, DgLocationButton, folder_label);
  gtk_widget_class_bind_template_child (widget_class, DgLocationButton, revision_entry);
  gtk_widget_class_bind_template_child (widget_class, DgLocationButton, reset_button);
  gtk_widget_class_bind_template_callback (widget_class, on_folder_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_revision_entered);
  gtk_widget_class_bind_template_callback (widget_class, on_reset_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_popover_shown);
}

static void
dg_location_button_init (DgLocationButton *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
