#include "analysis/source/cost-records.h"

static int
compare_records (gconstpointer first, gconstpointer second)
{
  const DgCostRecord *a = first;
  const DgCostRecord *b = second;
  if (a->position != b->position)
    return a->position < b->position ? -1 : 1;
  if (a->kind != b->kind)
    return a->kind < b->kind ? -1 : 1;
  return (a->target > b->target) - (a->target < b->target);
}

void
dg_cost_records_merge (GArray *records)
{
  g_array_sort (records, compare_records);
  guint n = 0;
  for (guint i = 0; i < records->len; i++)
    {
      const DgCostRecord record = g_array_index (records, DgCostRecord, i);
      DgCostRecord *last = n > 0 ? &g_array_index (records, DgCostRecord, n - 1) : NULL;
      if (last == NULL || compare_records (last, &record) != 0)
        {
          g_array_index (records, DgCostRecord, n++) = record;
          continue;
        }
      last->cost = dg_cost_add (last->cost, record.cost);
      last->nested = dg_cost_add (last->nested, record.nested);
      last->count = dg_cost_add (last->count, record.count);
      last->summed = dg_cost_add (last->summed, record.summed);
      last->executed = dg_cost_add (last->executed, record.executed);
    }
  g_array_set_size (records, n);
}

void
dg_cost_records_settle (GArray *const *arrays, guint n_arrays, DgCost self)
{
  DgCostRecord *largest = NULL;
  DgCost sum = 0;
  for (guint a = 0; a < n_arrays; a++)
    for (guint i = 0; i < arrays[a]->len; i++)
      {
        DgCostRecord *record = &g_array_index (arrays[a], DgCostRecord, i);
        if (record->kind != DG_RECORD_SELF)
          continue;
        sum = dg_cost_add (sum, record->cost);
        if (largest == NULL || ABS (record->cost) > ABS (largest->cost))
          largest = record;
      }
  if (largest != NULL)
    largest->cost = dg_cost_add (largest->cost, dg_cost_delta (sum, self));
}

DgCost
dg_cost_records_sum (const DgCostRecord *records, guint n, DgMetric metric)
{
  DgCost self = 0;
  DgCost all = 0;
  DgCost nested = 0;
  gboolean comes_back = FALSE;
  for (guint i = 0; i < n; i++)
    {
      self = dg_cost_add (self, records[i].kind == DG_RECORD_SELF ? records[i].cost : 0);
      all = dg_cost_add (all, records[i].cost);
      nested = dg_cost_add (nested, records[i].nested);
      comes_back |= records[i].comes_back && records[i].cost != 0;
    }
  if (metric == DG_SELF)
    return self;
  /* A call that comes back already holds what the inner activations spent. */
  return comes_back ? MAX (self, dg_cost_delta (nested, all)) : all;
}

gboolean
dg_cost_records_have_positions (const GArray *records)
{
  return records->len > 0 && g_array_index (records, DgCostRecord, records->len - 1).position != 0;
}
