#include "writers/callgrind/export-events.h"

#include <glib/gi18n.h>

#include "analysis/measuring.h"
#include "model/errors.h"

static GPtrArray *
list_names (const DgDeltas *deltas, const DgEventChoice *choice, DgWarnings *notes)
{
  GPtrArray *names = g_ptr_array_new ();
  if (choice->names != NULL)
    {
      for (char *const *name = choice->names; *name != NULL; name++)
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
               (choice->derived || !event->derived))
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
dg_export_events (const DgDeltas *deltas, const DgEventChoice *choice, DgWarnings *notes,
                  GCancellable *cancellable, GError **error)
{
  g_autoptr (GPtrArray) names = list_names (deltas, choice, notes);
  if (names->len > choice->most && choice->names != NULL)
    {
      g_set_error (error, DG_ERROR, DG_ERROR_BAD_OPTION,
                   _ ("%u events were chosen, but the file has room for %u"), names->len,
                   choice->most);
      return NULL;
    }
  if (names->len > choice->most)
    dg_warnings_add (notes,
                     _ ("KCachegrind has room for %u of the %u events, so those from %s on get no "
                        "columns; choose others with --export-events"),
                     choice->most, names->len,
                     (const char *) g_ptr_array_index (names, choice->most));

  g_autoptr (GPtrArray) events = g_ptr_array_new_with_free_func ((GDestroyNotify) dg_deltas_unref);
  for (guint i = 0; i < MIN (names->len, choice->most); i++)
    {
      if (g_cancellable_set_error_if_cancelled (cancellable, error))
        return NULL;
      DgMeasure measure = deltas->measure;
      measure.event = g_ptr_array_index (names, i);
      g_autoptr (GError) problem = NULL;
      g_autoptr (DgDeltas) event = g_str_equal (measure.event, dg_deltas_get_event (deltas)->name)
                                       ? dg_deltas_ref (deltas)
                                       : dg_deltas_new (deltas->comparison, &measure, &problem);
      if (problem != NULL && choice->names != NULL)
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
