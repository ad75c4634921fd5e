/* What is known about an event from its name: its unit, and what people call it. */
#pragma once

#include "analysis/shared-events.h"

typedef struct
{
  /* The name without its unit, by which events pair: "Time" for "Time_(10ns)". */
  char *quantity;
  DgUnit unit;
  gint64 unit_size;
  char *label;
} DgEventMeaning;

void dg_event_meaning_init (DgEventMeaning *meaning, const DgEvent *event, DgProducer producer);
void dg_event_meaning_clear (DgEventMeaning *meaning);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DgEventMeaning, dg_event_meaning_clear)
