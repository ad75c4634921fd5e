#include "report/table/table-query.h"

void
dg_table_query_copy (DgTableQuery *copy, const DgTableQuery *query)
{
  *copy = *query;
  copy->search = g_strdup (query->search);
  copy->toggled_groups = NULL;
  if (query->toggled_groups == NULL)
    return;
  copy->toggled_groups = g_ptr_array_new_with_free_func (g_free);
  for (guint i = 0; i < query->toggled_groups->len; i++)
    g_ptr_array_add (copy->toggled_groups, g_strdup (query->toggled_groups->pdata[i]));
}

void
dg_table_query_clear (DgTableQuery *query)
{
  g_clear_pointer (&query->search, g_free);
  g_clear_pointer (&query->toggled_groups, g_ptr_array_unref);
}

gboolean
dg_table_query_is_toggled (const DgTableQuery *query, const char *name)
{
  return query->toggled_groups != NULL &&
         g_ptr_array_find_with_equal_func (query->toggled_groups, name, g_str_equal, NULL);
}

void
dg_table_query_toggle_group (DgTableQuery *query, const char *name)
{
  guint index = 0;
  if (query->toggled_groups == NULL)
    query->toggled_groups = g_ptr_array_new_with_free_func (g_free);
  if (g_ptr_array_find_with_equal_func (query->toggled_groups, name, g_str_equal, &index))
    g_ptr_array_remove_index_fast (query->toggled_groups, index);
  else
    g_ptr_array_add (query->toggled_groups, g_strdup (name));
}

static DgOrder
get_first_order (DgColumn column)
{
  if (dg_quantity_is_text (column.quantity))
    return DG_ORDER_ASCENDING;
  const DgSpelling spelling = dg_aspect_get_info (column.aspect)->spelling;
  return spelling >= DG_SPELL_DELTA && spelling != DG_SPELL_RATIO ? DG_ORDER_MAGNITUDE
                                                                  : DG_ORDER_DESCENDING;
}

void
dg_table_query_sort_by (DgTableQuery *query, DgColumn column)
{
  const DgOrder first = get_first_order (column);
  if (!dg_column_equal (query->sort, column))
    query->order = first;
  else if (query->order == DG_ORDER_DESCENDING)
    query->order = DG_ORDER_ASCENDING;
  else if (query->order == DG_ORDER_ASCENDING && first == DG_ORDER_MAGNITUDE)
    query->order = DG_ORDER_MAGNITUDE;
  else
    query->order = DG_ORDER_DESCENDING;
  query->sort = column;
}

void
dg_table_query_fit (DgTableQuery *query, const DgDeltas *deltas)
{
  const gboolean single = deltas->comparison->single;
  if (single)
    query->filter = DG_FILTER_ALL;
  const gboolean of_calls =
      dg_table_kind_is_calls (query->kind) || dg_table_kind_is_tree (query->kind);
  if (dg_column_exists (query->sort, deltas) &&
      !(dg_table_kind_is_calls (query->kind) && query->sort.quantity == DG_QUANTITY_SELF))
    return;
  query->sort = (DgColumn){ of_calls ? DG_QUANTITY_INCLUSIVE : DG_QUANTITY_SELF,
                            single ? DG_ASPECT_AFTER : DG_ASPECT_DELTA, NULL };
  query->order = get_first_order (query->sort);
}
