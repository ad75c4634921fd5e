#include "analysis/history/bisection.h"

static void
clear_step (gpointer data)
{
  DgCommitStep *step = data;
  g_clear_pointer (&step->from, dg_commit_unref);
  g_clear_pointer (&step->to, dg_commit_unref);
}

static void
clear_try (gpointer data)
{
  DgTry *try = data;
  dg_commit_unref (try->commit);
  g_free (try->problem);
}

void
dg_bisection_init (DgBisection *bisection)
{
  *bisection = (DgBisection){ .candidates = dg_commit_list_new (),
                              .steps = g_array_new (FALSE, FALSE, sizeof (DgCommitStep)),
                              .tries = g_array_new (FALSE, FALSE, sizeof (DgTry)) };
  g_array_set_clear_func (bisection->steps, clear_step);
  g_array_set_clear_func (bisection->tries, clear_try);
}

void
dg_bisection_clear (DgBisection *bisection)
{
  g_free (bisection->function);
  clear_step (&bisection->whole);
  clear_step (&bisection->shown);
  g_ptr_array_unref (bisection->candidates);
  g_array_unref (bisection->steps);
  g_array_unref (bisection->tries);
}

void
dg_commit_step_set (DgCommitStep *step, const GPtrArray *commits, const DgProbe *probes,
                    guint32 from, guint32 to)
{
  clear_step (step);
  *step = (DgCommitStep){ dg_commit_ref (commits->pdata[from]),
                          dg_commit_ref (commits->pdata[to]),
                          to - from,
                          { probes[from].cost, probes[to].cost } };
}
