#include "app/comparison/table/table-row.h"

#include <adwaita.h>
#include <math.h>

#include "app/widgets/drawing.h"
#include "app/widgets/name-label.h"
#include "app/widgets/style.h"
#include "report/table/table-text.h"

/* In pixels. */
#define NOTE_GAP 8
#define BAR_HEIGHT 8
#define SHORTEST_BAR 1.0

struct _DgTableRow
{
  GtkWidget parent_instance;
  const DgTableLayout *layout;
  guint32 position;
  gboolean selected;
};

G_DEFINE_FINAL_TYPE (DgTableRow, dg_table_row, GTK_TYPE_WIDGET)

typedef struct
{
  GtkSnapshot *snapshot;
  const DgTableLayout *layout;
  DgTableLine line;
  DgOutline outline;
  DgPalette palette;
  PangoLayout *text;
  /* Italic, so that a note is not taken for a name. */
  PangoFontDescription *note_font;
} Painter;

static void
fill (const Painter *painter, DgColor color, double x, double width, int height)
{
  const int y = (painter->layout->row_height - height) / 2;
  dg_snapshot_fill (painter->snapshot, color, (DgRect){ x, y, width, height });
}

/* Returns the width that @string takes of @room. */
static int
set_text (const Painter *painter, const char *string, int room, PangoEllipsizeMode cut)
{
  pango_layout_set_ellipsize (painter->text, cut);
  pango_layout_set_width (painter->text,
                          cut == PANGO_ELLIPSIZE_NONE ? -1 : MAX (room, 1) * PANGO_SCALE);
  return dg_cell_text_measure (painter->text, string);
}

static int
set_note (const Painter *painter, const char *note, int room)
{
  pango_layout_set_font_description (painter->text, painter->note_font);
  return set_text (painter, note, room, PANGO_ELLIPSIZE_END);
}

static void
paint_text (const Painter *painter, int x, DgColor color)
{
  int height = 0;
  pango_layout_get_pixel_size (painter->text, NULL, &height);
  const int y = (painter->layout->row_height - height) / 2;
  dg_snapshot_text (painter->snapshot, painter->text, color, x, y);
}

static void
paint_name (const Painter *painter, guint index)
{
  const DgTableLayout *layout = painter->layout;
  const DgRowGroup *group = dg_table_get_group (layout->table, painter->line);
  const DgColor dim = painter->palette.dim_text;
  g_auto (DgNameCell) cell =
      dg_table_get_name_cell (layout->table, painter->line, layout->columns.items[index].aspect);
  const int end = layout->ends[index] - DG_CELL_PADDING;
  int x = dg_table_layout_get_indent (layout, index, painter->outline.level);
  if (cell.name == NULL && layout->is_narrow)
    {
      g_auto (DgNameCell) before =
          dg_table_get_name_cell (layout->table, painter->line, DG_ASPECT_BEFORE);
      cell.name = g_steal_pointer (&before.name);
    }
  if (painter->outline.can_open)
    {
      set_text (painter, painter->outline.is_open ? "▾" : "▸", 0, PANGO_ELLIPSIZE_NONE);
      paint_text (painter, x, painter->palette.text);
    }
  x += layout->table->groups != NULL || layout->table->query.kind == DG_TABLE_TOP_DOWN ||
               layout->table->query.kind == DG_TABLE_BOTTOM_UP
           ? DG_EXPANDER_WIDTH
           : 0;

  /* After's heading has the count of a group; twice would crowd out its name. */
  const char *note =
      group != NULL && index == 0 && !layout->table->deltas->comparison->single ? NULL : cell.note;
  if (cell.name != NULL)
    {
      const int note_width = note != NULL ? set_note (painter, note, end - x) + NOTE_GAP : 0;
      pango_layout_set_font_description (painter->text, NULL);
      const gboolean is_path = group != NULL && layout->table->query.grouping != DG_GROUP_CLASS;
      const int room = end - x - MIN (note_width, (end - x) / 3);
      const int width =
          set_text (painter, dg_name_fit (painter->text, cell.name, room), room,
                    is_path                                        ? PANGO_ELLIPSIZE_START
                    : layout->table->query.kind == DG_TABLE_EVENTS ? PANGO_ELLIPSIZE_END
                                                                   : PANGO_ELLIPSIZE_MIDDLE);
      paint_text (painter, x, painter->palette.text);
      x += width + NOTE_GAP;
    }
  if (note != NULL)
    {
      set_note (painter, note, end - x);
      paint_text (painter, x, dim);
      pango_layout_set_font_description (painter->text, NULL);
    }
}

