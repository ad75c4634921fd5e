#include "analysis/edits/hunk.h"

#include <math.h>
#include <string.h>

#include "model/plain-text.h"

#define MOST_LINES_A_SIDE 4U
#define MOST_LINE_CHARS 160

/* Lines that the sides have in place of each other, between equal ones. It may be empty. */
static DgStretch
find_change (const DgSequenceMatch *match, guint32 before, guint32 after)
{
  DgStretch change = { { before, after }, { before, after } };
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    while (change.end[side] < match->n[side] && match->partner[side][change.end[side]] == DG_NO_ID)
      change.end[side]++;
  return change;
}

/* A change, with the lines that it answers for. */
typedef struct
{
  DgStretch change;
  double gain;
  double costs[DG_N_SIDES];
} Candidate;

static gboolean
holds_statement (const DgEdit *edit, DgStretch change)
{
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    for (guint32 i = change.start[side]; i < change.end[side]; i++)
      if (strlen (dg_body_get_line (&edit->sides[side], i)->code) > 1)
        return TRUE;
  return FALSE;
}

/* A change decides how often the lines after it run, so it answers for those up to the next one.
 * The first also answers for the lines before it, and a lone brace for none. */
static GArray *
list_candidates (const DgEdit *edit, const double *const *gains)
{
  GArray *candidates = g_array_new (FALSE, TRUE, sizeof (Candidate));
  Candidate *last = &g_array_index (g_array_set_size (candidates, 1), Candidate, 0);
  gboolean has_statement = FALSE;
  for (guint32 before = 0, after = 0; before <= edit->match.n[DG_BEFORE];)
    {
      const DgStretch change = find_change (&edit->match, before, after);
      const gboolean is_statement = holds_statement (edit, change);
      if (is_statement && has_statement)
        {
          g_array_set_size (candidates, candidates->len + 1);
          last = &g_array_index (candidates, Candidate, candidates->len - 1);
        }
      if (is_statement ||
          (!has_statement && (change.end[DG_BEFORE] > before || change.end[DG_AFTER] > after)))
        last->change = change;
      has_statement |= is_statement;
      for (DgSide side = 0; side < DG_N_SIDES; side++)
        for (guint32 i = change.start[side]; i <= change.end[side] && i < edit->match.n[side]; i++)
          {
            last->gain += gains[side][i];
            last->costs[side] += (double) dg_body_get_line (&edit->sides[side], i)->cost;
          }
      before = change.end[DG_BEFORE] + 1;
      after = change.end[DG_AFTER] + 1;
    }
  return candidates;
}

/* What the finding gains on its lines decides; then how much they changed at all, then how hot they
 * are. @is_clear is whether no other comes near. */
static DgStretch
choose_change (const DgEdit *edit, const double *const *gains, gboolean *is_clear)
{
  g_autoptr (GArray) candidates = list_candidates (edit, gains);
  DgStretch best = { 0 };
  double most = -1;
  double second = 0;
  for (guint i = 0; i < candidates->len; i++)
    {
      const Candidate *candidate = &g_array_index (candidates, Candidate, i);
      const double *costs = candidate->costs;
      const double weight = MAX (candidate->gain, 0) +
                            1e-3 * fabs (costs[DG_AFTER] - costs[DG_BEFORE]) +
                            1e-6 * fabs (costs[DG_AFTER] + costs[DG_BEFORE]);
      second = MAX (second, MIN (weight, most));
      best = weight > most ? candidate->change : best;
      most = MAX (most, weight);
    }
  *is_clear = most >= 2 * second;
  return best;
}

static guint32
find_costliest (const DgBody *body, guint32 start, guint32 end)
{
  guint32 best = start;
  for (guint32 i = start; i < end; i++)
    if (dg_body_get_line (body, i)->cost > dg_body_get_line (body, best)->cost)
      best = i;
  return best;
}

/* After, which is the code that the reader has; unless it has no lines here, or a whole block of
 * which none ran. */
