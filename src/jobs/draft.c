#include "jobs/draft.h"

#include "analysis/row-identity.h"
#include "jobs/job.h"
#include "model/errors.h"

/* Stands for DG_NO_ID in the map of followed rows, where that means "not asked". */
#define ROW_GONE (DG_NO_ID - 1)

typedef struct
{
  DgDraft *draft;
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

DgDraft *
dg_draft_new (const DgRequest *request, const DgDraft *earlier)
{
  DgDraft *draft = g_new0 (DgDraft, 1);
  draft->request = dg_request_copy (request);
  if (earlier == NULL)
    return draft;

  gboolean same_comparison = dg_match_options_equal (&request->match, &earlier->request->match);
  for (DgSide side = DG_BEFORE; side < DG_N_SIDES; side++)
    {
      if (dg_input_equal (&request->inputs[side], &earlier->request->inputs[side]))
        draft->profiles[side] = share_profile (earlier->profiles[side]);
      else
        same_comparison = FALSE;
    }
  if (same_comparison && earlier->comparison != NULL)
    draft->comparison = dg_comparison_ref (earlier->comparison);
  return draft;
}

DgDraft *
dg_draft_new_swapped (const DgDraft *earlier)
{
  DgDraft *draft = dg_draft_new (earlier->request, NULL);
  dg_request_swap_sides (draft->request);
  for (DgSide side = DG_BEFORE; side < DG_N_SIDES; side++)
    draft->profiles[side] = share_profile (earlier->profiles[dg_side_other (side)]);
  return draft;
}

DgDraft *
dg_draft_new_reloaded (const DgDraft *earlier)
{
  const DgInput *inputs = earlier->request->inputs;
  const gboolean has_baseline = dg_input_equal (&inputs[DG_BEFORE], &inputs[DG_AFTER]);
  DgDraft *draft = dg_draft_new (earlier->request, NULL);
  for (DgSide side = DG_BEFORE; side < DG_N_SIDES; side++)
    {
      const DgProfile *profile = earlier->profiles[side];
      if (profile != NULL &&
          (!dg_profile_can_be_read_again (profile) || (has_baseline && side == DG_BEFORE)))
        draft->profiles[side] = dg_profile_ref (profile);
    }
  return draft;
}

DgDraft *
dg_draft_new_against (const DgDraft *earlier, DgSide side)
{
  DgDraft *draft = dg_draft_new (earlier->request, NULL);
  DgInput *replaced = &draft->request->inputs[dg_side_other (side)];
  dg_input_clear (replaced);
  dg_input_copy (replaced, &earlier->request->inputs[side]);
  draft->profiles[DG_BEFORE] = share_profile (earlier->profiles[side]);
  /* Both sides now have the same events. */
  DgMeasure *measure = &draft->request->measure;
  if (side == DG_AFTER && measure->after_event != NULL)
    dg_measure_swap_sides (measure);
  g_clear_pointer (&measure->after_event, g_free);
  return draft;
}

static void
draft_free (gpointer data)
{
  DgDraft *draft = data;
  dg_request_free (draft->request);
  for (DgSide side = DG_BEFORE; side < DG_N_SIDES; side++)
    g_clear_pointer (&draft->profiles[side], dg_profile_unref);
  g_clear_pointer (&draft->comparison, dg_comparison_unref);
  g_clear_pointer (&draft->diff, dg_diff_unref);
  dg_id_map_clear (&draft->followed);
  g_free (draft);
}

void
dg_draft_release (DgDraft *draft)
{
  dg_job_release (draft, draft_free);
}

static void
work_free (gpointer data)
{
  Work *work = data;
  g_clear_pointer (&work->draft, draft_free);
  g_clear_pointer (&work->old, dg_comparison_unref);
  dg_progress_unref (work->progress);
  g_free (work->rows);
  g_free (work);
}

static void
keep_profiles (DgDraft *draft)
{
  const DgInput *inputs = draft->request->inputs;
  const gboolean one_input =
      dg_input_is_empty (&inputs[DG_BEFORE]) || dg_input_is_empty (&inputs[DG_AFTER]);
  /* The two profiles of an exported diff come from one input, and neither stands for it. */
  if (one_input && !draft->comparison->single)
    return;
  for (DgSide side = DG_BEFORE; side < DG_N_SIDES; side++)
    if (draft->profiles[side] == NULL && !dg_input_is_empty (&inputs[side]))
      draft->profiles[side] = dg_profile_ref (dg_comparison_get_profile (draft->comparison, side));
}

static gpointer
run_work (gpointer data, GCancellable *cancellable, GError **error)
{
  Work *work = data;
  DgDraft *draft = work->draft;
  if (draft->comparison == NULL)
    {
      const DgReuse reuse = { { draft->profiles[DG_BEFORE], draft->profiles[DG_AFTER] }, NULL };
      draft->comparison =
          dg_diff_job_compare (draft->request, &reuse, work->progress, cancellable, error);
    }
  if (draft->comparison == NULL || g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;
  keep_profiles (draft);

  g_autoptr (GError) failure = NULL;
  draft->diff = dg_diff_new (draft->comparison, &draft->request->measure, cancellable, &failure);
  if (draft->diff == NULL && !g_error_matches (failure, DG_ERROR, DG_ERROR_NO_COMMON_EVENT))
    {
      g_propagate_error (error, g_steal_pointer (&failure));
      return NULL;
    }
  for (guint i = 0; work->old != NULL && i < work->n_rows; i++)
    {
      const DgId row = dg_draft_follow_row (draft, work->old, work->rows[i]);
      dg_id_map_set (&draft->followed, work->rows[i], MIN (row, ROW_GONE));
    }
  return g_steal_pointer (&work->draft);
}

void
dg_draft_start (const DgDraft *draft, const DgComparison *old, DgIdList rows, DgProgress *progress,
                GCancellable *cancellable, GAsyncReadyCallback callback, gpointer user_data)
{
  Work *work = g_new0 (Work, 1);
  work->draft = dg_draft_new (draft->request, draft);
  work->old = old != NULL ? dg_comparison_ref (old) : NULL;
  work->rows = g_memdup2 (rows.ids, rows.n * sizeof (DgId));
  work->n_rows = rows.n;
  work->progress = dg_progress_ref (progress);
  dg_job_start (run_work, work, work_free, (GDestroyNotify) dg_draft_release, cancellable, callback,
                user_data);
}

DgDraft *
dg_draft_finish (GAsyncResult *result, GError **error)
{
  return dg_job_finish (result, error);
}

DgId
dg_draft_follow_row (const DgDraft *draft, const DgComparison *old, DgId row)
{
  if (row == DG_NO_ID || old == draft->comparison)
    return row;
  const DgId known = dg_id_map_get (&draft->followed, row);
  if (known == DG_NO_ID)
    return dg_comparison_follow_row (draft->comparison, old, row);
  return known == ROW_GONE ? DG_NO_ID : known;
}
