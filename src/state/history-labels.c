/* What people call the entries of a history, and the history itself. */
#include <glib/gi18n.h>
#include <string.h>

#include "model/plain-text.h"
#include "state/history-state.h"

#define MAX_LABEL_CHARS 200

/* The length of the folders that all paths start with. */
static gsize
measure_common_folders (const DgHistoryState *state)
{
  const char *first = dg_history_state_get_input (state, 0)->paths[0];
  gsize length = strlen (first);
  for (guint32 i = 1; i < state->entries->len; i++)
    {
      const char *path = dg_history_state_get_input (state, i)->paths[0];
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
      const char *path = dg_history_state_get_input (state, i)->paths[0];
      const char *slash = strrchr (path, G_DIR_SEPARATOR);
      names[i] = slash != NULL && slash[1] != '\0' ? slash + 1 : path;
      g_hash_table_add (seen, (gpointer) names[i]);
    }
  if (g_hash_table_size (seen) < n_entries)
    {
      const gsize common = measure_common_folders (state);
      for (guint32 i = 0; i < n_entries; i++)
        names[i] = dg_history_state_get_input (state, i)->paths[0] + common;
    }
  return names;
}

/* " #1 #3" for parts, then the chosen commands, objects and threads. */
static void
append_filter (GString *name, const DgReadFilter *filter)
{
  for (guint32 i = 0; i < filter->n_parts; i++)
    g_string_append_printf (name, " #%u", filter->parts[i] + 1);
  const GStrv lists[] = { filter->commands, filter->objects, filter->threads };
  for (gsize i = 0; i < G_N_ELEMENTS (lists); i++)
    for (char **word = lists[i]; word != NULL && *word != NULL; word++)
      g_string_append_printf (name, " %s", *word);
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
  gboolean filters_differ = FALSE;
  for (guint32 i = 1; i < n_entries; i++)
    filters_differ |= !dg_read_filter_equal (&dg_history_state_get_input (state, i)->filter,
                                             &dg_history_state_get_input (state, 0)->filter);
  for (guint32 i = 0; i < n_entries; i++)
    {
      const DgHistoryEntry *entry = dg_history_state_get_entry (state, i);
      const char *label = entry->label != NULL ? entry->label : entry->input.title;
      g_autoptr (GString) name = g_string_new_len (names[i], (gssize) (strlen (names[i]) - ending));
      if (filters_differ)
        append_filter (name, &dg_history_state_get_input (state, i)->filter);
      labels[i] = dg_plain_text (label != NULL ? label : name->str, MAX_LABEL_CHARS);
    }
  return labels;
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