static void
paint_bar (const Painter *painter, const DgNumberCell *cell, int x)
{
  const DgPalette *palette = &painter->palette;
  const int width = painter->layout->bar_width;
  if (cell->bar == 0)
    return;
  DgColor color = cell->tone == DG_TONE_SLOWER ? palette->warm : palette->cool;
  if (painter->layout->table->deltas->comparison->single)
    color = dg_palette_get_share_fill (palette, 1);
  else if (cell->tone == DG_TONE_FAINT || cell->tone == DG_TONE_PLAIN)
    color = dg_color_with_alpha (palette->dim_text, 0.45);
  /* The sign gives the direction, so all bars start at one edge and use the whole width. */
  fill (painter, color, x, MAX (round (fabs (cell->bar) * width), SHORTEST_BAR), BAR_HEIGHT);
}

static void
paint_number (const Painter *painter, guint index)
{
  const DgTableLayout *layout = painter->layout;
  const DgColumn column = layout->columns.items[index];
  const DgNumberCell cell =
      dg_table_get_number_cell (layout->table, painter->line, column, layout->style);
  if (cell.text.text[0] == '\0')
    return;
  const int bar_room = dg_table_layout_get_bar_room (layout, index);
  const int end = layout->ends[index] - DG_CELL_PADDING - bar_room;
  if (bar_room > 0)
    paint_bar (painter, &cell, end + DG_CELL_PADDING);
  const gboolean is_text = dg_quantity_is_text (column.quantity);
  const int start = layout->starts[index] + DG_NAME_PADDING;
  const int width = set_text (painter, cell.text.text, end - start,
                              is_text ? PANGO_ELLIPSIZE_MIDDLE : PANGO_ELLIPSIZE_NONE);
  paint_text (
      painter, is_text ? start : end - width,
      cell.tone == DG_TONE_PLAIN
          ? painter->palette.text
          : dg_palette_get_delta_text (&painter->palette, dg_tone_get_direction (cell.tone)));
}

static void
dg_table_row_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  DgTableRow *self = DG_TABLE_ROW (widget);
  if (self->position == DG_NO_ID)
    return;

  g_autoptr (PangoLayout) text = dg_cell_text_new (widget, 1);
  g_autoptr (PangoFontDescription) note_font = pango_font_description_new ();
  pango_font_description_set_style (note_font, PANGO_STYLE_ITALIC);
  pango_font_description_set_weight (note_font, PANGO_WEIGHT_NORMAL);
  Painter painter = { snapshot,
                      self->layout,
                      self->layout->table->lines[self->position],
                      dg_table_get_outline (self->layout->table, self->position),
                      *dg_style_get_palette (),
                      text,
                      note_font };
  if (adw_style_manager_get_high_contrast (adw_style_manager_get_default ()))
    painter.palette.dim_text = painter.palette.line = painter.palette.text;
  for (guint i = 0; i < self->layout->columns.n_items; i++)
    {
      if (dg_table_layout_shows (self->layout, i))
        (self->layout->columns.items[i].quantity == DG_QUANTITY_NAME ? paint_name
                                                                     : paint_number) (&painter, i);
    }
  for (DgSide side = 0; self->layout->middle > 0 && side < DG_N_SIDES; side++)
    {
      const int x = dg_table_layout_get_half_start (self->layout, side);
      fill (&painter, painter.palette.line, x, x > 0, self->layout->row_height);
    }
}

