#include "app/parts/parts-dialog.h"

#include <glib/gi18n.h>

#define WIDTH_OF_ONE 520

struct _DgPartsDialog
{
  AdwWindow parent_instance;

  DgSideEditor *before;
  DgSideEditor *after;
  GtkWidget *apply;

  DgInput shown[DG_N_SIDES];
  DgPartsFunc func;
  /* A weak pointer. */
  GtkWidget *owner;
};

G_DEFINE_FINAL_TYPE (DgPartsDialog, dg_parts_dialog, ADW_TYPE_WINDOW)

static void
update_apply (DgPartsDialog *self)
{
  const gboolean has_files = !dg_input_is_empty (dg_side_editor_get_input (self->before)) ||
                             !dg_input_is_empty (dg_side_editor_get_input (self->after));
  gtk_widget_set_sensitive (self->apply, has_files && dg_side_editor_is_valid (self->before) &&
                                             dg_side_editor_is_valid (self->after));
}

static void
on_apply (DgPartsDialog *self)
{
  const DgInput chosen[] = { *dg_side_editor_get_input (self->before),
                             *dg_side_editor_get_input (self->after) };
  if (self->owner != NULL)
    self->func (self->owner, self->shown, chosen);
  gtk_window_close (GTK_WINDOW (self));
}

void
dg_parts_dialog_present (GtkWidget *owner, const DgEditedSide *sides, guint n_sides,
                         DgPartsFunc func)
{
  DgPartsDialog *self =
      g_object_new (DG_TYPE_PARTS_DIALOG, "transient-for", gtk_widget_get_root (owner), NULL);
  self->func = func;
  g_set_weak_pointer (&self->owner, owner);
  for (DgSide side = DG_BEFORE; side < n_sides; side++)
    dg_input_set (&self->shown[side], sides[side].input);
  dg_side_editor_show (self->before, &sides[DG_BEFORE], n_sides > 1 ? self->after : NULL,
                       _ ("Same as After"));
  if (n_sides > 1)
    dg_side_editor_show (self->after, &sides[DG_AFTER], self->before, _ ("Same as Before"));
  else
    {
      gtk_widget_set_visible (GTK_WIDGET (self->after), FALSE);
      g_object_set (self, "default-width", WIDTH_OF_ONE, NULL);
    }
  gtk_window_present (GTK_WINDOW (self));
}

static void
dg_parts_dialog_dispose (GObject *object)
{
  DgPartsDialog *self = DG_PARTS_DIALOG (object);
  g_clear_weak_pointer (&self->owner);
  for (DgSide side = DG_BEFORE; side < DG_N_SIDES; side++)
    dg_input_clear (&self->shown[side]);
  G_OBJECT_CLASS (dg_parts_dialog_parent_class)->dispose (object);
}

static void
dg_parts_dialog_class_init (DgPartsDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  G_OBJECT_CLASS (klass)->dispose = dg_parts_dialog_dispose;
  g_type_ensure (DG_TYPE_SIDE_EDITOR);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/app/deltagrind/Deltagrind/parts/parts-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, DgPartsDialog, before);
  gtk_widget_class_bind_template_child (widget_class, DgPartsDialog, after);
  gtk_widget_class_bind_template_child (widget_class, DgPartsDialog, apply);
  gtk_widget_class_bind_template_callback (widget_class, update_apply);
  gtk_widget_class_bind_template_callback (widget_class, on_apply);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void
dg_parts_dialog_init (DgPartsDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
