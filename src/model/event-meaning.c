#include "model/event-meaning.h"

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
  { "cpu", N_ ("CPU time") },
  { "wall", N_ ("Wall time") },
  { "alloc_space", N_ ("Memory allocated") },
  { "alloc_objects", N_ ("Allocations") },
  { "peak_space", N_ ("Memory at the peak") },
  { "peak_objects", N_ ("Blocks at the peak") },
  { "inuse_space", N_ ("Memory still in use") },
  { "inuse_objects", N_ ("Blocks still in use") },
  { "read_space", N_ ("Heap memory read") },
  { "written_space", N_ ("Heap memory written") },
  { "copied_space", N_ ("Memory copied") },
  { "mem_heap_B", N_ ("Heap memory") },
  { "task-clock", N_ ("Task time") },
  { DG_EVENT_SAMPLES, N_ ("Samples") },
  { DG_EVENT_MILLIONTHS, N_ ("Weight in millionths") },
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
set_unit (DgEvent *event, const char *name, gsize length)
{
  for (gsize i = 0; i < G_N_ELEMENTS (units); i++)
    if (strlen (units[i].name) == length && strncmp (units[i].name, name, length) == 0)
      {
        event->unit = units[i].unit;
        event->unit_size = units[i].size;
        return TRUE;
      }
  return FALSE;
}

/* The unit is the last word in brackets: "cpu(ms)", "sysTime (elapsed us)". */
static gboolean
set_unit_from_brackets (DgEvent *event, const char *text)
{
  const char *open = strrchr (text, '(');
  if (open == NULL || !g_str_has_suffix (text, ")"))
    return FALSE;
  const char *space = strrchr (open, ' ');
  const char *word = (space != NULL ? space : open) + 1;
  return set_unit (event, word, strlen (word) - 1);
}

void
dg_event_find_unit (DgEvent *event, const DgTraits *traits, DgStringPool *strings)
{
  const char *name = event->name;
  event->quantity = name;
  event->unit = DG_UNIT_COUNT;
  event->unit_size = 1;
  if (set_unit_from_brackets (event, name))
    {
      const char *end = strrchr (name, '(');
      event->quantity = dg_string_pool_get (
          strings,
          dg_string_pool_intern (strings, name, end - name - (end > name && end[-1] == '_')));
    }
  else if (strlen (name) > 1 && set_unit (event, name, strlen (name)))
    event->quantity = event->unit == DG_UNIT_TIME ? "Time" : "Memory";
  else if (set_unit_from_brackets (event, event->long_name))
    return;
  else if (g_str_has_suffix (name, "_space") || g_str_has_suffix (name, "_B"))
    event->unit = DG_UNIT_BYTES;
  else
    for (gsize i = 0; i < G_N_ELEMENTS (traits->units); i++)
      if (g_strcmp0 (traits->units[i].event, name) == 0)
        set_unit (event, traits->units[i].unit, strlen (traits->units[i].unit));
}

const char *
dg_event_get_label (const DgEvent *event)
{
  for (gsize i = 0; i < G_N_ELEMENTS (labels); i++)
    if (strcmp (labels[i].name, event->quantity) == 0)
      return _ (labels[i].label);
  return event->long_name[0] != '\0' ? event->long_name : event->name;
}
