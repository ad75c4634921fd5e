#include "state/history-state.h"

#include <string.h>

static void
clear_entry (gpointer data)
{
  DgHistoryEntry *entry = data;
  g_free (entry->path);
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
      dg_history_state_append (copy, entry->path, entry->label);
    }
  copy->folder = g_strdup (state->folder);
  copy->paused = state->paused;
  copy->removed = g_strdupv (state->removed);
  copy->baseline = g_strdup (state->baseline);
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
  g_free (state->baseline);
  g_free (state->event);
  dg_match_options_clear (&state->match);
  g_free (state->function);
  g_free (state);
}

void
dg_history_state_append (DgHistoryState *state, const char *path, const char *label)
{
  const DgHistoryEntry entry = { g_strdup (path), g_strdup (label) };
  g_array_append_val (state->entries, entry);
}

guint32
dg_history_state_find (const DgHistoryState *state, const char *path)
{
  for (guint32 i = 0; path != NULL && i < state->entries->len; i++)
    if (g_str_equal (dg_history_state_get_entry (state, i)->path, path))
      return i;
  return DG_NO_ID;
}

void
dg_history_state_move (DgHistoryState *state, guint32 from, guint32 to)
{
  const DgHistoryEntry moved = *dg_history_state_get_entry (state, from);
  *dg_history_state_get_entry (state, from) = (DgHistoryEntry){ NULL, NULL };
  g_array_remove_index (state->entries, from);
  g_array_insert_val (state->entries, to, moved);
}

void
dg_history_state_remove (DgHistoryState *state, guint32 index)
{
  const char *path = dg_history_state_get_entry (state, index)->path;
  if (g_strcmp0 (path, state->baseline) == 0)
    {
      g_clear_pointer (&state->baseline, g_free);
      state->against_baseline = FALSE;
    }
  if (state->folder != NULL)
    {
      const guint n_removed = state->removed != NULL ? g_strv_length (state->removed) : 0;
      state->removed = g_renew (char *, state->removed, n_removed + 2);
      state->removed[n_removed] = g_strdup (path);
      state->removed[n_removed + 1] = NULL;
    }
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
dg_history_state_sort (DgHistoryState *state, GHashTable *times)
{
  g_auto (GStrv) labels = dg_history_state_make_labels (state);
  g_autoptr (GArray) ranking = g_array_new (FALSE, FALSE, sizeof (Ranked));
  for (guint32 i = 0; i < state->entries->len; i++)
    {
      const DgHistoryEntry *entry = dg_history_state_get_entry (state, i);
      const gint64 *time = g_hash_table_lookup (times, entry->path);
      const Ranked ranked = { *entry, time != NULL ? *time : G_MAXINT64,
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
