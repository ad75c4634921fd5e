#include "app/history/trend-table.h"

#include <glib/gi18n.h>

#include "app/compat/column-view.h"
#include "app/history/trend-cells.h"
#include "app/widgets/drawing.h"
#include "app/widgets/position-list.h"
#include "jobs/job.h"

/* Reference-counted, as a worker fills them in. */
typedef struct
{
  DgHistoryResult *result;
  /* One of the result's. */
  DgTrend trend;
  DgHistoryOrder order;
  /* Of DgId: DG_TOTAL, then the functions. */
  GArray *functions;
} Rows;

struct _DgTrendTable
{
  AdwBin parent_instance;

  GtkEditable *search;
  GtkLabel *count;
  GtkToggleButton *self_cost;
  GtkToggleButton *inclusive;
  GtkColumnView *view;

  DgTimeline *timeline;
  DgPositionList *positions;
  /* They are behind the timeline while the next ones are sorted. NULL at first. */
  Rows *rows;
  GCancellable *cancellable;
  /* The next rows are in another order, so they are shown from the top. */
  gboolean rewind;
  /* Their first function is to be selected. */
  gboolean selects_first;
  gboolean updating;
};

G_DEFINE_FINAL_TYPE (DgTrendTable, dg_trend_table, ADW_TYPE_BIN)

static const struct
{
  const char *title;
  guint key;
  /* In digits. A narrower table leaves the column out, rather than cut its numbers off. */
  int least_table_width;
} columns[] = {
  { N_ ("Function"), DG_HISTORY_BY_NAME, 0 },
  { N_ ("Trend"), DG_COLUMN_SPARKLINE, 68 },
  { N_ ("Largest Step"), DG_HISTORY_BY_STEP, 0 },
  /* Translators: the profile in which a function took its largest step. */
  { N_ ("In"), DG_HISTORY_BY_POINT, 0 },
  { N_ ("First"), DG_HISTORY_BY_FIRST, 104 },
  { N_ ("Last"), DG_HISTORY_BY_LAST, 104 },
  { N_ ("First to Last"), DG_HISTORY_BY_CHANGE, 86 },
};

static void
clear_rows (gpointer data)
{
  Rows *rows = data;
  /* It may be the last reference to many profiles. */
  dg_job_release (rows->result, (GDestroyNotify) dg_history_result_unref);
  g_free ((char *) rows->order.search);
  g_clear_pointer (&rows->functions, g_array_unref);
}

static void
unref_rows (gpointer rows)
{
  g_atomic_rc_box_release_full (rows, clear_rows);
}

static gpointer
list_rows (gpointer data, GCancellable *cancellable G_GNUC_UNUSED, GError **error G_GNUC_UNUSED)
{
  Rows *rows = data;
  const DgId total = DG_TOTAL;
  rows->functions = dg_history_order_functions (rows->trend.history, &rows->order);
  g_array_prepend_val (rows->functions, total);
  return g_atomic_rc_box_acquire (rows);
}

static GtkWidget *
create_cell (gpointer owner G_GNUC_UNUSED, guint column)
{
  return dg_trend_cell_new (column);
}

static void
fill_cell (gpointer owner, guint column G_GNUC_UNUSED, GtkWidget *cell, guint position)
{
  const Rows *rows = DG_TREND_TABLE (owner)->rows;
  DgTrend trend = rows->trend;
  trend.function = g_array_index (rows->functions, DgId, position);
  dg_trend_cell_show (cell, &trend);
}

static gboolean
is_current (DgTrendTable *self)
{
  return self->timeline != NULL && self->rows != NULL &&
         self->rows->result == self->timeline->result;
}

static void
show_selection (DgTrendTable *self)
{
  if (!is_current (self))
    return;
  const GArray *functions = self->rows->functions;
  guint position = 0;
  while (position < functions->len &&
         g_array_index (functions, DgId, position) != self->timeline->function)
    position++;
  dg_position_list_select (self->positions, position);
}

