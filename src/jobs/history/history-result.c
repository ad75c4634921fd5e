#include "jobs/history/history-result.h"

#include <glib/gi18n.h>

#include "model/errors.h"
#include "state/output-file.h"

static void
clear_result (gpointer data)
{
  DgHistoryResult *result = data;
  dg_output_protect (result, NULL);
  g_clear_pointer (&result->history, dg_history_free);
  g_clear_pointer (&result->links, dg_links_free);
  g_clear_pointer (&result->events, g_array_unref);
  for (guint32 i = 0; result->state != NULL && i < result->state->entries->len; i++)
    {
      g_clear_pointer (&result->members[i].alone, dg_comparison_unref);
      g_clear_error (&result->members[i].problem);
    }
  g_free (result->members);
  g_clear_pointer (&result->state, dg_history_state_free);
  g_strfreev (result->labels);
  g_free (result->entry_of_point);
  g_free (result->point_labels);
  dg_warnings_clear (&result->notes);
}

DgHistoryResult *
dg_history_result_ref (const DgHistoryResult *result)
{
  return g_atomic_rc_box_acquire ((DgHistoryResult *) result);
}

void
dg_history_result_unref (DgHistoryResult *result)
{
  g_atomic_rc_box_release_full (result, clear_result);
}

guint32
dg_history_result_find_point (const DgHistoryResult *result, const DgInput *input)
{
  const guint32 entry = dg_history_state_find (result->state, input);
  return entry != DG_NO_ID ? result->members[entry].point : DG_NO_ID;
}

DgRequest *
dg_history_result_make_request (const DgHistoryResult *result, guint32 from, guint32 to)
{
  const DgHistory *history = result->history;
  DgRequest *request = dg_request_new (NULL, NULL);
  dg_input_set (&request->inputs[DG_BEFORE], dg_history_result_get_input (result, from));
  if (to != from)
    dg_input_set (&request->inputs[DG_AFTER], dg_history_result_get_input (result, to));
  dg_match_options_copy (&request->match, &result->state->match);
  request->measure.event =
      g_strdup (dg_history_event_find_in (history->event, history->points[to].alone)->name);
  return request;
}

gboolean
dg_history_result_check (const DgHistoryResult *result, const DgHistoryState *asked, GError **error)
{
  for (guint32 i = 0; i < result->state->entries->len; i++)
    if (result->members[i].problem != NULL)
      {
        g_propagate_error (error, g_error_copy (result->members[i].problem));
        return FALSE;
      }
  if (result->history == NULL)
    g_set_error (error, DG_ERROR, DG_ERROR_BAD_OPTION,
                 _ ("%s: the folder holds no complete profile"),
                 dg_history_state_get_input (asked, 0)->paths[0]);
  else if (asked->event != NULL && result->state->event == NULL)
    {
      g_autoptr (GString) names = g_string_new (NULL);
      for (guint i = 0; i < result->events->len; i++)
        g_string_append_printf (names, "%s%s", i > 0 ? ", " : "",
                                g_array_index (result->events, DgHistoryEvent, i).event->name);
      g_set_error (error, DG_ERROR, DG_ERROR_BAD_OPTION,
                   _ ("no profile has the event %s; they have %s"), asked->event, names->str);
    }
  else if (asked->metric == DG_INCLUSIVE && !result->history->has_inclusive)
    g_set_error_literal (
        error, DG_ERROR, DG_ERROR_BAD_OPTION,
        _ ("only some of these profiles record calls, so their inclusive costs do not compare"));
  else
    return TRUE;
  return FALSE;
}
