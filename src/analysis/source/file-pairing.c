#include "analysis/source/file-pairing.h"

#include "model/hash.h"
#include "model/plain-text.h"
#include "model/recorded-path.h"

/* Pairing compares every two files of one name, so only this many of them. */
#define MAX_NAMESAKES 32
#define MAX_PARTS_OF_A_NAME 3

void
dg_record_groups_add (DgRecordGroups *groups, DgId path, DgCostRecord record)
{
  const DgId index = dg_id_map_add (&groups->group_of_path, path, groups->n);
  if (index == groups->n)
    {
      /* The room doubles at each power of two. */
      if ((index & (index - 1)) == 0)
        groups->items = g_renew (DgRecordGroup, groups->items, 2 * (gsize) MAX (index, 1));
      groups->items[groups->n++] =
          (DgRecordGroup){ path, g_array_new (FALSE, FALSE, sizeof (DgCostRecord)) };
    }
  g_array_append_val (groups->items[index].records, record);
}

void
dg_record_groups_clear (DgRecordGroups *groups)
{
  for (guint32 i = 0; i < groups->n; i++)
    g_clear_pointer (&groups->items[i].records, g_array_unref);
  g_free (groups->items);
  dg_id_map_clear (&groups->group_of_path);
  *groups = (DgRecordGroups){ 0 };
}

static DgCost
sum_records (const GArray *records, DgMetric metric)
{
  return dg_cost_records_sum ((const DgCostRecord *) (gconstpointer) records->data, records->len,
                              metric);
}

static gboolean
is_in_standard_library (const DgRow *row)
{
  static const char *const prefixes[] = { "std::", "__gnu_cxx::", "core::", "alloc::" };
  for (gsize i = 0; i < G_N_ELEMENTS (prefixes); i++)
    if (g_str_has_prefix (row->name, prefixes[i]) || g_str_has_prefix (row->scope, prefixes[i]))
      return TRUE;
  return g_str_equal (row->scope, "std");
}

static guint
rank_as_users_file (const char *path)
{
  static const char *const headers[] = { ".h", ".hh", ".hpp", ".hxx", ".inc", ".inl", ".tcc" };
  if (dg_name_is_unknown (path) || dg_recorded_path_is_foreign (path))
    return 0;
  for (gsize i = 0; i < G_N_ELEMENTS (headers); i++)
    if (g_str_has_suffix (path, headers[i]))
      return 1;
  return 2;
}

/* The file or object that defines the row, or DG_NO_ID. Callgrind files a function under its first
 * instruction, which may have been inlined from a library, and Cachegrind under every file that
 * it has code from. So the user's own files come first, then those of symbols, then the costly. */
static DgId
find_own_path (const DgDeltas *deltas, DgId row, DgSide side, const DgRecordGroups *groups,
               gboolean machine_code)
{
  const DgProfile *profile = dg_comparison_get_profile (deltas->comparison, side);
  const DgIdList symbols = dg_comparison_get_symbols (deltas->comparison, row, side);
  g_auto (DgIdMap) symbol_of_path = { 0 };
  for (guint32 i = 0; i < symbols.n; i++)
    {
      const DgSymbol *symbol = &profile->symbols[symbols.ids[i]];
      dg_id_map_set (&symbol_of_path, machine_code ? symbol->object : symbol->file, i);
    }

  const gboolean is_users = !is_in_standard_library (&deltas->comparison->rows[row]);
  DgId best = DG_NO_ID;
  guint best_rank = 0;
  DgCost best_cost = 0;
  for (guint32 i = 0; i < groups->n; i++)
    {
      const DgRecordGroup *group = &groups->items[i];
      const char *path = dg_profile_string (profile, group->path);
      const guint rank = (is_users ? 2 * rank_as_users_file (path) : 0) +
                         (dg_id_map_get (&symbol_of_path, group->path) != DG_NO_ID);
      const DgCost cost = sum_records (group->records, DG_SELF);
      if (best == DG_NO_ID || rank > best_rank || (rank == best_rank && cost > best_cost))
        {
          best = group->path;
          best_rank = rank;
          best_cost = cost;
        }
    }
  return best;
}

static void
take_group (DgAnnotatedFile *file, DgSide side, const char *path, DgRecordGroup *group)
{
  file->sides[side].recorded_path = path;
  g_array_unref (file->sides[side].records);
  file->sides[side].records = g_steal_pointer (&group->records);
  file->costs[DG_SELF][side] = sum_records (file->sides[side].records, DG_SELF);
  file->costs[DG_INCLUSIVE][side] =
      MIN (sum_records (file->sides[side].records, DG_INCLUSIVE), file->sides[side].ceiling);
}

typedef struct
{
  DgAnnotatedFile *file;
  DgId group;
  guint shared;
} Candidate;

static int
compare_candidates (gconstpointer first, gconstpointer second)
{
  return (int) ((const Candidate *) second)->shared - (int) ((const Candidate *) first)->shared;
}

