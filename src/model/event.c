#include "model/event.h"

void
dg_formula_add_term (DgFormula *formula, guint32 column, gint64 factor)
{
  for (guint32 i = 0; i < formula->n_terms; i++)
    if (formula->terms[i].column == column)
      {
        formula->terms[i].factor = dg_cost_add (formula->terms[i].factor, factor);
        return;
      }
  formula->terms = g_renew (DgTerm, formula->terms, formula->n_terms + 1);
  formula->terms[formula->n_terms++] = (DgTerm){ column, factor };
}

void
dg_formula_add (DgFormula *formula, const DgFormula *other, gint64 factor)
{
  for (guint32 i = 0; i < other->n_terms; i++)
    dg_formula_add_term (formula, other->terms[i].column,
                         dg_cost_multiply (other->terms[i].factor, factor));
}

void
dg_formula_clear (DgFormula *formula)
{
  g_clear_pointer (&formula->terms, g_free);
  formula->n_terms = 0;
}
