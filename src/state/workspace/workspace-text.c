/* A workspace as the key file that docs/formats.md describes. */
#include <glib/gi18n.h>
#include <math.h>

#include "model/plain-text.h"
#include "state/workspace/key-group.h"
#include "state/workspace/workspace.h"

/* Each tab starts to load at once, so a file must not ask for any number of them. */
#define MAX_TABS 1000
#define MAX_MESSAGE_CHARS 300

#define UTF8_BOM "\xef\xbb\xbf"

static const char *const side_words[] = { [DG_BEFORE] = "Before", [DG_AFTER] = "After", NULL };
static const char *const merge_words[] = { [DG_MERGE_MEAN] = "mean", [DG_MERGE_SUM] = "sum", NULL };
static const char *const match_words[] = {
  [DG_MATCH_AUTO] = "auto", [DG_MATCH_EXACT] = "exact", NULL
};
static const char *const override_words[] = {
  [DG_OVERRIDE_SPLIT] = "split", [DG_OVERRIDE_JOIN] = "join", NULL
};
static const char *const metric_words[] = {
  [DG_SELF] = "self", [DG_INCLUSIVE] = "inclusive", NULL
};
static const char *const normalise_words[] = {
  [DG_NORMALISE_NONE] = "none",
  [DG_NORMALISE_TOTALS] = "totals",
  [DG_NORMALISE_FACTOR] = "factor",
  [DG_NORMALISE_PER_CALL] = "per-call",
  NULL,
};
static const char *const flag_words[] = { "false", "true", NULL };

typedef enum
{
  COMPARISON,
  HISTORY,
  PROJECT,
  SUITE,
} Kind;

static const char *const kind_words[] = { "comparison", "history", "project", "suite", NULL };

#define KEY(name, type, Struct, member)                                                            \
  {                                                                                                \
    name, DG_KEY_##type, offsetof (Struct, member), NULL                                           \
  }
#define WORD(name, words, Struct, member)                                                          \
  {                                                                                                \
    name, DG_KEY_WORD, offsetof (Struct, member), words                                            \
  }
/* The table for one variable. */
#define ONLY(name, type, words) ((const DgKey[]){ { name, DG_KEY_##type, 0, words }, { 0 } })

static const DgKey comparison_keys[] = {
  KEY ("View", TEXT, DgTabState, view),
  KEY ("SecondView", TEXT, DgTabState, second_view),
  KEY ("Function", TEXT, DgTabState, function),
  KEY ("Search", TEXT, DgTabState, search),
  { 0 },
};
static const DgKey measure_keys[] = {
  KEY ("Event", TEXT, DgMeasure, event),
  KEY ("AfterEvent", TEXT, DgMeasure, after_event),
  WORD ("Normalise", normalise_words, DgMeasure, normalise),
  KEY ("Factor", NUMBER, DgMeasure, factor),
  KEY ("PerCallOf", TEXT, DgMeasure, function),
  { 0 },
};
static const DgKey match_keys[] = {
  WORD ("Match", match_words, DgMatchOptions, mode),
  WORD ("KeepContexts", flag_words, DgMatchOptions, keep_contexts),
  WORD ("Inlined", flag_words, DgMatchOptions, inlined),
  KEY ("FileRules", TEXTS, DgMatchOptions, file_rules),
  KEY ("FunctionRules", TEXTS, DgMatchOptions, function_rules),
  { 0 },
};
static const DgKey input_keys[] = {
  KEY ("Paths", PATHS, DgInput, paths),
  WORD ("Merge", merge_words, DgInput, merge),
  KEY ("DebugFiles", PATHS, DgInput, debug_files),
  KEY ("Commands", TEXTS, DgInput, filter.commands),
  KEY ("Objects", TEXTS, DgInput, filter.objects),
  KEY ("Threads", TEXTS, DgInput, filter.threads),
  { 0 },
};
static const DgKey origin_keys[] = {
  KEY ("Title", TEXT, DgInput, title),
  KEY ("Detail", TEXT, DgInput, detail),
  { 0 },
};
static const DgKey source_keys[] = {
  KEY ("SourceFolder", PATH, DgSourceLocation, folder),
  KEY ("SourceRevision", TEXT, DgSourceLocation, revision),
  { 0 },
};
static const DgKey history_keys[] = {
  KEY ("Folder", PATH, DgHistoryState, folder),
  WORD ("Paused", flag_words, DgHistoryState, paused),
  KEY ("Removed", PATHS, DgHistoryState, removed),
  WORD ("AgainstBaseline", flag_words, DgHistoryState, against_baseline),
  KEY ("Event", TEXT, DgHistoryState, event),
  WORD ("Metric", metric_words, DgHistoryState, metric),
  KEY ("Function", TEXT, DgHistoryState, function),
  { 0 },
};

