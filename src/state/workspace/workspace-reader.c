#include <glib/gi18n.h>
#include <math.h>

#include "model/plain-text.h"
#include "state/workspace/key-reader.h"
#include "state/workspace/workspace-words.h"

/* Each tab starts to load at once, so a file must not ask for any number of them. */
#define MAX_TABS 1000
#define MAX_MESSAGE_CHARS 300

#define UTF8_BOM "\xef\xbb\xbf"

static void
read_override (const DgKeyReader *pairing, DgMatchOptions *match)
{
  DgOverride override = { .kind = dg_key_reader_word (pairing, "Action", dg_override_words) };
  GStrv fields[DG_N_SIDES];
  for (DgSide side = DG_BEFORE; side < DG_N_SIDES; side++)
    {
      GStrv list = fields[side] = dg_key_reader_list (pairing, dg_side_words[side]);
      if (list != NULL && g_strv_length (list) == 3)
        override.function[side] =
            (DgSymbolName){ .name = list[0], .file = list[1], .object = list[2] };
      else if (list != NULL)
        dg_key_reader_reject (pairing, dg_side_words[side]);
    }
  dg_match_options_push_override (match, &override);
  g_strfreev (fields[DG_BEFORE]);
  g_strfreev (fields[DG_AFTER]);
}

static void
read_match (const DgKeyReader *tab, DgMatchOptions *match)
{
  match->mode = dg_key_reader_word (tab, "Match", dg_match_words);
  match->keep_contexts = dg_key_reader_flag (tab, "KeepContexts");
  match->file_rules = dg_key_reader_list (tab, "FileRules");
  match->function_rules = dg_key_reader_list (tab, "FunctionRules");
  DgKeyReader pairing;
  for (guint i = 1; dg_key_reader_enter (&pairing, tab, "%s Pairing %u", tab->group, i); i++)
    read_override (&pairing, match);
}

static void
read_measure (const DgKeyReader *tab, DgMeasure *measure)
{
  measure->event = dg_key_reader_text (tab, "Event");
  measure->after_event = dg_key_reader_text (tab, "AfterEvent");
  measure->normalise = dg_key_reader_word (tab, "Normalise", dg_normalise_words);
  measure->function = dg_key_reader_text (tab, "PerCallOf");
  if (measure->normalise == DG_NORMALISE_PER_CALL && measure->function == NULL)
    dg_key_reader_reject (tab, "PerCallOf");
  if (measure->normalise != DG_NORMALISE_FACTOR)
    return;
  measure->factor = g_key_file_get_double (tab->keys, tab->group, "Factor", NULL);
  if (!isfinite (measure->factor) || measure->factor <= 0)
    dg_key_reader_reject (tab, "Factor");
}

static void
read_parts (const DgKeyReader *side, DgReadFilter *filter)
{
  g_auto (GStrv) parts = dg_key_reader_list (side, "Parts");
  filter->n_parts = parts != NULL ? g_strv_length (parts) : 0;
  filter->parts = g_new (guint32, filter->n_parts);
  for (guint32 i = 0; i < filter->n_parts; i++)
    {
      filter->parts[i] = dg_key_reader_ordinal (side, "Parts", parts[i]) - 1;
      if (i > 0 && filter->parts[i] <= filter->parts[i - 1])
        dg_key_reader_reject (side, "Parts");
    }
}

static void
read_side (const DgKeyReader *side, DgInput *input, DgSourceLocation *source)
{
  input->paths = dg_key_reader_paths (side, "Paths");
  input->merge = dg_key_reader_word (side, "Merge", dg_merge_words);
  read_parts (side, &input->filter);
  input->filter.commands = dg_key_reader_list (side, "Commands");
  input->filter.objects = dg_key_reader_list (side, "Objects");
  input->filter.threads = dg_key_reader_list (side, "Threads");

  g_autofree char *folder = dg_key_reader_path (side, "SourceFolder");
  g_autofree char *revision = dg_key_reader_text (side, "SourceRevision");
  dg_source_location_set (source, folder, revision);
}

static DgTabState *
read_comparison (const DgKeyReader *tab)
{
  DgTabState *state = dg_tab_state_new_comparison (dg_request_new (NULL, NULL));
  state->view = dg_key_reader_text (tab, "View");
  state->function = dg_key_reader_text (tab, "Function");
  state->search = dg_key_reader_text (tab, "Search");
  read_measure (tab, &state->request->measure);
  read_match (tab, &state->request->match);

  DgKeyReader inner;
  for (DgSide side = DG_BEFORE; side < DG_N_SIDES; side++)
    if (dg_key_reader_enter (&inner, tab, "%s %s", tab->group, dg_side_words[side]))
      read_side (&inner, &state->request->inputs[side], &state->sources.sides[side]);
  return state;
}

