#include "app/parts/parts-dialog.h"

#include "app/parts/side-editor.h"

struct _DgPartsDialog
{
  AdwWindow parent_instance;

  DgSideEditor *before;
  DgSideEditor *after;
  GtkWidget *apply;

  DgDocument *document;
};

G_DEFINE_FINAL_TYPE (DgPartsDialog, dg_parts_dialog, ADW_TYPE_WINDOW)

static DgSideEditor *
get_editor (DgPartsDialog *self, DgSide side)
{
  return side == DG_BEFORE ? self->before : self->after;
}

static void
update_apply (DgPartsDialog *self)
{
  gboolean has_files = FALSE;
  gboolean is_valid = TRUE;
  for (DgSide side = DG_BEFORE; side < DG_N_SIDES; side++)
    {
      DgSideEditor *editor = get_editor (self, side);
      const gboolean is_filled = !dg_input_is_empty (dg_side_editor_get_input (editor));
      has_files |= is_filled;
      is_valid &= dg_side_editor_is_valid (editor);
      dg_side_editor_allow_copy (get_editor (self, dg_side_other (side)),
                                 is_filled && gtk_widget_get_sensitive (GTK_WIDGET (editor)));
    }
  gtk_widget_set_sensitive (self->apply, has_files && is_valid);
}

static void
on_copy_wanted (DgPartsDialog *self, DgSideEditor *editor)
{
  dg_side_editor_set_input (
      editor, dg_side_editor_get_input (editor == self->before ? self->after : self->before));
}

static void
on_apply (DgPartsDialog *self)
{
  g_autoptr (DgRequest) request = dg_document_edit_request (self->document);
  for (DgSide side = DG_BEFORE; side < DG_N_SIDES; side++)
    {
      dg_input_clear (&request->inputs[side]);
      dg_input_copy (&request->inputs[side], dg_side_editor_get_input (get_editor (self, side)));
    }
  dg_document_submit (self->document, request);
  gtk_window_close (GTK_WINDOW (self));
}

void
dg_parts_dialog_present (GtkWidget *parent, DgDocument *document)
{
  DgPartsDialog *self =
      g_object_new (DG_TYPE_PARTS_DIALOG, "transient-for", gtk_widget_get_root (parent), NULL);
  self->document = g_object_ref (document);
  const DgDiff *diff = dg_document_get_diff (document);
  for (DgSide side = DG_BEFORE; side < DG_N_SIDES; side++)
    {
      const DgInput *input = &dg_document_get_request (document)->inputs[side];
      DgSideEditor *editor = get_editor (self, side);
      dg_side_editor_set_side (editor, side,
                               diff != NULL ? diff->deltas->sides[side].event->name : NULL);
      if (diff != NULL && !dg_input_is_empty (input) &&
          !dg_profile_can_be_read_again (dg_comparison_get_profile (diff->comparison, side)))
        dg_side_editor_set_piped_input (editor, input);
      else
        dg_side_editor_set_input (editor, input);
    }
  gtk_window_present (GTK_WINDOW (self));
}

static void
dg_parts_dialog_dispose (GObject *object)
{
  g_clear_object (&DG_PARTS_DIALOG (object)->document);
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
  gtk_widget_class_bind_template_callback (widget_class, on_copy_wanted);
  gtk_widget_class_bind_template_callback (widget_class, on_apply);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void
dg_parts_dialog_init (DgPartsDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
