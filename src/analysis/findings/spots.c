#include "analysis/findings/spots.h"

#include <math.h>
#include <string.h>

#include "analysis/matching/code-role.h"
#include "model/recorded-path.h"

/* Sets, in @masks, the bit of cause @index for each of its rows. Returns whether it has some that
 * only one side has, whose lines the other side holds in a caller. */
static gboolean
mark_rows (const DgFinding *cause, guint index, const DgComparison *comparison, guint64 *masks)
{
  const guint64 bit = (guint64) 1 << index;
  const gboolean *present = comparison->rows[cause->row].present;
  gboolean has_lone_rows = present[DG_BEFORE] != present[DG_AFTER];
  masks[cause->row] |= bit;
  for (guint i = 0; i < cause->facts->len; i++)
    {
      const DgFact *fact = dg_finding_get_fact (cause, i);
      const DgId callee = fact->call != DG_NO_ID ? comparison->calls[fact->call].callee : fact->row;
      masks[fact->row] |= bit;
      if (comparison->rows[callee].inlined_into != DG_NO_ID &&
          comparison->roles[callee] == DG_ROLE_PROGRAM)
        {
          masks[callee] |= bit;
          has_lone_rows = TRUE;
        }
    }
  return has_lone_rows;
}

static void
add_spot (GPtrArray *spots, guint64 mask, DgSpot spot)
{
  if (spot.line == 0 || dg_name_is_unknown (spot.file))
    return;
  for (; mask != 0; mask &= mask - 1)
    g_array_append_val (g_ptr_array_index (spots, __builtin_ctzll (mask)), spot);
}

/* Where inlined functions are told by their lines only, a real function keeps their library code.
 * Their lines then have a say in where its change is. */
static void
mark_inlined_by_line (const DgComparisonSide *own, guint64 *masks)
{
  const DgProfile *profile = own->profile;
  g_autofree guint8 *has_foreign_lines = g_new0 (guint8, (gsize) profile->n_symbols + 1);
  for (const DgLine *line = profile->lines; line < profile->lines + profile->n_lines; line++)
    if (masks[own->row_of_symbol[line->symbol]] != 0 && !has_foreign_lines[line->symbol])
      has_foreign_lines[line->symbol] =
          (guint8) dg_recorded_path_is_foreign (dg_profile_string (profile, line->file));
  for (DgId id = 0; id < profile->n_call_sites; id++)
    {
      const DgCallSite *site = &profile->call_sites[id];
      if (site->line == 0 && profile->symbols[site->callee].inlined &&
          has_foreign_lines[site->caller])
        masks[own->row_of_symbol[site->callee]] |= masks[own->row_of_symbol[site->caller]];
    }
}

static void
collect (GPtrArray *spots, const DgDeltas *deltas, DgSide side, const guint64 *masks)
{
  const DgComparisonSide *own = &deltas->comparison->sides[side];
  const DgProfile *profile = own->profile;
  g_autofree guint8 *is_wanted = g_new0 (guint8, (gsize) profile->n_symbols + 1);
  for (DgId symbol = 0; symbol < profile->n_symbols; symbol++)
    is_wanted[symbol] = masks[own->row_of_symbol[symbol]] != 0;
  for (DgId id = 0; id < profile->n_lines; id++)
    {
      const DgLine *line = &profile->lines[id];
      if (is_wanted[line->symbol])
        add_spot (spots, masks[own->row_of_symbol[line->symbol]],
                  (DgSpot){ side, dg_profile_string (profile, line->file), line->line, DG_NO_ID,
                            dg_deltas_read_cost (deltas, side, profile->line_costs, id), 1 });
    }
  for (DgId id = 0; id < profile->n_call_sites; id++)
    {
      const DgCallSite *site = &profile->call_sites[id];
      if (is_wanted[site->caller])
        add_spot (spots, masks[own->row_of_symbol[site->caller]],
                  (DgSpot){ side, dg_profile_string (profile, site->file), site->line,
                            own->row_of_symbol[site->callee],
                            dg_deltas_read_cost (deltas, side, profile->call_site_costs, id), 1 });
    }
}

