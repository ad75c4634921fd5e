/* What is known about an event from its name: its unit, and what people call it. */
#pragma once

#include "model/event.h"
#include "model/string-pool.h"
#include "model/traits.h"

/* Sets the unit and the quantity, which goes into @strings. */
void dg_event_find_unit (DgEvent *event, const DgTraits *traits, DgStringPool *strings);
/* For people, translated: "Instructions". It is the name where nothing better is known. */
const char *dg_event_get_label (const DgEvent *event);
