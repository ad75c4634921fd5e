#include "analysis/edits/edit-index.h"

#include <string.h>

#define MAX_MACRO_DEPTH 4

const DgEditLine *
dg_edit_index_find_line (const DgEditIndex *index, DgSide side, const char *recorded,
                         guint32 number)
{
  const DgSourceFile *file = dg_source_files_find (index->files, side, recorded);
  const DgSourceLine *line =
      file != NULL ? dg_source_version_get_line (&file->sides[side], number) : NULL;
  const DgId id = line != NULL ? dg_id_map_get (&index->by_address, (guintptr) line) : DG_NO_ID;
  return id != DG_NO_ID ? &g_array_index (index->lines, DgEditLine, id) : NULL;
}

/* A new signature, such as a parameter by value, costs where the function is called. */
static gboolean
has_edited_signature (const DgEdit *edit)
{
  for (guint32 i = 0; i < edit->match.n[DG_AFTER] && edit->match.n[DG_BEFORE] > 0; i++)
    {
      if (edit->match.partner[DG_AFTER][i] == DG_NO_ID)
        return TRUE;
      if (strchr (dg_body_get_line (&edit->sides[DG_AFTER], i)->code, ')') != NULL)
        break;
    }
  return FALSE;
}

static void
add_edit (DgEditIndex *index, DgId id)
{
  const DgEdit *edit = dg_edit_index_get (index, id);
  const DgDefinition *definition = dg_edit_get_main_body (edit)->definition;
  const gboolean is_function = definition != NULL && definition->is_function;
  if (definition != NULL && (!is_function || (!edit->change_ran && has_edited_signature (edit))))
    {
      const char *colon = strrchr (definition->name, ':');
      g_hash_table_insert (index->by_word, g_strdup (colon != NULL ? colon + 1 : definition->name),
                           GUINT_TO_POINTER (id + 1));
    }
  /* Outside functions, lines that ran have nothing to do with a change that is far from them. */
  for (DgSide side = 0; side < DG_N_SIDES && (is_function || edit->change_ran); side++)
    for (guint32 i = 0; i < edit->match.n[side]; i++)
      {
        const DgEditLine line = { edit, id, i };
        dg_id_map_set (&index->by_address, (guintptr) dg_body_get_line (&edit->sides[side], i),
                       index->lines->len);
        g_array_append_val (index->lines, line);
      }
}

/* Returns whether it found any. */
static gboolean
add_macros_that_use_edits (DgEditIndex *index, const DgSourceVersion *version)
{
  const guint n_words = g_hash_table_size (index->by_word);
  g_autofree char *macro = NULL;
  for (guint32 number = 1; number <= dg_source_version_count_lines (version); number++)
    {
      if (macro == NULL && !g_str_has_prefix (version->lines[number - 1].code, "#define"))
        continue;
      g_auto (GStrv) words = dg_source_version_list_words (version, number);
      for (GStrv word = words; *word != NULL; word++)
        {
          gpointer edit = g_hash_table_lookup (index->by_word, *word);
          if (macro == NULL && **word != '\0' && !g_str_equal (*word, "define"))
            macro = g_strdup (*word);
          else if (macro != NULL && edit != NULL && !g_hash_table_contains (index->by_word, macro))
            g_hash_table_insert (index->by_word, g_strdup (macro), edit);
        }
      if (!g_str_has_suffix (dg_source_version_get_text (version, number), "\\"))
        g_clear_pointer (&macro, g_free);
    }
  return g_hash_table_size (index->by_word) > n_words;
}

static void
add_cost (DgEditIndex *index, DgIdMap *known, DgId owner, const DgEditLine *line, DgSide side,
          DgCost cost)
{
  const DgPresence first = { .owner = owner, .edit = line->id };
  const DgId id = dg_id_map_add (known, dg_id_pair (owner, line->id), index->presences->len);
  if (id == index->presences->len)
    g_array_append_val (index->presences, first);
  DgPresence *presence = &g_array_index (index->presences, DgPresence, id);
  presence->costs[side] += (double) cost;
  if (line->edit->match.partner[side][line->index] == DG_NO_ID)
    presence->on_changes += side == DG_AFTER ? (double) cost : -(double) cost;
}

static void
add_presences (DgEditIndex *index, DgIdMap *known, const DgDeltas *deltas, DgSide side)
{
  const DgComparisonSide *own = &deltas->comparison->sides[side];
  const DgProfile *profile = own->profile;
  for (DgId id = 0; id < profile->n_lines; id++)
    {
      const DgLine *at = &profile->lines[id];
      const DgEditLine *line =
          dg_edit_index_find_line (index, side, dg_profile_string (profile, at->file), at->line);
      if (line != NULL)
        add_cost (index, known, own->row_of_symbol[at->symbol], line, side,
                  dg_deltas_read_cost (deltas, side, profile->line_costs, id));
    }
  for (DgId id = 0; id < profile->n_call_sites; id++)
    {
      const DgCallSite *at = &profile->call_sites[id];
      const DgEditLine *line =
          dg_edit_index_find_line (index, side, dg_profile_string (profile, at->file), at->line);
      if (line != NULL && own->call_of_site[id] != DG_NO_ID)
        add_cost (index, known, deltas->comparison->n_rows + own->call_of_site[id], line, side,
                  dg_deltas_read_cost (deltas, side, profile->call_site_costs, id));
    }
}

void
dg_edit_index_init (DgEditIndex *index, const DgSourceFiles *files, const DgDeltas *deltas)
{
  *index = (DgEditIndex){
    .files = files,
    .edits = dg_edits_find (files),
    .by_word = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
    .presences = g_array_new (FALSE, FALSE, sizeof (DgPresence)),
    .lines = g_array_new (FALSE, FALSE, sizeof (DgEditLine)),
  };
  for (DgId id = 0; id < index->edits->len; id++)
    add_edit (index, id);
  gboolean has_more = g_hash_table_size (index->by_word) > 0;
  for (int depth = 0; has_more && depth < MAX_MACRO_DEPTH; depth++)
    {
      has_more = FALSE;
      for (guint i = 0; i < files->files->len; i++)
        has_more |= add_macros_that_use_edits (
            index, &((const DgSourceFile *) g_ptr_array_index (files->files, i))->sides[DG_AFTER]);
    }
  g_auto (DgIdMap) known = { 0 };
  for (DgSide side = 0; side < DG_N_SIDES && index->lines->len > 0; side++)
    add_presences (index, &known, deltas, side);
  dg_id_groups_init (&index->presences_of_owner,
                     deltas->comparison->n_rows + deltas->comparison->n_calls,
                     (const DgId *) (const void *) index->presences->data, sizeof (DgPresence),
                     index->presences->len);
}

void
dg_edit_index_clear (DgEditIndex *index)
{
  g_ptr_array_unref (index->edits);
  g_hash_table_unref (index->by_word);
  g_array_unref (index->presences);
  dg_id_groups_clear (&index->presences_of_owner);
  dg_id_map_clear (&index->by_address);
  g_array_unref (index->lines);
}