static DgSide
choose_side (const DgEdit *edit, DgStretch change)
{
  gboolean ran[DG_N_SIDES] = { FALSE, FALSE };
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    for (guint32 i = change.start[side]; i < change.end[side]; i++)
      ran[side] |= dg_body_get_line (&edit->sides[side], i)->ran;
  return dg_stretch_get_length (change, DG_AFTER) == 0 ||
                 (ran[DG_BEFORE] && !ran[DG_AFTER] && dg_stretch_get_length (change, DG_AFTER) > 2)
             ? DG_BEFORE
             : DG_AFTER;
}

/* Of lines that were rewritten one for one, that whose cost changed most; else the costliest. */
static guint32
choose_line (const DgEdit *edit, DgStretch change, DgSide side)
{
  const guint32 n = dg_stretch_get_length (change, side);
  guint32 best = find_costliest (&edit->sides[side], change.start[side], change.end[side]);
  DgCost most = 0;
  for (guint32 i = 0; i < n && n == dg_stretch_get_length (change, dg_side_other (side)); i++)
    {
      const DgCost delta = dg_cost_delta (
          dg_body_get_line (&edit->sides[DG_BEFORE], change.start[DG_BEFORE] + i)->cost,
          dg_body_get_line (&edit->sides[DG_AFTER], change.start[DG_AFTER] + i)->cost);
      best = ABS (delta) > most ? change.start[side] + i : best;
      most = MAX (most, ABS (delta));
    }
  return best;
}

/* Adds line @i of @side, with its partner if it has one. */
static void
add_line (GArray *hunk, const DgEdit *edit, DgSide side, guint32 i)
{
  DgHunkLine line = { 0 };
  for (DgSide each = 0; each < DG_N_SIDES; each++)
    {
      const DgId place = each == side ? i : edit->match.partner[side][i];
      if (place == DG_NO_ID)
        continue;
      line.numbers[each] = dg_body_get_number (&edit->sides[each], place);
      line.costs[each] = dg_body_get_line (&edit->sides[each], place)->cost;
    }
  line.text = g_strdup (dg_source_version_get_text (edit->sides[side].version, line.numbers[side]));
  g_array_append_val (hunk, line);
}

static void
trim_lines (GArray *hunk)
{
  gsize indent = G_MAXSIZE;
  for (guint i = 0; i < hunk->len; i++)
    indent = MIN (indent, strspn (g_array_index (hunk, DgHunkLine, i).text, " "));
  for (guint i = 0; i < hunk->len; i++)
    {
      g_autofree char *whole = g_array_index (hunk, DgHunkLine, i).text;
      g_array_index (hunk, DgHunkLine, i).text = dg_plain_text (whole + indent, MOST_LINE_CHARS);
    }
}

DgLocation *
dg_edit_locate (const DgEdit *edit, DgId row, const double *const *gains)
{
  gboolean is_clear = FALSE;
  const DgStretch change = choose_change (edit, gains, &is_clear);
  const DgSide side = choose_side (edit, change);
  const DgBody *body = &edit->sides[side];
  DgLocation *location = dg_location_new (
      row, side, body->version->path, dg_body_get_number (body, choose_line (edit, change, side)));
  location->is_measured = is_clear;
  location->name = body->definition != NULL ? g_strdup (body->definition->name) : NULL;

  /* Of a long change, the lines around each side's costliest. Equal lines frame what is whole. */
  DgStretch shown;
  for (DgSide each = 0; each < DG_N_SIDES; each++)
    {
      const guint32 length = MIN (dg_stretch_get_length (change, each), MOST_LINES_A_SIDE);
      const guint32 middle =
          length > 0 ? find_costliest (&edit->sides[each], change.start[each], change.end[each])
                     : 0;
      shown.start[each] =
          CLAMP (middle - MIN (middle, length / 2), change.start[each], change.end[each] - length);
      shown.end[each] = shown.start[each] + length;
    }
  if (shown.start[side] == change.start[side] && change.start[side] > 0)
    add_line (location->hunk, edit, side, change.start[side] - 1);
  for (DgSide each = 0; each < DG_N_SIDES; each++)
    for (guint32 i = shown.start[each]; i < shown.end[each]; i++)
      add_line (location->hunk, edit, each, i);
  if (shown.end[side] == change.end[side] && change.end[side] < edit->match.n[side])
    add_line (location->hunk, edit, side, change.end[side]);
  trim_lines (location->hunk);
  return location;
}
