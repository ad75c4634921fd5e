#include "readers/sampled/perf-events.h"

#include "model/profile-limits.h"

#define MODIFIER "[ukhIGHpPSDWebR]"
/* "cycles:ppp", "cycles/freq=99/u", "cpu/cycles/P" and "cpu_core/cycles:P/" */
#define MODIFIERS "(?<=.):(" MODIFIER "+)(?=/?$)|(?<=/)(" MODIFIER "+)$"
#define SAMPLING_TERM "(?:period|freq|call-graph|stack-size|max-stack)=[^,/]*"
#define SAMPLING_TERMS "/(?:" SAMPLING_TERM ",?)+/|," SAMPLING_TERM "|(?<=/)(?:" SAMPLING_TERM ",)+"
/* Intel's, Arm's and Apple's. A raw code means something else on each kind of core. */
#define OF_ONE_KIND_OF_CORE "^(?:cpu_(?:core|atom|lowpower)|armv\\d_\\w+|apple_\\w+)/([^=/]+)/$"

typedef struct
{
  /* "cycles" and "ppp" for "cycles:ppp". */
  char *name;
  char *modifiers;
  guint32 whole;
  gboolean has_period;
} Event;

struct DgPerfEvents
{
  /* An event's number is the id of its spelling; the first, "", is the event without a name. */
  DgStringPool *spellings;
  Event events[DG_MAX_EVENTS];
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
  for (guint32 i = 0; i < DG_MAX_EVENTS; i++)
    {
      g_free (events->events[i].name);
      g_free (events->events[i].modifiers);
    }
  dg_string_pool_free (events->spellings);
  g_free (events);
}

/* Returns @text less all that matches. What the pattern's groups hold goes to @groups. */
static char *
remove_matches (const char *pattern, const char *text, GString *groups)
{
  g_autoptr (GRegex) regex = g_regex_new (pattern, 0, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  for (g_regex_match (regex, text, 0, &match); groups != NULL && g_match_info_matches (match);
       g_match_info_next (match, NULL))
    {
      g_autofree char *group = g_match_info_fetch (match, g_match_info_get_match_count (match) - 1);
      g_string_append (groups, group);
    }
  return g_regex_replace_literal (regex, text, -1, 0, "", 0, NULL);
}

guint32
dg_perf_events_find (DgPerfEvents *events, DgSpan spelling, gboolean has_period)
{
  const DgId id = dg_string_pool_intern (events->spellings, spelling.text, spelling.length);
  if (id >= DG_MAX_EVENTS)
    return DG_NO_ID;
  Event *event = &events->events[id];
  event->has_period |= has_period;
  if (event->name != NULL)
    return id;

  GString *modifiers = g_string_new (NULL);
  g_autofree char *bare =
      remove_matches (MODIFIERS, dg_string_pool_get (events->spellings, id), modifiers);
  event->modifiers = g_string_free (modifiers, FALSE);
  event->name = remove_matches (SAMPLING_TERMS, bare, NULL);

  g_autoptr (GString) whole = g_string_new (NULL);
  g_free (remove_matches (OF_ONE_KIND_OF_CORE, event->name, whole));
  event->whole = DG_NO_ID;
  if (whole->len == 0)
    return id;
  if (event->modifiers[0] != '\0')
    g_string_append_printf (whole, ":%s", event->modifiers);
  event->whole = dg_perf_events_find (events, dg_span_of (whole->str), has_period);
  return event->whole != DG_NO_ID ? id : DG_NO_ID;
}

guint32
dg_perf_events_get_whole (const DgPerfEvents *events, guint32 event)
{
  return events->events[event].whole;
}

/* Without periods, a sample counts as 1. That is right for a tracepoint, but it must not be taken
 * for a nanosecond or a cycle, or be compared with one. */
static char *
name_column (const DgPerfEvents *events, DgId id)
{
  const Event *event = &events->events[id];
  const char *name = event->name;
  gboolean is_alone = TRUE;
  for (DgId other = 0; other < DG_MAX_EVENTS; other++)
    if (other != id && events->events[other].name != NULL)
      {
        is_alone = FALSE;
        /* "cycles:u" and "cycles:k" of one recording need their modifiers to stay apart. */
        if (g_str_equal (events->events[other].name, event->name))
          name = dg_string_pool_get (events->spellings, id);
      }
  if (event->has_period || strchr (event->name, ':') != NULL)
    return g_strdup (name[0] != '\0' ? name : "period");
  return is_alone || name[0] == '\0' ? g_strdup (DG_EVENT_SAMPLES)
                                     : g_strconcat (name, "-samples", NULL);
}

static guint32
add_column (const DgPerfEvents *events, DgId id, DgProfileBuilder *builder)
{
  g_autofree char *name = name_column (events, id);
  const char *modifiers = events->events[id].modifiers;
  const gboolean in_user_space = strchr (modifiers, 'u') != NULL;
  if (in_user_space != (strchr (modifiers, 'k') != NULL))
    {
      g_autofree char *scope =
          g_strdup_printf (DG_EVENT_SCOPE_KEY " %s", name, in_user_space ? ":u" : ":k");
      dg_profile_builder_add_description (builder, scope);
    }
  return dg_profile_builder_add_event (builder, name);
}

DgSampleColumn *
dg_perf_events_add_columns (const DgPerfEvents *events, DgProfileBuilder *builder)
{
  DgSampleColumn *columns = g_new0 (DgSampleColumn, DG_MAX_EVENTS);
  for (DgId id = 0; id < DG_MAX_EVENTS; id++)
    if (events->events[id].name != NULL)
      {
        /* The first column is the one that is compared, unless the user chooses. */
        if (events->events[id].whole != DG_NO_ID)
          add_column (events, events->events[id].whole, builder);
        columns[id] = (DgSampleColumn){ .column = add_column (events, id, builder), .scale = 1 };
      }
  return columns;
}
