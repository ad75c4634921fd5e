#include "app/widgets/name-label.h"

#include "app/widgets/drawing.h"
#include "render/style/typesetter.h"

struct _DgNameLabel
{
  GtkWidget parent_instance;
  char *name;
  /* Unlike a label's, its text can change while it is being allocated. */
  GtkWidget *inscription;
};

G_DEFINE_FINAL_TYPE (DgNameLabel, dg_name_label, GTK_TYPE_WIDGET)

const char *
dg_name_fit (PangoLayout *text, const char *name, int room)
{
  pango_layout_set_width (text, -1);
  while (dg_name_skip_scope (name) != NULL && dg_cell_text_measure (text, name) > room)
    name = dg_name_skip_scope (name);
  return name;
}

void
dg_name_label_set_name (DgNameLabel *self, const char *name)
{
  g_free (self->name);
  self->name = g_strdup (name);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
  gtk_widget_queue_allocate (GTK_WIDGET (self));
}

static void
dg_name_label_measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                       int *natural, int *minimum_baseline, int *natural_baseline)
{
  gtk_widget_measure (DG_NAME_LABEL (widget)->inscription, orientation, for_size, minimum, natural,
                      minimum_baseline, natural_baseline);
}

static void
dg_name_label_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  DgNameLabel *self = DG_NAME_LABEL (widget);
  g_autoptr (PangoLayout) text = gtk_widget_create_pango_layout (widget, NULL);
  gtk_inscription_set_text (GTK_INSCRIPTION (self->inscription),
                            self->name != NULL ? dg_name_fit (text, self->name, width) : NULL);
  gtk_widget_allocate (self->inscription, width, height, baseline, NULL);
}

static void
dg_name_label_dispose (GObject *object)
{
  g_clear_pointer (&DG_NAME_LABEL (object)->inscription, gtk_widget_unparent);
  g_clear_pointer (&DG_NAME_LABEL (object)->name, g_free);
  G_OBJECT_CLASS (dg_name_label_parent_class)->dispose (object);
}

static void
dg_name_label_class_init (DgNameLabelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  G_OBJECT_CLASS (klass)->dispose = dg_name_label_dispose;
  widget_class->measure = dg_name_label_measure;
  widget_class->size_allocate = dg_name_label_size_allocate;
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_LABEL);
}

static void
dg_name_label_init (DgNameLabel *self)
{
  self->inscription = g_object_new (GTK_TYPE_INSCRIPTION, "text-overflow",
                                    GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_MIDDLE, NULL);
  gtk_widget_set_parent (self->inscription, GTK_WIDGET (self));
}
