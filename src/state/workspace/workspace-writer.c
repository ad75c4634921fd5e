#include "state/workspace/stored-path.h"
#include "state/workspace/workspace-words.h"

/* Writes into one group. What is NULL, FALSE or the default is left out. */
typedef struct
{
  GKeyFile *keys;
  const char *folder;
  char group[64];
} Writer;

static Writer
enter (const Writer *tab, const char *name, guint number)
{
  Writer inner = *tab;
  if (number == 0)
    g_snprintf (inner.group, sizeof inner.group, "%s %s", tab->group, name);
  else
    g_snprintf (inner.group, sizeof inner.group, "%s %s %u", tab->group, name, number);
  return inner;
}

static void
put_text (const Writer *writer, const char *key, const char *text)
{
  if (text == NULL)
    return;
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  g_key_file_set_string (writer->keys, writer->group, key, valid);
}

static void
put_list (const Writer *writer, const char *key, GStrv list)
{
  if (list != NULL)
    g_key_file_set_string_list (writer->keys, writer->group, key, (const char *const *) list,
                                g_strv_length (list));
}

static void
put_flag (const Writer *writer, const char *key, gboolean flag)
{
  put_text (writer, key, flag ? "true" : NULL);
}

static void
put_word (const Writer *writer, const char *key, const char *const *words, guint index)
{
  put_text (writer, key, index != 0 ? words[index] : NULL);
}

static void
put_path (const Writer *writer, const char *key, const char *path)
{
  g_autofree char *stored = path != NULL ? dg_path_store (path, writer->folder) : NULL;
  put_text (writer, key, stored);
}

static void
put_paths (const Writer *writer, const char *key, GStrv paths)
{
  if (paths == NULL)
    return;
  g_auto (GStrv) stored = g_new0 (char *, g_strv_length (paths) + 1);
  for (gsize i = 0; paths[i] != NULL; i++)
    stored[i] = dg_path_store (paths[i], writer->folder);
  put_list (writer, key, stored);
}

static void
put_override (const Writer *writer, const DgOverride *override)
{
  put_text (writer, "Action", dg_override_words[override->kind]);
  for (DgSide side = DG_BEFORE; side < DG_N_SIDES; side++)
    {
      const DgSymbolName *symbol = &override->function[side];
      char *fields[] = { symbol->name, symbol->file, symbol->object, NULL };
      put_list (writer, dg_side_words[side], symbol->name != NULL ? fields : NULL);
    }
}

static void
put_match (const Writer *tab, const DgMatchOptions *match)
{
  put_word (tab, "Match", dg_match_words, match->mode);
  put_flag (tab, "KeepContexts", match->keep_contexts);
  put_list (tab, "FileRules", match->file_rules);
  put_list (tab, "FunctionRules", match->function_rules);
  for (guint32 i = 0; i < match->n_overrides; i++)
    {
      const Writer pairing = enter (tab, "Pairing", i + 1);
      put_override (&pairing, &match->overrides[i]);
    }
}

static void
put_measure (const Writer *tab, const DgMeasure *measure)
{
  put_text (tab, "Event", measure->event);
  put_text (tab, "AfterEvent", measure->after_event);
  put_word (tab, "Normalise", dg_normalise_words, measure->normalise);
  if (measure->normalise == DG_NORMALISE_FACTOR)
    g_key_file_set_double (tab->keys, tab->group, "Factor", measure->factor);
  put_text (tab, "PerCallOf", measure->function);
}

static void
put_input (const Writer *side, const DgInput *input)
{
  const DgReadFilter *filter = &input->filter;
  put_paths (side, "Paths", input->paths);
  put_word (side, "Merge", dg_merge_words, input->merge);
  if (filter->n_parts > 0)
    {
      g_auto (GStrv) parts = g_new0 (char *, filter->n_parts + 1);
      for (guint32 i = 0; i < filter->n_parts; i++)
        parts[i] = g_strdup_printf ("%u", filter->parts[i] + 1);
      put_list (side, "Parts", parts);
    }
  put_list (side, "Commands", filter->commands);
  put_list (side, "Objects", filter->objects);
  put_list (side, "Threads", filter->threads);
}

static void
put_comparison (const Writer *tab, const DgTabState *state)
{
  put_text (tab, "Kind", "comparison");
  put_text (tab, "View", state->view);
  put_text (tab, "Function", state->function);
  put_text (tab, "Search", state->search);
  put_measure (tab, &state->request->measure);
  for (DgSide side = DG_BEFORE; side < DG_N_SIDES; side++)
    {
      const Writer inner = enter (tab, dg_side_words[side], 0);
      put_input (&inner, &state->request->inputs[side]);
      put_path (&inner, "SourceFolder", state->sources.sides[side].folder);
      put_text (&inner, "SourceRevision", state->sources.sides[side].revision);
    }
  put_match (tab, &state->request->match);
}

static void
put_history (const Writer *tab, const DgHistoryState *history)
{
  put_text (tab, "Kind", "history");
  put_path (tab, "Folder", history->folder);
  put_flag (tab, "Paused", history->paused);
  put_paths (tab, "Removed", history->removed);
  put_path (tab, "Baseline", history->baseline);
  put_flag (tab, "AgainstBaseline", history->against_baseline);
  put_text (tab, "Event", history->event);
  put_text (tab, "Metric", dg_metric_words[history->metric]);
  put_text (tab, "Function", history->function);
  for (guint32 i = 0; i < history->entries->len; i++)
    {
      const DgHistoryEntry *entry = dg_history_state_get_entry (history, i);
      const Writer profile = enter (tab, "Profile", i + 1);
      put_path (&profile, "Path", entry->path);
      put_text (&profile, "Label", entry->label);
    }
  put_match (tab, &history->match);
}

char *
dg_workspace_to_text (const DgWorkspace *workspace, const char *folder)
{
  g_autoptr (GKeyFile) keys = g_key_file_new ();
  g_key_file_set_integer (keys, DG_WORKSPACE_GROUP, "Version", DG_WORKSPACE_VERSION);

  guint number = 0;
  for (guint i = 0; i < workspace->tabs->len; i++)
    {
      const DgTabState *state = dg_workspace_get_tab (workspace, i);
      if (!dg_tab_state_can_reopen (state))
        continue;
      Writer tab = { .keys = keys, .folder = folder };
      g_snprintf (tab.group, sizeof tab.group, "Tab %u", ++number);
      if (i == workspace->selected)
        g_key_file_set_uint64 (keys, DG_WORKSPACE_GROUP, "Selected", number);
      if (state->history != NULL)
        put_history (&tab, state->history);
      else
        put_comparison (&tab, state);
    }
  return g_key_file_to_data (keys, NULL, NULL);
}
