#include "analysis/history/history.h"

#include <glib/gi18n.h>

#include "analysis/history/history-events.h"
#include "analysis/measuring.h"
#include "analysis/noise/noise.h"
#include "model/errors.h"
#include "model/hash.h"

DgHistory *
dg_history_new (const DgSharedEvent *event, guint32 n_points)
{
  DgHistory *history = g_new0 (DgHistory, 1);
  history->event = event;
  history->points = g_new0 (DgHistoryPoint, n_points);
  history->has_inclusive = TRUE;
  history->appearances = g_array_new (FALSE, FALSE, sizeof (DgAppearance));
  return history;
}

void
dg_history_free (DgHistory *history)
{
  for (guint32 point = 0; point < history->n_points; point++)
    dg_comparison_unref (history->points[point].alone);
  g_free (history->points);
  g_array_unref (history->appearances);
  dg_id_groups_clear (&history->appearances_of_function);
  for (DgMetric metric = 0; metric < DG_N_METRICS; metric++)
    g_free (history->largest_steps[metric]);
  g_free (history);
}

static DgCost
convert (DgCost cost, const DgSharedEvent *from, const DgSharedEvent *to)
{
  if (from->unit_size % to->unit_size == 0)
    return dg_cost_multiply (cost, from->unit_size / to->unit_size);
  return dg_cost_scale (cost, (double) from->unit_size / (double) to->unit_size);
}

gboolean
dg_history_append (DgHistory *history, DgChainStep step, const DgComparison *alone, GError **error)
{
  if (alone->n_rows >= DG_NO_ID - history->appearances->len)
    return dg_fail (error, DG_ERROR_TOO_LARGE, "%s",
                    _ ("these profiles hold too many functions for one history"));
  const DgSharedEvent *event = dg_history_event_find_in (history->event, alone);
  const DgMeasure measure = { .event = event->name };
  g_autoptr (DgDeltas) deltas = dg_deltas_new (alone, &measure, error);
  if (deltas == NULL)
    return FALSE;

  deltas->noise = dg_noise_new (deltas);

  const DgSideCosts *costs = &deltas->sides[DG_BEFORE];
  const guint32 point = history->n_points++;
  history->points[point] =
      (DgHistoryPoint){ dg_comparison_ref (alone), convert (costs->total, event, history->event),
                        convert (dg_deltas_get_total_margin (deltas), event, history->event),
                        history->appearances->len };

  for (DgId row = 0; row < alone->n_rows; row++)
    {
      DgAppearance appearance = { step.function_of_row[row], point,
                                  .approximate = costs->approximate[row] };
      for (DgMetric metric = 0; metric < DG_N_METRICS; metric++)
        {
          appearance.costs[metric] = convert (costs->costs[metric][row], event, history->event);
          appearance.margins[metric] =
              convert (dg_deltas_get_margin (deltas, row, metric), event, history->event);
        }
      g_array_append_val (history->appearances, appearance);
    }
  history->n_functions = step.n_functions;
  if (step.link != NULL && !step.link->has_inclusive)
    history->has_inclusive = FALSE;
  return TRUE;
}

static const DgAppearance *
get_appearance (const DgHistory *history, DgId id)
{
  return &g_array_index (history->appearances, DgAppearance, id);
}

/* Ascending by point, and never empty. */
static DgIdList
list_appearances (const DgHistory *history, DgId function)
{
  return dg_id_groups_get (&history->appearances_of_function, function);
}

static void
consider_step (DgStep *largest, DgStep step, DgCost margin)
{
  if (ABS (dg_step_get_delta (step)) > MAX (ABS (dg_step_get_delta (*largest)), margin))
    *largest = step;
}

static DgStep
find_largest_step (const DgHistory *history, DgId function, DgMetric metric)
{
  const DgIdList list = list_appearances (history, function);
  DgStep largest = { 0 };
  DgCost before = 0, margin = 0;
  for (guint32 i = 0; i < list.n; i++)
    {
      const DgAppearance *here = get_appearance (history, list.ids[i]);
      const guint32 next = here->point + 1;
      if (here->point > 0)
        consider_step (&largest, (DgStep){ here->point, before, here->costs[metric] },
                       MAX (margin, here->margins[metric]));

      const gboolean goes_on =
          i + 1 < list.n && get_appearance (history, list.ids[i + 1])->point == next;
      before = goes_on ? here->costs[metric] : 0;
      margin = goes_on ? here->margins[metric] : 0;
      if (!goes_on && next < history->n_points)
        consider_step (&largest, (DgStep){ next, here->costs[metric], 0 }, here->margins[metric]);
    }
  return largest;
}

void
dg_history_finish (DgHistory *history)
{
  G_STATIC_ASSERT (G_STRUCT_OFFSET (DgAppearance, function) == 0);
  dg_id_groups_init (&history->appearances_of_function, history->n_functions,
                     (const DgId *) (void *) history->appearances->data, sizeof (DgAppearance),
                     history->appearances->len);
  for (DgMetric metric = 0; metric < DG_N_METRICS; metric++)
    {
      DgStep *steps = g_new0 (DgStep, (gsize) history->n_functions + 1);
      for (DgId function = 0; function < history->n_functions; function++)
        steps[function] = find_largest_step (history, function, metric);
      for (guint32 point = 1; point < history->n_points; point++)
        consider_step (
            &steps[history->n_functions],
            (DgStep){ point, history->points[point - 1].total, history->points[point].total },
            MAX (history->points[point - 1].margin, history->points[point].margin));
      history->largest_steps[metric] = steps;
    }
}

