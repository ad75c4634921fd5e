/* The events of a series of profiles, which may differ in order, in spelling and in unit. */
#pragma once

#include "analysis/comparison.h"

typedef struct
{
  /* As the profile with the finest unit has it, and borrowed from that. */
  const DgSharedEvent *event;
  guint32 n_profiles;
  gboolean has_cost;
} DgHistoryEvent;

/* DgHistoryEvent in order of appearance. @profiles are each compared with nothing. */
GArray *dg_history_events_list (const DgComparison *const *profiles, guint32 n_profiles);
/* The first event that the most profiles have and that is not zero in all. NULL without events. */
const DgHistoryEvent *dg_history_events_get_default (const GArray *events);
/* The event that any of @profiles knows as @name, or NULL. */
const DgHistoryEvent *dg_history_events_find (const GArray *events,
                                              const DgComparison *const *profiles,
                                              guint32 n_profiles, const char *name);

/* What @profile has for @event, or NULL. */
const DgSharedEvent *dg_history_event_find_in (const DgSharedEvent *event,
                                               const DgComparison *profile);
