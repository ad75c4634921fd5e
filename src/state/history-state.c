#include "state/history-state.h"

#include <string.h>

#include "model/word-list.h"

static void
clear_entry (gpointer data)
{
  DgHistoryEntry *entry = data;
  dg_input_clear (&entry->input);
  g_free (entry->label);
}

DgHistoryState *
dg_history_state_new (void)
{
  DgHistoryState *state = g_new0 (DgHistoryState, 1);
  state->entries = g_array_new (FALSE, FALSE, sizeof (DgHistoryEntry));
  g_array_set_clear_func (state->entries, clear_entry);
  return state;
}

DgHistoryState *
dg_history_state_copy (const DgHistoryState *state)
{
  DgHistoryState *copy = dg_history_state_new ();
  for (guint32 i = 0; i < state->entries->len; i++)
    {
      const DgHistoryEntry *entry = dg_history_state_get_entry (state, i);
      dg_history_state_append (copy, &entry->input, entry->label);
    }
  copy->folder = g_strdup (state->folder);
  copy->paused = state->paused;
  copy->removed = g_strdupv (state->removed);
  dg_input_set (&copy->baseline, &state->baseline);
  copy->against_baseline = state->against_baseline;
  copy->event = g_strdup (state->event);
  copy->metric = state->metric;
  dg_match_options_copy (&copy->match, &state->match);
  copy->function = g_strdup (state->function);
  return copy;
}

void
dg_history_state_free (DgHistoryState *state)
{
  g_array_unref (state->entries);
  g_free (state->folder);
  g_strfreev (state->removed);
  dg_input_clear (&state->baseline);
  g_free (state->event);
  dg_match_options_clear (&state->match);
  g_free (state->function);
  g_free (state);
}

void
dg_history_state_append (DgHistoryState *state, const DgInput *input, const char *label)
{
  DgHistoryEntry entry = { .label = g_strdup (label) };
  dg_input_set (&entry.input, input);
  g_array_append_val (state->entries, entry);
}

guint32
dg_history_state_find (const DgHistoryState *state, const DgInput *input)
{
  for (guint32 i = 0; i < state->entries->len; i++)
    if (dg_input_equal (dg_history_state_get_input (state, i), input))
      return i;
  return DG_NO_ID;
}

void
dg_history_state_move (DgHistoryState *state, guint32 from, guint32 to)
{
  const DgHistoryEntry moved = *dg_history_state_get_entry (state, from);
  *dg_history_state_get_entry (state, from) = (DgHistoryEntry){ 0 };
  g_array_remove_index (state->entries, from);
  g_array_insert_val (state->entries, to, moved);
}

void
dg_history_state_remove (DgHistoryState *state, guint32 index)
{
  const DgInput *input = dg_history_state_get_input (state, index);
  if (dg_input_equal (input, &state->baseline))
    {
      dg_input_clear (&state->baseline);
      state->against_baseline = FALSE;
    }
  if (state->folder != NULL)
    dg_word_list_extend (&state->removed, input->paths);
  g_array_remove_index (state->entries, index);
}

typedef struct
{
  DgHistoryEntry entry;
  gint64 time;
  char *name_key;
} Ranked;

static int
compare_ranked (gconstpointer a, gconstpointer b)
{
  const Ranked *first = a;
  const Ranked *second = b;
  if (first->time != second->time)
    return first->time < second->time ? -1 : 1;
  return strcmp (first->name_key, second->name_key);
}

void
dg_history_state_sort (DgHistoryState *state, const gint64 *times)
{
  g_auto (GStrv) labels = dg_history_state_make_labels (state);
  g_autoptr (GArray) ranking = g_array_new (FALSE, FALSE, sizeof (Ranked));
  for (guint32 i = 0; i < state->entries->len; i++)
    {
      const Ranked ranked = { *dg_history_state_get_entry (state, i), times != NULL ? times[i] : 0,
                              g_utf8_collate_key_for_filename (labels[i], -1) };
      g_array_append_val (ranking, ranked);
    }
  g_array_sort (ranking, compare_ranked);
  for (guint32 i = 0; i < ranking->len; i++)
    {
      *dg_history_state_get_entry (state, i) = g_array_index (ranking, Ranked, i).entry;
      g_free (g_array_index (ranking, Ranked, i).name_key);
    }
}
