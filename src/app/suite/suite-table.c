#include "app/suite/suite-table.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/compat/column-view.h"
#include "app/widgets/position-list.h"
#include "app/widgets/style.h"
#include "model/plain-text.h"
#include "report/suite/suite-text.h"

#define CHART_WIDTH 180
#define NAME_CHARS 48

/* After those of DgSuiteColumn. */
enum
{
  NAME = DG_N_SUITE_COLUMNS,
  CHART,
  FINDING,
};

struct _DgSuiteTable
{
  AdwBin parent_instance;
  DgSuite *suite;
  /* Of DgSuiteRow, as they are shown. */
  GPtrArray *rows;
  /* The growth at the two ends of the chart. */
  double least;
  double most;
  guint sort_column;
  gboolean descending;
  DgPositionList *positions;
  GtkColumnView *view;
};

G_DEFINE_FINAL_TYPE (DgSuiteTable, dg_suite_table, ADW_TYPE_BIN)

static void
draw_bar (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  const DgSuiteTable *self = data;
  const guint position = dg_position_list_locate_cell (GTK_WIDGET (area));
  if (position >= self->rows->len)
    return;
  const DgSuiteRow *row = self->rows->pdata[position];
  const DgPalette *palette = dg_style_get_palette ();
  const double scale = self->most > self->least ? (width - 1) / (self->most - self->least) : 0;
  const double zero = round (-self->least * scale);
  const double growth = CLAMP (dg_suite_row_get_growth (row), self->least, self->most);
  dg_color_set_source (cr, dg_palette_get_fill (palette, dg_tone_get_direction (row->tone)));
  cairo_rectangle (cr, zero, 2, growth * scale, height - 4);
  cairo_fill (cr);
  dg_color_set_source (cr, palette->dim_text);
  cairo_rectangle (cr, zero, 0, 1, height);
  cairo_fill (cr);
}

static GtkWidget *
create_cell (gpointer self, guint column)
{
  if (column == CHART)
    {
      GtkWidget *area = g_object_new (GTK_TYPE_DRAWING_AREA, "content-width", CHART_WIDTH,
                                      "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
      gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (area), draw_bar, self, NULL);
      g_signal_connect_object (adw_style_manager_get_default (), "notify::dark",
                               G_CALLBACK (gtk_widget_queue_draw), area, G_CONNECT_SWAPPED);
      return area;
    }
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "xalign", column < NAME ? 1.0 : 0.0, NULL);
  if (column < NAME)
    gtk_widget_add_css_class (label, "numeric");
  else
    g_object_set (label, "ellipsize", column == NAME ? PANGO_ELLIPSIZE_START : PANGO_ELLIPSIZE_END,
                  "max-width-chars", column == NAME ? NAME_CHARS : NAME_CHARS / 2, NULL);
  return label;
}

static char *
dup_words (const DgSuiteRow *row, guint column, gboolean is_brief)
{
  if (column == NAME)
    return dg_plain_text (row->name, 0);
  g_autofree char *finding = is_brief || row->findings == NULL || row->findings->n_items == 0
                                 ? dg_suite_row_describe (row)
                                 : dg_plain_text (row->findings->items[0].text, 0);
  GString *text = g_string_new (is_brief && row->warnings.n_messages > 0 ? "⚠ " : "");
  g_string_append (text, finding);
  for (guint i = 0; i < row->warnings.n_messages && (!is_brief || (i == 0 && *finding == '\0'));
       i++)
    g_string_append_printf (text, "%s%s", *finding != '\0' || i > 0 ? "\n" : "",
                            row->warnings.messages[i]);
  return g_string_free (text, FALSE);
}

static void
fill_cell (gpointer owner, guint column, GtkWidget *cell, guint position)
{
  const DgSuiteTable *self = owner;
  const DgSuiteRow *row = self->rows->pdata[position];
  if (column == CHART)
    gtk_widget_queue_draw (cell);
  else if (column < NAME)
    {
      gtk_label_set_text (GTK_LABEL (cell), dg_suite_get_cell (self->suite, row, column).text);
      dg_style_set_direction (cell,
                              column >= DG_SUITE_DELTA ? dg_tone_get_direction (row->tone) : 0);
    }
  else
    {
      g_autofree char *text = dup_words (row, column, TRUE);
      g_autofree char *tooltip = dup_words (row, column, FALSE);
      gtk_label_set_text (GTK_LABEL (cell), text);
      gtk_widget_set_tooltip_text (cell, tooltip);
    }
  if (row->outcome == DG_OUTCOME_FAILED && column == DG_SUITE_CHANGE)
    gtk_widget_add_css_class (cell, "error");
  else
    gtk_widget_remove_css_class (cell, "error");
}

