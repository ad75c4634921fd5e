#include "analysis/real-functions.h"

#include "analysis/measuring.h"

static void
keep_strings (DgRow *row, GStringChunk *strings)
{
  const char **const texts[] = { &row->name,         &row->side_name[0], &row->side_name[1],
                                 &row->full_name[0], &row->full_name[1], &row->scope,
                                 &row->file,         &row->object };
  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    *texts[i] = g_string_chunk_insert_const (strings, *texts[i]);
}

DgDeltas *
dg_deltas_new_of_real_functions (const DgDeltas *deltas, GError **error)
{
  const DgComparison *comparison = deltas->comparison;
  const DgComparisonSide *sides = comparison->sides;
  DgMatching *matching = g_new0 (DgMatching, 1);
  matching->made_strings = g_string_chunk_new (1 << 15);
  matching->n_rows = comparison->n_rows;
  matching->rows = g_memdup2 (comparison->rows, sizeof (DgRow) * comparison->n_rows);
  for (DgRow *row = matching->rows; row < matching->rows + matching->n_rows; row++)
    {
      keep_strings (row, matching->made_strings);
      row->present[DG_BEFORE] = row->present[DG_AFTER] = FALSE;
    }
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    {
      const DgProfile *variant = sides[side].profile;
      DgId *rows = matching->row_of_symbol[side] = g_new (DgId, variant->plain->n_symbols + 1);
      for (DgId id = 0; id < variant->plain->n_symbols; id++)
        {
          rows[id] = sides[side].row_of_symbol[variant->symbol_of_plain[id]];
          matching->rows[rows[id]].present[side] = TRUE;
        }
    }
  g_autoptr (DgComparison) real = dg_comparison_new_matched (
      sides[DG_BEFORE].profile->plain, comparison->single ? NULL : sides[DG_AFTER].profile->plain,
      matching);
  return dg_deltas_new (real, &deltas->measure, error);
}

DgId
dg_deltas_find_real_function (const DgDeltas *deltas, DgId row)
{
  const DgComparison *comparison = deltas->comparison;
  g_auto (DgIdMap) seen = { 0 };
  DgId step = row;
  while (step != DG_NO_ID && !dg_comparison_is_real (comparison, step))
    {
      const DgIdList calls = dg_comparison_get_calls_to (comparison, step);
      DgCost most = -DG_COST_MAX;
      dg_id_map_set (&seen, step, 0);
      step = DG_NO_ID;
      for (const DgId *id = calls.ids; id < calls.ids + calls.n; id++)
        {
          const DgCost cost = MAX (deltas->sides[DG_BEFORE].call_costs[*id],
                                   deltas->sides[DG_AFTER].call_costs[*id]);
          if (cost > most && dg_id_map_get (&seen, comparison->calls[*id].caller) == DG_NO_ID)
            {
              step = comparison->calls[*id].caller;
              most = cost;
            }
        }
    }
  return step != DG_NO_ID ? step : row;
}
