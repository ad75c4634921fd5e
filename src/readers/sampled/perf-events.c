#include "readers/sampled/perf-events.h"

#include "model/profile-limits.h"
#include "model/string-pool.h"
#include "readers/sampled/perf-line.h"

struct DgPerfEvents
{
  /* An event's number is the id of its spelling; the first, "", is the event without a name. */
  DgStringPool *spellings;
  gboolean used[DG_MAX_EVENTS];
  gboolean has_period[DG_MAX_EVENTS];
};

DgPerfEvents *
dg_perf_events_new (void)
{
  DgPerfEvents *events = g_new0 (DgPerfEvents, 1);
  events->spellings = dg_string_pool_new ();
  return events;
}

void
dg_perf_events_free (DgPerfEvents *events)
{
  dg_string_pool_free (events->spellings);
  g_free (events);
}

guint32
dg_perf_events_find (DgPerfEvents *events, DgSpan spelling, gboolean has_period)
{
  const DgId event = dg_string_pool_intern (events->spellings, spelling.text, spelling.length);
  if (event >= DG_MAX_EVENTS)
    return DG_NO_ID;
  events->used[event] = TRUE;
  events->has_period[event] |= has_period;
  return event;
}

/* Without periods, a sample counts as 1. That is right for a tracepoint, but it must not be taken
 * for a nanosecond or a cycle, or be compared with one. */
static char *
name_column (const char *event, gboolean has_period, gboolean is_alone)
{
  if (has_period)
    return g_strdup (event[0] != '\0' ? event : "period");
  g_autofree char *stripped = dg_perf_event_strip_modifiers (event);
  if (strchr (stripped, ':') != NULL)
    return g_strdup (event);
  return is_alone || event[0] == '\0' ? g_strdup ("samples")
                                      : g_strconcat (event, "-samples", NULL);
}

guint32 *
dg_perf_events_add_columns (const DgPerfEvents *events, DgProfileBuilder *builder)
{
  const guint32 n_events = dg_string_pool_get_size (events->spellings);
  g_autoptr (GPtrArray) stripped = g_ptr_array_new_with_free_func (g_free);
  guint32 n_used = 0;
  for (DgId event = 0; event < n_events; event++)
    {
      g_ptr_array_add (
          stripped, dg_perf_event_strip_modifiers (dg_string_pool_get (events->spellings, event)));
      n_used += events->used[event];
    }

  guint32 *columns = g_new0 (guint32, n_events);
  for (DgId event = 0; event < n_events; event++)
    {
      if (!events->used[event])
        continue;
      /* "cycles:u" and "cycles:k" of one recording need their modifiers to stay apart. */
      const char *name = stripped->pdata[event];
      for (DgId other = 0; other < n_events; other++)
        if (other != event && g_str_equal (stripped->pdata[other], stripped->pdata[event]))
          name = dg_string_pool_get (events->spellings, event);
      g_autofree char *column = name_column (name, events->has_period[event], n_used == 1);
      columns[event] = dg_profile_builder_add_event (builder, column);
    }
  return columns;
}
