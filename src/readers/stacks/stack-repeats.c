#include "readers/stacks/stack-repeats.h"

/* Most producers of pprof join equal stacks themselves, and looking for them would be wasted. So
 * after a trial with few repeats, as many samples pass untried as there were so far. */
#define TRIAL_SAMPLES 32768U
#define LEAST_REPEATS (TRIAL_SAMPLES / 4)

/* What the memo holds for a spelling; from FIRST_ROW on, its row in the sums. */
enum
{
  UNSEEN,
  SEEN_ONCE,
  FIRST_ROW,
};

/* A range of the spellings. */
typedef struct
{
  guint32 start;
  guint32 length;
} Row;

void
dg_stack_repeats_init (DgStackRepeats *repeats, DgStackWalk *walk, guint32 n_events,
                       DgEnterFunc enter, gpointer reader)
{
  *repeats = (DgStackRepeats){ walk, enter, reader, .spellings = g_string_new (NULL) };
  dg_cost_table_init (&repeats->sums, sizeof (Row), 0);
  dg_cost_table_set_width (&repeats->sums, 2 * n_events);
}

void
dg_stack_repeats_clear (DgStackRepeats *repeats)
{
  dg_memo_clear (&repeats->memo);
  dg_cost_table_clear (&repeats->sums);
  if (repeats->spellings != NULL)
    g_string_free (g_steal_pointer (&repeats->spellings), TRUE);
}

/* NULL for a spelling that is not known to repeat. */
static DgCost *
find_sums (DgStackRepeats *repeats, DgSpan spelling)
{
  if (++repeats->n_samples <= repeats->trial_start)
    return NULL;
  if (repeats->n_samples == repeats->trial_start + TRIAL_SAMPLES)
    {
      repeats->trial_start = repeats->n_samples * (repeats->n_repeats < LEAST_REPEATS ? 2 : 1);
      repeats->n_repeats = 0;
    }
  guint32 *known = dg_memo_get (&repeats->memo, spelling.text, spelling.length, sizeof *known);
  if (*known == UNSEEN)
    {
      *known = SEEN_ONCE;
      return NULL;
    }
  if (*known == SEEN_ONCE)
    {
      const DgId row = dg_cost_table_add (&repeats->sums, NULL, 0);
      if (row == DG_NO_ID)
        return NULL;
      *(Row *) dg_cost_table_get_item (&repeats->sums, row) =
          (Row){ (guint32) repeats->spellings->len, (guint32) spelling.length };
      g_string_append_len (repeats->spellings, spelling.text, (gssize) spelling.length);
      *known = FIRST_ROW + row;
    }
  repeats->n_repeats++;
  return dg_cost_table_get_costs (&repeats->sums, *known - FIRST_ROW);
}

static gboolean
charge_now (const DgStackRepeats *repeats, DgSpan spelling, const DgCost *costs,
            const gint64 *n_samples, GError **error)
{
  if (!repeats->enter (repeats->reader, spelling, error))
    return FALSE;
  dg_stack_walk_charge (repeats->walk, costs, n_samples);
  return TRUE;
}

gboolean
dg_stack_repeats_charge (DgStackRepeats *repeats, DgSpan spelling, const DgCost *costs,
                         const gint64 *n_samples, GError **error)
{
  const guint32 n_events = repeats->sums.width / 2;
  DgCost *sums = find_sums (repeats, spelling);
  /* It is for the builder to report an overflow. */
  for (guint32 i = 0; sums != NULL && i < n_events; i++)
    if (ABS (dg_cost_add (sums[i], costs[i])) == DG_COST_MAX)
      sums = NULL;
  if (sums == NULL)
    return charge_now (repeats, spelling, costs, n_samples, error);
  for (guint32 i = 0; i < n_events; i++)
    {
      sums[i] += costs[i];
      sums[n_events + i] = dg_cost_add (sums[n_events + i], n_samples[i]);
    }
  return TRUE;
}

gboolean
dg_stack_repeats_finish (const DgStackRepeats *repeats, GError **error)
{
  for (DgId id = 0; id < repeats->sums.size; id++)
    {
      const Row *row = dg_cost_table_get_item (&repeats->sums, id);
      const DgCost *sums = dg_cost_table_get_costs (&repeats->sums, id);
      if (!charge_now (repeats, (DgSpan){ repeats->spellings->str + row->start, row->length }, sums,
                       sums + repeats->sums.width / 2, error))
        return FALSE;
    }
  return TRUE;
}
