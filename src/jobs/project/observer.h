/* How a project's jobs tell what they do, and what went wrong. */
#pragma once

#include "jobs/history/history-result.h"
#include "jobs/record/shell.h"

/* A revision that does not build or run, as opposed to trouble that every revision would have. The
 * message names the revision, the end of its log and the log's path. */
#define DG_REVISION_ERROR (dg_revision_error_quark ())
GQuark dg_revision_error_quark (void);

typedef enum
{
  DG_REVISION_ERROR_BUILD,
  DG_REVISION_ERROR_RUN,
} DgRevisionError;

/* Each may be NULL. They run in the job's thread. */
typedef struct
{
  /* "Building 1a2b3c4d …", or why a commit is skipped. Translated and safe to show. */
  void (*on_status) (const char *status, gpointer user_data);
  /* Of builds and runs. */
  DgOutputFunc on_output;
  /* A bisection or a history of revisions has gained a point. Points are in the commits' order. */
  void (*on_history) (const DgHistoryResult *result, gpointer user_data);
  gpointer user_data;
} DgProjectObserver;

void dg_observer_say (const DgProjectObserver *observer, const char *format, ...)
    G_GNUC_PRINTF (2, 3);
