#include "app/comparison/visits.h"

#include <string.h>

void
dg_visits_add (DgVisits *visits, DgId row)
{
  if (visits->n_rows > 0)
    {
      if (visits->rows[visits->current] == row)
        return;
      visits->n_rows = visits->current + 1;
    }
  if (visits->n_rows == DG_MAX_VISITS)
    memmove (visits->rows, visits->rows + 1, --visits->n_rows * sizeof (DgId));
  visits->current = visits->n_rows++;
  visits->rows[visits->current] = row;
}

void
dg_visits_replace_rows (DgVisits *visits, const DgId *rows)
{
  DgVisits kept = { 0 };
  for (guint i = 0; i < visits->n_rows; i++)
    {
      if (rows[i] != DG_NO_ID && (kept.n_rows == 0 || kept.rows[kept.n_rows - 1] != rows[i]))
        kept.rows[kept.n_rows++] = rows[i];
      if (i == visits->current && kept.n_rows > 0)
        kept.current = kept.n_rows - 1;
    }
  *visits = kept;
}