static void
select_row (gpointer owner, guint position)
{
  DgTrendTable *self = owner;
  if (is_current (self) && position < self->rows->functions->len)
    dg_timeline_select_function (self->timeline,
                                 g_array_index (self->rows->functions, DgId, position));
}

static void
on_rows (GObject *source G_GNUC_UNUSED, GAsyncResult *result, gpointer user_data)
{
  Rows *rows = dg_job_finish (result, NULL);
  if (rows == NULL)
    return;
  DgTrendTable *self = user_data;
  g_clear_pointer (&self->rows, unref_rows);
  self->rows = rows;
  dg_position_list_update (self->positions, rows->functions->len);
  show_selection (self);
  if (self->rewind)
    dg_column_view_scroll_to (self->view, 0);
  if (self->selects_first)
    select_row (self, 1);
  self->rewind = FALSE;
  self->selects_first = FALSE;

  const guint n_listed = rows->functions->len - 1;
  g_autofree char *count = g_strdup_printf (ngettext ("%s function", "%s functions", n_listed),
                                            dg_text_count (n_listed).text);
  gtk_label_set_text (self->count, count);
}

static void
sort (DgTrendTable *self)
{
  dg_job_cancel (&self->cancellable);
  DgTrend trend;
  if (self->timeline == NULL)
    return;
  if (!dg_timeline_get_trend (self->timeline, &trend))
    {
      dg_position_list_update (self->positions, 0);
      g_clear_pointer (&self->rows, unref_rows);
      return;
    }
  guint key = DG_HISTORY_BY_STEP;
  gboolean descending = TRUE;
  const gboolean is_sorted = dg_column_view_get_sort (self->view, &key, &descending);
  Rows *rows = g_atomic_rc_box_new (Rows);
  *rows = (Rows){ dg_history_result_ref (self->timeline->result),
                  trend,
                  { (DgHistoryKey) key, is_sorted && !descending, trend.metric,
                    g_strdup (gtk_editable_get_text (self->search)) },
                  NULL };
  self->cancellable = g_cancellable_new ();
  dg_job_start (list_rows, rows, unref_rows, unref_rows, self->cancellable, on_rows, self);
}

static void
on_order_changed (DgTrendTable *self)
{
  self->rewind = TRUE;
  sort (self);
}

static void
on_updated (DgTrendTable *self)
{
  DgTrend trend;
  if (dg_timeline_get_trend (self->timeline, &trend))
    {
      self->updating = TRUE;
      gtk_toggle_button_set_active (trend.metric == DG_SELF ? self->self_cost : self->inclusive,
                                    TRUE);
      gtk_widget_set_sensitive (GTK_WIDGET (self->inclusive), trend.history->has_inclusive);
      self->updating = FALSE;
    }
  sort (self);
}

static void
on_metric_toggled (DgTrendTable *self)
{
  DgTrend trend;
  if (self->updating || self->timeline == NULL || !dg_timeline_get_trend (self->timeline, &trend))
    return;
  self->timeline->state->metric =
      gtk_toggle_button_get_active (self->inclusive) ? DG_INCLUSIVE : DG_SELF;
  dg_timeline_restyle (self->timeline);
  if (trend.function != DG_TOTAL)
    dg_timeline_select_function (self->timeline, trend.function);
}

static void
on_row_activated (DgTrendTable *self, guint position)
{
  select_row (self, position);
  if (is_current (self))
    dg_timeline_compare (self->timeline);
}

/* The entry tells of its text only after a pause, so the rows may be those of an earlier search. */
static void
on_search_activated (DgTrendTable *self)
{
  self->selects_first = TRUE;
  on_order_changed (self);
}

static void
on_search_stopped (DgTrendTable *self)
{
  gtk_editable_set_text (self->search, "");
  gtk_widget_child_focus (GTK_WIDGET (self->view), GTK_DIR_TAB_FORWARD);
}

