#include "cli/text-writers.h"

#include <glib/gi18n.h>

#include "cli/text-table.h"
#include "layout/history/curve.h"

#define MAX_BARS 24U
#define LEAST_RANGE 0.2

static DgTone
get_tone (const DgTrend *trend, guint32 from, guint32 to)
{
  return dg_tone_for_delta (
      dg_cost_delta (dg_trend_get_cost (trend, from), dg_trend_get_cost (trend, to)),
      dg_trend_is_noise (trend, from, to));
}

static void
add_change (DgTextTable *table, const DgTrend *trend, guint32 from, guint32 to)
{
  const DgTone tone = get_tone (trend, from, to);
  dg_text_table_add_cell (table, tone,
                          from != to ? dg_trend_format_delta (trend, from, to).text : "");
  dg_text_table_add_cell (table, tone,
                          from == to ? ""
                          : dg_trend_is_noise (trend, from, to)
                              ? _ ("noise")
                              : dg_trend_format_change (trend, from, to).text);
}

/* With a baseline the step stays, or a profile that is worse than the last would read as a gain. */
static void
write_profiles (const DgTrend *trend, const DgInput *const *inputs, guint32 baseline,
                const DgTextTarget *target)
{
  g_autoptr (DgTextTable) table = dg_text_table_new ();
  dg_text_table_add_column (table, _ ("Cost"), DG_ALIGN_RIGHT);
  for (int i = 0; i < (baseline != DG_NO_ID ? 2 : 1); i++)
    {
      dg_text_table_add_column (table, i == 0 ? _ ("Step") : _ ("From baseline"), DG_ALIGN_RIGHT);
      dg_text_table_add_column (table, "", DG_ALIGN_RIGHT);
    }
  dg_text_table_add_column (table, _ ("Profile"), DG_ALIGN_LEFT);
  for (guint32 point = 0; point < trend->history->n_points; point++)
    {
      g_autofree char *name = g_strjoin (" ", trend->labels[point], inputs[point]->detail, NULL);
      dg_text_table_add_cell (table, DG_TONE_PLAIN, dg_trend_format_cost (trend, point).text);
      add_change (table, trend, MAX (point, 1) - 1, point);
      if (baseline != DG_NO_ID)
        add_change (table, trend, baseline, point);
      dg_text_table_add_cell (table, point == baseline ? DG_TONE_BOLD : DG_TONE_PLAIN, name);
    }
  dg_text_table_write (table, target);
}

static void
write_largest_step (const DgTrend *trend, const DgTextTarget *target)
{
  const guint32 point = dg_trend_get_largest_step (trend).point;
  g_autofree char *step = dg_trend_describe_largest_step (trend);
  g_autofree char *mover = point > 0 ? dg_trend_describe_mover (trend, point - 1, point) : NULL;
  dg_terminal_write_line (target, DG_TONE_BOLD, step);
  if (mover != NULL)
    dg_terminal_write_line (target, DG_TONE_PLAIN, mover);
}

/* Where a bar stands for several profiles, it shows the costliest. */
static char *
draw_bars (const DgTrend *trend)
{
  static const char *const bars[] = { "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█" };
  g_autoptr (DgCurve) curve =
      dg_curve_new (trend->history, trend->function, trend->metric, LEAST_RANGE);
  const guint top = G_N_ELEMENTS (bars) - 1;
  curve->height = top;

  GString *text = g_string_new (NULL);
  const guint64 n_bars = MIN (curve->n_points, MAX_BARS);
  for (guint64 bar = 0; bar < n_bars; bar++)
    {
      const DgCurvePoint *highest = NULL;
      for (guint64 i = bar * curve->n_points / n_bars; i < (bar + 1) * curve->n_points / n_bars;
           i++)
        if (curve->points[i].present && (highest == NULL || curve->points[i].cost > highest->cost))
          highest = &curve->points[i];
      const double depth = highest != NULL ? dg_curve_get_y (curve, highest->cost) : 0;
      g_string_append (text,
                       highest != NULL ? bars[top - (guint) CLAMP (depth + 0.5, 0, top)] : "·");
    }
  return g_string_free (text, FALSE);
}

static void
add_function (DgTextTable *table, const DgTrend *trend)
{
  const guint32 point = dg_trend_get_largest_step (trend).point;
  g_autofree char *bars = draw_bars (trend);
  g_autofree char *name = dg_trend_dup_name (trend);
  add_change (table, trend, point - 1, point);
  dg_text_table_add_cell (table, DG_TONE_PLAIN, trend->labels[point]);
  dg_text_table_add_cell (table, DG_TONE_PLAIN, dg_trend_format_cost (trend, 0).text);
  dg_text_table_add_cell (table, DG_TONE_FAINT, bars);
  dg_text_table_add_cell (table, DG_TONE_PLAIN,
                          dg_trend_format_cost (trend, trend->history->n_points - 1).text);
  dg_text_table_add_cell (table, DG_TONE_PLAIN, name);
}

static void
write_functions (const DgTrend *total, const GArray *functions, guint32 max_rows,
                 const DgTextTarget *target)
{
  g_autoptr (DgTextTable) table = dg_text_table_new ();
  dg_text_table_add_column (table, _ ("Largest step"), DG_ALIGN_RIGHT);
  dg_text_table_add_column (table, "", DG_ALIGN_RIGHT);
  dg_text_table_add_column (table, _ ("In"), DG_ALIGN_LEFT);
  dg_text_table_add_column (table, _ ("First"), DG_ALIGN_RIGHT);
  dg_text_table_add_column (table, _ ("Trend"), DG_ALIGN_LEFT);
  dg_text_table_add_column (table, _ ("Last"), DG_ALIGN_RIGHT);
  dg_text_table_add_column (table, _ ("Function"), DG_ALIGN_LEFT);

  guint n_changed = 0;
  DgTrend trend = *total;
  for (guint i = 0; i < functions->len; i++)
    {
      trend.function = g_array_index (functions, DgId, i);
      if (dg_trend_get_largest_step (&trend).point > 0 && n_changed++ < max_rows)
        add_function (table, &trend);
    }
  if (n_changed == 0 || max_rows == 0)
    return;

  dg_terminal_write_heading (target, total->metric == DG_SELF ? _ ("Functions, by self cost")
                                                              : _ ("Functions, by inclusive cost"));
  dg_text_table_write (table, target);
  if (n_changed <= max_rows)
    return;
  const guint n_more = n_changed - max_rows;
  g_autofree char *more =
      g_strdup_printf (ngettext ("%s more function changed; --rows shows more",
                                 "%s more functions changed; --rows shows more", n_more),
                       dg_text_count (n_more).text);
  dg_terminal_write_line (target, DG_TONE_FAINT, more);
}

void
dg_history_write_text (const DgTrend *trend, const DgInput *const *inputs, guint32 baseline,
                       const GArray *functions, guint32 max_rows, const DgTextTarget *target)
{
  g_autofree char *name = dg_trend_dup_name (trend);
  g_autofree char *measure = dg_trend_describe_measure (trend);
  g_autofree char *heading = g_strdup_printf ("%s: %s", name, measure);
  dg_terminal_write_line (target, DG_TONE_BOLD, heading);
  write_profiles (trend, inputs, baseline, target);
  fputc ('\n', target->stream);
  write_largest_step (trend, target);
  if (trend->function == DG_TOTAL)
    write_functions (trend, functions, max_rows, target);
}
