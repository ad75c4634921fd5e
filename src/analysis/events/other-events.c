#include "analysis/events/other-events.h"

#include <math.h>

#include "analysis/measuring.h"
#include "analysis/noise/noise.h"

/* An event has a story from this relative change on, and none below the next. */
#define NOTABLE_CHANGE 0.05
#define SLIGHT_CHANGE 0.005
/* Misses and instructions have one from this share of the estimated cycles on. */
#define NOTABLE_CYCLES 0.01

const DgDeltas *
dg_deltas_get_other (const DgDeltas *deltas, guint32 event)
{
  const DgSharedEvent *other = &deltas->comparison->events[event];
  if (other == dg_deltas_get_event (deltas) && deltas->sides[DG_AFTER].factor == 1 &&
      !deltas->compares_shares)
    return deltas;
  if (g_atomic_pointer_get (&deltas->others[event]) == NULL)
    {
      DgDeltas *made =
          dg_deltas_new (deltas->comparison, &(DgMeasure){ .event = other->name }, NULL);
      if (!g_atomic_pointer_compare_and_exchange (&deltas->others[event], NULL, made))
        dg_deltas_unref (made);
    }
  return g_atomic_pointer_get (&deltas->others[event]);
}

const DgRate *
dg_rate_get (guint index)
{
  static const DgRate rates[] = {
    { "I1", { "I1mr" }, { "Ir" } },
    { "D1", { "D1mr", "D1mw" }, { "Dr", "Dw" } },
    { "LL", { "ILmr", "DLmr", "DLmw" }, { "Ir", "Dr", "Dw" } },
    { "branch", { "Bcm", "Bim" }, { "Bc", "Bi" } },
    { "cache", { "cache-misses" }, { "cache-references" } },
    { "branch", { "branch-misses" }, { "branches" } },
  };
  return index < G_N_ELEMENTS (rates) ? &rates[index] : NULL;
}

static guint32
find_common (const DgComparison *comparison, const char *name)
{
  for (guint32 i = 0; i < comparison->n_events; i++)
    if (g_str_equal (comparison->events[i].name, name))
      return dg_shared_event_is_common (&comparison->events[i]) ? i : DG_NO_ID;
  return DG_NO_ID;
}

static gboolean
has_events (const DgComparison *comparison, const char *const *names)
{
  while (*names != NULL && find_common (comparison, *names) != DG_NO_ID)
    names++;
  return *names == NULL;
}

gboolean
dg_rate_exists (const DgRate *rate, const DgComparison *comparison)
{
  return has_events (comparison, rate->misses) && has_events (comparison, rate->accesses);
}

static double
add_events (const DgDeltas *deltas, const char *const *names, DgId row, DgMetric metric,
            DgSide side)
{
  double sum = 0;
  for (; *names != NULL; names++)
    {
      const guint32 event = find_common (deltas->comparison, *names);
      const DgDeltas *other = row != DG_NO_ID ? dg_deltas_get_other (deltas, event) : NULL;
      if (row == DG_NO_ID)
        sum += (double) deltas->comparison->events[event].total[side];
      else
        sum += other != NULL ? (double) dg_deltas_get_cost (other, row, metric, side) : NAN;
    }
  return sum;
}

double
dg_rate_measure (const DgRate *rate, const DgDeltas *deltas, DgId row, DgMetric metric, DgSide side)
{
  const double accesses = add_events (deltas, rate->accesses, row, metric, side);
  return accesses > 0 ? add_events (deltas, rate->misses, row, metric, side) / accesses : NAN;
}

static double
get_change (const DgSharedEvent *event)
{
  return ((double) event->total[DG_AFTER] - (double) event->total[DG_BEFORE]) /
         fmax (fabs ((double) event->total[DG_BEFORE]), 1);
}

/* How much the change in @event matters; 0 for not at all. A few misses more can be a large
 * percentage, so Valgrind's events count by the cycles that they are estimated to take. */
static double
weigh (const DgComparison *comparison, const DgSharedEvent *event)
{
  const double change = fabs (get_change (event));
  guint32 cycles = find_common (comparison, "CEst");
  if (cycles == DG_NO_ID)
    cycles = find_common (comparison, "Ir");
  if (cycles == DG_NO_ID)
    return change >= NOTABLE_CHANGE ? change : 0;
  const double share = change * fmax ((double) event->total[DG_BEFORE], 1) *
                       (double) dg_event_get_cycles (event->name) /
                       fmax ((double) comparison->events[cycles].total[DG_BEFORE], 1);
  return share >= NOTABLE_CYCLES ? share : 0;
}

guint32
dg_deltas_find_dissenting_event (const DgDeltas *deltas)
{
  const DgComparison *comparison = deltas->comparison;
  if (comparison->single || deltas->compares_shares || deltas->sides[DG_AFTER].factor != 1)
    return DG_NO_ID;
  const double own = get_change (dg_deltas_get_event (deltas));
  const gboolean is_flat = fabs (own) < SLIGHT_CHANGE || dg_deltas_total_is_noise (deltas);
  guint32 best = DG_NO_ID;
  double most = 0;
  for (guint32 i = 0; i < comparison->n_events; i++)
    {
      const DgSharedEvent *event = &comparison->events[i];
      const double change = get_change (event);
      if (event == dg_deltas_get_event (deltas) || !dg_shared_event_is_common (event) ||
          (is_flat ? fabs (change) < NOTABLE_CHANGE : change * own >= 0) ||
          weigh (comparison, event) <= most)
        continue;
      const DgDeltas *other = deltas->noise != NULL ? dg_deltas_get_other (deltas, i) : NULL;
      if (other != NULL && dg_deltas_total_is_noise (other))
        continue;
      best = i;
      most = weigh (comparison, event);
    }
  return best;
}
