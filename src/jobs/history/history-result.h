/* What the history job gives: the numbers, and what became of each file. */
#pragma once

#include "analysis/history/history-events.h"
#include "analysis/history/history.h"
#include "state/history-state.h"

/* What became of one entry. */
typedef struct
{
  /* The profile compared with nothing, or NULL if it could not be read. */
  DgComparison *alone;
  /* Its place in the history. With DG_NO_ID, @problem says why it has none. */
  guint32 point;
  GError *problem;
  /* It was kept from the earlier result, and is not what its files hold by now. */
  gboolean stale;
} DgHistoryMember;

/* Immutable and reference-counted. While it lives, no output replaces one of its profiles. */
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
  /* One of the members is. */
  gboolean stale;

  /*< private >*/
  DgLinks *links;
} DgHistoryResult;

DgHistoryResult *dg_history_result_ref (const DgHistoryResult *result);
void dg_history_result_unref (DgHistoryResult *result);
/* Fails unless it has all that was @asked for, without which a script must not go on. */
gboolean dg_history_result_check (const DgHistoryResult *result, const DgHistoryState *asked,
                                  GError **error);
/* The first point with @input, or DG_NO_ID. */
guint32 dg_history_result_find_point (const DgHistoryResult *result, const DgInput *input);

/* For the comparison of two points in the same event, or for one point alone if they are equal. */
DgRequest *dg_history_result_make_request (const DgHistoryResult *result, guint32 from, guint32 to);

static inline const DgInput *
dg_history_result_get_input (const DgHistoryResult *result, guint32 point)
{
  return dg_history_state_get_input (result->state, result->entry_of_point[point]);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DgHistoryResult, dg_history_result_unref)
