#include "formats/history/history-state.h"

#include <glib/gi18n.h>
#include <string.h>

#include "analysis/plain-text.h"

#define MAX_LABEL_CHARS 200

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

/* The length of the folders that all paths start with. */
static gsize
measure_common_folders (const DgHistoryState *state)
{
  const char *first = dg_history_state_get_entry (state, 0)->path;
  gsize length = strlen (first);
  for (guint32 i = 1; i < state->entries->len; i++)
    {
      const char *path = dg_history_state_get_entry (state, i)->path;
      gsize same = 0;
      while (same < length && path[same] == first[same])
        same++;
      length = same;
    }
  while (length > 0 && first[length - 1] != G_DIR_SEPARATOR)
    length--;
  return length;
}

/* The length of the extensions or file name that all @names end in. ".0" is part of a version. */
static gsize
measure_common_ending (const char *const *names, guint32 n_names)
{
  const char *end = names[0] + strlen (names[0]);
  gsize length = strlen (names[0]);
  for (guint32 i = 0; i < n_names; i++)
    {
      const gsize size = strlen (names[i]);
      gsize same = 0;
      while (same < length && same + 1 < size && names[i][size - same - 1] == *(end - same - 1))
        same++;
      length = same;
    }
  const char *start = end - length;
  while (start < end && *start != G_DIR_SEPARATOR && !(*start == '.' && g_ascii_isalpha (start[1])))
    start++;
  return (gsize) (end - start);
}

/* File names where they all differ, and otherwise the paths from where they part. */
static const char **
list_distinct_names (const DgHistoryState *state)
{
  const guint32 n_entries = state->entries->len;
  const char **names = g_new (const char *, n_entries);
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  for (guint32 i = 0; i < n_entries; i++)
    {
      const char *path = dg_history_state_get_entry (state, i)->path;
      const char *slash = strrchr (path, G_DIR_SEPARATOR);
      names[i] = slash != NULL && slash[1] != '\0' ? slash + 1 : path;
      g_hash_table_add (seen, (gpointer) names[i]);
    }
  if (g_hash_table_size (seen) < n_entries)
    {
      const gsize common = measure_common_folders (state);
      for (guint32 i = 0; i < n_entries; i++)
        names[i] = dg_history_state_get_entry (state, i)->path + common;
    }
  return names;
}

GStrv
dg_history_state_make_labels (const DgHistoryState *state)
{
  const guint32 n_entries = state->entries->len;
  GStrv labels = g_new0 (char *, n_entries + 1);
  if (n_entries == 0)
    return labels;

  g_autofree const char **names = list_distinct_names (state);
  const gsize ending = n_entries > 1 ? measure_common_ending (names, n_entries) : 0;
  for (guint32 i = 0; i < n_entries; i++)
    {
      const char *label = dg_history_state_get_entry (state, i)->label;
      g_autofree char *name = g_strndup (names[i], strlen (names[i]) - ending);
      labels[i] = dg_plain_text (label != NULL ? label : name, MAX_LABEL_CHARS);
    }
  return labels;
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

char *
dg_history_state_dup_title (const DgHistoryState *state)
{
  const guint n_entries = state->entries->len;
  if (state->folder == NULL)
    return g_strdup_printf (ngettext ("History of %u Profile", "History of %u Profiles", n_entries),
                            n_entries);
  g_autofree char *name = g_filename_display_basename (state->folder);
  g_autofree char *plain = dg_plain_text (name, MAX_LABEL_CHARS);
  /* Translators: %s is the name of a folder. */
  return g_strdup_printf (_ ("History of “%s”"), plain);
}
