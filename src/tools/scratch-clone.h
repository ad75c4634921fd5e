/* A repository of Deltagrind's own that borrows the objects of the user's checkout, and only reads
 * that. These functions block, and the caller keeps other processes out meanwhile. */
#pragma once

#include <gio/gio.h>

#include "model/commit.h"

/* The author of the commits that only a scratch clone has. */
#define DG_SNAPSHOT_AUTHOR "Deltagrind snapshot"

/* Borrows all that it points to. Both paths are absolute. */
typedef struct
{
  const char *checkout;
  const char *folder;
  /* Paths that every revision takes from the working tree, or NULL. */
  char *const *keep;
  GCancellable *cancellable;
} DgScratchClone;

/* As changes for a DgCommand: the variables with which a git hook would redirect git. */
#define DG_UNSET_GIT_VARIABLES                                                                     \
  "GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY"

/* Makes it, if need be. */
gboolean dg_scratch_clone_prepare (const DgScratchClone *clone, GError **error);

/* The working tree as it is now, with the files of its submodules as its own. Of untracked files
 * it lacks those that are ignored and not kept, and what a compiler made. */
DgCommit *dg_scratch_clone_snapshot (const DgScratchClone *clone, const char *name, GError **error);
/* What is built for @commit: it gains the files of its submodules, and the kept paths of
 * @working_tree, which is only needed for those. Often that is @commit itself. */
DgCommit *dg_scratch_clone_complete (const DgScratchClone *clone, const DgCommit *commit,
                                     const DgCommit *working_tree, GError **error);
/* Whether a build of @commit over that of @built_tree can be trusted to notice what has changed. */
gboolean dg_scratch_clone_can_build_on (const DgScratchClone *clone, const char *built_tree,
                                        const DgCommit *commit);
/* Writes only the files that differ. With @clean, it deletes all others. */
gboolean dg_scratch_clone_check_out (const DgScratchClone *clone, const DgCommit *commit,
                                     gboolean clean, GError **error);
