/* What "event:" lines say: long names and formulas. They are resolved once all events are known. */
#pragma once

#include "model/profile.h"

typedef struct
{
  const char *name;
  /* NULL for a recorded event. */
  const char *formula;
  const char *long_name;
} DgEventNote;

/* Sets the long names and derived events of @profile, whose pool holds the notes' strings.
 * A formula that does not resolve gets a warning. */
void dg_event_notes_apply (const DgEventNote *notes, guint32 n_notes, DgProfile *profile);
