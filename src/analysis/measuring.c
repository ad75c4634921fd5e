#include "analysis/measuring.h"

#include <glib/gi18n.h>
#include <math.h>

#include "analysis/noise/noise.h"
#include "model/errors.h"
#include "model/plain-text.h"
#include "model/together.h"

#define MOST_LISTED_EVENTS 30U

static char *
list_events (const DgComparison *comparison, DgSide side)
{
  GString *list = g_string_new (NULL);
  guint n_listed = 0;
  for (guint32 i = 0; i < comparison->n_events && n_listed <= MOST_LISTED_EVENTS; i++)
    if (dg_shared_event_is_on (&comparison->events[i], side))
      {
        g_autofree char *name = dg_plain_text (comparison->events[i].name, DG_QUOTED_CHARS);
        g_string_append_printf (list, "%s%s", n_listed > 0 ? ", " : "",
                                n_listed < MOST_LISTED_EVENTS ? name : "…");
        n_listed++;
      }
  return g_string_free (list, FALSE);
}

static char *
dup_title (const DgComparison *comparison, DgSide side)
{
  return dg_plain_text (comparison->sides[side].profile->title, DG_QUOTED_CHARS);
}

static void
fail_without_common_event (const DgComparison *comparison, GError **error)
{
  g_autofree char *before = dup_title (comparison, DG_BEFORE);
  g_autofree char *after = dup_title (comparison, DG_AFTER);
  g_autofree char *old_events = list_events (comparison, DG_BEFORE);
  g_autofree char *new_events = list_events (comparison, DG_AFTER);
  g_set_error (error, DG_ERROR, DG_ERROR_NO_COMMON_EVENT,
               /* Translators: a file and its events, twice. */
               _ ("the profiles have no event in common: %s has %s, and %s has %s"), before,
               old_events, after, new_events);
}

static guint32
choose_default_event (const DgComparison *comparison, const DgMeasure *measure, DgSide side)
{
  if (measure->after_event == NULL)
    return dg_comparison_get_default_event (comparison);
  for (guint32 i = 0; i < comparison->n_events; i++)
    if (dg_shared_event_is_on (&comparison->events[i], side))
      return i;
  return DG_NO_ID;
}

const DgSharedEvent *
dg_measure_choose_event (const DgComparison *comparison, const DgMeasure *measure, DgSide side,
                         GError **error)
{
  const char *name =
      side == DG_AFTER && measure->after_event != NULL ? measure->after_event : measure->event;
  const guint32 index = name != NULL ? dg_comparison_find_event (comparison, name)
                                     : choose_default_event (comparison, measure, side);
  g_autofree char *title = dup_title (comparison, side);
  if (index == DG_NO_ID && name == NULL)
    fail_without_common_event (comparison, error);
  else if (index == DG_NO_ID || !dg_shared_event_is_on (&comparison->events[index], side))
    {
      g_autofree char *plain = dg_plain_text (name != NULL ? name : "", DG_QUOTED_CHARS);
      g_autofree char *events = list_events (comparison, side);
      g_set_error (error, DG_ERROR, DG_ERROR_BAD_OPTION,
                   _ ("%s: there is no event “%s”; it has %s"), title, plain, events);
    }
  else if (dg_shared_event_overflows (&comparison->events[index], comparison->sides[side].profile,
                                      side))
    {
      g_autofree char *plain = dg_plain_text (comparison->events[index].name, DG_QUOTED_CHARS);
      g_set_error (error, DG_ERROR, DG_ERROR_TOO_LARGE,
                   _ ("%s: the costs of “%s” overflow 64 bits"), title, plain);
    }
  else
    return &comparison->events[index];
  return NULL;
}

static gboolean
choose_per_call_factor (const DgComparison *comparison, const char *function, double *factor,
                        GError **error)
{
  const DgId row = dg_comparison_find_row (comparison, function != NULL ? function : "", error);
  if (row == DG_NO_ID)
    return FALSE;
  const double before = dg_comparison_get_mean_calls (comparison, row, DG_BEFORE);
  const double after = dg_comparison_get_mean_calls (comparison, row, DG_AFTER);
  if (dg_comparison_has_call_counts (comparison) && before > 0 && after > 0)
    {
      *factor = before / after;
      return TRUE;
    }
  g_autofree char *name = dg_plain_text (comparison->rows[row].name, DG_QUOTED_CHARS);
  g_set_error (error, DG_ERROR, DG_ERROR_BAD_OPTION,
               _ ("cannot normalise per call of “%s”: it needs counted calls on both sides"), name);
  return FALSE;
}