static DgTabState *
read_history (const DgKeyReader *tab)
{
  DgHistoryState *history = dg_history_state_new ();
  history->folder = dg_key_reader_path (tab, "Folder");
  history->paused = dg_key_reader_flag (tab, "Paused");
  history->removed = dg_key_reader_paths (tab, "Removed");
  history->baseline = dg_key_reader_path (tab, "Baseline");
  history->against_baseline = dg_key_reader_flag (tab, "AgainstBaseline");
  history->event = dg_key_reader_text (tab, "Event");
  history->metric = dg_key_reader_word (tab, "Metric", dg_metric_words);
  history->function = dg_key_reader_text (tab, "Function");
  read_match (tab, &history->match);

  DgKeyReader profile;
  for (guint i = 1; dg_key_reader_enter (&profile, tab, "%s Profile %u", tab->group, i); i++)
    {
      g_autofree char *path = dg_key_reader_path (&profile, "Path");
      g_autofree char *label = dg_key_reader_text (&profile, "Label");
      if (path != NULL)
        dg_history_state_append (history, path, label);
      else
        dg_key_reader_reject (&profile, "Path");
    }
  return dg_tab_state_new_history (history);
}

static DgTabState *
read_tab (const DgKeyReader *tab)
{
  static const char *const kinds[] = { "comparison", "history", NULL };
  const gboolean is_history = dg_key_reader_word (tab, "Kind", kinds) == 1;
  DgTabState *state = is_history ? read_history (tab) : read_comparison (tab);
  if (!dg_tab_state_can_reopen (state))
    dg_key_reader_reject (tab, is_history ? "Folder" : "Paths");
  return state;
}

static guint32
read_ordinal (const DgKeyReader *reader, const char *key)
{
  g_autofree char *text = dg_key_reader_text (reader, key);
  return dg_key_reader_ordinal (reader, key, text != NULL ? g_strstrip (text) : NULL);
}

/* Looks at the first group's version alone: the rest of a later format may not even parse. */
static gboolean
check_not_newer (const char *text, gsize length, GError **error)
{
  g_autoptr (GRegex) start =
      g_regex_new ("\\[" DG_WORKSPACE_GROUP "\\]\\s*Version *= *([0-9]{1,18})", G_REGEX_RAW,
                   G_REGEX_MATCH_DEFAULT, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  if (!g_regex_match_full (start, text, (gssize) length, 0, G_REGEX_MATCH_DEFAULT, &match, NULL))
    return TRUE;
  g_autofree char *version = g_match_info_fetch (match, 1);
  if (g_ascii_strtoull (version, NULL, 10) <= DG_WORKSPACE_VERSION)
    return TRUE;
  g_set_error (error, DG_WORKSPACE_ERROR, DG_WORKSPACE_ERROR_NEWER,
               _ ("this workspace is from a newer Deltagrind (format %s; this one knows format "
                  "%d). Update Deltagrind to use it"),
               version, DG_WORKSPACE_VERSION);
  return FALSE;
}

static void
read_tabs (const DgKeyReader *file, DgWorkspace *workspace)
{
  if (read_ordinal (file, "Version") != DG_WORKSPACE_VERSION)
    dg_key_reader_reject (file, "Version");

  DgKeyReader tab;
  for (guint i = 1; *file->error == NULL && dg_key_reader_enter (&tab, file, "Tab %u", i); i++)
    if (i <= MAX_TABS)
      g_ptr_array_add (workspace->tabs, read_tab (&tab));
    else
      g_set_error (file->error, DG_WORKSPACE_ERROR, DG_WORKSPACE_ERROR_INVALID,
                   _ ("a workspace can hold at most %d tabs"), MAX_TABS);

  const guint32 selected = read_ordinal (file, "Selected");
  workspace->selected = selected > 0 && selected <= workspace->tabs->len ? selected - 1 : 0;
}

DgWorkspace *
dg_workspace_from_text (const char *text, gsize length, const char *folder, GError **error)
{
  if (!check_not_newer (text, length, error))
    return NULL;
  const gsize bom = strlen (UTF8_BOM);
  const gsize start = length >= bom && memcmp (text, UTF8_BOM, bom) == 0 ? bom : 0;

  g_autoptr (GKeyFile) keys = g_key_file_new ();
  g_autoptr (DgWorkspace) workspace = dg_workspace_new ();
  GError *failure = NULL;
  const DgKeyReader file = { keys, folder, &failure, DG_WORKSPACE_GROUP };
  if (g_key_file_load_from_data (keys, text + start, length - start, G_KEY_FILE_NONE, &failure))
    read_tabs (&file, workspace);
  if (failure == NULL)
    return g_steal_pointer (&workspace);
  /* GLib's messages quote the file's bytes as they are. */
  g_autofree char *message = dg_plain_text (failure->message, MAX_MESSAGE_CHARS);
  g_set_error_literal (error, failure->domain, failure->code, message);
  g_error_free (failure);
  return NULL;
}