/* Each of After's groups with each of Before's files of its name, the longest shared end first. */
static GArray *
list_candidates (const GPtrArray *files, const DgProfile *after, const DgRecordGroups *groups)
{
  g_autoptr (GHashTable) by_name =
      g_hash_table_new_full (dg_hash_text, g_str_equal, NULL, (GDestroyNotify) g_ptr_array_unref);
  for (guint i = 0; i < files->len; i++)
    {
      const char *name = dg_recorded_path_get_name (dg_annotated_file_get_path (files->pdata[i]));
      if (!g_hash_table_contains (by_name, name))
        g_hash_table_insert (by_name, (gpointer) name, g_ptr_array_new ());
      g_ptr_array_add (g_hash_table_lookup (by_name, name), files->pdata[i]);
    }

  GArray *candidates = g_array_new (FALSE, FALSE, sizeof (Candidate));
  for (DgId i = 0; i < groups->n; i++)
    {
      const char *path = dg_profile_string (after, groups->items[i].path);
      const GPtrArray *namesakes = g_hash_table_lookup (by_name, dg_recorded_path_get_name (path));
      for (guint n = 0; namesakes != NULL && n < MIN (namesakes->len, MAX_NAMESAKES); n++)
        {
          const char *other = dg_annotated_file_get_path (namesakes->pdata[n]);
          const Candidate candidate = { namesakes->pdata[n], i,
                                        dg_recorded_path_count_shared (path, other) };
          /* A library has many a mod.rs, in folders that keep their names between builds. */
          if (candidate.shared > 1 || !dg_recorded_path_is_foreign (path))
            g_array_append_val (candidates, candidate);
        }
    }
  g_array_sort (candidates, compare_candidates);
  return candidates;
}

static DgAnnotatedFile *
add_file (GPtrArray *files, const DgDeltas *deltas, DgId row, gboolean machine_code)
{
  DgAnnotatedFile *file = dg_annotated_file_new ();
  file->machine_code = machine_code;
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    file->sides[side].ceiling = deltas->comparison->sides[side].cycle_of_row[row] != DG_NO_ID
                                    ? dg_deltas_get_cost (deltas, row, DG_INCLUSIVE, side)
                                    : DG_COST_MAX;
  g_ptr_array_add (files, file);
  return file;
}

/* The last @n_parts parts of the file's path. */
static char *
dup_path_end (const DgAnnotatedFile *file, guint n_parts)
{
  const char *path = dg_annotated_file_get_path (file);
  if (dg_name_is_unknown (path))
    return g_strdup ("???");
  g_auto (GStrv) parts = dg_recorded_path_split (path);
  const guint n = g_strv_length (parts);
  g_autofree char *end = g_strjoinv ("/", parts + n - MIN (n, n_parts));
  return dg_plain_text (end, DG_QUOTED_CHARS);
}

static void
name_files (const GPtrArray *files)
{
  g_autoptr (GHashTable) shared = g_hash_table_new_full (dg_hash_text, g_str_equal, g_free, NULL);
  for (guint n_parts = 1; n_parts <= MAX_PARTS_OF_A_NAME; n_parts++)
    {
      g_autoptr (GHashTable) seen = g_hash_table_new (dg_hash_text, g_str_equal);
      for (guint i = 0; i < files->len; i++)
        {
          DgAnnotatedFile *file = files->pdata[i];
          if (file->name != NULL && !g_hash_table_contains (shared, file->name))
            continue;
          g_free (file->name);
          file->name = dup_path_end (file, n_parts);
          if (!g_hash_table_add (seen, file->name))
            g_hash_table_add (shared, g_strdup (file->name));
        }
    }
}

GPtrArray *
dg_pair_files (const DgDeltas *deltas, DgId row, DgRecordGroups *groups, gboolean machine_code)
{
  GPtrArray *files = g_ptr_array_new_with_free_func ((GDestroyNotify) dg_annotated_file_free);
  const DgProfile *before = dg_comparison_get_profile (deltas->comparison, DG_BEFORE);
  const DgProfile *after = dg_comparison_get_profile (deltas->comparison, DG_AFTER);
  const DgId own_before = find_own_path (deltas, row, DG_BEFORE, &groups[DG_BEFORE], machine_code);
  const DgId own_after = find_own_path (deltas, row, DG_AFTER, &groups[DG_AFTER], machine_code);

  DgAnnotatedFile *home = NULL;
  for (guint i = 0; i < groups[DG_BEFORE].n; i++)
    {
      DgRecordGroup *group = &groups[DG_BEFORE].items[i];
      DgAnnotatedFile *file = add_file (files, deltas, row, machine_code);
      take_group (file, DG_BEFORE, dg_profile_string (before, group->path), group);
      file->own = group->path == own_before;
      if (file->own)
        home = file;
    }

  g_autoptr (GArray) candidates = list_candidates (files, after, &groups[DG_AFTER]);
  for (guint i = 0; i < candidates->len; i++)
    {
      const Candidate *candidate = &g_array_index (candidates, Candidate, i);
      DgRecordGroup *group = &groups[DG_AFTER].items[candidate->group];
      if (group->records == NULL || candidate->file->sides[DG_AFTER].recorded_path != NULL)
        continue;
      take_group (candidate->file, DG_AFTER, dg_profile_string (after, group->path), group);
      candidate->file->own |= group->path == own_after;
    }

  for (guint i = 0; i < groups[DG_AFTER].n; i++)
    {
      DgRecordGroup *group = &groups[DG_AFTER].items[i];
      if (group->records == NULL)
        continue;
      /* The function has moved to a file of another name, unless one side only lacks its lines. */
      const gboolean rehoused =
          group->path == own_after && home != NULL && home->sides[DG_AFTER].recorded_path == NULL &&
          dg_annotated_file_has_positions (home) == dg_cost_records_have_positions (group->records);
      DgAnnotatedFile *file = rehoused ? home : add_file (files, deltas, row, machine_code);
      take_group (file, DG_AFTER, dg_profile_string (after, group->path), group);
      file->own = group->path == own_after;
    }
  name_files (files);
  return files;
}
