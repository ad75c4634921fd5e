/* What a profile counts: the events that it records, and formulas over them. */
#pragma once

#include "model/basics.h"

/* The event of samples without a period. Where their weights have fractions it is the second, of
 * which DG_MILLIONTHS make one of the first. */
#define DG_EVENT_SAMPLES "samples"
#define DG_EVENT_MILLIONTHS "millionths"
#define DG_MILLIONTHS 1000000

/* The key of the description that says which code an event is limited to, as perf's ":u" does. */
#define DG_EVENT_SCOPE_KEY "Scope of %s:"

/* The description of a profile that counts mapped pages as its heap. */
#define DG_HEAP_OF_PAGES "Heap: pages"

typedef enum
{
  DG_UNIT_COUNT,
  DG_UNIT_TIME,
  DG_UNIT_BYTES,
} DgUnit;

typedef struct
{
  const char *name;
  /* From an "event:" line; "" without one. */
  const char *long_name;
  /* The name without its unit, by which events pair: "Time" for "Time_(10ns)". */
  const char *quantity;
  DgUnit unit;
  /* How many nanoseconds or bytes a cost of 1 is; 1 for a count. */
  gint64 unit_size;
} DgEvent;

/* @factor times the recorded event @column. */
typedef struct
{
  guint32 column;
  gint64 factor;
} DgTerm;

/* A weighted sum of one profile's recorded events. No terms means that it cannot be computed. */
typedef struct
{
  DgTerm *terms;
  guint32 n_terms;
} DgFormula;

typedef struct
{
  DgEvent event;
  DgFormula formula;
} DgDerivedEvent;

/* @costs is one row of a profile's cost tables. */
static inline DgCost
dg_formula_apply (const DgFormula *formula, const DgCost *costs)
{
  if (G_LIKELY (formula->n_terms == 1 && formula->terms[0].factor == 1))
    return costs[formula->terms[0].column];
  DgCost sum = 0;
  for (guint32 i = 0; i < formula->n_terms; i++)
    sum = dg_cost_add (
        sum, dg_cost_multiply (costs[formula->terms[i].column], formula->terms[i].factor));
  return sum;
}

/* Adds @factor times @column, merging it with a term of the same column. */
void dg_formula_add_term (DgFormula *formula, guint32 column, gint64 factor);
void dg_formula_add (DgFormula *formula, const DgFormula *other, gint64 factor);
void dg_formula_clear (DgFormula *formula);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DgFormula, dg_formula_clear)