static void
read_match (const DgKeyGroup *tab, DgMatchOptions *match)
{
  dg_key_group_read (tab, match_keys, match);
  DgKeyGroup pairing;
  for (guint i = 1; dg_key_group_enter (&pairing, tab, "%s Pairing %u", tab->name, i); i++)
    {
      DgOverride override = { 0 };
      GStrv lists[DG_N_SIDES] = { NULL };
      dg_key_group_read (&pairing, ONLY ("Action", WORD, override_words), &override.kind);
      for (DgSide side = DG_BEFORE; side < DG_N_SIDES; side++)
        {
          dg_key_group_read (&pairing, ONLY (side_words[side], TEXTS, NULL), &lists[side]);
          GStrv list = lists[side];
          if (list != NULL && g_strv_length (list) == 3)
            override.function[side] =
                (DgSymbolName){ .name = list[0], .file = list[1], .object = list[2] };
          else if (list != NULL)
            dg_key_group_reject (&pairing, side_words[side]);
        }
      dg_match_options_push_override (match, &override);
      g_strfreev (lists[DG_BEFORE]);
      g_strfreev (lists[DG_AFTER]);
    }
}

static void
write_match (const DgKeyGroup *tab, const DgMatchOptions *match)
{
  dg_key_group_write (tab, match_keys, match);
  for (guint32 i = 0; i < match->n_overrides; i++)
    {
      const DgOverride *override = &match->overrides[i];
      DgKeyGroup pairing;
      dg_key_group_enter (&pairing, tab, "%s Pairing %u", tab->name, i + 1);
      g_key_file_set_string (tab->keys, pairing.name, "Action", override_words[override->kind]);
      for (DgSide side = DG_BEFORE; side < DG_N_SIDES; side++)
        {
          const DgSymbolName *symbol = &override->function[side];
          GStrv list = (char *[]){ symbol->name, symbol->file, symbol->object, NULL };
          if (symbol->name != NULL)
            dg_key_group_write (&pairing, ONLY (side_words[side], TEXTS, NULL), &list);
        }
    }
}

/* A whole number from 1 up, or 0 for NULL. */
static guint32
parse_ordinal (const DgKeyGroup *group, const char *key, char *text)
{
  guint64 number = 0;
  if (text != NULL &&
      !g_ascii_string_to_unsigned (g_strstrip (text), 10, 1, G_MAXINT32, &number, NULL))
    dg_key_group_reject (group, key);
  return (guint32) number;
}

static void
read_input (const DgKeyGroup *group, DgInput *input)
{
  g_auto (GStrv) parts = NULL;
  dg_key_group_read (group, input_keys, input);
  dg_key_group_read (group, ONLY ("Parts", TEXTS, NULL), &parts);
  DgReadFilter *filter = &input->filter;
  filter->n_parts = parts != NULL ? g_strv_length (parts) : 0;
  filter->parts = g_new (guint32, filter->n_parts);
  for (guint32 i = 0; i < filter->n_parts; i++)
    {
      filter->parts[i] = parse_ordinal (group, "Parts", parts[i]) - 1;
      if (i > 0 && filter->parts[i] <= filter->parts[i - 1])
        dg_key_group_reject (group, "Parts");
    }
}

