#include "analysis/comparison.h"

#include <string.h>

#include "analysis/comparability.h"
#include "analysis/matching/bare-frames.h"
#include "analysis/matching/code-role.h"
#include "analysis/recursion.h"
#include "model/huge-pages.h"
#include "model/recorded-path.h"
#include "model/together.h"

typedef struct
{
  DgComparison *comparison;
  DgIdGroups sites_by_caller[DG_N_SIDES];
} Assembly;

/* Leaves out the jumps between clones of one function, and gives those DG_NO_ID as their call. */
static void
group_sites_by_caller (DgComparisonSide *side, guint32 n_rows, DgIdGroups *groups)
{
  const DgProfile *profile = side->profile;
  for (DgId id = 0; id < profile->n_call_sites; id++)
    {
      const DgCallSite *site = &profile->call_sites[id];
      const DgId row = side->row_of_symbol[site->caller];
      const gboolean is_jump =
          row == side->row_of_symbol[site->callee] &&
          profile->symbols[site->caller].base_name != profile->symbols[site->callee].base_name;
      side->call_of_site[id] = is_jump ? DG_NO_ID : row;
    }
  dg_id_groups_init (groups, n_rows, side->call_of_site, sizeof (DgId), profile->n_call_sites);
}

static void
init_side (DgSide side, gpointer data)
{
  Assembly *assembly = data;
  DgComparison *comparison = assembly->comparison;
  DgComparisonSide *result = &comparison->sides[side];
  const DgProfile *profile = result->profile;
  result->row_of_symbol = comparison->matching->row_of_symbol[side];
  dg_id_groups_init (&result->symbols_of_row, comparison->n_rows, result->row_of_symbol,
                     sizeof (DgId), profile->n_symbols);
  result->call_counts = dg_dense_new0 (gint64, (gsize) comparison->n_rows + 1);
  result->is_inlined = g_new0 (guint8, (gsize) comparison->n_rows + 1);
  for (DgId id = 0; id < profile->n_symbols; id++)
    result->is_inlined[result->row_of_symbol[id]] |= profile->symbols[id].inlined;
  if (profile->n_runs > 0)
    result->mean_call_counts = dg_dense_new0 (double, (gsize) comparison->n_rows + 1);
  result->call_of_site = g_new (DgId, (gsize) profile->n_call_sites + 1);
  group_sites_by_caller (result, comparison->n_rows, &assembly->sites_by_caller[side]);
}

/* @latest_call holds, per callee, the newest call to it plus one. Callers come in order, so that
 * call is the one from @caller if there is any. */
static void
add_calls (DgComparison *comparison, DgSide side, DgId caller, DgIdList sites, DgId *latest_call)
{
  DgComparisonSide *result = &comparison->sides[side];
  for (guint32 i = 0; i < sites.n; i++)
    {
      const DgCallSite *site = &result->profile->call_sites[sites.ids[i]];
      const DgId callee = result->row_of_symbol[site->callee];
      if (latest_call[callee] == 0 || comparison->calls[latest_call[callee] - 1].caller != caller)
        {
          comparison->calls[comparison->n_calls++] = (DgCall){ .caller = caller, .callee = callee };
          latest_call[callee] = comparison->n_calls;
        }
      result->call_of_site[sites.ids[i]] = latest_call[callee] - 1;
      DgCall *call = &comparison->calls[latest_call[callee] - 1];
      call->present[side] = TRUE;
      call->is_inlined[side] |= result->profile->symbols[site->callee].inlined;
      call->count[side] = call->is_inlined[side] ? 0 : dg_cost_add (call->count[side], site->count);
      if (result->is_inlined[callee])
        continue;
      result->call_counts[callee] = dg_cost_add (result->call_counts[callee], site->count);
      if (result->mean_call_counts != NULL)
        result->mean_call_counts[callee] +=
            (double) result->profile->summed_counts[sites.ids[i]] / result->profile->n_runs;
    }
}