/* The share of the change in the self cost of its functions that is part of @cause. */
static double
weigh_self (const DgFinding *cause, const DgDeltas *deltas)
{
  double owned = 0;
  double all = (double) dg_deltas_get_delta (deltas, cause->row, DG_SELF);
  for (guint i = 0; i < cause->facts->len; i++)
    {
      const DgFact *fact = dg_finding_get_fact (cause, i);
      owned += fact->kind == DG_FACT_SELF ? (double) fact->delta : 0;
      if (fact->kind == DG_FACT_SELF && fact->row != cause->row)
        all += (double) dg_deltas_get_delta (deltas, fact->row, DG_SELF);
    }
  /* A sum that hardly changed can still hide lines that did. */
  return fabs (all - owned) <= fabs ((double) cause->delta) / 10 || all == 0
             ? 1
             : CLAMP (owned / all, 0, 1);
}

/* Scales the spots of each callee, and those of self cost, to the facts about them. */
static void
weigh_by_facts (GArray *spots, const DgFinding *cause, const DgDeltas *deltas)
{
  DgSpot *all = (DgSpot *) (void *) spots->data;
  g_auto (DgIdMap) first_of_callee = { 0 };
  g_autofree double *changes = g_new0 (double, (gsize) spots->len + 1);
  g_autofree double *facts = g_new0 (double, (gsize) spots->len + 1);
  for (guint i = 0; i < spots->len; i++)
    changes[dg_id_map_add (&first_of_callee, all[i].callee, i)] += dg_spot_get_change (&all[i]);
  for (guint i = 0; i < cause->facts->len; i++)
    {
      const DgFact *fact = dg_finding_get_fact (cause, i);
      const DgId first =
          fact->call != DG_NO_ID
              ? dg_id_map_get (&first_of_callee, deltas->comparison->calls[fact->call].callee)
              : DG_NO_ID;
      if (first != DG_NO_ID)
        facts[first] += (double) fact->delta;
    }
  const double of_self = weigh_self (cause, deltas);
  for (guint i = 0; i < spots->len; i++)
    {
      const DgId first = dg_id_map_get (&first_of_callee, all[i].callee);
      all[i].weight = all[i].callee == DG_NO_ID ? of_self
                      : changes[first] != 0     ? CLAMP (facts[first] / changes[first], 0, 1)
                                                : 0;
    }
}

/* Facts say nothing of the inside of a function that one side lacks, so all counts there, once. */
static void
weigh_all_once (GArray *spots, guint index, const DgComparison *comparison, const guint64 *masks)
{
  for (guint i = 0; i < spots->len; i++)
    {
      DgSpot *spot = &g_array_index (spots, DgSpot, i);
      spot->weight = spot->callee == DG_NO_ID ||
                     ((masks[spot->callee] >> index & 1) == 0 &&
                      (comparison->roles[spot->callee] != DG_ROLE_PROGRAM ||
                       comparison->sides[spot->side].cycle_of_row[spot->callee] == DG_NO_ID));
    }
}

GPtrArray *
dg_spots_find (const GPtrArray *causes, const DgDeltas *deltas)
{
  const DgComparison *comparison = deltas->comparison;
  g_assert (causes->len <= 64);
  g_autofree guint64 *masks = g_new0 (guint64, (gsize) comparison->n_rows + 1);
  gboolean has_lone_rows[64] = { FALSE };
  GPtrArray *spots = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  for (guint i = 0; i < causes->len; i++)
    {
      const DgFinding *cause = g_ptr_array_index (causes, i);
      g_ptr_array_add (spots, g_array_new (FALSE, FALSE, sizeof (DgSpot)));
      has_lone_rows[i] =
          dg_finding_is_in_program (cause) && mark_rows (cause, i, comparison, masks);
    }
  for (DgSide side = 0; side < DG_N_SIDES && causes->len > 0; side++)
    if (memchr (comparison->sides[side].is_inlined, TRUE, comparison->n_rows) != NULL)
      mark_inlined_by_line (&comparison->sides[side], masks);
  for (DgSide side = 0; side < DG_N_SIDES && causes->len > 0; side++)
    collect (spots, deltas, side, masks);
  for (guint i = 0; i < causes->len; i++)
    if (has_lone_rows[i])
      weigh_all_once (g_ptr_array_index (spots, i), i, comparison, masks);
    else
      weigh_by_facts (g_ptr_array_index (spots, i), g_ptr_array_index (causes, i), deltas);
  return spots;
}
