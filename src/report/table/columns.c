#include "report/table/columns.h"

#include <glib/gi18n.h>

static void
offer (DgColumns *columns, DgColumn column, DgColumnChoice choice, const DgDeltas *deltas)
{
  if ((choice.quantities >> column.quantity & 1) != 0 &&
      (choice.aspects >> column.aspect & 1) != 0 && dg_column_exists (column, deltas))
    columns->items[columns->n_items++] = column;
}

DgColumns
dg_columns_new (DgColumnChoice choice, const DgDeltas *deltas)
{
  DgColumns columns = { 0 };
  for (DgQuantity quantity = DG_QUANTITY_NAME; quantity < DG_N_QUANTITIES; quantity++)
    offer (&columns, (DgColumn){ quantity, DG_ASPECT_BEFORE }, choice, deltas);
  for (DgQuantity quantity = DG_QUANTITY_NAME; quantity < DG_N_QUANTITIES; quantity++)
    for (DgAspect aspect = DG_ASPECT_AFTER; aspect < DG_N_ASPECTS; aspect++)
      offer (&columns, (DgColumn){ quantity, aspect }, choice, deltas);
  return columns;
}

gboolean
dg_columns_have (const DgColumns *columns, DgColumn column)
{
  for (guint i = 0; i < columns->n_items; i++)
    if (dg_column_equal (columns->items[i], column))
      return TRUE;
  return FALSE;
}

static const char *
get_quantity_title (DgQuantity quantity, DgTableKind kind)
{
  static const char *const names[] = { N_ ("Function"), N_ ("Callers"), N_ ("Callees") };
  static const char *const titles[] = { NULL, N_ ("Inclusive"), N_ ("Self"), N_ ("Calls"),
                                        N_ ("Per Call") };
  if (quantity == DG_QUANTITY_INCLUSIVE && kind != DG_TABLE_FUNCTIONS)
    return _ ("Cost");
  return _ (quantity == DG_QUANTITY_NAME ? names[kind] : titles[quantity]);
}

const char *
dg_column_get_title (DgColumn column, DgTableKind kind, gboolean single)
{
  static const char *const titles[DG_N_ASPECTS] = {
    N_ ("Before"),  N_ ("After"), N_ ("Δ"),        N_ ("Noise"),
    N_ ("Δ Share"), N_ ("Ratio"), N_ ("Weighted"),
  };
  const gboolean names_side =
      column.quantity == DG_QUANTITY_NAME && kind == DG_TABLE_FUNCTIONS && !single;
  return names_side || column.aspect > DG_ASPECT_AFTER ? _ (titles[column.aspect])
                                                       : get_quantity_title (column.quantity, kind);
}

char *
dg_column_dup_name (DgColumn column, DgTableKind kind, gboolean single)
{
  /* Translators: %s is "Inclusive", "Self", "Calls" or the like. */
  static const char *const formats[DG_N_ASPECTS] = {
    N_ ("%s Before"),       N_ ("%s After"), N_ ("%s Change"),   N_ ("%s Noise"),
    N_ ("%s Share Change"), N_ ("%s Ratio"), N_ ("%s Weighted"),
  };
  const char *title = get_quantity_title (column.quantity, kind);
  if (single || (column.quantity == DG_QUANTITY_NAME && kind != DG_TABLE_FUNCTIONS))
    return g_strdup (title);
  return g_strdup_printf (_ (formats[column.aspect]), title);
}

const char *
dg_column_get_meaning (DgColumn column, const DgTableQuery *query)
{
  static const char *const of_quantity[DG_N_QUANTITIES] = {
    N_ ("The function’s short name"),
    N_ ("The cost of the function and of all that it calls"),
    N_ ("The cost of the function’s own code"),
    N_ ("How often it is called"),
    N_ ("The inclusive cost of an average call"),
  };
  static const char *const of_aspect[DG_N_ASPECTS] = {
    [DG_ASPECT_DELTA] = N_ ("After minus Before"),
    [DG_ASPECT_MARGIN] = N_ ("How large the change can be by chance"),
    [DG_ASPECT_SHARE_DELTA] =
        N_ ("Its share of After’s total minus its share of Before’s, in percentage points"),
    [DG_ASPECT_RATIO] = N_ ("After divided by Before"),
    [DG_ASPECT_WEIGHTED] = N_ ("After times its weight minus Before times its weight"),
  };
  if (column.aspect == DG_ASPECT_DELTA && query->relative)
    return _ ("The change as a percentage of the value in Before");
  if (column.aspect > DG_ASPECT_AFTER)
    return _ (of_aspect[column.aspect]);
  if (query->relative && dg_quantity_is_cost (column.quantity))
    return _ ("The cost as a share of Before’s total");
  if (column.quantity == DG_QUANTITY_INCLUSIVE && query->kind != DG_TABLE_FUNCTIONS)
    return _ ("The cost of these calls and of all under them");
  return _ (of_quantity[column.quantity]);
}
