#include "analysis/source/sequence-match.h"

#include <string.h>

#define MAX_TABLE_CELLS ((guint64) 4 << 20)
#define BUDGET ((guint64) 48 << 20)

typedef struct
{
  guint32 count[DG_N_SIDES];
  guint32 after;
} KeyUse;

typedef struct
{
  guint32 before;
  guint32 after;
  /* The anchor before this one in the longest rising run that ends here. */
  DgId previous;
} Anchor;

void
dg_sequence_match_init (DgSequenceMatch *match, guint32 n_before, guint32 n_after)
{
  *match = (DgSequenceMatch){ .n = { n_before, n_after }, .budget = BUDGET };
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    {
      match->partner[side] = g_new (DgId, (gsize) match->n[side] + 1);
      memset (match->partner[side], 0xff, sizeof (DgId) * match->n[side]);
    }
}

void
dg_sequence_match_clear (DgSequenceMatch *match)
{
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    g_clear_pointer (&match->partner[side], g_free);
}

void
dg_sequence_match_pair (DgSequenceMatch *match, guint32 before, guint32 after)
{
  match->partner[DG_BEFORE][before] = after;
  match->partner[DG_AFTER][after] = before;
}

void
dg_sequence_match_unpair (DgSequenceMatch *match, DgSide side, guint32 item)
{
  const DgId partner = match->partner[side][item];
  if (partner != DG_NO_ID)
    match->partner[dg_side_other (side)][partner] = DG_NO_ID;
  match->partner[side][item] = DG_NO_ID;
}

static gboolean
spend (DgSequenceMatch *match, guint64 steps)
{
  if (steps > match->budget)
    return FALSE;
  match->budget -= steps;
  return TRUE;
}

static gboolean
is_two_sided (DgStretch stretch)
{
  return stretch.start[DG_BEFORE] < stretch.end[DG_BEFORE] &&
         stretch.start[DG_AFTER] < stretch.end[DG_AFTER];
}

static void
append_gaps (const DgSequenceMatch *match, DgStretch within, GArray *gaps)
{
  DgStretch gap = within;
  for (guint32 i = within.start[DG_BEFORE]; i <= within.end[DG_BEFORE]; i++)
    {
      const DgId partner =
          i < within.end[DG_BEFORE] ? match->partner[DG_BEFORE][i] : within.end[DG_AFTER];
      if (partner == DG_NO_ID)
        continue;
      gap.end[DG_BEFORE] = i;
      gap.end[DG_AFTER] = partner;
      if (is_two_sided (gap))
        g_array_append_val (gaps, gap);
      gap.start[DG_BEFORE] = i + 1;
      gap.start[DG_AFTER] = partner + 1;
    }
}

GArray *
dg_sequence_match_list_gaps (const DgSequenceMatch *match)
{
  GArray *gaps = g_array_new (FALSE, FALSE, sizeof (DgStretch));
  append_gaps (match, (DgStretch){ .end = { match->n[DG_BEFORE], match->n[DG_AFTER] } }, gaps);
  return gaps;
}

gboolean
dg_sequence_match_by_score (DgSequenceMatch *match, DgStretch stretch, DgScoreFunc score,
                            gconstpointer data)
{
  const guint32 n = dg_stretch_get_length (stretch, DG_BEFORE);
  const guint32 m = dg_stretch_get_length (stretch, DG_AFTER);
  const gsize width = (gsize) m + 1;
  const guint64 cells = ((guint64) n + 1) * width;
  if (cells > MAX_TABLE_CELLS || !spend (match, cells))
    return FALSE;

  /* best[i][j] is the highest total for the items from i and from j on. */
  g_autofree guint32 *best = g_new0 (guint32, cells);
  for (guint32 i = n; i-- > 0;)
    for (guint32 j = m; j-- > 0;)
      {
        guint32 *cell = best + i * width + j;
        const guint32 worth =
            score (stretch.start[DG_BEFORE] + i, stretch.start[DG_AFTER] + j, data);
        *cell = MAX (MAX (cell[1], cell[width]), cell[width + 1] + worth);
      }

  for (guint32 i = 0, j = 0; i < n && j < m;)
    {
      const guint32 *cell = best + i * width + j;
      const guint32 before = stretch.start[DG_BEFORE] + i;
      const guint32 after = stretch.start[DG_AFTER] + j;
      const guint32 worth = score (before, after, data);
      if (worth > 0 && *cell == cell[width + 1] + worth)
        {
          dg_sequence_match_pair (match, before, after);
          i++;
          j++;
        }
      else if (*cell == cell[width])
        i++;
      else
        j++;
    }
  return TRUE;
}