static DgId
find_appearance (const DgHistory *history, DgId function, guint32 point)
{
  const DgIdList list = list_appearances (history, function);
  if (list.n == history->n_points)
    return list.ids[point];

  guint32 low = 0;
  guint32 high = list.n;
  while (low < high)
    {
      const guint32 middle = low + (high - low) / 2;
      if (get_appearance (history, list.ids[middle])->point < point)
        low = middle + 1;
      else
        high = middle;
    }
  return low < list.n && get_appearance (history, list.ids[low])->point == point ? list.ids[low]
                                                                                 : DG_NO_ID;
}

const DgAppearance *
dg_history_get_appearance (const DgHistory *history, DgId function, guint32 point)
{
  const DgId id = find_appearance (history, function, point);
  return id != DG_NO_ID ? get_appearance (history, id) : NULL;
}

DgCost
dg_history_get_cost (const DgHistory *history, DgId function, DgMetric metric, guint32 point)
{
  if (function == DG_TOTAL)
    return history->points[point].total;
  const DgAppearance *appearance = dg_history_get_appearance (history, function, point);
  return appearance != NULL ? appearance->costs[metric] : 0;
}

DgCost
dg_history_get_margin (const DgHistory *history, DgId function, DgMetric metric, guint32 point)
{
  if (function == DG_TOTAL)
    return history->points[point].margin;
  const DgAppearance *appearance = dg_history_get_appearance (history, function, point);
  return appearance != NULL ? appearance->margins[metric] : 0;
}

gboolean
dg_history_is_noise (const DgHistory *history, DgId function, DgMetric metric, guint32 from,
                     guint32 to)
{
  const DgCost delta = dg_cost_delta (dg_history_get_cost (history, function, metric, from),
                                      dg_history_get_cost (history, function, metric, to));
  return delta != 0 && ABS (delta) <= MAX (dg_history_get_margin (history, function, metric, from),
                                           dg_history_get_margin (history, function, metric, to));
}

gboolean
dg_history_is_present (const DgHistory *history, DgId function, guint32 point)
{
  return function == DG_TOTAL || find_appearance (history, function, point) != DG_NO_ID;
}

DgStep
dg_history_get_largest_step (const DgHistory *history, DgId function, DgMetric metric)
{
  return history->largest_steps[metric][function == DG_TOTAL ? history->n_functions : function];
}

static const DgHistoryPoint *
get_point_of (const DgHistory *history, DgId appearance)
{
  return &history->points[get_appearance (history, appearance)->point];
}

static const DgRow *
get_row_of (const DgHistory *history, DgId appearance)
{
  const DgHistoryPoint *point = get_point_of (history, appearance);
  return &point->alone->rows[appearance - point->first_appearance];
}

const DgRow *
dg_history_get_row (const DgHistory *history, DgId function)
{
  const DgIdList list = list_appearances (history, function);
  return get_row_of (history, list.ids[list.n - 1]);
}

GStrv
dg_history_list_former_names (const DgHistory *history, DgId function)
{
  const DgIdList list = list_appearances (history, function);
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();
  g_autoptr (GHashTable) seen = g_hash_table_new (dg_hash_text, g_str_equal);
  g_hash_table_add (seen, (gpointer) dg_history_get_row (history, function)->name);
  for (guint32 i = 0; i < list.n; i++)
    {
      const char *name = get_row_of (history, list.ids[i])->name;
      if (g_hash_table_add (seen, (gpointer) name))
        g_strv_builder_add (names, name);
    }
  return g_strv_builder_end (names);
}

DgId
dg_history_follow_function (const DgHistory *history, const DgHistory *old, DgId function)
{
  g_autoptr (GHashTable) points = g_hash_table_new (NULL, NULL);
  for (guint32 point = 0; point < history->n_points; point++)
    g_hash_table_insert (points, history->points[point].alone, &history->points[point]);

  const DgIdList list = list_appearances (old, function);
  for (guint32 i = list.n; i-- > 0;)
    {
      const DgHistoryPoint *was = get_point_of (old, list.ids[i]);
      const DgHistoryPoint *is = g_hash_table_lookup (points, was->alone);
      if (is != NULL)
        return get_appearance (history, is->first_appearance + list.ids[i] - was->first_appearance)
            ->function;
    }
  return DG_NO_ID;
}

char *
dg_history_name_function (const DgHistory *history, DgId function, guint32 point)
{
  if (function == DG_TOTAL)
    return NULL;
  const DgIdList list = list_appearances (history, function);
  if (point == DG_NO_ID)
    point = get_appearance (history, list.ids[list.n - 1])->point;
  const DgId appearance = find_appearance (history, function, point);
  if (appearance == DG_NO_ID)
    return NULL;

  const DgComparison *alone = history->points[point].alone;
  const DgRow *row = get_row_of (history, appearance);
  const char *name = row->full_name[DG_BEFORE];
  for (const DgRow *other = alone->rows; other < alone->rows + alone->n_rows; other++)
    if (other != row && g_str_equal (other->full_name[DG_BEFORE], name))
      return g_strconcat (row->file, ":", name, NULL);
  return g_strdup (name);
}

DgId
dg_history_find_function (const DgHistory *history, const char *name, GError **error)
{
  g_autoptr (GError) newest_error = NULL;
  for (guint32 i = history->n_points; i-- > 0;)
    {
      const DgHistoryPoint *point = &history->points[i];
      const DgId row =
          dg_comparison_find_row (point->alone, name, newest_error == NULL ? &newest_error : NULL);
      if (row != DG_NO_ID)
        return get_appearance (history, point->first_appearance + row)->function;
    }
  g_propagate_error (error, g_steal_pointer (&newest_error));
  return DG_NO_ID;
}
