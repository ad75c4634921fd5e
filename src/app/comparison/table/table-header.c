#include "app/comparison/table/table-header.h"

#include <glib/gi18n.h>

#include "app/widgets/drawing.h"
#include "app/widgets/style.h"
#include "report/table/table-text.h"

#define SIDES_SCALE 0.85

struct _DgTableHeader
{
  GtkWidget parent_instance;
  DgTableLayout *layout;
  /* Of the line that names the two halves, or 0. */
  int sides_height;
  /* Made when first needed, and kept, so that the focus stays on one. */
  GtkWidget *buttons[DG_MAX_COLUMNS];
};

G_DEFINE_FINAL_TYPE (DgTableHeader, dg_table_header, GTK_TYPE_WIDGET)

static const char *const order_marks[] = { "↑", "↓", "↕" };
static const char *const order_names[] = {
  N_ ("Sorted in ascending order"),
  N_ ("Sorted in descending order"),
  N_ ("Sorted by size, whatever the sign"),
};

static GtkWidget *
add_button (DgTableHeader *self, guint index)
{
  GtkWidget *button =
      g_object_new (GTK_TYPE_BUTTON, "child", gtk_label_new (NULL), "focus-on-click", FALSE, NULL);
  gtk_widget_set_direction (gtk_button_get_child (GTK_BUTTON (button)), GTK_TEXT_DIR_LTR);
  gtk_widget_add_css_class (button, "flat");
  gtk_widget_set_parent (button, GTK_WIDGET (self));
  gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "u", index);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), "table.sort");
  return button;
}

static void
update_button (DgTableHeader *self, guint index)
{
  DgTableLayout *layout = self->layout;
  const DgTableQuery *query = &layout->table->query;
  const DgColumn column = layout->columns.items[index];
  const gboolean single = layout->table->deltas->comparison->single;
  const gboolean is_name = dg_quantity_is_text (column.quantity);
  const gboolean sorted = dg_column_equal (column, query->sort);
  GtkWidget *button = self->buttons[index];
  GtkWidget *label = gtk_button_get_child (GTK_BUTTON (button));

  g_autofree char *title =
      dg_column_dup_title (column, query->kind, single || column.quantity == DG_QUANTITY_NAME);
  const char *mark = order_marks[query->order];
  g_autofree char *marked = g_strjoin (" ", is_name ? title : mark, is_name ? mark : title, NULL);
  g_autofree char *name = dg_column_dup_name (column, query->kind, single);
  g_autofree char *tooltip = g_strjoin ("\n", dg_table_describe_column (layout->table, column),
                                        sorted ? _ (order_names[query->order]) : NULL, NULL);
  const char *classes[] = { "flat", is_name ? "name" : "number", sorted ? "sorted" : NULL, NULL };
  gtk_label_set_text (GTK_LABEL (label), sorted ? marked : title);
  gtk_label_set_xalign (GTK_LABEL (label), is_name ? 0 : 1);
  gtk_widget_set_css_classes (button, classes);
  gtk_widget_set_tooltip_text (button, tooltip);
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);

  int width = 0;
  gtk_widget_measure (button, GTK_ORIENTATION_HORIZONTAL, -1, &width, NULL, NULL, NULL);
  layout->least_widths[index] = MAX (layout->least_widths[index], width);
}

void
dg_table_header_update (DgTableHeader *self)
{
  for (guint i = 0; i < DG_MAX_COLUMNS; i++)
    {
      const gboolean shown = i < self->layout->columns.n_items;
      if (shown && self->buttons[i] == NULL)
        self->buttons[i] = add_button (self, i);
      if (self->buttons[i] != NULL)
        gtk_widget_set_visible (self->buttons[i], shown);
      if (shown)
        update_button (self, i);
    }
  self->sides_height =
      dg_table_layout_has_halves (self->layout) ? self->layout->row_height * 2 / 3 : 0;
  gtk_widget_queue_resize (GTK_WIDGET (self));
}

static void
dg_table_header_measure (GtkWidget *widget, GtkOrientation orientation, int for_size G_GNUC_UNUSED,
                         int *minimum, int *natural, int *minimum_baseline G_GNUC_UNUSED,
                         int *natural_baseline G_GNUC_UNUSED)
{
  *minimum = 0;
  for (GtkWidget *child = gtk_widget_get_first_child (widget);
       child != NULL && orientation == GTK_ORIENTATION_VERTICAL;
       child = gtk_widget_get_next_sibling (child))
    {
      int height = 0;
      gtk_widget_measure (child, orientation, -1, &height, NULL, NULL, NULL);
      *minimum = MAX (*minimum, height);
    }
  *minimum += orientation == GTK_ORIENTATION_VERTICAL ? DG_TABLE_HEADER (widget)->sides_height : 0;
  *natural = *minimum;
}

