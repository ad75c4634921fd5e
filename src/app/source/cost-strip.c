#include "app/source/cost-strip.h"

#include <adwaita.h>
#include <glib/gi18n.h>
#include <math.h>

#include "app/widgets/drawing.h"
#include "app/widgets/style.h"
#include "app/widgets/wiring.h"
#include "report/listing-text.h"

#define PADDING 6
#define HEADING_SCALE 0.85

/* The first two are the sides. */
enum
{
  DELTA = DG_N_SIDES,
  N_PARTS,
};

typedef struct
{
  /* The cell with the most characters. */
  DgText longest;
  /* 0 while it is left out. */
  int width;
} Column;

struct _DgCostStrip
{
  GtkWidget parent_instance;
  DgCodeView *view;
  const DgListing *listing;
  DgTextStyle style;
  gboolean has_inclusive;
  Column columns[DG_N_METRICS][N_PARTS];
};

G_DEFINE_FINAL_TYPE (DgCostStrip, dg_cost_strip, GTK_TYPE_WIDGET)

typedef struct
{
  GtkSnapshot *snapshot;
  PangoLayout *layout;
  const DgPalette *palette;
} Painter;

static gboolean
is_single (const DgCostStrip *self)
{
  return self->listing->annotation->deltas->comparison->single;
}

static DgText
format_cell (const DgCostStrip *self, const DgListingRow *row, DgMetric metric, guint part)
{
  return part == DELTA ? dg_listing_format_delta (self->listing, row, metric, self->style)
                       : dg_listing_format_cost (self->listing, row, metric, part, self->style);
}

static const char *
get_metric_title (DgMetric metric)
{
  return metric == DG_SELF ? _ ("Self") : _ ("Inclusive");
}

static const char *
get_part_title (const DgCostStrip *self, guint part)
{
  const char *const titles[N_PARTS] = { _ ("Before"), _ ("After"), "Δ" };
  return is_single (self) ? "" : titles[part];
}

static int
get_metric_width (const DgCostStrip *self, DgMetric metric)
{
  const Column *columns = self->columns[metric];
  return columns[DG_BEFORE].width + columns[DG_AFTER].width + columns[DELTA].width;
}

int
dg_cost_strip_fit (DgCostStrip *self, int room)
{
  if (self->listing == NULL)
    return 0;
  g_autoptr (PangoLayout) cells = dg_cell_text_new (GTK_WIDGET (self), 1);
  g_autoptr (PangoLayout) headings = dg_cell_text_new (GTK_WIDGET (self), HEADING_SCALE);
  for (DgMetric metric = 0; metric < DG_N_METRICS; metric++)
    for (guint part = 0; part < N_PARTS; part++)
      {
        Column *column = &self->columns[metric][part];
        const gboolean has_bar = part == (is_single (self) ? DG_AFTER : DELTA);
        const int text = dg_cell_text_measure (cells, column->longest.text);
        const int title = dg_cell_text_measure (headings, has_bar ? get_metric_title (metric)
                                                                  : get_part_title (self, part));
        const gboolean shown =
            (metric == DG_SELF || self->has_inclusive) && (has_bar || !is_single (self));
        column->width = shown ? MAX (text, title) + 2 * PADDING : 0;
      }
  if (self->has_inclusive && !is_single (self) &&
      get_metric_width (self, DG_SELF) + get_metric_width (self, DG_INCLUSIVE) > room)
    self->columns[DG_SELF][DG_BEFORE].width = self->columns[DG_SELF][DG_AFTER].width = 0;
  gtk_widget_queue_draw (GTK_WIDGET (self));
  return get_metric_width (self, DG_SELF) + get_metric_width (self, DG_INCLUSIVE);
}

static void
fill (const Painter *painter, DgColor color, GdkRectangle area)
{
  dg_snapshot_fill (painter->snapshot, color, (DgRect){ area.x, area.y, area.width, area.height });
}

/* At the right of @area. */
static void
paint_text (const Painter *painter, DgColor color, const char *text, GdkRectangle area)
{
  const int width = dg_cell_text_measure (painter->layout, text);
  int height = 0;
  pango_layout_get_pixel_size (painter->layout, NULL, &height);
  dg_snapshot_text (painter->snapshot, painter->layout, color,
                    area.x + area.width - PADDING - width, area.y + (area.height - height) / 2);
}

