#include "analysis/event-meaning.h"

#include <glib/gi18n.h>
#include <string.h>

static const struct
{
  const char *name;
  const char *label;
} labels[] = {
  { "Ir", N_ ("Instructions") },
  { "Dr", N_ ("Data reads") },
  { "Dw", N_ ("Data writes") },
  { "I1mr", N_ ("L1 instruction misses") },
  { "D1mr", N_ ("L1 read misses") },
  { "D1mw", N_ ("L1 write misses") },
  { "ILmr", N_ ("Last-level instruction misses") },
  { "DLmr", N_ ("Last-level read misses") },
  { "DLmw", N_ ("Last-level write misses") },
  { "Bc", N_ ("Conditional branches") },
  { "Bcm", N_ ("Conditional branch misses") },
  { "Bi", N_ ("Indirect branches") },
  { "Bim", N_ ("Indirect branch misses") },
  { "Ge", N_ ("Global bus events") },
  { "sysCount", N_ ("System calls") },
  { "sysTime", N_ ("Time in system calls") },
  { "sysCpuTime", N_ ("CPU time in system calls") },
  { "L1m", N_ ("L1 misses") },
  { "LLm", N_ ("Last-level misses") },
  { "Bm", N_ ("Branch misses") },
  { "CEst", N_ ("Estimated cycles") },
  { "Time", N_ ("Time") },
  { "Memory", N_ ("Memory") },
  { "cpu-clock", N_ ("CPU time") },
  { "task-clock", N_ ("Task time") },
  { "samples", N_ ("Samples") },
  { "usphit", N_ ("Time per hit (its sums mean nothing)") },
};

static const struct
{
  const char *name;
  DgUnit unit;
  gint64 size;
} units[] = {
  { "ns", DG_UNIT_TIME, 1 },
  { "nanoseconds", DG_UNIT_TIME, 1 },
  { "10ns", DG_UNIT_TIME, 10 },
  { "us", DG_UNIT_TIME, 1000 },
  { "µs", DG_UNIT_TIME, 1000 },
  { "microseconds", DG_UNIT_TIME, 1000 },
  { "ms", DG_UNIT_TIME, 1000000 },
  { "milliseconds", DG_UNIT_TIME, 1000000 },
  { "s", DG_UNIT_TIME, 1000000000 },
  { "seconds", DG_UNIT_TIME, 1000000000 },
  { "hrs", DG_UNIT_TIME, G_GINT64_CONSTANT (3600000000000) },
  { "B", DG_UNIT_BYTES, 1 },
  { "bytes", DG_UNIT_BYTES, 1 },
  /* Go's pprof counts in steps of 1024. */
  { "kB", DG_UNIT_BYTES, 1 << 10 },
  { "MB", DG_UNIT_BYTES, 1 << 20 },
  { "GB", DG_UNIT_BYTES, 1 << 30 },
};

static gboolean
set_unit (DgEventMeaning *meaning, const char *name, gsize length)
{
  for (gsize i = 0; i < G_N_ELEMENTS (units); i++)
    if (strlen (units[i].name) == length && strncmp (units[i].name, name, length) == 0)
      {
        meaning->unit = units[i].unit;
        meaning->unit_size = units[i].size;
        return TRUE;
      }
  return FALSE;
}

/* The unit is the last word in brackets: "cpu(ms)", "sysTime (elapsed us)". */
static gboolean
set_unit_from_brackets (DgEventMeaning *meaning, const char *text)
{
  const char *open = strrchr (text, '(');
  if (open == NULL || !g_str_has_suffix (text, ")"))
    return FALSE;
  const char *space = strrchr (open, ' ');
  const char *word = (space != NULL ? space : open) + 1;
  return set_unit (meaning, word, strlen (word) - 1);
}

static void
set_implied_unit (DgEventMeaning *meaning, const char *name, DgProducer producer)
{
  if (producer == DG_PRODUCER_XDEBUG && strcmp (name, "Time") == 0)
    set_unit (meaning, "us", 2);
  else if (producer == DG_PRODUCER_XDEBUG && strcmp (name, "Memory") == 0)
    set_unit (meaning, "B", 1);
  else if (producer == DG_PRODUCER_PERF &&
           (strcmp (name, "cpu-clock") == 0 || strcmp (name, "task-clock") == 0))
    set_unit (meaning, "ns", 2);
}

static char *
dup_label (const char *quantity, const DgEvent *event)
{
  for (gsize i = 0; i < G_N_ELEMENTS (labels); i++)
    if (strcmp (labels[i].name, quantity) == 0)
      return g_strdup (_ (labels[i].label));
  return g_strdup (event->long_name[0] != '\0' ? event->long_name : event->name);
}

void
dg_event_meaning_init (DgEventMeaning *meaning, const DgEvent *event, DgProducer producer)
{
  *meaning = (DgEventMeaning){ .unit = DG_UNIT_COUNT, .unit_size = 1 };
  const char *name = event->name;
  if (set_unit_from_brackets (meaning, name))
    {
      const char *end = strrchr (name, '(');
      meaning->quantity = g_strndup (name, end - name - (end > name && end[-1] == '_'));
    }
  else if (strlen (name) > 1 && set_unit (meaning, name, strlen (name)))
    meaning->quantity = g_strdup (meaning->unit == DG_UNIT_TIME ? "Time" : "Memory");
  else
    {
      meaning->quantity = g_strdup (name);
      if (!set_unit_from_brackets (meaning, event->long_name))
        set_implied_unit (meaning, name, producer);
    }
  meaning->label = dup_label (meaning->quantity, event);
}

void
dg_event_meaning_clear (DgEventMeaning *meaning)
{
  g_clear_pointer (&meaning->quantity, g_free);
  g_clear_pointer (&meaning->label, g_free);
}
