#include "jobs/diff-job.h"

#include <glib/gi18n.h>

#include "jobs/inlined/inlined-job.h"
#include "jobs/load-job.h"
#include "model/errors.h"
#include "state/saved-diff/saved-diff.h"

static gboolean
load_sides (const DgRequest *request, const DgReuse *reuse, DgProfile **profiles,
            DgProgress *progress, GCancellable *cancellable, GError **error)
{
  DgInput wanted[DG_N_SIDES] = { 0 };
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    if (reuse->profiles[side] == NULL)
      wanted[side] = request->inputs[side];
  if (!dg_load_inputs (wanted, DG_N_SIDES, profiles, progress, cancellable, error))
    return FALSE;
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    if (reuse->profiles[side] != NULL)
      profiles[side] = dg_profile_ref (reuse->profiles[side]);
  return TRUE;
}

/* Variants that are reused were made for each other, and for this request. */
static gboolean
needs_variants (const DgRequest *request, DgProfile *const *profiles)
{
  if (profiles[DG_BEFORE] != NULL
          ? profiles[DG_BEFORE]->traits->is_saved_diff
          : profiles[DG_AFTER] == NULL || profiles[DG_AFTER]->traits->is_saved_diff)
    return FALSE;
  gboolean is_wanted = request->match.inlined;
  gboolean is_done = TRUE;
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    {
      is_wanted |= request->inputs[side].debug_files != NULL;
      is_done &= profiles[side] == NULL || profiles[side]->plain != NULL;
    }
  return is_wanted && !is_done;
}

static gboolean
check_is_profile (const DgProfile *profile, GError **error)
{
  if (!profile->traits->is_saved_diff)
    return TRUE;
  g_set_error (error, DG_ERROR, DG_ERROR_NOT_A_PROFILE,
               _ ("%s: this is an exported diff, which holds both sides; open it alone"),
               profile->title);
  return FALSE;
}

DgComparison *
dg_diff_job_compare (const DgRequest *request, const DgReuse *reuse, DgProgress *progress,
                     GCancellable *cancellable, GError **error)
{
  static const DgReuse nothing;
  reuse = reuse != NULL ? reuse : &nothing;
  if (reuse->comparison != NULL)
    {
      dg_progress_set_stage (progress, DG_STAGE_COMPARING);
      return dg_comparison_ref (reuse->comparison);
    }

  DgProfile *profiles[DG_N_SIDES];
  if (!load_sides (request, reuse, profiles, progress, cancellable, error))
    return NULL;
  dg_progress_set_stage (progress, DG_STAGE_COMPARING);
  g_auto (DgWarnings) notices = { 0 };
  const gboolean is_ready = !needs_variants (request, profiles) ||
                            dg_inlined_job_run (request, profiles, &notices, cancellable, error);
  g_autoptr (DgProfile) before = profiles[DG_BEFORE];
  g_autoptr (DgProfile) after = profiles[DG_AFTER];
  if (!is_ready)
    return NULL;
  const gboolean swapped = before == NULL;
  if (swapped)
    before = g_steal_pointer (&after);
  if (before == NULL)
    {
      g_set_error_literal (error, DG_ERROR, DG_ERROR_BAD_OPTION, _ ("no profile was given"));
      return NULL;
    }
  if (after == NULL && before->traits->is_saved_diff)
    return dg_saved_diff_read (before, &request->match, swapped, cancellable, error);
  if (after != NULL && (!check_is_profile (before, error) || !check_is_profile (after, error)))
    return NULL;
  DgComparison *comparison = dg_comparison_new (before, after, &request->match, cancellable, error);
  if (comparison != NULL)
    dg_warnings_append (&comparison->warnings, &notices);
  return comparison;
}

DgDiff *
dg_diff_job_run (const DgRequest *request, const DgReuse *reuse, DgProgress *progress,
                 GCancellable *cancellable, GError **error)
{
  g_autoptr (DgComparison) comparison =
      dg_diff_job_compare (request, reuse, progress, cancellable, error);
  if (comparison == NULL || g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;
  return dg_diff_new (comparison, &request->measure, cancellable, error);
}