static gboolean
dg_table_row_query_tooltip (GtkWidget *widget, int x, int y G_GNUC_UNUSED, gboolean by_keyboard,
                            GtkTooltip *tooltip)
{
  DgTableRow *self = DG_TABLE_ROW (widget);
  const DgTableLayout *layout = self->layout;
  const int index = by_keyboard ? 0 : dg_table_layout_find_column (layout, x);
  if (self->position == DG_NO_ID || index < 0)
    return FALSE;
  g_autofree char *text = dg_table_describe_cell (
      layout->table, layout->table->lines[self->position], layout->columns.items[index]);
  gtk_tooltip_set_text (tooltip, text);
  gtk_tooltip_set_tip_area (tooltip, &(GdkRectangle){ layout->starts[index], 0,
                                                      layout->ends[index] - layout->starts[index],
                                                      layout->row_height });
  return text != NULL;
}

static void
describe (DgTableRow *self)
{
  const DgTableLayout *layout = self->layout;
  const DgTableLine line = layout->table->lines[self->position];
  const DgRowGroup *group = dg_table_get_group (layout->table, line);
  GtkAccessible *accessible = GTK_ACCESSIBLE (self);
  g_autofree char *label =
      dg_table_describe_line (layout->table, line, &layout->columns, layout->style);
  gtk_accessible_update_property (accessible, GTK_ACCESSIBLE_PROPERTY_LABEL, label, -1);
  gtk_accessible_update_relation (accessible, GTK_ACCESSIBLE_RELATION_POS_IN_SET,
                                  (int) self->position + 1, GTK_ACCESSIBLE_RELATION_SET_SIZE,
                                  (int) layout->table->n_lines, -1);
  (group != NULL ? gtk_widget_add_css_class : gtk_widget_remove_css_class) (GTK_WIDGET (self),
                                                                            "group");
  const DgOutline outline = dg_table_get_outline (layout->table, self->position);
  if (layout->table->tree != NULL)
    gtk_accessible_update_property (accessible, GTK_ACCESSIBLE_PROPERTY_LEVEL,
                                    (int) outline.level + 1, -1);
  if (outline.can_open)
    gtk_accessible_update_state (accessible, GTK_ACCESSIBLE_STATE_EXPANDED, outline.is_open, -1);
  else
    gtk_accessible_reset_state (accessible, GTK_ACCESSIBLE_STATE_EXPANDED);
}

void
dg_table_row_show (DgTableRow *self, guint32 position, gboolean selected, gboolean renew)
{
  GtkWidget *widget = GTK_WIDGET (self);
  if (selected != self->selected)
    {
      self->selected = selected;
      if (selected)
        gtk_widget_set_state_flags (widget, GTK_STATE_FLAG_SELECTED, FALSE);
      else
        gtk_widget_unset_state_flags (widget, GTK_STATE_FLAG_SELECTED);
      gtk_accessible_update_state (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_STATE_SELECTED, selected,
                                   -1);
    }
  if (position == self->position && !renew)
    return;
  self->position = position;
  gtk_widget_set_child_visible (widget, position != DG_NO_ID);
  gtk_accessible_update_state (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_STATE_HIDDEN,
                               position == DG_NO_ID, -1);
  if (position != DG_NO_ID)
    describe (self);
  else
    gtk_accessible_reset_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL);
  gtk_widget_queue_draw (widget);
}

guint32
dg_table_row_get_position (DgTableRow *self)
{
  return self->position;
}

GtkWidget *
dg_table_row_new (const DgTableLayout *layout)
{
  DgTableRow *self = g_object_new (DG_TYPE_TABLE_ROW, "focusable", TRUE, "has-tooltip", TRUE, NULL);
  self->layout = layout;
  return GTK_WIDGET (self);
}

static void
dg_table_row_class_init (DgTableRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  widget_class->snapshot = dg_table_row_snapshot;
  widget_class->query_tooltip = dg_table_row_query_tooltip;
  gtk_widget_class_set_css_name (widget_class, "line");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_LIST_ITEM);
}

static void
dg_table_row_init (DgTableRow *self)
{
  self->position = DG_NO_ID;
  gtk_widget_set_direction (GTK_WIDGET (self), GTK_TEXT_DIR_LTR);
  gtk_widget_set_child_visible (GTK_WIDGET (self), FALSE);
  g_signal_connect_object (adw_style_manager_get_default (), "notify",
                           G_CALLBACK (gtk_widget_queue_draw), self, G_CONNECT_SWAPPED);
}
