#include "app/history/chart-pane.h"

#include <glib/gi18n.h>

#include "app/compat/file-chooser.h"
#include "app/export/export-task.h"
#include "app/history/chart-area.h"
#include "app/widgets/style.h"
#include "jobs/history/history-picture.h"
#include "model/plain-text.h"

#define MAX_CHOICE_CHARS 28

struct _DgChartPane
{
  AdwBin parent_instance;

  GtkLabel *title;
  GtkLabel *subtitle;
  GtkWidget *show_total;
  GtkDropDown *events;
  DgChartArea *area;
  GtkDropDown *from;
  GtkDropDown *to;
  GtkLabel *mover;
  GtkWidget *compare;

  DgTimeline *timeline;
  gboolean updating;
};

G_DEFINE_FINAL_TYPE (DgChartPane, dg_chart_pane, ADW_TYPE_BIN)

/* Long labels tend to differ at their ends. */
static void
add_label (GStrvBuilder *choices, const char *label)
{
  const glong excess = g_utf8_strlen (label, -1) - MAX_CHOICE_CHARS;
  g_autofree char *choice =
      excess > 0 ? g_strconcat ("…", g_utf8_offset_to_pointer (label, excess + 1), NULL)
                 : g_strdup (label);
  g_strv_builder_add (choices, choice);
}

/* Leaves an equal list alone, as it may be open under the pointer. */
static void
offer (GtkDropDown *drop_down, const char *const *choices)
{
  GtkStringList *list = GTK_STRING_LIST (gtk_drop_down_get_model (drop_down));
  const guint n_old = g_list_model_get_n_items (G_LIST_MODEL (list));
  guint same = 0;
  while (same < n_old && g_strcmp0 (choices[same], gtk_string_list_get_string (list, same)) == 0)
    same++;
  gtk_string_list_splice (list, same, n_old - same, choices + same);
}

static void
on_updated (DgChartPane *self)
{
  DgTrend trend;
  if (!dg_timeline_get_trend (self->timeline, &trend))
    return;
  const GArray *events = self->timeline->result->events;
  g_autoptr (GStrvBuilder) choices = g_strv_builder_new ();
  guint current = 0;
  for (guint i = 0; i < events->len; i++)
    {
      const DgSharedEvent *event = g_array_index (events, DgHistoryEvent, i).event;
      g_autofree char *choice = dg_plain_text (event->label, MAX_CHOICE_CHARS);
      g_strv_builder_add (choices, choice);
      if (event == trend.history->event)
        current = i;
    }
  g_auto (GStrv) event_labels = g_strv_builder_end (choices);
  for (guint32 point = 0; point < trend.history->n_points; point++)
    add_label (choices, trend.labels[point]);
  g_auto (GStrv) labels = g_strv_builder_end (choices);

  self->updating = TRUE;
  offer (self->events, (const char *const *) event_labels);
  gtk_drop_down_set_selected (self->events, current);
  offer (self->from, (const char *const *) labels);
  offer (self->to, (const char *const *) labels);
  self->updating = FALSE;
}

static void
on_selected (DgChartPane *self)
{
  DgTrend trend;
  if (!dg_timeline_get_trend (self->timeline, &trend))
    return;
  const DgPointRange span = self->timeline->span;
  g_autofree char *name = dg_trend_dup_name (&trend);
  g_autofree char *step = dg_trend_describe_largest_step (&trend);
  g_autofree char *mover = dg_trend_describe_mover (&trend, span.from, span.to);
  g_autofree char *measure = dg_trend_describe_measure (&trend);
  g_autofree char *costs =
      g_strdup_printf ("%s: %s → %s", measure, dg_trend_format_cost (&trend, span.from).text,
                       dg_trend_format_cost (&trend, span.to).text);
  gtk_widget_set_visible (self->show_total, trend.function != DG_TOTAL);
  gtk_label_set_text (self->title, name);
  gtk_label_set_text (self->subtitle, step);
  gtk_label_set_text (self->mover, span.from == span.to ? _ ("Choose two profiles to compare")
                                   : mover != NULL      ? mover
                                                        : costs);
  gtk_widget_set_sensitive (self->compare, span.from != span.to);

  self->updating = TRUE;
  gtk_drop_down_set_selected (self->from, span.from);
  gtk_drop_down_set_selected (self->to, span.to);
  self->updating = FALSE;
}

