#include "app/history/profile-list.h"

#include <glib/gi18n.h>

#include "app/compat/shared-menu.h"
#include "app/history/profile-actions.h"
#include "app/history/trend-cells.h"
#include "app/widgets/position-list.h"
#include "model/plain-text.h"

#define MAX_TOOLTIP_CHARS 600

struct _DgProfileList
{
  AdwBin parent_instance;

  GtkLabel *caption;
  GtkWidget *watching;
  GtkListView *view;

  DgTimeline *timeline;
  DgPositionList *positions;
  GtkWidget *popover;
  /* The entry that is being dragged. */
  guint32 dragged;
  guint scroll_tick;
};

G_DEFINE_FINAL_TYPE (DgProfileList, dg_profile_list, ADW_TYPE_BIN)

/* The places in a row's grid. */
enum
{
  NAME_COLUMN,
  ICON_COLUMN,
  CHANGE_COLUMN,
};

static void
select_row (gpointer owner, guint position)
{
  dg_timeline_select_entry (DG_PROFILE_LIST (owner)->timeline, position);
}

static guint
locate (gpointer controller)
{
  return dg_position_list_locate_cell (gtk_event_controller_get_widget (controller));
}

static void
on_secondary_click (DgProfileList *self, int n_presses G_GNUC_UNUSED, double x, double y,
                    GtkEventController *click)
{
  if (locate (click) == GTK_INVALID_LIST_POSITION)
    return;
  select_row (self, locate (click));
  gtk_widget_translate_coordinates (gtk_event_controller_get_widget (click), GTK_WIDGET (self), x,
                                    y, &x, &y);
  gtk_popover_set_pointing_to (GTK_POPOVER (self->popover),
                               &(GdkRectangle){ (int) x, (int) y, 1, 1 });
  gtk_popover_popup (GTK_POPOVER (self->popover));
}

static GdkContentProvider *
on_drag_prepare (DgProfileList *self, double x G_GNUC_UNUSED, double y G_GNUC_UNUSED,
                 GtkDragSource *source)
{
  self->dragged = locate (source);
  return gdk_content_provider_new_typed (DG_TYPE_PROFILE_LIST, self);
}

static void
on_drag_begin (GtkEventController *source, GdkDrag *drag)
{
  GtkWidget *name =
      gtk_grid_get_child_at (GTK_GRID (gtk_event_controller_get_widget (source)), NAME_COLUMN, 0);
  GtkWidget *icon = gtk_label_new (gtk_label_get_text (GTK_LABEL (name)));
  gtk_widget_add_css_class (icon, "dragged-profile");
  gtk_drag_icon_set_child (GTK_DRAG_ICON (gtk_drag_icon_get_for_drag (drag)), icon);
}

static gboolean
on_drop (DgProfileList *self, const GValue *value, double x G_GNUC_UNUSED, double y G_GNUC_UNUSED,
         GtkDropTarget *target)
{
  const guint to = locate (target);
  if (g_value_get_object (value) != self ||
      self->dragged >= self->timeline->result->state->entries->len)
    return FALSE;
  select_row (self, self->dragged);
  dg_timeline_move_entry (self->timeline, to);
  return TRUE;
}

static void
add_controllers (DgProfileList *self, GtkWidget *row)
{
  GtkGesture *click = gtk_gesture_click_new ();
  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (click), GDK_BUTTON_SECONDARY);
  g_signal_connect_swapped (click, "pressed", G_CALLBACK (on_secondary_click), self);
  gtk_widget_add_controller (row, GTK_EVENT_CONTROLLER (click));

  GtkDragSource *source = gtk_drag_source_new ();
  gtk_drag_source_set_actions (source, GDK_ACTION_MOVE);
  g_signal_connect_swapped (source, "prepare", G_CALLBACK (on_drag_prepare), self);
  g_signal_connect (source, "drag-begin", G_CALLBACK (on_drag_begin), NULL);
  gtk_widget_add_controller (row, GTK_EVENT_CONTROLLER (source));

  GtkDropTarget *target = gtk_drop_target_new (DG_TYPE_PROFILE_LIST, GDK_ACTION_MOVE);
  g_signal_connect_swapped (target, "drop", G_CALLBACK (on_drop), self);
  gtk_widget_add_controller (row, GTK_EVENT_CONTROLLER (target));
}

