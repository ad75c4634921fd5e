/* The columns of every table, in the window, a terminal or a file. A column is one aspect of one
 * quantity. A new aspect is a name here and an entry in columns.c. */
#pragma once

#include "analysis/noise/shares.h"
#include "report/table/figures.h"

typedef enum
{
  DG_ASPECT_BEFORE = DG_BEFORE,
  DG_ASPECT_AFTER = DG_AFTER,
  /* Of a name: the one that stands for both sides. */
  DG_ASPECT_DELTA,
  DG_ASPECT_MARGIN,
  DG_ASPECT_SHARE_DELTA,
  DG_ASPECT_RATIO,
  DG_ASPECT_WEIGHTED,
  DG_ASPECT_CHANGE,
  DG_ASPECT_SHARE,
  DG_N_ASPECTS
} DgAspect;

typedef struct
{
  DgQuantity quantity;
  DgAspect aspect;
  /* The interned name of another event than the table's, or NULL. */
  const char *event;
} DgColumn;

typedef struct
{
  gboolean known;
  /* Then @exact holds it too, with every digit. */
  gboolean is_integer;
  DgCost exact;
  double number;
} DgValue;

/* How a value is written for people. From DG_SPELL_DELTA on, it says that something changed. */
typedef enum
{
  DG_SPELL_AMOUNT,
  DG_SPELL_SHARE,
  DG_SPELL_MARGIN,
  DG_SPELL_DELTA,
  DG_SPELL_CHANGE,
  DG_SPELL_POINTS,
  DG_SPELL_RATIO,
} DgSpelling;

typedef struct
{
  /* In CSV and JSON. */
  const char *id;
  /* The word of --compute that adds it, and the name of its switch in the window. May be NULL. */
  const char *option;
  const char *switch_name;
  /* Not yet translated. @name has a %s for the quantity. */
  const char *title;
  const char *name;
  const char *meaning;
  DgSpelling spelling;
  gboolean only_of_costs;
  DgValue (*measure) (const DgFigures *figures, DgWeights weights);
} DgAspectInfo;

typedef struct
{
  /* As CSV, JSON and --sort have it, and the name of its switch in the window. */
  const char *id;
  /* Not yet translated. The short title heads a column of a report. */
  const char *title;
  const char *short_title;
  const char *delta_title;
  const char *meaning;
} DgQuantityInfo;

typedef enum
{
  DG_TABLE_FUNCTIONS,
  DG_TABLE_CALLERS,
  DG_TABLE_CALLEES,
  DG_TABLE_ONE_FUNCTION,
  /* Those that both sides have, and their rates. */
  DG_TABLE_EVENTS,
  /* In the order of DgTreeKind. */
  DG_TABLE_TOP_DOWN,
  DG_TABLE_BOTTOM_UP,
  DG_TABLE_ALL_CALLERS,
  DG_TABLE_ALL_CALLEES,
} DgTableKind;

const DgAspectInfo *dg_aspect_get_info (DgAspect aspect);
const DgQuantityInfo *dg_quantity_get_info (DgQuantity quantity, DgTableKind kind);
DgValue dg_figures_get_value (const DgFigures *figures, DgAspect aspect, DgWeights weights);

/* Whether the comparison has that column at all: one profile has no deltas, a sampler no counts. */
gboolean dg_column_exists (DgColumn column, const DgDeltas *deltas);
/* Translated. The title needs its neighbours to say the rest; the name stands alone. */
char *dg_column_dup_title (DgColumn column, DgTableKind kind, gboolean single);
char *dg_column_dup_name (DgColumn column, DgTableKind kind, gboolean single);

#define DG_MAX_COLUMNS (DG_N_QUANTITIES * DG_N_ASPECTS)

typedef struct
{
  DgColumn items[DG_MAX_COLUMNS];
  guint n_items;
} DgColumns;

#define DG_MAX_EVENT_COLUMNS 16

/* Interned names, and then NULL. */
typedef struct
{
  const char *names[DG_MAX_EVENT_COLUMNS + 1];
} DgEventNames;

/* Bits, numbered by DgQuantity and by DgAspect. */
typedef struct
{
  guint quantities;
  guint aspects;
  DgEventNames events;
} DgColumnChoice;

#define DG_SIDES_AND_DELTA (1U << DG_ASPECT_BEFORE | 1U << DG_ASPECT_AFTER | 1U << DG_ASPECT_DELTA)
#define DG_DEFAULT_COLUMNS                                                                         \
  ((DgColumnChoice){ .quantities = (1U << DG_QUANTITY_PER_CALL) - 1,                               \
                     .aspects = DG_SIDES_AND_DELTA | 1U << DG_ASPECT_MARGIN })

/* Those of @choice that @deltas have: Before's, then After's, each with its differences. */
DgColumns dg_columns_new (DgColumnChoice choice, const DgDeltas *deltas);
/* Appends those of the @chosen aspects, as bits, that @deltas have. */
void dg_columns_add (DgColumns *columns, DgQuantity quantity, guint chosen, const DgDeltas *deltas);
/* Appends a column of @cost for each of @events that @deltas have beside their own, and then the
 * file and the object if they are among the @chosen quantities. */
void dg_columns_add_extras (DgColumns *columns, const DgEventNames *events, DgQuantity cost,
                            guint chosen, const DgDeltas *deltas);
/* Takes @title, and returns it with the name of the column's event, if it has its own. */
char *dg_column_add_event (DgColumn column, char *title);
gboolean dg_columns_have (const DgColumns *columns, DgColumn column);

static inline gboolean
dg_column_equal (DgColumn a, DgColumn b)
{
  return a.quantity == b.quantity && a.aspect == b.aspect && a.event == b.event;
}

static inline gboolean
dg_table_kind_is_calls (DgTableKind kind)
{
  return kind == DG_TABLE_CALLERS || kind == DG_TABLE_CALLEES;
}

static inline gboolean
dg_table_kind_is_tree (DgTableKind kind)
{
  return kind >= DG_TABLE_TOP_DOWN;
}

static inline DgTreeKind
dg_table_kind_get_tree (DgTableKind kind)
{
  return (DgTreeKind) (kind - DG_TABLE_TOP_DOWN);
}
