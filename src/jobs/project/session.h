/* Builds and records the commits of a project, or finds them in its cache. All project jobs go
 * through one. These functions block, and one thread at a time may use a session. */
#pragma once

#include "jobs/history/history-result.h"
#include "jobs/record/shell.h"
#include "model/commit.h"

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

/* Its members are for reading. */
typedef struct
{
  DgProject *project;
  DgProjectObserver observer;
  GCancellable *cancellable;

  /*< private >*/
  gboolean is_prepared;
  DgCommit *working_tree;
} DgSession;

/* Copies @project and @observer. @observer and @cancellable may be NULL. It does not block. */
DgSession *dg_session_new (const DgProject *project, const DgProjectObserver *observer,
                           GCancellable *cancellable);
void dg_session_free (DgSession *session);

/* @revision is in any of git's spellings. NULL is the working tree as the session first saw it. */
DgCommit *dg_session_find_commit (DgSession *session, const char *revision, GError **error);
/* The sides of "compare [BEFORE [AFTER]]", either of which may be NULL. @before may be a range:
 * "main..." is the merge base of main and HEAD against the working tree. */
gboolean dg_session_find_sides (DgSession *session, const char *before, const char *after,
                                DgCommit *commits[DG_N_SIDES], GError **error);

/* Gives @input the runs of @benchmark at @commit, which find their sources by themselves. Record
 * all benchmarks of one commit in a row, so that it is built once. */
gboolean dg_session_record (DgSession *session, const DgCommit *commit,
                            const DgBenchmark *benchmark, DgInput *input, GError **error);
/* Gives @request the inputs of both. */
gboolean dg_session_compare (DgSession *session, DgCommit *const commits[DG_N_SIDES],
                             const DgBenchmark *benchmark, DgRequest *request, GError **error);
/* Deletes the recordings of the project's benchmarks, and has the next build start clean. */
gboolean dg_session_forget (DgSession *session, GError **error);

/* For the jobs. The lock is as dg_project_cache_lock() gives it. */
int dg_session_lock (DgSession *session, GError **error);
void dg_session_say (const DgSession *session, const char *format, ...) G_GNUC_PRINTF (2, 3);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DgSession, dg_session_free)
