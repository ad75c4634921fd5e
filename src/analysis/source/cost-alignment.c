#include "analysis/source/cost-alignment.h"

/* One hint alone is too often chance. */
#define MIN_SCORE 2

/* A line that has records and a known position. */
typedef struct
{
  DgId line;
  guint64 position;
  /* To its neighbours; 0 at either end. */
  guint64 distance_back;
  guint64 distance_on;
  DgCost self;
  /* The first row that it calls, or G_MAXUINT64. */
  guint64 callee;
} Spot;

static GArray *
list_spots (const GArray *lines)
{
  GArray *spots = g_array_new (FALSE, FALSE, sizeof (Spot));
  for (DgId i = 0; i < lines->len; i++)
    {
      const DgCodeLine *line = &g_array_index (lines, DgCodeLine, i);
      if (line->n_records == 0 || line->position == 0)
        continue;
      Spot spot = { i,
                    line->position,
                    0,
                    0,
                    dg_cost_records_sum (line->records, line->n_records, DG_SELF),
                    G_MAXUINT64 };
      for (guint32 r = 0; r < line->n_records; r++)
        if (line->records[r].kind == DG_RECORD_CALL)
          spot.callee = MIN (spot.callee, line->records[r].target);
      if (spots->len > 0)
        {
          Spot *previous = &g_array_index (spots, Spot, spots->len - 1);
          previous->distance_on = spot.distance_back = spot.position - previous->position;
        }
      g_array_append_val (spots, spot);
    }
  return spots;
}

static guint32
score_spots (guint32 before, guint32 after, gconstpointer data)
{
  GArray *const *spots = data;
  const Spot *a = &g_array_index (spots[DG_BEFORE], Spot, before);
  const Spot *b = &g_array_index (spots[DG_AFTER], Spot, after);
  const guint32 score = 2U * (a->position == b->position) +
                        3U * (a->self != 0 && a->self == b->self) +
                        3U * (a->callee != G_MAXUINT64 && a->callee == b->callee) +
                        (a->distance_back == b->distance_back) + (a->distance_on == b->distance_on);
  return score >= MIN_SCORE ? score : 0;
}

static guint64
get_position (GArray *const *lines, DgSide side, guint32 i)
{
  return g_array_index (lines[side], DgCodeLine, i).position;
}

/* Pairs the lines of @gap that are as far apart as the pair above it, or below the first gap. */
static void
pair_at_same_offset (GArray *const *lines, DgSequenceMatch *match, DgStretch gap)
{
  guint64 origin[DG_N_SIDES] = { 0 };
  const gboolean has_above =
      gap.start[DG_BEFORE] > 0 && get_position (lines, DG_BEFORE, gap.start[DG_BEFORE] - 1) != 0;
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    if (has_above)
      origin[side] = get_position (lines, side, gap.start[side] - 1);
    else if (gap.end[side] < match->n[side])
      origin[side] = get_position (lines, side, gap.end[side]);

  for (guint32 b = gap.start[DG_BEFORE], a = gap.start[DG_AFTER];
       b < gap.end[DG_BEFORE] && a < gap.end[DG_AFTER];)
    {
      const guint64 before = get_position (lines, DG_BEFORE, b);
      const guint64 after = get_position (lines, DG_AFTER, a);
      const gint64 lead = (gint64) ((before - origin[DG_BEFORE]) - (after - origin[DG_AFTER]));
      if (before == 0 || (after != 0 && lead < 0))
        b++;
      else if (after == 0 || lead > 0)
        a++;
      else
        dg_sequence_match_pair (match, b++, a++);
    }
}

void
dg_align_by_costs (GArray *const *lines, DgSequenceMatch *match)
{
  g_autoptr (GArray) before = list_spots (lines[DG_BEFORE]);
  g_autoptr (GArray) after = list_spots (lines[DG_AFTER]);
  GArray *const spots[DG_N_SIDES] = { before, after };
  g_auto (DgSequenceMatch) of_spots = { 0 };
  dg_sequence_match_init (&of_spots, before->len, after->len);
  dg_sequence_match_by_score (&of_spots, (DgStretch){ .end = { before->len, after->len } },
                              score_spots, spots);

  dg_sequence_match_init (match, lines[DG_BEFORE]->len, lines[DG_AFTER]->len);
  if (match->n[DG_BEFORE] > 0 && match->n[DG_AFTER] > 0 &&
      get_position (lines, DG_BEFORE, 0) == 0 && get_position (lines, DG_AFTER, 0) == 0)
    dg_sequence_match_pair (match, 0, 0);
  for (guint32 i = 0; i < before->len; i++)
    if (of_spots.partner[DG_BEFORE][i] != DG_NO_ID)
      dg_sequence_match_pair (match, g_array_index (before, Spot, i).line,
                              g_array_index (after, Spot, of_spots.partner[DG_BEFORE][i]).line);

  g_autoptr (GArray) gaps = dg_sequence_match_list_gaps (match);
  for (guint i = 0; i < gaps->len; i++)
    pair_at_same_offset (lines, match, g_array_index (gaps, DgStretch, i));
}

gboolean
dg_cost_records_are_shifted (GArray *const *records)
{
  g_autoptr (GArray) before = dg_code_lines_new (NULL, records[DG_BEFORE]);
  g_autoptr (GArray) after = dg_code_lines_new (NULL, records[DG_AFTER]);
  GArray *const lines[DG_N_SIDES] = { before, after };
  g_auto (DgSequenceMatch) match = { 0 };
  dg_align_by_costs (lines, &match);

  guint32 n_shifted = 0;
  for (guint32 i = 0; i < before->len; i++)
    {
      const DgId partner = match.partner[DG_BEFORE][i];
      n_shifted += partner != DG_NO_ID &&
                   get_position (lines, DG_BEFORE, i) != get_position (lines, DG_AFTER, partner);
    }
  /* Another optimisation level moves costs between a few lines of an unchanged file. */
  return 2 * n_shifted > MAX (before->len, after->len);
}
