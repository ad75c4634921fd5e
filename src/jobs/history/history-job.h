/* From the state of a history to its numbers: list folders, load, match, measure. The window and
 * the command line share it. */
#pragma once

#include "analysis/history/history-events.h"
#include "analysis/history/history.h"
#include "formats/history/history-state.h"
#include "formats/output-file.h"
#include "formats/request.h"

/* What became of one entry. */
typedef struct
{
  /* The profile compared with nothing, or NULL if it could not be read. */
  DgComparison *alone;
  /* Its place in the history. With DG_NO_ID, @problem says why it has none. */
  guint32 point;
  GError *problem;
} DgHistoryMember;

/* Immutable and reference-counted. */
typedef struct
{
  /* What was asked for, with the profiles of its folders among the entries. */
  DgHistoryState *state;
  /* Per entry. */
  DgHistoryMember *members;
  GStrv labels;
  /* How many entries at the end are new from the state's folder. */
  guint32 n_added;

  /* NULL when no entry could be measured. */
  DgHistory *history;
  /* Per point: its entry, and one of @labels. */
  guint32 *entry_of_point;
  const char **point_labels;
  /* Of DgHistoryEvent. */
  GArray *events;
  /* The state's function, or DG_TOTAL if it has none or there is no such function. */
  DgId function;

  /* Files that were passed over, the profiles' warnings, and steps that may not be comparable. */
  DgWarnings notes;
  /* A profile kept from the earlier result is not what its files hold by now. */
  gboolean stale;

  /*< private >*/
  DgLinks *links;
} DgHistoryResult;

/* Borrows all that it points to. A zeroed struct is the default. */
typedef struct
{
  /* Its profiles stand for their paths, whatever the files hold by now, and are not matched again.
   * It must have had the same filter. */
  const DgHistoryResult *earlier;
  /* Except those whose files have changed. */
  gboolean reload;
  /* Applies to each profile. */
  const DgReadFilter *filter;
  /* Files of the state's folder that are still being written. */
  GStrv busy;
} DgHistoryOptions;

/* Blocks. An entry that cannot be read is no error: see DgHistoryMember. Nor is an event that no
 * profile has, for which the default stands in. @options and @progress may be NULL. */
DgHistoryResult *dg_history_job_run (const DgHistoryState *state, const DgHistoryOptions *options,
                                     DgProgress *progress, GCancellable *cancellable,
                                     GError **error);
/* The same in a worker, which copies or references its arguments. See job.h for cancelling. */
void dg_history_job_start (const DgHistoryState *state, const DgHistoryOptions *options,
                           DgProgress *progress, GCancellable *cancellable,
                           GAsyncReadyCallback callback, gpointer user_data);
DgHistoryResult *dg_history_job_finish (GAsyncResult *result, GError **error);

DgHistoryResult *dg_history_result_ref (const DgHistoryResult *result);
void dg_history_result_unref (DgHistoryResult *result);
/* The first point with @path, which may be NULL, or DG_NO_ID. */
guint32 dg_history_result_find_point (const DgHistoryResult *result, const char *path);

/* For the comparison of two points in the same event, or for one point alone if they are equal. */
DgRequest *dg_history_result_make_request (const DgHistoryResult *result, guint32 from, guint32 to);
/* As dg_output_file_open(), with all of the profiles as inputs. */
DgOutputFile *dg_history_result_open_output (const DgHistoryResult *result, const char *path,
                                             GError **error);

static inline const char *
dg_history_result_get_path (const DgHistoryResult *result, guint32 point)
{
  return dg_history_state_get_entry (result->state, result->entry_of_point[point])->path;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DgHistoryResult, dg_history_result_unref)
