#include "analysis/source/annotation.h"

#include <string.h>

#include "analysis/source/recorded-path.h"

/* Pairing compares every two files of one name, so only this many of them. */
#define MAX_NAMESAKES 32

void
dg_record_groups_add (DgRecordGroups *groups, DgId path, DgCostRecord record)
{
  const DgId index = dg_id_map_add (&groups->group_of_path, path, groups->n);
  if (index == groups->n)
    {
      /* The room doubles at each power of two. */
      if ((index & (index - 1)) == 0)
        groups->items = g_renew (DgRecordGroup, groups->items, 2 * (gsize) MAX (index, 1));
      groups->items[groups->n++] = (DgRecordGroup){ path, g_array_new (FALSE, FALSE, sizeof (DgCostRecord)) };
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

gboolean
dg_call_adds_cost (const DgComparison *comparison, DgSide side, DgId caller, DgId callee)
{
  const DgComparisonSide *mapping = &comparison->sides[side];
  const DgId row = mapping->row_of_symbol[caller];
  const DgId cycle = mapping->cycle_of_row[row];
  return callee != row && !(mapping->is_inner[caller] && cycle != DG_NO_ID &&
                            mapping->cycle_of_row[callee] == cycle);
}

static void
collect_calls (DgRecordGroups *groups, const DgDeltas *deltas, DgId row, DgSide side)
{
  const DgComparisonSide *mapping = &deltas->comparison->sides[side];
  const DgProfile *profile = mapping->profile;
  g_auto (DgIdMap) first_site_of_call = { 0 };
  for (DgId i = 0; i < profile->n_call_sites; i++)
    {
      const DgCallSite *site = &profile->call_sites[i];
      const DgId call = mapping->call_of_site[i];
      if (mapping->row_of_symbol[site->caller] != row || call == DG_NO_ID)
        continue;
      const DgId callee = mapping->row_of_symbol[site->callee];
      DgCostRecord record = { site->line, DG_RECORD_CALL, callee, site->count, 0, 0 };
      if (profile->n_frames > 0)
        {
          /* Stacks give a cost for each callee, but not for each line that calls it. */
          record.position = 0;
          if (callee != row && dg_id_map_add (&first_site_of_call, call, i) == i)
            record.cost = deltas->sides[side].call_costs[call];
        }
      else if (dg_call_adds_cost (deltas->comparison, side, site->caller, callee))
        record.cost = dg_deltas_read_cost (deltas, side, profile->call_site_costs, i);
      dg_record_groups_add (groups, site->file, record);
    }
}

static void
collect_lines (DgRecordGroups *groups, const DgDeltas *deltas, DgId row, DgSide side)
{
  const DgComparisonSide *mapping = &deltas->comparison->sides[side];
  const DgProfile *profile = mapping->profile;
  for (DgId i = 0; i < profile->n_lines; i++)
    if (mapping->row_of_symbol[profile->lines[i].symbol] == row)
      dg_record_groups_add (groups, profile->lines[i].file,
               (DgCostRecord){
                   .position = profile->lines[i].line,
                   .cost = dg_deltas_read_cost (deltas, side, profile->line_costs, i),
               });
}

/* The file or object of the row's costliest symbol, or DG_NO_ID. Cachegrind makes a symbol of each
 * inlined file, so one in the user's project counts for more than any other. */
static DgId
find_own_path (const DgDeltas *deltas, DgId row, DgSide side, gboolean machine_code)
{
  const DgProfile *profile = dg_comparison_get_profile (deltas->comparison, side);
  const DgIdList symbols = dg_comparison_get_symbols (deltas->comparison, row, side);
  DgId best = DG_NO_ID;
  DgCost best_cost = 0;
  gboolean best_is_users = FALSE;
  for (guint32 i = 0; i < symbols.n; i++)
    {
      const DgSymbol *symbol = &profile->symbols[symbols.ids[i]];
      const DgId path = machine_code ? symbol->object : symbol->file;
      const char *text = dg_profile_string (profile, path);
      const gboolean is_users = !dg_name_is_unknown (text) && !dg_recorded_path_is_foreign (text);
      const DgCost cost = dg_deltas_read_cost (deltas, side, profile->symbol_costs, symbols.ids[i]);
      if (best == DG_NO_ID || is_users > best_is_users ||
          (is_users == best_is_users && cost > best_cost))
        {
          best = path;
          best_cost = cost;
          best_is_users = is_users;
        }
    }
  return best;
}

static void
settle_groups (const DgDeltas *deltas, DgId row, DgSide side, const DgRecordGroups *groups)
{
  g_autofree GArray **arrays = g_new0 (GArray *, (gsize) groups->n + 1);
  for (guint i = 0; i < groups->n; i++)
    {
      arrays[i] = groups->items[i].records;
      dg_cost_records_merge (arrays[i]);
    }
  dg_cost_records_settle (arrays, groups->n, dg_deltas_get_cost (deltas, row, DG_SELF, side));
}

static void
take_group (DgAnnotatedFile *file, DgSide side, const char *path, DgRecordGroup *group)
{
  file->sides[side].recorded_path = path;
  g_array_unref (file->sides[side].records);
  const GArray *records = file->sides[side].records = g_steal_pointer (&group->records);
  for (guint i = 0; i < records->len; i++)
    {
      const DgCostRecord *record = &g_array_index (records, DgCostRecord, i);
      file->costs[DG_INCLUSIVE][side] = dg_cost_add (file->costs[DG_INCLUSIVE][side], record->cost);
      if (record->kind == DG_RECORD_SELF)
        file->costs[DG_SELF][side] = dg_cost_add (file->costs[DG_SELF][side], record->cost);
    }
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
      g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) g_ptr_array_unref);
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
add_file (DgAnnotation *annotation, gboolean machine_code)
{
  DgAnnotatedFile *file = dg_annotated_file_new ();
  file->machine_code = machine_code;
  g_ptr_array_add (annotation->files, file);
  return file;
}

static void
pair_files (DgAnnotation *annotation, DgRecordGroups *groups, gboolean machine_code)
{
  const DgDeltas *deltas = annotation->deltas;
  const DgProfile *before = dg_comparison_get_profile (deltas->comparison, DG_BEFORE);
  const DgProfile *after = dg_comparison_get_profile (deltas->comparison, DG_AFTER);
  const DgId own_before = find_own_path (deltas, annotation->row, DG_BEFORE, machine_code);
  const DgId own_after = find_own_path (deltas, annotation->row, DG_AFTER, machine_code);

  DgAnnotatedFile *home = NULL;
  for (guint i = 0; i < groups[DG_BEFORE].n; i++)
    {
      DgRecordGroup *group = &groups[DG_BEFORE].items[i];
      DgAnnotatedFile *file = add_file (annotation, machine_code);
      take_group (file, DG_BEFORE, dg_profile_string (before, group->path), group);
      file->own = group->path == own_before;
      if (file->own)
        home = file;
    }

  g_autoptr (GArray) candidates = list_candidates (annotation->files, after, &groups[DG_AFTER]);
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
      /* The function has moved to a file of another name. */
      const gboolean rehoused =
          group->path == own_after && home != NULL && home->sides[DG_AFTER].recorded_path == NULL;
      DgAnnotatedFile *file = rehoused ? home : add_file (annotation, machine_code);
      take_group (file, DG_AFTER, dg_profile_string (after, group->path), group);
      file->own = group->path == own_after;
    }
}

