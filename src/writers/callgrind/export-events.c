#include "writers/callgrind/export-events.h"

#include <glib/gi18n.h>

#include "analysis/measuring.h"
#include "model/errors.h"
#include "model/plain-text.h"
#include "report/notes.h"

#define MOST_HEADER_CHARS 1000

static GPtrArray *
list_names (const DgDeltas *deltas, char *const *chosen, gboolean derived, DgWarnings *notes)
{
  GPtrArray *names = g_ptr_array_new ();
  if (chosen != NULL)
    {
      for (char *const *name = chosen; *name != NULL; name++)
        g_ptr_array_add (names, *name);
      return names;
    }

  g_autoptr (GString) one_sided = g_string_new (NULL);
  g_ptr_array_add (names, dg_deltas_get_event (deltas)->name);
  for (guint32 i = 0; i < deltas->comparison->n_events && !deltas->compares_shares; i++)
    {
      const DgSharedEvent *event = &deltas->comparison->events[i];
      if (!dg_shared_event_is_common (event) && !event->derived)
        g_string_append_printf (one_sided, " %s", event->name);
      else if (dg_shared_event_is_common (event) && event != dg_deltas_get_event (deltas) &&
               (derived || !event->derived))
        g_ptr_array_add (names, event->name);
    }
  if (one_sided->len > 0)
    dg_warnings_add (notes, _ ("Events that only one side has get no columns:%s"), one_sided->str);
  return names;
}

static gboolean
has_event (const GPtrArray *events, const DgDeltas *deltas)
{
  for (guint i = 0; i < events->len; i++)
    if (dg_deltas_get_event (g_ptr_array_index (events, i)) == dg_deltas_get_event (deltas))
      return TRUE;
  return FALSE;
}

GPtrArray *
dg_export_events (const DgWriting *writing, gboolean derived, guint most, GError **error)
{
  const DgDeltas *deltas = writing->diff->deltas;
  char *const *chosen = writing->options->events;
  DgWarnings *notes = writing->notes;
  g_autoptr (GPtrArray) names = list_names (deltas, chosen, derived, notes);
  if (names->len > most && chosen != NULL)
    {
      g_set_error (error, DG_ERROR, DG_ERROR_BAD_OPTION,
                   _ ("%u events were chosen, but the file has room for %u"), names->len, most);
      return NULL;
    }
  if (names->len > most)
    dg_warnings_add (notes,
                     _ ("KCachegrind has room for %u of the %u events, so those from %s on get no "
                        "columns; choose others with --export-events"),
                     most, names->len, (const char *) g_ptr_array_index (names, most));

  g_autoptr (GPtrArray) events = g_ptr_array_new_with_free_func ((GDestroyNotify) dg_deltas_unref);
  for (guint i = 0; i < MIN (names->len, most); i++)
    {
      if (g_cancellable_set_error_if_cancelled (writing->cancellable, error))
        return NULL;
      DgMeasure measure = deltas->measure;
      measure.event = g_ptr_array_index (names, i);
      g_autoptr (GError) problem = NULL;
      g_autoptr (DgDeltas) event = g_str_equal (measure.event, dg_deltas_get_event (deltas)->name)
                                       ? dg_deltas_ref (deltas)
                                       : dg_deltas_new (deltas->comparison, &measure, &problem);
      if (problem != NULL && chosen != NULL)
        {
          g_propagate_error (error, g_steal_pointer (&problem));
          return NULL;
        }
      /* Such as an event that is zero throughout, and so cannot be normalised. */
      if (problem != NULL)
        dg_warnings_add (notes, _ ("The event %s gets no columns: %s"), measure.event,
                         problem->message);
      else if (!has_event (events, event))
        g_ptr_array_add (events, g_steal_pointer (&event));
    }
  return g_steal_pointer (&events);
}

static void
describe (FILE *stream, const char *key, const char *text)
{
  g_autofree char *plain = dg_plain_text (text, MOST_HEADER_CHARS);
  fprintf (stream, "desc: %s: %s\n", key, plain);
}

void
dg_export_write_description (const DgDeltas *deltas, const DgWarnings *notes, FILE *stream)
{
  const DgComparison *comparison = deltas->comparison;
  const DgProfile *before = dg_comparison_get_profile (comparison, DG_BEFORE);
  const DgProfile *after = dg_comparison_get_profile (comparison, DG_AFTER);
  g_autofree char *normalising = dg_deltas_describe_normalising (deltas);
  describe (stream, "Before", before->title);
  describe (stream, "After", after->title);
  if (normalising != NULL)
    describe (stream, "Note", normalising);
  for (guint i = 0; i < notes->n_messages; i++)
    describe (stream, "Note", notes->messages[i]);
  for (guint i = 0; i < comparison->warnings.n_messages; i++)
    describe (stream, "Warning", comparison->warnings.messages[i]);

  g_autofree char *old =
      dg_plain_text (*before->command != '\0' ? before->command : before->title, MOST_HEADER_CHARS);
  g_autofree char *new =
      dg_plain_text (*after->command != '\0' ? after->command : after->title, MOST_HEADER_CHARS);
  fprintf (stream, "cmd: %s; %s\n", old, new);
}

char *
dg_export_dup_name (const char *text)
{
  g_autofree char *name = g_strstrip (dg_plain_text (text, 0));
  return *name != '\0' ? g_steal_pointer (&name) : g_strdup ("???");
}
