#include "app/comparison/trail.h"

#include <string.h>

void
dg_trail_visit (DgTrail *trail, DgId row)
{
  if (trail->n_rows > 0)
    {
      if (trail->rows[trail->current] == row)
        return;
      trail->n_rows = trail->current + 1;
    }
  if (trail->n_rows == DG_TRAIL_LENGTH)
    memmove (trail->rows, trail->rows + 1, --trail->n_rows * sizeof (DgId));
  trail->current = trail->n_rows++;
  trail->rows[trail->current] = row;
}

void
dg_trail_replace_rows (DgTrail *trail, const DgId *rows)
{
  DgTrail kept = { 0 };
  for (guint i = 0; i < trail->n_rows; i++)
    {
      if (rows[i] != DG_NO_ID && (kept.n_rows == 0 || kept.rows[kept.n_rows - 1] != rows[i]))
        kept.rows[kept.n_rows++] = rows[i];
      if (i == trail->current && kept.n_rows > 0)
        kept.current = kept.n_rows - 1;
    }
  *trail = kept;
}