static int
compare_files (gconstpointer first, gconstpointer second)
{
  const DgAnnotatedFile *a = *(const DgAnnotatedFile *const *) first;
  const DgAnnotatedFile *b = *(const DgAnnotatedFile *const *) second;
  if (a->own != b->own)
    return a->own ? -1 : 1;
  const DgCost change_a = dg_costs_get_distance (a->costs[DG_INCLUSIVE]);
  const DgCost change_b = dg_costs_get_distance (b->costs[DG_INCLUSIVE]);
  if (change_a != change_b)
    return change_a > change_b ? -1 : 1;
  if (a->costs[DG_INCLUSIVE][DG_AFTER] != b->costs[DG_INCLUSIVE][DG_AFTER])
    return a->costs[DG_INCLUSIVE][DG_AFTER] > b->costs[DG_INCLUSIVE][DG_AFTER] ? -1 : 1;
  return strcmp (dg_annotated_file_get_path (a), dg_annotated_file_get_path (b));
}

static DgAnnotation *
assemble (const DgDeltas *deltas, DgId row, DgRecordGroups *groups, gboolean machine_code)
{
  DgAnnotation *annotation = g_atomic_rc_box_new0 (DgAnnotation);
  annotation->deltas = dg_deltas_ref (deltas);
  annotation->row = row;
  annotation->files = g_ptr_array_new_with_free_func ((GDestroyNotify) dg_annotated_file_free);
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    settle_groups (deltas, row, side, &groups[side]);
  pair_files (annotation, groups, machine_code);
  g_ptr_array_sort (annotation->files, compare_files);
  return annotation;
}

DgAnnotation *
dg_annotation_new (const DgDeltas *deltas, DgId row)
{
  DgRecordGroups groups[DG_N_SIDES] = { 0 };
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    {
      collect_lines (&groups[side], deltas, row, side);
      collect_calls (&groups[side], deltas, row, side);
    }
  DgAnnotation *annotation = assemble (deltas, row, groups, FALSE);
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    dg_record_groups_clear (&groups[side]);
  return annotation;
}

DgAnnotation *
dg_annotation_new_for_machine_code (const DgDeltas *deltas, DgId row, DgRecordGroups *groups)
{
  return assemble (deltas, row, groups, TRUE);
}

DgAnnotation *
dg_annotation_ref (const DgAnnotation *annotation)
{
  return g_atomic_rc_box_acquire ((DgAnnotation *) annotation);
}

static void
clear_annotation (gpointer data)
{
  DgAnnotation *annotation = data;
  g_ptr_array_unref (annotation->files);
  dg_deltas_unref (annotation->deltas);
}

void
dg_annotation_unref (DgAnnotation *annotation)
{
  g_atomic_rc_box_release_full (annotation, clear_annotation);
}