static void
collect_calls (gpointer data)
{
  Assembly *assembly = data;
  DgComparison *comparison = assembly->comparison;
  DgIdGroups *sites = assembly->sites_by_caller;
  const guint32 n_rows = comparison->n_rows;
  gsize most_calls = 1;
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    most_calls += comparison->sides[side].profile->n_call_sites;

  g_autofree DgId *latest_call = dg_dense_new0 (DgId, (gsize) n_rows + 1);
  comparison->calls = dg_dense_new (DgCall, most_calls);
  for (DgId row = 0; row < n_rows; row++)
    for (DgSide side = 0; side < DG_N_SIDES; side++)
      add_calls (comparison, side, row, dg_id_groups_get (&sites[side], row), latest_call);
  comparison->calls = g_renew (DgCall, comparison->calls, (gsize) comparison->n_calls + 1);
  dg_id_groups_clear (&sites[DG_BEFORE]);
  dg_id_groups_clear (&sites[DG_AFTER]);

  dg_id_groups_init (&comparison->calls_from, n_rows, &comparison->calls->caller, sizeof (DgCall),
                     comparison->n_calls);
  dg_id_groups_init (&comparison->calls_to, n_rows, &comparison->calls->callee, sizeof (DgCall),
                     comparison->n_calls);
}

static void
find_roles (gpointer data)
{
  DgComparison *comparison = ((Assembly *) data)->comparison;
  guint8 *roles = comparison->roles = g_new0 (guint8, (gsize) comparison->n_rows + 1);
  DgRole of_place = DG_ROLE_PROGRAM;
  for (DgId id = 0; id < comparison->n_rows; id++)
    {
      const DgRow *row = &comparison->rows[id];
      if (id == 0 || row->object != row[-1].object ||
          (row->object[0] == '\0' && row->file != row[-1].file))
        of_place = dg_role_of_place (row->file, row->object);
      DgRole role = DG_ROLE_PROGRAM;
      /* A name on either side is enough: the other may be stripped. */
      for (DgSide side = 0; side < DG_N_SIDES && role == DG_ROLE_PROGRAM; side++)
        if (row->present[side] &&
            (side == DG_BEFORE || row->full_name[side] != row->full_name[DG_BEFORE]))
          role = dg_role_of_function (row->full_name[side], row->file, row->object, of_place);
      /* Debug information says where an inlined function is defined. The file of a real one is only
       * that of its first instruction, which may be a library's. */
      if (role == DG_ROLE_PROGRAM && dg_comparison_is_inlined (comparison, id) &&
          !dg_comparison_is_real (comparison, id) && dg_recorded_path_is_foreign (row->file))
        role = DG_ROLE_LIBRARY;
      roles[id] = (guint8) role;
    }
  if (dg_comparison_get_profile (comparison, DG_AFTER)->traits->has_bare_frames)
    dg_bare_frames_judge (comparison->rows, comparison->n_rows, roles);
}

gboolean
dg_comparison_is_real (const DgComparison *comparison, DgId row)
{
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    {
      const DgIdList symbols = dg_comparison_get_symbols (comparison, row, side);
      for (guint32 i = 0; i < symbols.n; i++)
        if (!comparison->sides[side].profile->symbols[symbols.ids[i]].inlined)
          return TRUE;
    }
  return FALSE;
}

static void
find_recursion (DgSide side, gpointer data)
{
  DgComparison *comparison = data;
  dg_recursion_find (&comparison->sides[side], side, comparison->n_rows, comparison->calls,
                     &comparison->calls_from);
}

DgComparison *
dg_comparison_new_unmatched (const DgProfile *before, const DgProfile *after)
{
  DgComparison *comparison = g_atomic_rc_box_new0 (DgComparison);
  comparison->single = after == NULL;
  after = after != NULL ? after : before;
  comparison->events = dg_shared_events_new (before, after, &comparison->n_events);
  comparison->sides[DG_BEFORE].profile = dg_profile_ref (before);
  comparison->sides[DG_AFTER].profile = dg_profile_ref (after);

  dg_warnings_append (&comparison->warnings, &before->warnings);
  if (after != before)
    {
      dg_warnings_append (&comparison->warnings, &after->warnings);
      dg_comparability_check (before, after, &comparison->warnings);
    }
  return comparison;
}

DgComparison *
dg_comparison_new_matched (const DgProfile *before, const DgProfile *after, DgMatching *matching)
{
  DgComparison *comparison = dg_comparison_new_unmatched (before, after);
  comparison->matching = matching;
  comparison->rows = matching->rows;
  comparison->n_rows = matching->n_rows;
  Assembly assembly = { .comparison = comparison };
  dg_for_both_sides (init_side, &assembly, dg_profile_count_items (before));
  dg_run_together (find_roles, collect_calls, &assembly, dg_profile_count_items (before));
  dg_for_both_sides (find_recursion, comparison, dg_profile_count_items (before));
  dg_warnings_append (&comparison->warnings, &matching->warnings);
  return comparison;
}