static void
paint_bar (const DgCostStrip *self, const Painter *painter, const DgListingRow *row,
           DgMetric metric, GdkRectangle cell)
{
  const DgCost weight = dg_listing_weigh (self->listing, row, metric);
  if (weight == 0)
    return;
  const DgCost largest = MAX (self->listing->largest[DG_SELF], self->listing->largest[metric]);
  const DgCost *costs = row->costs[metric];
  const DgPalette *palette = painter->palette;
  const DgColor color = !self->listing->has_changes ? dg_palette_get_share_fill (palette, 1)
                        : costs[DG_AFTER] > costs[DG_BEFORE] ? palette->warm
                                                             : palette->cool;
  const int width = (int) ceil ((cell.width - 2) * ((double) weight / (double) largest));
  fill (painter, dg_color_with_alpha (color, row->kind == DG_ROW_TRANSFER ? 0.18 : 0.3),
        (GdkRectangle){ cell.x + cell.width - 1 - width, cell.y + 1, width, cell.height - 2 });
}

static void
paint_row (const DgCostStrip *self, const Painter *painter, const DgListingRow *row,
           GdkRectangle cell)
{
  const DgPalette *palette = painter->palette;
  for (DgMetric metric = 0; metric < DG_N_METRICS; metric++)
    for (guint part = 0; part < N_PARTS; part++, cell.x += cell.width)
      {
        cell.width = self->columns[metric][part].width;
        const DgText text = cell.width > 0 ? format_cell (self, row, metric, part) : (DgText){ "" };
        if (text.text[0] == '\0')
          continue;
        if (part == (self->listing->has_changes ? DELTA : DG_AFTER))
          paint_bar (self, painter, row, metric, cell);
        const DgCost delta = dg_listing_get_sure_delta (self->listing, row, metric);
        paint_text (painter,
                    part == DELTA                  ? dg_palette_get_delta_text (palette, delta)
                    : row->kind == DG_ROW_TRANSFER ? palette->dim_text
                                                   : palette->text,
                    text.text, cell);
      }
}

static void
paint_headings (DgCostStrip *self, Painter painter, int height)
{
  g_autoptr (PangoLayout) layout = painter.layout =
      dg_cell_text_new (GTK_WIDGET (self), HEADING_SCALE);
  const int full_height = gtk_widget_get_height (GTK_WIDGET (self));
  const int upper = is_single (self) ? height : height / 2;
  int x = 0;
  for (DgMetric metric = 0; metric < DG_N_METRICS; metric++)
    {
      const int width = get_metric_width (self, metric);
      if (width == 0)
        continue;
      fill (&painter, dg_color_with_alpha (painter.palette->text, 0.12),
            (GdkRectangle){ x, 0, 1, full_height });
      const int slack =
          (width - dg_cell_text_measure (layout, get_metric_title (metric))) / 2 - PADDING;
      paint_text (&painter, painter.palette->text, get_metric_title (metric),
                  (GdkRectangle){ x, 1, width - slack, upper });
      for (guint part = 0; part < N_PARTS; x += self->columns[metric][part++].width)
        if (self->columns[metric][part].width > 0)
          paint_text (
              &painter, painter.palette->dim_text, get_part_title (self, part),
              (GdkRectangle){ x, upper - 1, self->columns[metric][part].width, height - upper });
    }
  fill (&painter, dg_color_with_alpha (painter.palette->text, 0.12),
        (GdkRectangle){ x - 1, 0, 1, full_height });
  fill (&painter, dg_color_with_alpha (painter.palette->text, 0.12),
        (GdkRectangle){ 0, height - 1, x, 1 });
}

static int
get_view_top (DgCostStrip *self)
{
  graphene_rect_t bounds;
  if (!gtk_widget_compute_bounds (GTK_WIDGET (self->view), GTK_WIDGET (self), &bounds))
    return 0;
  return (int) bounds.origin.y;
}

static void
dg_cost_strip_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  DgCostStrip *self = DG_COST_STRIP (widget);
  if (self->listing == NULL)
    return;
  g_autoptr (PangoLayout) layout = dg_cell_text_new (GTK_WIDGET (self), 1);
  const Painter painter = { snapshot, layout, dg_style_get_palette () };
  const int top = get_view_top (self);
  const int width = gtk_widget_get_width (widget);
  const int height = gtk_widget_get_height (widget);
  paint_headings (self, painter, top);

  graphene_rect_t body;
  gtk_snapshot_push_clip (
      snapshot, graphene_rect_init (&body, 0, (float) top, (float) width, (float) (height - top)));
  for (guint32 i = dg_code_view_get_row_at (self->view, 0); i < self->listing->rows->len; i++)
    {
      GdkRectangle area = { .width = width };
      dg_code_view_get_row_range (self->view, i, &area.y, &area.height);
      area.y += top;
      if (area.y > height || area.height == 0)
        break;
      const DgListingRow *row = dg_listing_get_row (self->listing, i);
      if (row->kind != DG_ROW_LINE && row->kind != DG_ROW_TRANSFER && row->kind != DG_ROW_SOURCE)
        fill (&painter, dg_color_with_alpha (painter.palette->text, 0.06), area);
      paint_row (self, &painter, row, area);
      for (int edge = 0; edge < 2 && i == dg_code_view_get_row (self->view); edge++)
        fill (&painter, dg_color_with_alpha (painter.palette->text, 0.55),
              (GdkRectangle){ 0, area.y + edge * (area.height - 1), width, 1 });
    }
  gtk_snapshot_pop (snapshot);
}

