#include "jobs/diff-state.h"

#include "analysis/row-identity.h"
#include "jobs/job.h"
#include "model/errors.h"

/* Stands for DG_NO_ID in the map of followed rows, where that means "not asked". */
#define ROW_GONE (DG_NO_ID - 1)

typedef struct
{
  DgDiffState *state;
  DgComparison *old;
  DgId *rows;
  guint32 n_rows;
  DgProgress *progress;
} Work;

static DgProfile *
share_profile (const DgProfile *profile)
{
  return profile != NULL ? dg_profile_ref (profile) : NULL;
}

/* Whether inlined functions and names would be found in the same places. */
static gboolean
have_same_variants (const DgRequest *a, const DgRequest *b)
{
  gboolean are_same = !a->match.inlined == !b->match.inlined;
  for (const DgInput *x = a->inputs, *y = b->inputs; x < a->inputs + DG_N_SIDES; x++, y++)
    are_same &= dg_input_equal (x, y) &&
                (!a->match.inlined || (g_strcmp0 (x->source.folder, y->source.folder) == 0 &&
                                       g_strcmp0 (x->source.revision, y->source.revision) == 0));
  return are_same;
}

DgDiffState *
dg_diff_state_new (const DgRequest *request, const DgDiffState *earlier)
{
  DgDiffState *state = g_new0 (DgDiffState, 1);
  state->request = dg_request_copy (request);
  if (earlier == NULL)
    return state;

  const gboolean keeps_variants = have_same_variants (request, earlier->request);
  for (DgSide side = DG_BEFORE; side < DG_N_SIDES; side++)
    {
      const DgProfile *profile = earlier->profiles[side];
      if (profile != NULL &&
          dg_input_equal (&request->inputs[side], &earlier->request->inputs[side]))
        state->profiles[side] =
            dg_profile_ref (keeps_variants ? profile : dg_profile_get_plain (profile));
    }
  if (keeps_variants && dg_match_options_equal (&request->match, &earlier->request->match) &&
      earlier->comparison != NULL)
    state->comparison = dg_comparison_ref (earlier->comparison);
  return state;
}

DgDiffState *
dg_diff_state_new_swapped (const DgDiffState *earlier)
{
  DgDiffState *state = dg_diff_state_new (earlier->request, NULL);
  dg_request_swap_sides (state->request);
  for (DgSide side = DG_BEFORE; side < DG_N_SIDES; side++)
    state->profiles[side] = share_profile (earlier->profiles[dg_side_other (side)]);
  return state;
}

DgDiffState *
dg_diff_state_new_reloaded (const DgDiffState *earlier)
{
  const DgInput *inputs = earlier->request->inputs;
  const gboolean has_baseline = dg_input_equal (&inputs[DG_BEFORE], &inputs[DG_AFTER]);
  DgDiffState *state = dg_diff_state_new (earlier->request, NULL);
  for (DgSide side = DG_BEFORE; side < DG_N_SIDES; side++)
    {
      const DgProfile *profile = earlier->profiles[side];
      if (profile != NULL &&
          (!dg_profile_can_be_read_again (profile) || (has_baseline && side == DG_BEFORE)))
        state->profiles[side] = dg_profile_ref (profile);
    }
  return state;
}

DgDiffState *
dg_diff_state_new_against (const DgDiffState *earlier, DgSide side)
{
  DgDiffState *state = dg_diff_state_new (earlier->request, NULL);
  dg_input_set (&state->request->inputs[dg_side_other (side)], &earlier->request->inputs[side]);
  state->profiles[DG_BEFORE] = share_profile (earlier->profiles[side]);
  /* Both sides now have the same events. */
  DgMeasure *measure = &state->request->measure;
  if (side == DG_AFTER && measure->after_event != NULL)
    dg_measure_swap_sides (measure);
  g_clear_pointer (&measure->after_event, g_free);
  return state;
}

static void
state_free (gpointer data)
{
  DgDiffState *state = data;
  dg_request_free (state->request);
  for (DgSide side = DG_BEFORE; side < DG_N_SIDES; side++)
    g_clear_pointer (&state->profiles[side], dg_profile_unref);
  g_clear_pointer (&state->comparison, dg_comparison_unref);
  g_clear_pointer (&state->deltas, dg_deltas_unref);
  g_clear_pointer (&state->diff, dg_diff_unref);
  dg_id_map_clear (&state->followed);
  g_free (state);
}