void
dg_trend_table_set_timeline (DgTrendTable *self, DgTimeline *timeline)
{
  self->timeline = g_object_ref (timeline);
  g_signal_connect_object (timeline, "updated", G_CALLBACK (on_updated), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (timeline, "selected", G_CALLBACK (show_selection), self,
                           G_CONNECT_SWAPPED);
}

void
dg_trend_table_focus_search (DgTrendTable *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->search));
}

static void
dg_trend_table_dispose (GObject *object)
{
  DgTrendTable *self = DG_TREND_TABLE (object);
  dg_job_cancel (&self->cancellable);
  g_clear_object (&self->timeline);
  G_OBJECT_CLASS (dg_trend_table_parent_class)->dispose (object);
  g_clear_pointer (&self->rows, unref_rows);
}

static void
dg_trend_table_class_init (DgTrendTableClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  G_OBJECT_CLASS (klass)->dispose = dg_trend_table_dispose;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/app/deltagrind/Deltagrind/history/trend-table.ui");
  gtk_widget_class_bind_template_child (widget_class, DgTrendTable, search);
  gtk_widget_class_bind_template_child (widget_class, DgTrendTable, count);
  gtk_widget_class_bind_template_child (widget_class, DgTrendTable, self_cost);
  gtk_widget_class_bind_template_child (widget_class, DgTrendTable, inclusive);
  gtk_widget_class_bind_template_child (widget_class, DgTrendTable, view);
  gtk_widget_class_bind_template_callback (widget_class, on_order_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_metric_toggled);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_search_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_search_stopped);
}

static void
add_column (DgTrendTable *self, guint index)
{
  const guint key = columns[index].key;
  GtkColumnViewColumn *column =
      dg_position_list_add_column (self->positions, _ (columns[index].title), key);
  gtk_column_view_column_set_expand (column, key == DG_HISTORY_BY_NAME);
  gtk_column_view_column_set_resizable (column, TRUE);
  if (key != DG_COLUMN_SPARKLINE)
    dg_column_set_sort_key (column, key);
  if (key != DG_HISTORY_BY_NAME && key != DG_HISTORY_BY_POINT && key != DG_COLUMN_SPARKLINE)
    dg_column_view_align_title (self->view, index);
  if (key == DG_HISTORY_BY_STEP)
    gtk_column_view_sort_by_column (self->view, column, GTK_SORT_DESCENDING);
}

static gboolean
fit_columns (GtkWidget *widget, GdkFrameClock *clock G_GNUC_UNUSED, gpointer data G_GNUC_UNUSED)
{
  g_autoptr (PangoLayout) text = dg_cell_text_new (widget, 1);
  const int n_digits =
      10 * gtk_widget_get_width (widget) / MAX (dg_cell_text_measure (text, "0123456789"), 1);
  for (guint i = 0; n_digits > 0 && i < G_N_ELEMENTS (columns); i++)
    {
      g_autoptr (GtkColumnViewColumn) column =
          g_list_model_get_item (gtk_column_view_get_columns (DG_TREND_TABLE (widget)->view), i);
      gtk_column_view_column_set_visible (column, n_digits >= columns[i].least_table_width);
    }
  return G_SOURCE_REMOVE;
}

/* In the next frame, because a layout must not change while it is being allocated. */
static void
on_resized (DgTrendTable *self)
{
  gtk_widget_add_tick_callback (GTK_WIDGET (self), fit_columns, NULL, NULL);
}

static void
dg_trend_table_init (DgTrendTable *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  static const DgCellFuncs funcs = { create_cell, fill_cell, select_row };
  self->positions = dg_position_list_attach (self->view, &funcs, self);
  for (guint i = 0; i < G_N_ELEMENTS (columns); i++)
    add_column (self, i);
  g_signal_connect_object (gtk_scrollable_get_hadjustment (GTK_SCROLLABLE (self->view)), "changed",
                           G_CALLBACK (on_resized), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (gtk_column_view_get_sorter (self->view), "changed",
                           G_CALLBACK (on_order_changed), self, G_CONNECT_SWAPPED);
}
