#include "app/history/timeline.h"
#include "state/workspace/tab-state.h"

static void
set_span (DgTimeline *self, DgPointRange span)
{
  self->span = span;
  self->entry = self->result->entry_of_point[span.to];
}

static void
set_largest_step (DgTimeline *self)
{
  DgTrend trend;
  if (dg_timeline_get_trend (self, &trend))
    set_span (self, dg_point_range_of_step (dg_trend_get_largest_step (&trend)));
}

static void
set_entry (DgTimeline *self, guint32 entry)
{
  const guint32 point = self->result->members[entry].point;
  self->entry = entry;
  if (point != DG_NO_ID)
    self->span = (DgPointRange){ dg_timeline_get_reference (self, point), point };
}

/* The name comes second: an address may stand for another function in a newer profile. */
static void
follow_function (DgTimeline *self, const DgHistoryResult *old)
{
  const DgHistoryResult *result = self->result;
  if (self->function != DG_TOTAL && result->history != NULL)
    self->function = dg_history_follow_function (result->history, old->history, self->function);
  else
    self->function = DG_TOTAL;
  if (self->function == DG_TOTAL && g_strcmp0 (self->state->function, result->state->function) == 0)
    self->function = result->function;
}

/* The entry stays selected wherever it moved; where it went, its neighbour takes over. */
void
dg_timeline_follow_selection (DgTimeline *self, const DgHistoryResult *old)
{
  const DgHistoryResult *result = self->result;
  const guint32 n_entries = result->state->entries->len;
  const DgPointRange old_span = self->span;
  const guint32 old_entry = self->entry;
  follow_function (self, old);
  self->entry = n_entries > 0 ? 0 : DG_NO_ID;
  set_largest_step (self);
  if (old == NULL || old->history == NULL || n_entries == 0)
    return;

  const guint32 entry =
      dg_history_state_find (result->state, dg_history_state_get_input (old->state, old_entry));
  set_entry (self, entry != DG_NO_ID ? entry : MIN (old_entry, n_entries - 1));
  const guint32 from =
      dg_history_result_find_point (result, dg_history_result_get_input (old, old_span.from));
  if (result->n_added > 0)
    set_entry (self, n_entries - 1);
  else if (from != DG_NO_ID && entry == old_entry && old_span.from + 1 != old_span.to)
    self->span.from = from;
}

guint32
dg_timeline_get_baseline (DgTimeline *self)
{
  return self->result != NULL ? dg_history_result_find_point (self->result, &self->state->baseline)
                              : DG_NO_ID;
}

guint32
dg_timeline_get_reference (DgTimeline *self, guint32 point)
{
  const guint32 baseline =
      self->state->against_baseline ? dg_timeline_get_baseline (self) : DG_NO_ID;
  return baseline != DG_NO_ID ? baseline : MAX (point, 1) - 1;
}

void
dg_timeline_select_function (DgTimeline *self, DgId function)
{
  self->function = function;
  g_free (self->state->function);
  self->state->function = dg_history_name_function (self->result->history, function, DG_NO_ID);
  set_largest_step (self);
  g_signal_emit_by_name (self, "selected");
  g_signal_emit_by_name (self, "changed");
}

void
dg_timeline_select_span (DgTimeline *self, DgPointRange span)
{
  set_span (self, span);
  g_signal_emit_by_name (self, "selected");
}

gboolean
dg_timeline_select_sides (DgTimeline *self, const DgRequest *request)
{
  const guint32 from = dg_history_result_find_point (self->result, &request->inputs[DG_BEFORE]);
  const guint32 to = dg_history_result_find_point (self->result, &request->inputs[DG_AFTER]);
  if (from == DG_NO_ID || to == DG_NO_ID)
    return FALSE;
  dg_timeline_select_span (self, (DgPointRange){ from, to });
  return TRUE;
}

void
dg_timeline_select_entry (DgTimeline *self, guint32 entry)
{
  set_entry (self, entry);
  g_signal_emit_by_name (self, "selected");
}

void
dg_timeline_compare (DgTimeline *self)
{
  const DgPointRange span = self->span;
  DgTrend trend;
  if (!dg_timeline_get_trend (self, &trend))
    return;
  g_autoptr (DgTabState) tab = dg_tab_state_new_of_points (
      dg_history_result_make_request (self->result, span.from, span.to));
  const guint32 point =
      dg_history_is_present (trend.history, trend.function, span.to) ? span.to : span.from;
  tab->function = dg_history_name_function (trend.history, trend.function, point);
  g_signal_emit_by_name (self, "compare", tab);
}