static GtkWidget *
create_row (gpointer owner, guint column G_GNUC_UNUSED)
{
  GtkGrid *row =
      g_object_new (GTK_TYPE_GRID, "column-spacing", 6, "margin-top", 5, "margin-bottom", 5, NULL);
  GtkWidget *name = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE, "ellipsize",
                                  PANGO_ELLIPSIZE_MIDDLE, NULL);
  GtkWidget *cost =
      g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END, "css-classes",
                    (const char *[]){ "caption", "dim-label", "numeric", NULL }, NULL);
  GtkWidget *detail = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END,
                                    "css-classes", (const char *[]){ "caption", NULL }, NULL);
  gtk_grid_attach (row, detail, NAME_COLUMN, 2, 3, 1);
  gtk_grid_attach (row, name, NAME_COLUMN, 0, 1, 1);
  gtk_grid_attach (row, cost, NAME_COLUMN, 1, 1, 1);
  gtk_grid_attach (row, gtk_image_new (), ICON_COLUMN, 0, 1, 2);
  gtk_grid_attach (row, dg_number_label_new (0), CHANGE_COLUMN, 0, 1, 2);
  add_controllers (owner, GTK_WIDGET (row));
  return GTK_WIDGET (row);
}

static void
show_icon (GtkWidget *image, const DgHistoryMember *member, gboolean is_baseline)
{
  const gboolean is_damaged =
      member->alone != NULL && dg_comparison_get_profile (member->alone, DG_BEFORE)->damaged;
  const gboolean warns = is_damaged || member->problem != NULL;
  gtk_widget_set_visible (image, warns || is_baseline);
  gtk_image_set_from_icon_name (GTK_IMAGE (image),
                                warns ? "dialog-warning-symbolic" : "view-pin-symbolic");
  gtk_accessible_update_property (GTK_ACCESSIBLE (image), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  is_damaged ? _ ("Damaged")
                                  : warns    ? _ ("Left out")
                                             : _ ("Baseline"),
                                  -1);
}

static void
fill_row (gpointer owner, guint column G_GNUC_UNUSED, GtkWidget *cell, guint position)
{
  DgTimeline *timeline = DG_PROFILE_LIST (owner)->timeline;
  const DgHistoryResult *result = timeline->result;
  const DgHistoryMember *member = &result->members[position];
  const DgInput *input = dg_history_state_get_input (result->state, position);
  g_autofree char *paths = g_strjoinv (", ", input->paths);
  GtkGrid *row = GTK_GRID (cell);
  GtkLabel *cost = GTK_LABEL (gtk_grid_get_child_at (row, NAME_COLUMN, 1));
  GtkWidget *change = gtk_grid_get_child_at (row, CHANGE_COLUMN, 0);
  GtkWidget *detail = gtk_grid_get_child_at (row, NAME_COLUMN, 2);
  g_autofree char *tooltip = dg_plain_text (member->problem != NULL ? member->problem->message
                                            : input->detail != NULL ? input->detail
                                                                    : paths,
                                            MAX_TOOLTIP_CHARS);
  gtk_label_set_text (GTK_LABEL (detail), input->detail != NULL ? tooltip : "");
  gtk_widget_set_visible (detail, input->detail != NULL);
  gtk_widget_set_tooltip_text (cell, tooltip);
  gtk_label_set_text (GTK_LABEL (gtk_grid_get_child_at (row, NAME_COLUMN, 0)),
                      result->labels[position]);
  show_icon (gtk_grid_get_child_at (row, ICON_COLUMN, 0), member,
             dg_input_equal (input, &timeline->state->baseline));

  DgTrend trend;
  if (member->point == DG_NO_ID || !dg_timeline_get_trend (timeline, &trend))
    {
      gtk_label_set_text (cost,
                          member->alone != NULL ? _ ("Lacks this event") : _ ("Cannot be read"));
      gtk_label_set_text (GTK_LABEL (change), "");
      return;
    }
  trend.function = DG_TOTAL;
  const DgPointRange span = { dg_timeline_get_reference (timeline, member->point), member->point };
  gtk_label_set_text (cost, dg_trend_format_cost (&trend, span.to).text);
  gtk_label_set_text (
      GTK_LABEL (change),
      span.from != span.to ? dg_trend_format_change (&trend, span.from, span.to).text : "");
  dg_label_tint (change, &trend, span);
}