static void
write_input (const DgKeyGroup *group, const DgInput *input)
{
  const guint32 n_parts = input->filter.n_parts;
  g_auto (GStrv) parts = n_parts > 0 ? g_new0 (char *, n_parts + 1) : NULL;
  for (guint32 i = 0; i < n_parts; i++)
    parts[i] = g_strdup_printf ("%u", input->filter.parts[i] + 1);
  dg_key_group_write (group, input_keys, input);
  dg_key_group_write (group, ONLY ("Parts", TEXTS, NULL), &parts);
}

/* A point that is one whole file is @key of @short_group. Any other is an input in @group. */
static void
read_point (const DgKeyGroup *group, const DgKeyGroup *short_group, const char *key, DgInput *input)
{
  g_autofree char *path = NULL;
  read_input (group, input);
  dg_key_group_read (short_group, ONLY (key, PATH, NULL), &path);
  if (path != NULL)
    dg_input_set (input, DG_INPUT_OF (path));
}

/* Only what version 1 cannot hold makes a file version 2, so the first release opens all others. */
static void
write_point (const DgKeyGroup *group, const DgKeyGroup *short_group, const char *key,
             const DgInput *input)
{
  if (dg_input_equal (input, DG_INPUT_OF (input->paths[0])))
    dg_key_group_write (short_group, ONLY (key, PATH, NULL), &input->paths[0]);
  else
    {
      write_input (group, input);
      g_key_file_set_integer (group->keys, DG_WORKSPACE_GROUP, "Version", 2);
    }
}

static DgTabState *
read_comparison (const DgKeyGroup *tab)
{
  DgTabState *state = dg_tab_state_new_comparison (dg_request_new (NULL, NULL));
  DgMeasure *measure = &state->request->measure;
  dg_key_group_read (tab, comparison_keys, state);
  dg_key_group_read (tab, measure_keys, measure);
  if (measure->normalise == DG_NORMALISE_PER_CALL && measure->function == NULL)
    dg_key_group_reject (tab, "PerCallOf");
  if (measure->normalise == DG_NORMALISE_FACTOR &&
      (!isfinite (measure->factor) || measure->factor <= 0))
    dg_key_group_reject (tab, "Factor");
  read_match (tab, &state->request->match);
  for (DgSide side = DG_BEFORE; side < DG_N_SIDES; side++)
    {
      DgKeyGroup group;
      DgSourceLocation *source = &state->sources.sides[side];
      dg_key_group_enter (&group, tab, "%s %s", tab->name, side_words[side]);
      read_input (&group, &state->request->inputs[side]);
      dg_key_group_read (&group, origin_keys, &state->request->inputs[side]);
      dg_key_group_read (&group, source_keys, source);
      dg_source_location_set (source, source->folder, source->revision);
    }
  return state;
}

static void
write_comparison (const DgKeyGroup *tab, const DgTabState *state)
{
  dg_key_group_write (tab, comparison_keys, state);
  dg_key_group_write (tab, measure_keys, &state->request->measure);
  for (DgSide side = DG_BEFORE; side < DG_N_SIDES; side++)
    {
      DgKeyGroup group;
      dg_key_group_enter (&group, tab, "%s %s", tab->name, side_words[side]);
      write_input (&group, &state->request->inputs[side]);
      dg_key_group_write (&group, origin_keys, &state->request->inputs[side]);
      dg_key_group_write (&group, source_keys, &state->sources.sides[side]);
    }
  write_match (tab, &state->request->match);
}

static DgTabState *
read_history (const DgKeyGroup *tab)
{
  DgHistoryState *history = dg_history_state_new ();
  DgKeyGroup group;
  dg_key_group_read (tab, history_keys, history);
  dg_key_group_enter (&group, tab, "%s Baseline", tab->name);
  read_point (&group, tab, "Baseline", &history->baseline);
  read_match (tab, &history->match);
  for (guint i = 1; dg_key_group_enter (&group, tab, "%s Profile %u", tab->name, i); i++)
    {
      DgHistoryEntry entry = { 0 };
      read_point (&group, &group, "Path", &entry.input);
      dg_key_group_read (&group, ONLY ("Label", TEXT, NULL), &entry.label);
      if (dg_input_is_empty (&entry.input))
        dg_key_group_reject (&group, "Path");
      g_array_append_val (history->entries, entry);
    }
  return dg_tab_state_new_history (history);
}