static void
dg_table_header_size_allocate (GtkWidget *widget, int width G_GNUC_UNUSED, int height,
                               int baseline G_GNUC_UNUSED)
{
  DgTableHeader *self = DG_TABLE_HEADER (widget);
  const DgTableLayout *layout = self->layout;
  const int top = self->sides_height;
  for (guint i = 0; i < self->layout->columns.n_items; i++)
    {
      gtk_widget_set_child_visible (self->buttons[i], dg_table_layout_shows (layout, i));
      gtk_accessible_update_state (GTK_ACCESSIBLE (self->buttons[i]), GTK_ACCESSIBLE_STATE_HIDDEN,
                                   !dg_table_layout_shows (layout, i), -1);
      /* A larger font reaches the buttons a moment before it reaches the layout. */
      int least = 0;
      gtk_widget_measure (self->buttons[i], GTK_ORIENTATION_HORIZONTAL, -1, &least, NULL, NULL,
                          NULL);
      const int room =
          layout->ends[i] - layout->starts[i] - dg_table_layout_get_bar_room (self->layout, i);
      gtk_widget_size_allocate (
          self->buttons[i],
          &(GtkAllocation){ layout->starts[i], top, MAX (room, least), height - top }, -1);
    }
}

static void
dg_table_header_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  const DgTableLayout *layout = DG_TABLE_HEADER (widget)->layout;
  const DgPalette *palette = dg_style_get_palette ();
  GTK_WIDGET_CLASS (dg_table_header_parent_class)->snapshot (widget, snapshot);
  g_autoptr (PangoLayout) text = dg_cell_text_new (widget, SIDES_SCALE);
  for (DgSide side = 0; layout->middle > 0 && side < DG_N_SIDES; side++)
    {
      const int x = dg_table_layout_get_half_start (layout, side);
      pango_layout_set_text (text, dg_side_get_title (side), -1);
      dg_snapshot_text (snapshot, text, palette->text, x + DG_NAME_PADDING, 4);
      dg_snapshot_fill (snapshot, palette->line,
                        (DgRect){ x, 0, x > 0, gtk_widget_get_height (widget) });
    }
}

static gboolean
dg_table_header_focus (GtkWidget *widget, GtkDirectionType direction)
{
  DgTableHeader *self = DG_TABLE_HEADER (widget);
  const DgTableLayout *layout = self->layout;
  if (gtk_widget_get_focus_child (widget) != NULL)
    return (direction == GTK_DIR_LEFT || direction == GTK_DIR_RIGHT) &&
           GTK_WIDGET_CLASS (dg_table_header_parent_class)->focus (widget, direction);
  for (guint i = 0; i < layout->columns.n_items; i++)
    if (dg_column_equal (layout->columns.items[i], layout->table->query.sort) &&
        dg_table_layout_shows (layout, i))
      return gtk_widget_grab_focus (self->buttons[i]);
  return GTK_WIDGET_CLASS (dg_table_header_parent_class)->focus (widget, direction);
}

GtkWidget *
dg_table_header_new (DgTableLayout *layout)
{
  DgTableHeader *self = g_object_new (DG_TYPE_TABLE_HEADER, NULL);
  self->layout = layout;
  return GTK_WIDGET (self);
}

static void
dg_table_header_dispose (GObject *object)
{
  for (guint i = 0; i < DG_MAX_COLUMNS; i++)
    g_clear_pointer (&DG_TABLE_HEADER (object)->buttons[i], gtk_widget_unparent);
  G_OBJECT_CLASS (dg_table_header_parent_class)->dispose (object);
}

static void
dg_table_header_class_init (DgTableHeaderClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  G_OBJECT_CLASS (klass)->dispose = dg_table_header_dispose;
  widget_class->measure = dg_table_header_measure;
  widget_class->size_allocate = dg_table_header_size_allocate;
  widget_class->snapshot = dg_table_header_snapshot;
  widget_class->focus = dg_table_header_focus;
  gtk_widget_class_set_css_name (widget_class, "headings");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
}

static void
dg_table_header_init (DgTableHeader *self)
{
  gtk_widget_set_direction (GTK_WIDGET (self), GTK_TEXT_DIR_LTR);
}
