/* Builds and records the commits of a project, or finds them in its cache. All project jobs go
 * through one. These functions block, and one thread at a time may use a session. */
#pragma once

#include "jobs/project/observer.h"
#include "tools/scratch-clone.h"

/* Its members are for reading. */
typedef struct
{
  DgProject *project;
  DgProjectObserver observer;
  GCancellable *cancellable;

  /*< private >*/
  /* Its folder is the session's to free. */
  DgScratchClone clone;
  gboolean is_prepared;
  DgCommit *working_tree;
} DgSession;

/* Copies @project and @observer. @observer and @cancellable may be NULL. */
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

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DgSession, dg_session_free)