static void
write_history (const DgKeyGroup *tab, const DgHistoryState *history)
{
  DgKeyGroup group;
  dg_key_group_write (tab, history_keys, history);
  dg_key_group_enter (&group, tab, "%s Baseline", tab->name);
  if (!dg_input_is_empty (&history->baseline))
    write_point (&group, tab, "Baseline", &history->baseline);
  for (guint32 i = 0; i < history->entries->len; i++)
    {
      const DgHistoryEntry *entry = dg_history_state_get_entry (history, i);
      dg_key_group_enter (&group, tab, "%s Profile %u", tab->name, i + 1);
      write_point (&group, &group, "Path", &entry->input);
      dg_key_group_write (&group, ONLY ("Label", TEXT, NULL), &entry->label);
    }
  write_match (tab, &history->match);
}

static DgTabState *
read_project (const DgKeyGroup *tab)
{
  g_autofree char *checkout = NULL;
  dg_key_group_read (tab, ONLY ("Folder", PATH, NULL), &checkout);
  return dg_tab_state_new_project (checkout);
}

static DgTabState *
read_tab (const DgKeyGroup *tab)
{
  Kind kind = COMPARISON;
  dg_key_group_read (tab, ONLY ("Kind", WORD, kind_words), &kind);
  DgTabState *state = kind == PROJECT   ? read_project (tab)
                      : kind == HISTORY ? read_history (tab)
                                        : read_comparison (tab);
  state->is_suite = kind == SUITE;
  if (!dg_tab_state_can_reopen (state) ||
      (state->is_suite && dg_input_is_empty (&state->request->inputs[DG_BEFORE])))
    dg_key_group_reject (tab, state->request != NULL ? "Paths" : "Folder");
  return state;
}

static void
write_tab (const DgKeyGroup *tab, const DgTabState *state)
{
  const Kind kind = state->project != NULL   ? PROJECT
                    : state->history != NULL ? HISTORY
                    : state->is_suite        ? SUITE
                                             : COMPARISON;
  g_key_file_set_string (tab->keys, tab->name, "Kind", kind_words[kind]);
  if (kind >= PROJECT)
    g_key_file_set_integer (tab->keys, DG_WORKSPACE_GROUP, "Version", 2);
  if (kind == PROJECT)
    dg_key_group_write (tab, ONLY ("Folder", PATH, NULL), &state->project);
  else if (kind == HISTORY)
    write_history (tab, state->history);
  else
    write_comparison (tab, state);
}

static guint32
read_ordinal (const DgKeyGroup *group, const char *key)
{
  g_autofree char *text = NULL;
  dg_key_group_read (group, ONLY (key, TEXT, NULL), &text);
  return parse_ordinal (group, key, text);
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
read_tabs (const DgKeyGroup *file, DgWorkspace *workspace)
{
  const guint32 version = read_ordinal (file, "Version");
  if (version == 0 || version > DG_WORKSPACE_VERSION)
    dg_key_group_reject (file, "Version");

  DgKeyGroup tab;
  for (guint i = 1; *file->error == NULL && dg_key_group_enter (&tab, file, "Tab %u", i); i++)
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
  const DgKeyGroup file = { keys, folder, &failure, DG_WORKSPACE_GROUP };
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

char *
dg_workspace_to_text (const DgWorkspace *workspace, const char *folder)
{
  g_autoptr (GKeyFile) keys = g_key_file_new ();
  const DgKeyGroup file = { keys, folder, NULL, DG_WORKSPACE_GROUP };
  g_key_file_set_integer (keys, file.name, "Version", 1);

  for (guint i = 0, number = 0; i < workspace->tabs->len; i++)
    {
      const DgTabState *state = dg_workspace_get_tab (workspace, i);
      if (!dg_tab_state_can_reopen (state))
        continue;
      DgKeyGroup tab;
      dg_key_group_enter (&tab, &file, "Tab %u", ++number);
      if (i == workspace->selected)
        g_key_file_set_uint64 (keys, file.name, "Selected", number);
      write_tab (&tab, state);
    }
  return g_key_file_to_data (keys, NULL, NULL);
}