static guint32
get_row_at (DgCostStrip *self, int y)
{
  const int top = get_view_top (self);
  return y >= top ? dg_code_view_get_row_at (self->view, y - top) : DG_NO_ID;
}

static gboolean
dg_cost_strip_query_tooltip (GtkWidget *widget, int x G_GNUC_UNUSED, int y,
                             gboolean keyboard G_GNUC_UNUSED, GtkTooltip *tooltip)
{
  DgCostStrip *self = DG_COST_STRIP (widget);
  const guint32 row = get_row_at (self, y);
  g_autofree char *text =
      row != DG_NO_ID ? dg_listing_describe (self->listing, dg_listing_get_row (self->listing, row))
                      : NULL;
  gtk_tooltip_set_text (tooltip, text);
  return text != NULL;
}

static void
on_released (DgCostStrip *self, int n_presses G_GNUC_UNUSED, double x G_GNUC_UNUSED, double y)
{
  const guint32 row = get_row_at (self, (int) y);
  if (row == DG_NO_ID)
    return;
  dg_code_view_set_row (self->view, row);
  gtk_widget_grab_focus (GTK_WIDGET (self->view));
}

static gboolean
on_scroll (DgCostStrip *self, double dx G_GNUC_UNUSED, double dy, GtkEventControllerScroll *scroll)
{
  GtkAdjustment *adjustment = gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self->view));
  /* As far as GtkScrolledWindow goes for the same event. */
  const double step = gtk_event_controller_scroll_get_unit (scroll) == GDK_SCROLL_UNIT_WHEEL
                          ? pow (gtk_adjustment_get_page_size (adjustment), 2.0 / 3.0)
                          : 2.5;
  gtk_adjustment_set_value (adjustment, gtk_adjustment_get_value (adjustment) + dy * step);
  return TRUE;
}

void
dg_cost_strip_follow (DgCostStrip *self, DgCodeView *view)
{
  self->view = view;
  GtkAdjustment *adjustment = gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (view));
  const GCallback redraw = G_CALLBACK (gtk_widget_queue_draw);
  g_signal_connect_object (adjustment, "changed", redraw, self, G_CONNECT_SWAPPED);
  g_signal_connect_object (adjustment, "value-changed", redraw, self, G_CONNECT_SWAPPED);
  g_signal_connect_object (gtk_text_view_get_buffer (GTK_TEXT_VIEW (view)), "cursor-moved", redraw,
                           self, G_CONNECT_SWAPPED);
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark", redraw, self,
                           G_CONNECT_SWAPPED);
}

void
dg_cost_strip_show (DgCostStrip *self, const DgListing *listing, DgTextStyle style)
{
  self->listing = listing;
  self->style = style;
  self->has_inclusive = listing != NULL && dg_listing_has_inclusive (listing);
  for (DgMetric metric = 0; listing != NULL && metric < DG_N_METRICS; metric++)
    for (guint part = 0; part < N_PARTS; part++)
      {
        DgText *longest = &self->columns[metric][part].longest;
        *longest = (DgText){ "" };
        for (guint32 i = 0; i < listing->rows->len; i++)
          {
            const DgText text = format_cell (self, dg_listing_get_row (listing, i), metric, part);
            if (g_utf8_strlen (text.text, -1) > g_utf8_strlen (longest->text, -1))
              *longest = text;
          }
      }
  gtk_widget_queue_resize (GTK_WIDGET (self));
}

static void
dg_cost_strip_class_init (DgCostStripClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  widget_class->snapshot = dg_cost_strip_snapshot;
  widget_class->query_tooltip = dg_cost_strip_query_tooltip;
  gtk_widget_class_set_css_name (widget_class, "coststrip");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_STATUS);
}

static void
dg_cost_strip_init (DgCostStrip *self)
{
  gtk_widget_set_has_tooltip (GTK_WIDGET (self), TRUE);
  dg_widget_listen (self, gtk_gesture_click_new (), "released", G_CALLBACK (on_released));
  dg_widget_listen (self, gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_VERTICAL),
                    "scroll", G_CALLBACK (on_scroll));
}
