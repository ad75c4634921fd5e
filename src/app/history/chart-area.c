#include "app/history/chart-area.h"

#include "app/history/trend-cells.h"
#include "app/widgets/style.h"
#include "app/widgets/wiring.h"
#include "model/plain-text.h"
#include "render/history/chart.h"

#define MAX_DETAIL_CHARS 200

struct _DgChartArea
{
  GtkWidget parent_instance;

  DgTimeline *timeline;
  DgTypesetter *typesetter;
  /* Made on demand, for the current trend and size. */
  DgChart *chart;
  DgPointRange hovered;
};

G_DEFINE_FINAL_TYPE (DgChartArea, dg_chart_area, GTK_TYPE_WIDGET)

static const DgPointRange nowhere = { DG_NO_ID, DG_NO_ID };

/* NULL when there is nothing to show. */
static const DgCurve *
get_curve (DgChartArea *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  DgTrend trend;
  if (!dg_timeline_get_trend (self->timeline, &trend))
    return NULL;
  if (self->chart == NULL)
    {
      PangoContext *context = gtk_widget_get_pango_context (widget);
      const PangoFontDescription *font = pango_context_get_font_description (context);
      const double size = pango_units_to_double (pango_font_description_get_size (font));
      const double pixels = pango_font_description_get_size_is_absolute (font)
                                ? size
                                : size * pango_cairo_context_get_resolution (context) / 72;
      if (self->typesetter == NULL)
        self->typesetter = dg_typesetter_new (pango_font_description_get_family (font));
      self->chart = dg_chart_new (&trend, self->typesetter, pixels * PANGO_SCALE_SMALL,
                                  gtk_widget_get_width (widget), gtk_widget_get_height (widget));
    }
  return dg_chart_get_curve (self->chart);
}

static void
invalidate (DgChartArea *self)
{
  g_clear_pointer (&self->chart, dg_chart_free);
  self->hovered = nowhere;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
on_selected (DgChartArea *self)
{
  invalidate (self);
  DgTrend trend;
  if (!dg_timeline_get_trend (self->timeline, &trend))
    return;
  g_autofree char *description = dg_trend_dup_tooltip (&trend, self->timeline->span);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  description, -1);
}

void
dg_chart_area_set_timeline (DgChartArea *self, DgTimeline *timeline)
{
  self->timeline = g_object_ref (timeline);
  g_signal_connect_object (timeline, "selected", G_CALLBACK (on_selected), self, G_CONNECT_SWAPPED);
}

static void
hover (DgChartArea *self, DgPointRange span)
{
  if (span.from == self->hovered.from && span.to == self->hovered.to)
    return;
  self->hovered = span;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
on_motion (DgChartArea *self, double x)
{
  const DgCurve *curve = get_curve (self);
  hover (self, curve != NULL ? dg_curve_hit (curve, x) : nowhere);
}

static void
on_leave (DgChartArea *self)
{
  hover (self, nowhere);
}

static void
select_between (DgChartArea *self, guint32 one, guint32 other)
{
  dg_timeline_select_span (self->timeline, (DgPointRange){ MIN (one, other), MAX (one, other) });
}

static void
select_point (DgChartArea *self, guint32 point)
{
  dg_timeline_select_span (
      self->timeline, (DgPointRange){ dg_timeline_get_reference (self->timeline, point), point });
}

static void
on_pressed (DgChartArea *self, int n_presses, double x, double y G_GNUC_UNUSED,
            GtkEventController *click)
{
  const DgCurve *curve = get_curve (self);
  if (curve == NULL)
    return;
  const DgPointRange hit = dg_curve_hit (curve, x);
  gtk_widget_grab_focus (GTK_WIDGET (self));
  if (n_presses == 2)
    dg_timeline_compare (self->timeline);
  else if ((gtk_event_controller_get_current_event_state (click) &
            (GDK_SHIFT_MASK | GDK_CONTROL_MASK)) != 0)
    select_between (self, self->timeline->span.to, dg_curve_find_nearest (curve, x));
  else if (hit.from == hit.to)
    select_point (self, hit.to);
  else
    dg_timeline_select_span (self->timeline, hit);
}

static void
on_dragged (DgChartArea *self, double dx, double dy, GtkGestureDrag *drag)
{
  const DgCurve *curve = get_curve (self);
  double x = 0;
  if (curve == NULL || !gtk_gesture_drag_get_start_point (drag, &x, NULL) ||
      !gtk_drag_check_threshold (GTK_WIDGET (self), 0, 0, (int) dx, (int) dy))
    return;
  const guint32 start = dg_curve_find_nearest (curve, x);
  const guint32 end = dg_curve_find_nearest (curve, x + dx);
  if (start != end)
    select_between (self, start, end);
}

static gboolean
on_key (DgChartArea *self, guint key, guint code G_GNUC_UNUSED, GdkModifierType modifiers)
{
  const DgCurve *curve = get_curve (self);
  if (curve == NULL || (modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK)) != 0)
    return GDK_EVENT_PROPAGATE;
  DgPointRange span = self->timeline->span;
  const gboolean moves_start = (modifiers & GDK_SHIFT_MASK) != 0;
  guint32 *point = moves_start ? &span.from : &span.to;
  switch (key)
    {
    case GDK_KEY_Left:
      *point = MAX (*point, 1) - 1;
      break;
    case GDK_KEY_Right:
      *point = MIN (*point + 1, curve->n_points - 1);
      break;
    case GDK_KEY_Home:
      *point = 0;
      break;
    case GDK_KEY_End:
      *point = curve->n_points - 1;
      break;
    case GDK_KEY_Return:
    case GDK_KEY_KP_Enter:
      dg_timeline_compare (self->timeline);
      return GDK_EVENT_STOP;
    default:
      return GDK_EVENT_PROPAGATE;
    }
  if (moves_start)
    dg_timeline_select_span (self->timeline, span);
  else
    select_point (self, span.to);
  return GDK_EVENT_STOP;
}