static gboolean
choose_factor (const DgDeltas *deltas, double *factor, GError **error)
{
  const DgNormalise kind =
      deltas->compares_shares ? DG_NORMALISE_TOTALS : deltas->measure.normalise;
  const DgCost before = deltas->sides[DG_BEFORE].total;
  const DgCost after = deltas->sides[DG_AFTER].total;
  *factor = 1;
  if (kind == DG_NORMALISE_NONE || deltas->comparison->single)
    return TRUE;
  if (kind == DG_NORMALISE_PER_CALL &&
      !choose_per_call_factor (deltas->comparison, deltas->measure.function, factor, error))
    return FALSE;
  if (kind == DG_NORMALISE_FACTOR)
    *factor = deltas->measure.factor;
  if (kind == DG_NORMALISE_TOTALS && before != after)
    {
      if (before <= 0 || after <= 0)
        return dg_fail (error, DG_ERROR_BAD_OPTION, "%s",
                        _ ("cannot make the totals equal: both have to be above zero"));
      *factor = (double) before / (double) after;
    }

  double magnitude = 0;
  for (DgId row = 0; row < deltas->comparison->n_rows; row++)
    magnitude += fabs ((double) dg_deltas_get_cost (deltas, row, DG_SELF, DG_AFTER));
  if (*factor > 0 && magnitude * *factor < (double) DG_COST_MAX)
    return TRUE;
  g_set_error_literal (error, DG_ERROR, DG_ERROR_BAD_OPTION,
                       _ ("the factor has to be above zero, and to keep the costs within 64 bits"));
  return FALSE;
}

/* Each side fits, but costs of opposite signs can be too far apart. */
static gboolean
check_deltas_fit (const DgDeltas *deltas, GError **error)
{
  const DgSideCosts *before = &deltas->sides[DG_BEFORE], *after = &deltas->sides[DG_AFTER];
  DgCost delta;
  gboolean overflows = __builtin_sub_overflow (after->total, before->total, &delta);
  for (DgId row = 0; row < deltas->comparison->n_rows; row++)
    overflows |=
        __builtin_sub_overflow (after->costs[DG_SELF][row], before->costs[DG_SELF][row], &delta);
  if (overflows)
    g_set_error_literal (error, DG_ERROR, DG_ERROR_TOO_LARGE,
                         _ ("the difference between the profiles overflows 64 bits"));
  return !overflows;
}

static void
measure_side (DgSide side, gpointer data)
{
  DgDeltas *deltas = data;
  dg_side_costs_init (&deltas->sides[side], deltas->comparison, side, deltas->sides[side].event);
}

DgDeltas *
dg_deltas_new (const DgComparison *comparison, const DgMeasure *measure, GError **error)
{
  static const DgMeasure defaults;
  g_autoptr (DgDeltas) deltas = g_atomic_rc_box_new0 (DgDeltas);
  deltas->comparison = dg_comparison_ref (comparison);
  deltas->others = g_new0 (DgDeltas *, comparison->n_events);
  dg_measure_copy (&deltas->measure, measure != NULL ? measure : &defaults);
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    {
      deltas->sides[side].event =
          dg_measure_choose_event (comparison, &deltas->measure, side, error);
      if (deltas->sides[side].event == NULL)
        return NULL;
    }
  dg_for_both_sides (measure_side, deltas,
                     dg_profile_count_items (dg_comparison_get_profile (comparison, DG_BEFORE)));
  deltas->compares_shares = deltas->sides[DG_BEFORE].event != deltas->sides[DG_AFTER].event;

  double factor;
  if (!choose_factor (deltas, &factor, error))
    return NULL;
  dg_side_costs_scale (&deltas->sides[DG_AFTER], comparison, factor);
  if (!check_deltas_fit (deltas, error))
    return NULL;
  deltas->noise = comparison->single ? NULL : dg_noise_new (deltas);
  return g_steal_pointer (&deltas);
}