static void
pair_common_ends (DgSequenceMatch *match, const DgId *const *keys, DgStretch *gap)
{
  while (is_two_sided (*gap) &&
         keys[DG_BEFORE][gap->start[DG_BEFORE]] == keys[DG_AFTER][gap->start[DG_AFTER]])
    dg_sequence_match_pair (match, gap->start[DG_BEFORE]++, gap->start[DG_AFTER]++);
  while (is_two_sided (*gap) &&
         keys[DG_BEFORE][gap->end[DG_BEFORE] - 1] == keys[DG_AFTER][gap->end[DG_AFTER] - 1])
    dg_sequence_match_pair (match, --gap->end[DG_BEFORE], --gap->end[DG_AFTER]);
}

/* The keys that each side of @gap has once, in Before's order. */
static GArray *
list_anchors (const DgId *const *keys, DgStretch gap, KeyUse *uses)
{
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    for (guint32 i = gap.start[side]; i < gap.end[side]; i++)
      uses[keys[side][i]] = (KeyUse){ 0 };
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    for (guint32 i = gap.start[side]; i < gap.end[side]; i++)
      {
        uses[keys[side][i]].count[side]++;
        uses[keys[side][i]].after = i;
      }

  GArray *anchors = g_array_new (FALSE, FALSE, sizeof (Anchor));
  for (guint32 i = gap.start[DG_BEFORE]; i < gap.end[DG_BEFORE]; i++)
    {
      const KeyUse *use = &uses[keys[DG_BEFORE][i]];
      const Anchor anchor = { i, use->after, DG_NO_ID };
      if (use->count[DG_BEFORE] == 1 && use->count[DG_AFTER] == 1)
        g_array_append_val (anchors, anchor);
    }
  return anchors;
}

static void
pair_longest_rising_run (DgSequenceMatch *match, Anchor *anchors, guint32 n)
{
  /* ends[k] is the lowest anchor that ends a run of k + 1. */
  g_autofree DgId *ends = g_new0 (DgId, n);
  guint32 longest = 0;
  for (guint32 i = 0; i < n; i++)
    {
      guint32 low = 0;
      for (guint32 high = longest; low < high;)
        {
          const guint32 middle = low + (high - low) / 2;
          if (anchors[ends[middle]].after < anchors[i].after)
            low = middle + 1;
          else
            high = middle;
        }
      anchors[i].previous = low > 0 ? ends[low - 1] : DG_NO_ID;
      ends[low] = i;
      longest = MAX (longest, low + 1);
    }
  for (DgId i = ends[longest - 1]; i != DG_NO_ID; i = anchors[i].previous)
    dg_sequence_match_pair (match, anchors[i].before, anchors[i].after);
}

static guint32
score_equal_keys (guint32 before, guint32 after, gconstpointer data)
{
  const DgId *const *keys = data;
  return keys[DG_BEFORE][before] == keys[DG_AFTER][after];
}

void
dg_sequence_match_by_keys (DgSequenceMatch *match, const DgId *before, const DgId *after,
                           guint32 n_keys)
{
  const DgId *const keys[DG_N_SIDES] = { before, after };
  g_autofree KeyUse *uses = g_new0 (KeyUse, (gsize) n_keys + 1);
  g_autoptr (GArray) gaps = dg_sequence_match_list_gaps (match);
  while (gaps->len > 0)
    {
      DgStretch gap = g_array_index (gaps, DgStretch, gaps->len - 1);
      g_array_set_size (gaps, gaps->len - 1);
      pair_common_ends (match, keys, &gap);
      if (!is_two_sided (gap) || !spend (match, (guint64) dg_stretch_get_length (gap, DG_BEFORE) +
                                                    dg_stretch_get_length (gap, DG_AFTER)))
        continue;

      g_autoptr (GArray) anchors = list_anchors (keys, gap, uses);
      if (anchors->len == 0)
        dg_sequence_match_by_score (match, gap, score_equal_keys, keys);
      else
        {
          pair_longest_rising_run (match, &g_array_index (anchors, Anchor, 0), anchors->len);
          append_gaps (match, gap, gaps);
        }
    }
}
