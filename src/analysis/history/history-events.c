#include "analysis/history/history-events.h"

#include "model/hash.h"

/* A name that holds a unit changes with it, as Xdebug's Time did. The label does not. */
static const char *
get_key (const DgSharedEvent *event)
{
  return event->unit == DG_UNIT_COUNT ? event->name : event->label;
}

GArray *
dg_history_events_list (const DgComparison *const *profiles, guint32 n_profiles)
{
  GArray *events = g_array_new (FALSE, TRUE, sizeof (DgHistoryEvent));
  g_autoptr (GHashTable) index_of_key = g_hash_table_new (dg_hash_text, g_str_equal);
  for (guint32 p = 0; p < n_profiles; p++)
    for (guint32 e = 0; e < profiles[p]->n_events; e++)
      {
        const DgSharedEvent *event = &profiles[p]->events[e];
        if (dg_history_event_find_in (event, profiles[p]) != event)
          continue;
        gpointer index = GUINT_TO_POINTER (events->len);
        if (!g_hash_table_lookup_extended (index_of_key, get_key (event), NULL, &index))
          {
            index = GUINT_TO_POINTER (events->len);
            g_hash_table_insert (index_of_key, (gpointer) get_key (event), index);
            g_array_set_size (events, events->len + 1);
          }
        DgHistoryEvent *known = &g_array_index (events, DgHistoryEvent, GPOINTER_TO_UINT (index));
        if (known->event == NULL || event->unit_size < known->event->unit_size)
          known->event = event;
        known->n_profiles++;
        known->has_cost |= event->total[DG_BEFORE] != 0;
      }
  return events;
}

const DgHistoryEvent *
dg_history_events_get_default (const GArray *events)
{
  const DgHistoryEvent *best = NULL;
  for (guint i = 0; i < events->len; i++)
    {
      const DgHistoryEvent *event = &g_array_index (events, DgHistoryEvent, i);
      if (best == NULL || event->n_profiles > best->n_profiles ||
          (event->n_profiles == best->n_profiles && event->has_cost && !best->has_cost))
        best = event;
    }
  return best;
}

const DgHistoryEvent *
dg_history_events_find (const GArray *events, const DgComparison *const *profiles,
                        guint32 n_profiles, const char *name)
{
  for (guint32 p = 0; p < n_profiles; p++)
    {
      const guint32 own = dg_comparison_find_event (profiles[p], name);
      for (guint i = 0; own != DG_NO_ID && i < events->len; i++)
        {
          const DgHistoryEvent *event = &g_array_index (events, DgHistoryEvent, i);
          if (g_str_equal (get_key (event->event), get_key (&profiles[p]->events[own])))
            return event;
        }
    }
  return NULL;
}

const DgSharedEvent *
dg_history_event_find_in (const DgSharedEvent *event, const DgComparison *profile)
{
  for (guint32 e = 0; e < profile->n_events; e++)
    if (g_str_equal (get_key (&profile->events[e]), get_key (event)))
      return &profile->events[e];
  return NULL;
}