static gboolean
dg_chart_area_query_tooltip (GtkWidget *widget, int x, int y G_GNUC_UNUSED, gboolean by_keyboard,
                             GtkTooltip *tooltip)
{
  DgChartArea *self = DG_CHART_AREA (widget);
  DgTrend trend;
  if (!dg_timeline_get_trend (self->timeline, &trend))
    return FALSE;
  const DgPointRange span = by_keyboard ? self->timeline->span : dg_curve_hit (get_curve (self), x);
  const char *detail = dg_history_result_get_input (self->timeline->result, span.to)->detail;
  g_autofree char *costs = dg_trend_dup_tooltip (&trend, span);
  g_autofree char *plain = detail != NULL ? dg_plain_text (detail, MAX_DETAIL_CHARS) : NULL;
  g_autofree char *text = g_strjoin ("\n", costs, plain, NULL);
  gtk_tooltip_set_text (tooltip, text);
  return TRUE;
}

static void
dg_chart_area_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  DgChartArea *self = DG_CHART_AREA (widget);
  if (get_curve (self) == NULL)
    return;
  const DgChartMarks marks = { self->timeline->span, dg_timeline_get_baseline (self->timeline),
                               self->hovered };
  cairo_t *cr = gtk_snapshot_append_cairo (
      snapshot, &GRAPHENE_RECT_INIT (0, 0, (float) gtk_widget_get_width (widget),
                                     (float) gtk_widget_get_height (widget)));
  dg_chart_paint (self->chart, cr, dg_style_get_palette (), &marks);
  cairo_destroy (cr);
}

static void
dg_chart_area_size_allocate (GtkWidget *widget, int width G_GNUC_UNUSED, int height G_GNUC_UNUSED,
                             int baseline G_GNUC_UNUSED)
{
  invalidate (DG_CHART_AREA (widget));
}

static void
dg_chart_area_finalize (GObject *object)
{
  DgChartArea *self = DG_CHART_AREA (object);
  g_clear_pointer (&self->chart, dg_chart_free);
  g_clear_pointer (&self->typesetter, dg_typesetter_free);
  g_clear_object (&self->timeline);
  G_OBJECT_CLASS (dg_chart_area_parent_class)->finalize (object);
}

static void
dg_chart_area_class_init (DgChartAreaClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  G_OBJECT_CLASS (klass)->finalize = dg_chart_area_finalize;
  widget_class->snapshot = dg_chart_area_snapshot;
  widget_class->size_allocate = dg_chart_area_size_allocate;
  widget_class->query_tooltip = dg_chart_area_query_tooltip;
  gtk_widget_class_set_css_name (widget_class, "historychart");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
}

static void
dg_chart_area_init (DgChartArea *self)
{
  self->hovered = nowhere;
  g_object_set (self, "focusable", TRUE, "has-tooltip", TRUE, NULL);
  dg_widget_listen (self, gtk_gesture_click_new (), "pressed", G_CALLBACK (on_pressed));
  dg_widget_listen (self, gtk_gesture_drag_new (), "drag-update", G_CALLBACK (on_dragged));
  dg_widget_listen (self, gtk_event_controller_key_new (), "key-pressed", G_CALLBACK (on_key));
  GtkEventController *motion =
      dg_widget_listen (self, gtk_event_controller_motion_new (), "motion", G_CALLBACK (on_motion));
  g_signal_connect_swapped (motion, "leave", G_CALLBACK (on_leave), self);
}
