#include "app/shell/drop-area.h"

#include "app/compat/file-chooser.h"
#include "model/side.h"

struct _DgDropArea
{
  AdwBin parent_instance;
  GtkOverlay *overlay;
  GtkWidget *zones;
  GtkWidget *before_zone;
  GtkWidget *after_zone;
  GtkWidget *history_zone;
  GtkWidget *hint;
};

G_DEFINE_FINAL_TYPE (DgDropArea, dg_drop_area, ADW_TYPE_BIN)

static guint dropped_signal;

static DgSide
side_at (DgDropArea *self, double x)
{
  const gboolean is_left = 2 * x < gtk_widget_get_width (GTK_WIDGET (self));
  const gboolean is_mirrored = gtk_widget_get_direction (GTK_WIDGET (self)) == GTK_TEXT_DIR_RTL;
  return is_left != is_mirrored ? DG_BEFORE : DG_AFTER;
}

static GdkDragAction
on_motion (DgDropArea *self, double x)
{
  GtkWidget *zones[] = { [DG_BEFORE] = self->before_zone, [DG_AFTER] = self->after_zone };
  const DgSide side = side_at (self, x);
  gtk_widget_add_css_class (zones[side], "targeted");
  gtk_widget_remove_css_class (zones[dg_side_other (side)], "targeted");
  gtk_widget_set_visible (self->zones, TRUE);
  return GDK_ACTION_COPY;
}

static void
hide_zones (DgDropArea *self)
{
  gtk_widget_set_visible (self->zones, FALSE);
}

static gboolean
on_drop (DgDropArea *self, const GValue *value, double x)
{
  hide_zones (self);
  g_auto (GStrv) paths = dg_files_get_paths (GTK_WIDGET (self), g_value_get_boxed (value));
  if (paths != NULL)
    g_signal_emit (self, dropped_signal, 0, paths, side_at (self, x));
  return paths != NULL;
}

void
dg_drop_area_set_content (DgDropArea *self, GtkWidget *content)
{
  gtk_overlay_set_child (self->overlay, content);
}

void
dg_drop_area_set_history (DgDropArea *self, gboolean is_history)
{
  gtk_widget_set_visible (self->history_zone, is_history);
  gtk_widget_set_visible (self->before_zone, !is_history);
  gtk_widget_set_visible (self->after_zone, !is_history);
  gtk_widget_set_visible (self->hint, !is_history);
}

static void
dg_drop_area_class_init (DgDropAreaClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/app/deltagrind/Deltagrind/shell/drop-area.ui");
  gtk_widget_class_bind_template_child (widget_class, DgDropArea, overlay);
  gtk_widget_class_bind_template_child (widget_class, DgDropArea, zones);
  gtk_widget_class_bind_template_child (widget_class, DgDropArea, before_zone);
  gtk_widget_class_bind_template_child (widget_class, DgDropArea, after_zone);
  gtk_widget_class_bind_template_child (widget_class, DgDropArea, history_zone);
  gtk_widget_class_bind_template_child (widget_class, DgDropArea, hint);
  dropped_signal = g_signal_new ("dropped", DG_TYPE_DROP_AREA, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 2, G_TYPE_STRV, G_TYPE_UINT);
}

static void
dg_drop_area_init (DgDropArea *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  GtkDropTarget *target = gtk_drop_target_new (GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);
  /* Or an entry under the pointer would take the files for text. */
  gtk_event_controller_set_propagation_phase (GTK_EVENT_CONTROLLER (target), GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (target, "enter", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (target, "motion", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (target, "leave", G_CALLBACK (hide_zones), self);
  g_signal_connect_swapped (target, "drop", G_CALLBACK (on_drop), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (target));
}