void
dg_diff_state_release (DgDiffState *state)
{
  dg_job_release (state, state_free);
}

static void
work_free (gpointer data)
{
  Work *work = data;
  g_clear_pointer (&work->state, state_free);
  g_clear_pointer (&work->old, dg_comparison_unref);
  dg_progress_unref (work->progress);
  g_free (work->rows);
  g_free (work);
}

static void
keep_profiles (DgDiffState *state)
{
  const DgInput *inputs = state->request->inputs;
  const gboolean one_input =
      dg_input_is_empty (&inputs[DG_BEFORE]) || dg_input_is_empty (&inputs[DG_AFTER]);
  /* The two profiles of an exported diff come from one input, and neither stands for it. */
  if (one_input && !state->comparison->single)
    return;
  for (DgSide side = DG_BEFORE; side < DG_N_SIDES; side++)
    if (!dg_input_is_empty (&inputs[side]))
      {
        dg_profile_unref (state->profiles[side]);
        state->profiles[side] =
            dg_profile_ref (dg_comparison_get_profile (state->comparison, side));
      }
}

static gpointer
run_work (gpointer data, GCancellable *cancellable, GError **error)
{
  Work *work = data;
  DgDiffState *state = work->state;
  if (state->comparison == NULL)
    {
      const DgReuse reuse = { { state->profiles[DG_BEFORE], state->profiles[DG_AFTER] }, NULL };
      state->comparison =
          dg_diff_job_compare (state->request, &reuse, work->progress, cancellable, error);
    }
  if (state->comparison == NULL || g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;
  keep_profiles (state);

  g_autoptr (GError) failure = NULL;
  const gboolean pauses = state->deltas == NULL && state->comparison == work->old;
  if (state->deltas == NULL)
    state->deltas = dg_diff_measure (state->comparison, &state->request->measure, &failure);
  if (state->deltas != NULL && !pauses)
    state->diff = dg_diff_explain (state->deltas, cancellable, &failure);
  if (failure != NULL && !g_error_matches (failure, DG_ERROR, DG_ERROR_NO_COMMON_EVENT))
    {
      g_propagate_error (error, g_steal_pointer (&failure));
      return NULL;
    }
  for (guint i = 0; work->old != NULL && i < work->n_rows; i++)
    {
      const DgId row = dg_diff_state_follow_row (state, work->old, work->rows[i]);
      dg_id_map_set (&state->followed, work->rows[i], MIN (row, ROW_GONE));
    }
  return g_steal_pointer (&work->state);
}

void
dg_diff_state_start (const DgDiffState *state, const DgComparison *old, DgIdList rows,
                     DgProgress *progress, GCancellable *cancellable, GAsyncReadyCallback callback,
                     gpointer user_data)
{
  Work *work = g_new0 (Work, 1);
  work->state = dg_diff_state_new (state->request, state);
  work->state->deltas = state->deltas != NULL ? dg_deltas_ref (state->deltas) : NULL;
  work->old = old != NULL ? dg_comparison_ref (old) : NULL;
  work->rows = g_memdup2 (rows.ids, rows.n * sizeof (DgId));
  work->n_rows = rows.n;
  work->progress = dg_progress_ref (progress);
  dg_job_start (run_work, work, work_free, (GDestroyNotify) dg_diff_state_release, cancellable,
                callback, user_data);
}

DgDiffState *
dg_diff_state_finish (GAsyncResult *result, GError **error)
{
  return dg_job_finish (result, error);
}

DgId
dg_diff_state_follow_row (const DgDiffState *state, const DgComparison *old, DgId row)
{
  if (row == DG_NO_ID || old == state->comparison)
    return row;
  const DgId known = dg_id_map_get (&state->followed, row);
  if (known == DG_NO_ID)
    return dg_comparison_follow_row (state->comparison, old, row);
  return known == ROW_GONE ? DG_NO_ID : known;
}
