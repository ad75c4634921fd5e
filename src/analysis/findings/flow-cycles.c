/* In a mutual recursion, the function that is entered from outside seems to own all extra turns.
 * They belong to the member that now makes more calls into the cycle each time it runs. */
#include <math.h>

#include "analysis/findings/flow.h"

/* A source makes this many times as many calls per run, and they are this share of the extra calls
 * that the entry gets. Each starts further turns, so the share can be small. */
#define LEAST_FAN_OUT_GROWTH 1.2
#define LEAST_SHARE_OF_TURNS 0.05
/* Beyond this growth of its own cost per call, the entry has changed itself. */
#define MOST_GROWTH_PER_CALL 1.25

typedef struct
{
  /* The member that owns most, apart from the source. */
  DgId entry;
  /* The call within the cycle that is made most beyond what its caller's count explains. */
  DgId source;
  double extra_calls;
} Cycle;

static double
get_calls (const DgFlow *flow, DgId row, DgSide side)
{
  return (double) flow->comparison->sides[side].call_counts[row];
}

/* Offers @row's calls into its cycle. They count together, as other data shifts calls among them.
 */
static void
look_for_source (const DgFlow *flow, DgId row, DgSide more, Cycle *cycle)
{
  const DgSide fewer = dg_side_other (more);
  const DgId *cycle_of_row = flow->comparison->sides[more].cycle_of_row;
  const DgIdList calls = dg_comparison_get_calls_from (flow->comparison, row);
  if (get_calls (flow, row, fewer) <= 0)
    return;
  const double growth = get_calls (flow, row, more) / get_calls (flow, row, fewer);
  double made = 0;
  double expected = 0;
  double most = 0;
  DgId source = DG_NO_ID;
  for (guint32 i = 0; i < calls.n; i++)
    {
      const DgCall *call = &flow->comparison->calls[calls.ids[i]];
      if (cycle_of_row[call->callee] != cycle_of_row[row])
        continue;
      made += (double) call->count[more];
      expected += growth * (double) call->count[fewer];
      const double extra = (double) call->count[more] - growth * (double) call->count[fewer];
      if (extra > most)
        {
          most = extra;
          source = calls.ids[i];
        }
    }
  if (made >= LEAST_FAN_OUT_GROWTH * expected && made - expected > cycle->extra_calls)
    {
      cycle->source = source;
      cycle->extra_calls = made - expected;
    }
}

/* Whether most of the extra calls of @row come from its own cycle. */
static gboolean
is_entered_by_cycle (const DgFlow *flow, DgId row, DgSide more)
{
  const DgSide fewer = dg_side_other (more);
  const DgId *cycle_of_row = flow->comparison->sides[more].cycle_of_row;
  const DgIdList calls = dg_comparison_get_calls_to (flow->comparison, row);
  double balance = 0;
  for (guint32 i = 0; i < calls.n; i++)
    {
      const DgCall *call = &flow->comparison->calls[calls.ids[i]];
      balance += (cycle_of_row[call->caller] == cycle_of_row[row] ? 1 : -1) *
                 ((double) call->count[more] - (double) call->count[fewer]);
    }
  return balance > 0;
}

/* Whether @row does as before on each call, and @extra_calls can explain that it gets more. */
static gboolean
only_runs_more_often (const DgFlow *flow, DgId row, DgSide more, double extra_calls)
{
  const DgSide fewer = dg_side_other (more);
  const double calls = get_calls (flow, row, more);
  const double calls_before = get_calls (flow, row, fewer);
  return is_entered_by_cycle (flow, row, more) && calls >= LEAST_FAN_OUT_GROWTH * calls_before &&
         extra_calls >= LEAST_SHARE_OF_TURNS * (calls - calls_before) &&
         dg_flow_get_cost (flow, row, DG_SELF, more) * calls_before <=
             MOST_GROWTH_PER_CALL * dg_flow_get_cost (flow, row, DG_SELF, fewer) * calls;
}

static void
hand_to_source (DgFlow *flow, const Cycle *cycle)
{
  const DgId row = flow->comparison->calls[cycle->source].caller;
  /* Where both still own the same turns, the source's part is replaced and not added to. */
  const gboolean adds = flow->rows[cycle->entry].is_excused;
  if (flow->roles[row] != DG_ROLE_PROGRAM ||
      (!adds &&
       fabs (dg_flow_get_owned (flow, row)) > fabs (dg_flow_get_owned (flow, cycle->entry))))
    return;
  flow->calls[cycle->source].charged +=
      dg_flow_get_owned (flow, cycle->entry) - (adds ? 0 : dg_flow_get_owned (flow, row));
  for (DgSpentOn spent_on = 0; spent_on < DG_N_SPENT_ON; spent_on++)
    {
      flow->rows[row].owned[spent_on] =
          flow->rows[cycle->entry].owned[spent_on] + (adds ? flow->rows[row].owned[spent_on] : 0);
      flow->rows[cycle->entry].owned[spent_on] = 0;
    }
}

/* For the cycles that take more turns on the side @more. */
static void
settle_side (DgFlow *flow, DgSide more)
{
  const DgComparisonSide *side = &flow->comparison->sides[more];
  const double sign = more == flow->grown ? 1 : -1;
  g_autofree Cycle *cycles = g_new0 (Cycle, side->n_cycles + 1);
  for (guint32 i = 0; i < side->n_cycles; i++)
    cycles[i] = (Cycle){ DG_NO_ID, DG_NO_ID, 0 };
  for (DgId row = 0; row < flow->comparison->n_rows; row++)
    if (side->cycle_of_row[row] != DG_NO_ID)
      look_for_source (flow, row, more, &cycles[side->cycle_of_row[row]]);
  for (DgId row = 0; row < flow->comparison->n_rows; row++)
    {
      Cycle *cycle = side->cycle_of_row[row] != DG_NO_ID ? &cycles[side->cycle_of_row[row]] : NULL;
      if (cycle == NULL || cycle->source == DG_NO_ID ||
          flow->comparison->calls[cycle->source].caller == row)
        continue;
      if (sign * dg_flow_get_owned (flow, row) >
          (cycle->entry != DG_NO_ID ? sign * dg_flow_get_owned (flow, cycle->entry) : 0))
        cycle->entry = row;
    }
  for (guint32 i = 0; i < side->n_cycles; i++)
    if (cycles[i].entry != DG_NO_ID &&
        only_runs_more_often (flow, cycles[i].entry, more, cycles[i].extra_calls))
      hand_to_source (flow, &cycles[i]);
}

void
dg_flow_settle_cycles (DgFlow *flow)
{
  if (!flow->has_counts)
    return;
  settle_side (flow, flow->grown);
  settle_side (flow, flow->base);
}
