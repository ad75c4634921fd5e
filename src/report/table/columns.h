/* Which columns a table shows, and what they are called. */
#pragma once

#include "analysis/table/table-query.h"

#define DG_MAX_COLUMNS 24

typedef struct
{
  DgColumn items[DG_MAX_COLUMNS];
  guint n_items;
} DgColumns;

/* Bits, numbered by DgQuantity and by DgAspect. */
typedef struct
{
  guint quantities;
  guint aspects;
} DgColumnChoice;

#define DG_DEFAULT_COLUMNS                                                                         \
  ((DgColumnChoice){ (1U << DG_QUANTITY_PER_CALL) - 1, (1U << DG_ASPECT_SHARE_DELTA) - 1 })

/* Those of @choice that @deltas have: Before's, then After's, each with its differences. */
DgColumns dg_columns_new (DgColumnChoice choice, const DgDeltas *deltas);
gboolean dg_columns_have (const DgColumns *columns, DgColumn column);

/* Translated. The title is for a heading, where its neighbours say the rest; the name stands alone.
 */
const char *dg_column_get_title (DgColumn column, DgTableKind kind, gboolean single);
char *dg_column_dup_name (DgColumn column, DgTableKind kind, gboolean single);
const char *dg_column_get_meaning (DgColumn column, const DgTableQuery *query);
