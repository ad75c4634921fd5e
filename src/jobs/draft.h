/* A request on its way to a diff, with what is already known about its answer. */
#pragma once

#include "jobs/diff-job.h"
#include "model/id-map.h"

/* Owns all that it points to. All but the request may be NULL. */
typedef struct
{
  DgRequest *request;
  DgProfile *profiles[DG_N_SIDES];
  DgComparison *comparison;
  DgDiff *diff;
  /* Rows of the comparison that is being replaced, and what they became. */
  DgIdMap followed;
} DgDraft;

/* Copies @request, and takes from @earlier, which may be NULL, what still holds. */
DgDraft *dg_draft_new (const DgRequest *request, const DgDraft *earlier);
DgDraft *dg_draft_new_swapped (const DgDraft *earlier);
/* Leaves to be read again all that can be. */
DgDraft *dg_draft_new_reloaded (const DgDraft *earlier);
/* Compares what @side holds in @earlier with what its files hold by now. */
DgDraft *dg_draft_new_against (const DgDraft *earlier, DgSide side);
/* Frees it in a worker, since it may hold the last reference to a large profile. */
void dg_draft_release (DgDraft *draft);

/* Works on a copy of @draft, and follows @rows from @old, which may be NULL. */
void dg_draft_start (const DgDraft *draft, const DgComparison *old, DgIdList rows,
                     DgProgress *progress, GCancellable *cancellable, GAsyncReadyCallback callback,
                     gpointer user_data);
/* The result has a comparison. It lacks a diff when the sides share no event. */
DgDraft *dg_draft_finish (GAsyncResult *result, GError **error);

/* What @row of @old is in the finished @draft, or DG_NO_ID. */
DgId dg_draft_follow_row (const DgDraft *draft, const DgComparison *old, DgId row);
