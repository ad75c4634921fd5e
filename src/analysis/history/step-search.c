#include "analysis/history/step-search.h"

/* A step of this share of the whole change is pinned to its commit too. */
#define LARGE_SHARE 0.25
/* A cost that creeps up would have every commit tried. This many searches are enough. */
#define MOST_SEARCHES 3

/* The middle of the longest stretch of untried commits between two. */
static guint32
find_middle (const DgProbe *probes, guint32 from, guint32 to)
{
  guint32 middle = DG_NO_ID;
  for (guint32 i = from + 1, length = 0, longest = 0; i < to; i++)
    {
      length = probes[i].state == DG_PROBE_UNTRIED ? length + 1 : 0;
      if (length > longest)
        {
          longest = length;
          middle = i - length / 2;
        }
    }
  return middle;
}

static int
compare_gaps (gconstpointer first, gconstpointer second)
{
  const DgCost a = ABS (((const DgGap *) first)->delta), b = ABS (((const DgGap *) second)->delta);
  return (a < b) - (a > b);
}

GArray *
dg_gaps_list (const DgProbe *probes, guint32 n_probes)
{
  GArray *gaps = g_array_new (FALSE, FALSE, sizeof (DgGap));
  for (guint32 to = 0, from = DG_NO_ID; to < n_probes; to++)
    {
      if (probes[to].state != DG_PROBE_MEASURED)
        continue;
      const DgCost delta =
          from != DG_NO_ID ? dg_cost_delta (probes[from].cost, probes[to].cost) : 0;
      if (delta != 0 && ABS (delta) > MAX (probes[from].margin, probes[to].margin))
        g_array_append_vals (gaps, &(DgGap){ from, to, delta, find_middle (probes, from, to) }, 1);
      from = to;
    }
  g_array_sort (gaps, compare_gaps);
  return gaps;
}

static guint32
count_tried (const DgProbe *probes, guint32 n_probes)
{
  guint32 n_tried = 0;
  for (guint32 i = 0; i < n_probes; i++)
    n_tried += probes[i].state != DG_PROBE_UNTRIED;
  return n_tried;
}

/* The gaps that go the way of the whole change, which is beyond noise. */
static GArray *
list_suspects (const DgProbe *probes, guint32 n_probes, DgCost *change)
{
  const DgProbe *last = &probes[n_probes - 1];
  GArray *gaps = dg_gaps_list (probes, n_probes);
  *change = dg_cost_delta (probes[0].cost, last->cost);
  for (guint i = gaps->len; i-- > 0;)
    if (ABS (*change) <= MAX (probes[0].margin, last->margin) ||
        (g_array_index (gaps, DgGap, i).delta > 0) != (*change > 0))
      g_array_remove_index (gaps, i);
  return gaps;
}

DgGap
dg_gaps_find_largest (const DgProbe *probes, guint32 n_probes)
{
  DgCost change;
  g_autoptr (GArray) gaps = list_suspects (probes, n_probes, &change);
  return gaps->len > 0 ? g_array_index (gaps, DgGap, 0) : (DgGap){ .next = DG_NO_ID };
}

guint32
dg_gaps_choose_for_bisection (const DgProbe *probes, guint32 n_probes)
{
  DgCost change;
  g_autoptr (GArray) gaps = list_suspects (probes, n_probes, &change);
  const gboolean has_tries =
      count_tried (probes, n_probes) < MOST_SEARCHES * g_bit_storage (n_probes) + 2;
  for (guint i = 0; i < gaps->len; i++)
    {
      const DgGap *gap = &g_array_index (gaps, DgGap, i);
      const gboolean is_large = (double) ABS (gap->delta) >= LARGE_SHARE * (double) ABS (change);
      /* Out of tries, it goes on only for a step that may hold most of the change. */
      const gboolean holds_most = ABS (gap->delta) > ABS (change) / 2;
      if (gap->next != DG_NO_ID && (has_tries ? i == 0 || is_large : i == 0 && holds_most))
        return gap->next;
    }
  return DG_NO_ID;
}

guint32
dg_gaps_choose_for_history (const DgProbe *probes, guint32 n_probes, guint32 budget)
{
  const guint32 n_tried = count_tried (probes, n_probes);
  if (n_tried >= MIN (budget, n_probes))
    return DG_NO_ID;
  if (n_tried < 2)
    return probes[0].state == DG_PROBE_UNTRIED ? 0 : n_probes - 1;
  if (n_probes <= budget || n_tried <= budget / 2)
    return find_middle (probes, 0, n_probes - 1);
  g_autoptr (GArray) gaps = dg_gaps_list (probes, n_probes);
  for (guint i = 0; i < gaps->len; i++)
    if (g_array_index (gaps, DgGap, i).next != DG_NO_ID)
      return g_array_index (gaps, DgGap, i).next;
  return DG_NO_ID;
}