static double
get_number (const DgSuiteRow *row, guint column)
{
  if (column <= DG_SUITE_AFTER)
    return (double) row->totals[column == DG_SUITE_BEFORE ? DG_BEFORE : DG_AFTER];
  if (column == DG_SUITE_CHANGE || !dg_suite_row_is_compared (row))
    return dg_suite_row_get_growth (row);
  return (double) dg_cost_delta (row->totals[DG_BEFORE], row->totals[DG_AFTER]);
}

static int
compare_rows (gconstpointer a, gconstpointer b, gpointer data)
{
  const DgSuiteTable *self = data;
  const guint column = self->sort_column;
  const DgSuiteRow *first = *(DgSuiteRow *const *) (self->descending ? b : a);
  const DgSuiteRow *second = *(DgSuiteRow *const *) (self->descending ? a : b);
  if (column == NAME)
    return strverscmp (first->name, second->name);
  const double x = get_number (first, column), y = get_number (second, column);
  return (x > y) - (x < y);
}

static void
sort (DgSuiteTable *self)
{
  if (dg_column_view_get_sort (self->view, &self->sort_column, &self->descending))
    g_ptr_array_sort_with_data (self->rows, compare_rows, self);
  dg_position_list_update (self->positions, self->rows->len);
}

void
dg_suite_table_show (DgSuiteTable *self, const DgSuite *suite, gboolean with_unchanged)
{
  g_autoptr (DgSuite) earlier = self->suite;
  self->suite = dg_suite_ref (suite);
  self->least = self->most = 0;
  g_ptr_array_set_size (self->rows, 0);
  for (guint i = 0; i < suite->rows->len - (with_unchanged ? 0 : suite->n_unchanged); i++)
    {
      const double growth = dg_suite_row_get_growth (suite->rows->pdata[i]);
      g_ptr_array_add (self->rows, suite->rows->pdata[i]);
      self->least = MIN (self->least, isfinite (growth) ? growth : 0);
      self->most = MAX (self->most, isfinite (growth) ? growth : 1);
    }
  sort (self);
}

static void
on_activate (DgSuiteTable *self, guint position)
{
  g_signal_emit_by_name (self, "row-activated", self->rows->pdata[position]);
}

static void
add_column (DgSuiteTable *self, const char *title, guint id)
{
  GtkColumnViewColumn *column = dg_position_list_add_column (self->positions, title, id);
  gtk_column_view_column_set_expand (column, id == FINDING);
  if (id <= NAME)
    dg_column_set_sort_key (column, id);
  if (id < NAME)
    dg_column_view_align_title (self->view, id + 1);
}

static void
dg_suite_table_finalize (GObject *object)
{
  DgSuiteTable *self = DG_SUITE_TABLE (object);
  g_clear_pointer (&self->suite, dg_suite_unref);
  g_ptr_array_unref (self->rows);
  G_OBJECT_CLASS (dg_suite_table_parent_class)->finalize (object);
}

static void
dg_suite_table_class_init (DgSuiteTableClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = dg_suite_table_finalize;
  g_signal_new ("row-activated", DG_TYPE_SUITE_TABLE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 1, G_TYPE_POINTER);
}

static void
dg_suite_table_init (DgSuiteTable *self)
{
  self->rows = g_ptr_array_new ();
  self->view = g_object_new (GTK_TYPE_COLUMN_VIEW, "single-click-activate", TRUE, "reorderable",
                             FALSE, NULL);
  static const DgCellFuncs funcs = { create_cell, fill_cell, NULL };
  self->positions = dg_position_list_attach (self->view, &funcs, self);
  gtk_widget_add_css_class (GTK_WIDGET (self->view), "data-table");
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->view), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Benchmarks"), -1);
  add_column (self, _ ("Benchmark"), NAME);
  for (DgSuiteColumn column = 0; column < DG_N_SUITE_COLUMNS; column++)
    add_column (self, dg_suite_column_get_title (column), column);
  add_column (self, NULL, CHART);
  add_column (self, _ ("First finding"), FINDING);
  g_signal_connect_swapped (self->view, "activate", G_CALLBACK (on_activate), self);
  g_signal_connect_object (gtk_column_view_get_sorter (self->view), "changed", G_CALLBACK (sort),
                           self, G_CONNECT_SWAPPED);
  adw_bin_set_child (ADW_BIN (self), g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->view,
                                                   "propagate-natural-height", TRUE, NULL));
}