static void
on_updated (DgProfileList *self)
{
  const DgHistoryResult *result = self->timeline->result;
  const DgHistoryState *state = self->timeline->state;
  gtk_widget_set_visible (self->watching, dg_history_state_is_watching (state));
  const gboolean against_baseline =
      state->against_baseline && dg_timeline_get_baseline (self->timeline) != DG_NO_ID;
  gtk_label_set_text (self->caption, against_baseline ? _ ("Totals against the baseline")
                                                      : _ ("Totals against the previous one"));
  dg_position_list_update (self->positions, result != NULL ? result->state->entries->len : 0);
}

/* A list that is told to scroll before it has a size shows no rows. */
static gboolean
scroll_to_selection (GtkWidget *widget, GdkFrameClock *clock G_GNUC_UNUSED,
                     gpointer data G_GNUC_UNUSED)
{
  DgProfileList *self = DG_PROFILE_LIST (widget);
  const guint position = self->timeline->entry;
  if (gtk_widget_get_mapped (widget) && gtk_widget_get_height (GTK_WIDGET (self->view)) == 0)
    return G_SOURCE_CONTINUE;
  if (gtk_widget_get_mapped (widget) && position != DG_NO_ID)
    gtk_widget_activate_action (GTK_WIDGET (self->view), "list.scroll-to-item", "u", position);
  self->scroll_tick = 0;
  return G_SOURCE_REMOVE;
}

static void
on_selected (DgProfileList *self)
{
  if (dg_position_list_select (self->positions, self->timeline->entry) && self->scroll_tick == 0)
    self->scroll_tick =
        gtk_widget_add_tick_callback (GTK_WIDGET (self), scroll_to_selection, NULL, NULL);
}

static void
on_row_activated (DgProfileList *self, guint position)
{
  select_row (self, position);
  if (self->timeline->result->members[position].point != DG_NO_ID)
    dg_timeline_compare (self->timeline);
}

void
dg_profile_list_set_timeline (DgProfileList *self, DgTimeline *timeline)
{
  self->timeline = g_object_ref (timeline);
  g_signal_connect_object (timeline, "updated", G_CALLBACK (on_updated), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (timeline, "selected", G_CALLBACK (on_selected), self, G_CONNECT_SWAPPED);
}

static void
dg_profile_list_dispose (GObject *object)
{
  DgProfileList *self = DG_PROFILE_LIST (object);
  g_clear_pointer (&self->popover, gtk_widget_unparent);
  g_clear_object (&self->timeline);
  G_OBJECT_CLASS (dg_profile_list_parent_class)->dispose (object);
}

static void
dg_profile_list_class_init (DgProfileListClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  G_OBJECT_CLASS (klass)->dispose = dg_profile_list_dispose;
  gtk_widget_class_set_template_from_resource (
      widget_class, "/app/deltagrind/Deltagrind/history/profile-list.ui");
  gtk_widget_class_bind_template_callback (widget_class, dg_shared_menu_ref);
  gtk_widget_class_bind_template_child (widget_class, DgProfileList, caption);
  gtk_widget_class_bind_template_child (widget_class, DgProfileList, watching);
  gtk_widget_class_bind_template_child (widget_class, DgProfileList, view);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_F2, 0, "profiles.label", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Delete, 0, "profiles.remove", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_b, GDK_CONTROL_MASK, "profiles.pin",
                                       NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Up, GDK_ALT_MASK, "profiles.move-up",
                                       NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Down, GDK_ALT_MASK,
                                       "profiles.move-down", NULL);
}

static void
dg_profile_list_init (DgProfileList *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  static const DgCellFuncs funcs = { create_row, fill_row, select_row };
  self->positions = dg_position_list_attach (self->view, &funcs, self);

  self->popover = gtk_popover_menu_new_from_model (dg_shared_menu_get ("history/row_menu"));
  gtk_popover_set_has_arrow (GTK_POPOVER (self->popover), FALSE);
  gtk_widget_set_halign (self->popover, GTK_ALIGN_START);
  gtk_widget_set_parent (self->popover, GTK_WIDGET (self));
}
