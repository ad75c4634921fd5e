/* A request, with as much of its answer as is known: profiles, comparison, diff. */
#pragma once

#include "jobs/diff-job.h"
#include "model/id-map.h"

/* Owns all that it points to. All but the request may be NULL. */
typedef struct
{
  DgRequest *request;
  DgProfile *profiles[DG_N_SIDES];
  DgComparison *comparison;
  DgDeltas *deltas;
  DgDiff *diff;
  /* Rows of the comparison that is being replaced, and what they became. */
  DgIdMap followed;
} DgDiffState;

/* Copies @request, and takes from @earlier, which may be NULL, what still holds. */
DgDiffState *dg_diff_state_new (const DgRequest *request, const DgDiffState *earlier);
DgDiffState *dg_diff_state_new_swapped (const DgDiffState *earlier);
/* Leaves to be read again all that can be. */
DgDiffState *dg_diff_state_new_reloaded (const DgDiffState *earlier);
/* Compares what @side holds in @earlier with what its files hold by now. */
DgDiffState *dg_diff_state_new_against (const DgDiffState *earlier, DgSide side);
/* Frees it in a worker, since it may hold the last reference to a large profile. */
void dg_diff_state_release (DgDiffState *state);

/* Works on a copy of @state, and follows @rows from @old, which may be NULL. */
void dg_diff_state_start (const DgDiffState *state, const DgComparison *old, DgIdList rows,
                          DgProgress *progress, GCancellable *cancellable,
                          GAsyncReadyCallback callback, gpointer user_data);
/* The result has a comparison. It lacks deltas when the sides share no event. If only the measure
 * differs from that of @old, it has deltas but no diff: start it again for the findings. */
DgDiffState *dg_diff_state_finish (GAsyncResult *result, GError **error);

/* What @row of @old is in the finished @state, or DG_NO_ID. */
DgId dg_diff_state_follow_row (const DgDiffState *state, const DgComparison *old, DgId row);
