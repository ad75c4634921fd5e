/* The events of two profiles, paired by name and brought to one unit, with the derived ones. */
#pragma once

#include "model/profile.h"
#include "model/side.h"

typedef struct
{
  /* As the file spells it; where units differ, as the side with the finer one does. */
  char *name;
  /* For people: "Instructions". It is the name where nothing better is known. */
  char *label;
  gboolean derived;
  DgUnit unit;
  /* How many nanoseconds or bytes a cost of 1 is; 1 for a count. */
  gint64 unit_size;
  /* Has no terms on a side that lacks the event. */
  DgFormula formula[DG_N_SIDES];
  DgCost total[DG_N_SIDES];
} DgSharedEvent;

/* Recorded events in Before's order, then those that only After has, then the derived ones. */
DgSharedEvent *dg_shared_events_new (const DgProfile *before, const DgProfile *after,
                                     guint32 *n_events);
void dg_shared_events_free (DgSharedEvent *events, guint32 n_events);
/* The first event that both sides have and that is not zero on both; failing that, the first
 * that both have, or DG_NO_ID. */
guint32 dg_shared_events_get_default (const DgSharedEvent *events, guint32 n_events);
/* What one such event counts for in the estimated cycles; 0 if it is no term of theirs. */
gint64 dg_event_get_cycles (const char *name);
/* Whether its formula or unit takes a sum of that side's self costs past 64 bits. */
gboolean dg_shared_event_overflows (const DgSharedEvent *event, const DgProfile *profile,
                                    DgSide side);

/* Bytes, or blocks of them: more is larger, and not slower. */
static inline gboolean
dg_shared_event_is_memory (const DgSharedEvent *event)
{
  return event->unit == DG_UNIT_BYTES || g_str_has_suffix (event->name, "_objects");
}

static inline gboolean
dg_shared_event_is_on (const DgSharedEvent *event, DgSide side)
{
  return event->formula[side].n_terms > 0;
}

static inline gboolean
dg_shared_event_is_common (const DgSharedEvent *event)
{
  return dg_shared_event_is_on (event, DG_BEFORE) && dg_shared_event_is_on (event, DG_AFTER);
}