DgComparison *
dg_comparison_new (const DgProfile *before, const DgProfile *after, const DgMatchOptions *options,
                   GCancellable *cancellable, GError **error)
{
  static const DgMatchOptions defaults;
  const DgProfile *other = after != NULL ? after : before;
  guint32 n_events;
  DgSharedEvent *events = dg_shared_events_new (before, other, &n_events);
  const guint32 weight = dg_shared_events_get_default (events, n_events);
  DgMatching *matching =
      dg_matching_new (before, other, weight != DG_NO_ID ? &events[weight] : NULL,
                       options != NULL ? options : &defaults, cancellable, error);
  dg_shared_events_free (events, n_events);
  return matching != NULL ? dg_comparison_new_matched (before, after, matching) : NULL;
}

DgComparison *
dg_comparison_ref (const DgComparison *comparison)
{
  return g_atomic_rc_box_acquire ((DgComparison *) comparison);
}

static void
clear (gpointer data)
{
  DgComparison *comparison = data;
  dg_matching_free (comparison->matching);
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    {
      DgComparisonSide *owned = &comparison->sides[side];
      dg_profile_unref (owned->profile);
      dg_id_groups_clear (&owned->symbols_of_row);
      g_free (owned->call_of_site);
      g_free (owned->call_counts);
      g_free (owned->is_inlined);
      g_free (owned->cycle_of_row);
      g_free (owned->may_nest);
      g_free (owned->is_reentered);
      g_free (owned->mean_call_counts);
      g_free (owned->is_inner);
    }
  g_free (comparison->roles);
  g_free (comparison->calls);
  dg_id_groups_clear (&comparison->calls_from);
  dg_id_groups_clear (&comparison->calls_to);
  dg_shared_events_free (comparison->events, comparison->n_events);
  dg_warnings_clear (&comparison->warnings);
  dg_measure_clear (&comparison->saved_measure);
  g_clear_pointer (&comparison->saved_locations, g_ptr_array_unref);
}

void
dg_comparison_unref (DgComparison *comparison)
{
  if (comparison != NULL)
    g_atomic_rc_box_release_full (comparison, clear);
}

guint32
dg_comparison_find_event (const DgComparison *comparison, const char *name)
{
  for (guint32 i = 0; i < comparison->n_events; i++)
    if (strcmp (comparison->events[i].name, name) == 0)
      return i;
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    {
      const guint32 column = dg_profile_find_event (comparison->sides[side].profile, name);
      for (guint32 i = 0; column != DG_NO_ID && i < comparison->n_events; i++)
        {
          const DgFormula *formula = &comparison->events[i].formula[side];
          if (formula->n_terms == 1 && formula->terms[0].column == column)
            return i;
        }
    }
  for (guint32 i = 0; i < comparison->n_events; i++)
    if (g_ascii_strcasecmp (comparison->events[i].label, name) == 0)
      return i;
  return DG_NO_ID;
}

guint32
dg_comparison_get_default_event (const DgComparison *comparison)
{
  return dg_shared_events_get_default (comparison->events, comparison->n_events);
}

DgId
dg_comparison_get_costliest_symbol (const DgComparison *comparison, DgId row, DgSide side)
{
  const DgProfile *profile = dg_comparison_get_profile (comparison, side);
  const DgIdList symbols = dg_comparison_get_symbols (comparison, row, side);
  DgId costliest = symbols.n > 0 ? symbols.ids[0] : DG_NO_ID;
  for (guint32 i = 1; i < symbols.n && profile->n_events > 0; i++)
    if (*dg_profile_costs (profile, profile->symbol_costs, symbols.ids[i]) >
        *dg_profile_costs (profile, profile->symbol_costs, costliest))
      costliest = symbols.ids[i];
  return costliest;
}

void
dg_comparison_index_calls (const DgComparison *comparison, DgIdMap *index)
{
  for (DgId id = 0; id < comparison->n_calls; id++)
    dg_id_map_set (index, dg_id_pair (comparison->calls[id].caller, comparison->calls[id].callee),
                   id);
}

static gboolean
records_calls (const DgProfile *profile)
{
  return profile->n_call_sites > 0 || profile->has_call_counts;
}

gboolean
dg_comparison_has_inclusive (const DgComparison *comparison)
{
  return records_calls (comparison->sides[DG_BEFORE].profile) ==
         records_calls (comparison->sides[DG_AFTER].profile);
}
