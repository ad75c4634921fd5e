#include "model/event-notes.h"

#include <glib/gi18n.h>
#include <string.h>

/* How deep formulas may build on formulas that come after them. */
#define MOST_PASSES 16

static const char *
skip_spaces (const char *text)
{
  return text + strspn (text, " \t");
}

/* Names may hold "-" and "+", so the longest one that is known wins. */
static gboolean
starts_with_longer_name (const char *text, const char *name, gsize *longest)
{
  const gsize length = strlen (name);
  if (length <= *longest || strncmp (text, name, length) != 0 ||
      strchr (" \t+-*", text[length]) == NULL)
    return FALSE;
  *longest = length;
  return TRUE;
}

static const char *
read_factor (const char *text, gint64 *factor)
{
  char *end;
  const gint64 value = g_ascii_strtoll (text, &end, 10);
  *factor = dg_cost_multiply (*factor, value);
  text = skip_spaces (end);
  return *text == '*' ? skip_spaces (text + 1) : text;
}

/* "[N [*]] NAME [* N]". Returns where it ends, or NULL. */
static const char *
read_term (const DgProfile *profile, const char *text, gint64 factor, DgFormula *formula)
{
  if (g_ascii_isdigit (*text))
    text = read_factor (text, &factor);

  gsize length = 0;
  DgTerm recorded = { .factor = 1 };
  DgFormula operand = { 0 };
  for (guint32 column = 0; column < profile->n_events; column++)
    if (starts_with_longer_name (text, profile->events[column].name, &length))
      {
        recorded.column = column;
        operand = (DgFormula){ &recorded, 1 };
      }
  for (guint32 i = 0; i < profile->n_derived_events; i++)
    if (starts_with_longer_name (text, profile->derived_events[i].event.name, &length))
      operand = profile->derived_events[i].formula;
  if (length == 0)
    return NULL;

  text = skip_spaces (text + length);
  if (*text == '*')
    {
      text = skip_spaces (text + 1);
      if (!g_ascii_isdigit (*text))
        return NULL;
      text = read_factor (text, &factor);
    }
  dg_formula_add (formula, &operand, factor);
  return text;
}

static gboolean
resolve (DgProfile *profile, const DgEventNote *note)
{
  g_auto (DgFormula) formula = { 0 };
  const char *text = skip_spaces (note->formula);
  do
    {
      const gint64 sign = *text == '-' ? -1 : 1;
      if (*text == '-' || *text == '+')
        text = skip_spaces (text + 1);
      text = read_term (profile, text, sign, &formula);
      if (text == NULL)
        return FALSE;
    }
  while (*text != '\0');

  profile->derived_events[profile->n_derived_events++] =
      (DgDerivedEvent){ { .name = note->name, .long_name = note->long_name }, formula };
  formula = (DgFormula){ 0 };
  return TRUE;
}

void
dg_event_notes_apply (const DgEventNote *notes, guint32 n_notes, DgProfile *profile)
{
  g_autofree gboolean *waiting = g_new0 (gboolean, n_notes + 1);
  for (guint32 i = 0; i < n_notes; i++)
    {
      const guint32 column = dg_profile_find_event (profile, notes[i].name);
      if (column != DG_NO_ID)
        profile->events[column].long_name = notes[i].long_name;
      waiting[i] = column == DG_NO_ID && notes[i].formula != NULL;
    }

  profile->derived_events = g_new0 (DgDerivedEvent, n_notes + 1);
  profile->n_derived_events = 0;
  gboolean progressed = TRUE;
  for (int pass = 0; progressed && pass < MOST_PASSES; pass++)
    {
      progressed = FALSE;
      for (guint32 i = 0; i < n_notes; i++)
        if (waiting[i] && resolve (profile, &notes[i]))
          {
            waiting[i] = FALSE;
            progressed = TRUE;
          }
    }

  for (guint32 i = 0; i < n_notes; i++)
    if (waiting[i])
      dg_warnings_add (&profile->warnings,
                       _ ("%s: the event %s is left out, as its formula is no sum of known events"),
                       profile->title, notes[i].name);
}