static void
on_end_chosen (DgChartPane *self)
{
  const DgPointRange span = { gtk_drop_down_get_selected (self->from),
                              gtk_drop_down_get_selected (self->to) };
  DgTrend trend;
  if (!self->updating && self->timeline != NULL && dg_timeline_get_trend (self->timeline, &trend) &&
      MAX (span.from, span.to) < trend.history->n_points)
    dg_timeline_select_span (self->timeline, span);
}

static void
on_event_chosen (DgChartPane *self)
{
  const DgHistoryResult *result = self->timeline != NULL ? self->timeline->result : NULL;
  const guint chosen = gtk_drop_down_get_selected (self->events);
  if (self->updating || result == NULL || chosen >= result->events->len)
    return;
  DgHistoryState *state = self->timeline->state;
  g_free (state->event);
  state->event = g_strdup (g_array_index (result->events, DgHistoryEvent, chosen).event->name);
  dg_timeline_submit (self->timeline);
}

static void
on_show_total (DgChartPane *self)
{
  dg_timeline_select_function (self->timeline, DG_TOTAL);
}

static void
on_compare (DgChartPane *self)
{
  dg_timeline_compare (self->timeline);
}

static void
on_export_path (GtkWidget *owner, const char *const *paths, gpointer data G_GNUC_UNUSED)
{
  DgTimeline *timeline = DG_CHART_PANE (owner)->timeline;
  DgHistoryPicture picture = { .selected = timeline->span,
                               .baseline = dg_timeline_get_baseline (timeline),
                               .dark = dg_style_get_palette ()->dark };
  picture.format = dg_picture_format_for_path (paths[0], DG_FORMAT_PNG);
  if (!dg_timeline_get_trend (timeline, &picture.trend))
    return;
  DgExportTask *task = dg_export_task_new (owner, paths[0]);
  dg_history_picture_start (timeline->result, &picture, paths[0],
                            dg_export_task_get_cancellable (task), dg_export_task_on_written, task);
}

void
dg_chart_pane_focus (DgChartPane *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->area));
}

void
dg_chart_pane_export (DgChartPane *self)
{
  const DgChooser chooser = {
    .mode = DG_CHOOSE_SAVE,
    .title = _ ("Save Chart"),
    /* Translators: a file name. */
    .name = _ ("history.png"),
    .filter_name = _ ("PNG Images"),
    .filter_pattern = "*.png",
  };
  DgTrend trend;
  if (dg_timeline_get_trend (self->timeline, &trend))
    dg_choose (GTK_WIDGET (self), &chooser, on_export_path, NULL, NULL);
}

void
dg_chart_pane_set_timeline (DgChartPane *self, DgTimeline *timeline)
{
  self->timeline = g_object_ref (timeline);
  dg_chart_area_set_timeline (self->area, timeline);
  g_signal_connect_object (timeline, "updated", G_CALLBACK (on_updated), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (timeline, "selected", G_CALLBACK (on_selected), self, G_CONNECT_SWAPPED);
}

static void
dg_chart_pane_dispose (GObject *object)
{
  g_clear_object (&DG_CHART_PANE (object)->timeline);
  G_OBJECT_CLASS (dg_chart_pane_parent_class)->dispose (object);
}

static void
dg_chart_pane_class_init (DgChartPaneClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  G_OBJECT_CLASS (klass)->dispose = dg_chart_pane_dispose;
  g_type_ensure (DG_TYPE_CHART_AREA);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/app/deltagrind/Deltagrind/history/chart-pane.ui");
  gtk_widget_class_bind_template_child (widget_class, DgChartPane, title);
  gtk_widget_class_bind_template_child (widget_class, DgChartPane, subtitle);
  gtk_widget_class_bind_template_child (widget_class, DgChartPane, events);
  gtk_widget_class_bind_template_child (widget_class, DgChartPane, show_total);
  gtk_widget_class_bind_template_callback (widget_class, on_show_total);
  gtk_widget_class_bind_template_child (widget_class, DgChartPane, area);
  gtk_widget_class_bind_template_child (widget_class, DgChartPane, from);
  gtk_widget_class_bind_template_child (widget_class, DgChartPane, to);
  gtk_widget_class_bind_template_child (widget_class, DgChartPane, mover);
  gtk_widget_class_bind_template_child (widget_class, DgChartPane, compare);
  gtk_widget_class_bind_template_callback (widget_class, on_end_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_event_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_compare);
  gtk_widget_class_bind_template_callback (widget_class, dg_chart_pane_export);
}

static void
dg_chart_pane_init (DgChartPane *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
