#include "model/together.h"

#include "model/helper-thread.h"

#define LEAST_ITEMS_FOR_A_THREAD 20000

typedef struct
{
  DgSideFunc func;
  gpointer data;
} Sides;

typedef struct
{
  DgHalfFunc funcs[DG_N_SIDES];
  gpointer data;
} Halves;

static void
do_before (gpointer data)
{
  const Sides *sides = data;
  sides->func (DG_BEFORE, sides->data);
}

void
dg_for_both_sides (DgSideFunc func, gpointer data, gsize n_items)
{
  Sides sides = { func, data };
  DgHelper *helper =
      n_items >= LEAST_ITEMS_FOR_A_THREAD ? dg_helper_start (do_before, &sides) : NULL;
  if (helper == NULL)
    do_before (&sides);
  func (DG_AFTER, data);
  dg_helper_join (helper);
}

static void
do_half (DgSide side, gpointer data)
{
  const Halves *halves = data;
  halves->funcs[side](halves->data);
}

void
dg_run_together (DgHalfFunc first, DgHalfFunc second, gpointer data, gsize n_items)
{
  dg_for_both_sides (do_half, &(Halves){ { first, second }, data }, n_items);
}
