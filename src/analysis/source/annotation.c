#include "analysis/source/annotation.h"

#include <glib/gi18n.h>
#include <string.h>

/* Of the function's cost. */
#define SLIGHT_SHARE 0.01

void
dg_cost_record_note_recursion (DgCostRecord *record, const DgComparisonSide *mapping, DgId symbol)
{
  const DgId row = mapping->row_of_symbol[symbol];
  const DgId cycle = mapping->cycle_of_row[row];
  if (record->kind == DG_RECORD_CALL)
    {
      record->comes_back = record->target != row && mapping->is_reentered[row] &&
                           cycle != DG_NO_ID && mapping->cycle_of_row[record->target] == cycle;
      if (record->target == row || (record->comes_back && mapping->is_inner[symbol]))
        record->cost = 0;
    }
  record->nested = mapping->is_inner[symbol] ? record->cost : 0;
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
      DgCostRecord record = { .position = site->line,
                              .kind = DG_RECORD_CALL,
                              .target = callee,
                              .count = !mapping->is_inlined[callee] ? site->count : 0 };
      if (!dg_profile_places_calls (profile))
        {
          /* Stacks give a cost for each callee, but not for each line that calls it. */
          record.position = 0;
          if (callee != row && dg_id_map_add (&first_site_of_call, call, i) == i)
            record.cost = deltas->sides[side].call_costs[call];
        }
      else
        {
          record.cost = dg_deltas_read_cost (deltas, side, profile->call_site_costs, i);
          dg_cost_record_note_recursion (&record, mapping, site->caller);
        }
      dg_record_groups_add (groups, site->file, record);
    }
}

static void
collect_lines (DgRecordGroups *groups, const DgDeltas *deltas, DgId row, DgSide side)
{
  const DgComparisonSide *mapping = &deltas->comparison->sides[side];
  const DgProfile *profile = mapping->profile;
  for (DgId i = 0; i < profile->n_lines; i++)
    {
      const DgLine *line = &profile->lines[i];
      if (mapping->row_of_symbol[line->symbol] != row)
        continue;
      DgCostRecord record = { .position = line->line,
                              .cost = dg_deltas_read_cost (deltas, side, profile->line_costs, i) };
      dg_cost_record_note_recursion (&record, mapping, line->symbol);
      dg_record_groups_add (groups, line->file, record);
    }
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

static int
compare_files (gconstpointer first, gconstpointer second)
{
  const DgAnnotatedFile *a = *(const DgAnnotatedFile *const *) first;
  const DgAnnotatedFile *b = *(const DgAnnotatedFile *const *) second;
  if (dg_annotated_file_has_positions (a) != dg_annotated_file_has_positions (b))
    return dg_annotated_file_has_positions (a) ? -1 : 1;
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

static void
measure_unplaced (DgAnnotation *annotation)
{
  const DgDeltas *deltas = annotation->deltas;
  DgCost costs[DG_N_METRICS][DG_N_SIDES] = { { 0 } };
  gboolean ran[DG_N_SIDES] = { FALSE, FALSE };
  for (guint32 i = 0; i < annotation->files->len; i++)
    for (DgSide side = 0; side < DG_N_SIDES; side++)
      {
        const GArray *all = dg_annotation_get_file (annotation, i)->sides[side].records;
        const DgCostRecord *records = (gconstpointer) all->data;
        guint n = 0;
        while (n < all->len && records[n].position == 0)
          n++;
        ran[side] |= all->len > 0;
        annotation->has_positions[side] |= n < all->len;
        /* Some stacks give no call a line, and that is alike on both sides. */
        const gboolean places_calls =
            dg_profile_places_calls (dg_comparison_get_profile (deltas->comparison, DG_BEFORE)) ||
            dg_profile_places_calls (dg_comparison_get_profile (deltas->comparison, DG_AFTER));
        for (DgMetric metric = 0; metric < DG_N_METRICS; metric++)
          costs[metric][side] =
              dg_cost_add (costs[metric][side],
                           dg_cost_records_sum (records, n, places_calls ? metric : DG_SELF));
      }

  const gboolean *placed = annotation->has_positions;
  if (!ran[DG_BEFORE] || !ran[DG_AFTER] || !(placed[DG_BEFORE] || placed[DG_AFTER]))
    return;
  annotation->has_positions_on_one_side = placed[DG_BEFORE] != placed[DG_AFTER];
  for (DgMetric metric = 0; metric < DG_N_METRICS; metric++)
    if ((double) dg_costs_get_distance (costs[metric]) >
        SLIGHT_SHARE * (double) dg_deltas_get_cost (deltas, annotation->row, metric, DG_AFTER))
      annotation->unplaced_delta[metric] =
          dg_cost_delta (costs[metric][DG_BEFORE], costs[metric][DG_AFTER]);
}

static void
warn_of_unplaced (const DgAnnotation *annotation)
{
  for (guint32 i = 0; i < annotation->files->len; i++)
    {
      DgWarnings *notices = &dg_annotation_get_file (annotation, i)->notices;
      if (annotation->has_positions_on_one_side)
        dg_warnings_add (notices, "%s",
                         annotation->has_positions[DG_AFTER]
                             ? _ ("Before has no line numbers for this function, so its lines "
                                  "cannot be compared.")
                             : _ ("After has no line numbers for this function, so its lines "
                                  "cannot be compared."));
      else if (annotation->unplaced_delta[DG_SELF] != 0 ||
               annotation->unplaced_delta[DG_INCLUSIVE] != 0)
        dg_warnings_add (notices, "%s",
                         _ ("The sides differ in how much cost has no line number. A change in "
                            "parentheses may only be cost that gained or lost its line."));
    }
}

static DgAnnotation *
assemble (const DgDeltas *deltas, DgId row, DgRecordGroups *groups, gboolean machine_code)
{
  DgAnnotation *annotation = g_atomic_rc_box_new0 (DgAnnotation);
  annotation->deltas = dg_deltas_ref (deltas);
  annotation->row = row;
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    settle_groups (deltas, row, side, &groups[side]);
  annotation->files = dg_pair_files (deltas, row, groups, machine_code);
  g_ptr_array_sort (annotation->files, compare_files);
  measure_unplaced (annotation);
  warn_of_unplaced (annotation);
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
  DgAnnotation *annotation = assemble (deltas, row, groups, TRUE);
  annotation->source = dg_annotation_new (deltas, row);
  return annotation;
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
  g_clear_pointer (&annotation->source, dg_annotation_unref);
  dg_deltas_unref (annotation->deltas);
}

void
dg_annotation_unref (DgAnnotation *annotation)
{
  g_atomic_rc_box_release_full (annotation, clear_annotation);
}
