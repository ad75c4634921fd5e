/* The attempts of a project's optimisation loop. Each is a snapshot, so it keeps its sources and
 * can be recorded again. These functions block; hold the project's lock from loading to saving. */
#pragma once

#include "model/commit.h"
#include "state/project/project.h"

typedef struct
{
  /* Of DgCommit, oldest first. The first may be the commit that they started from. */
  GPtrArray *commits;
  guint baseline;
} DgAttempts;

/* There are none without a file. */
DgAttempts *dg_attempts_load (const DgProject *project, GError **error);
gboolean dg_attempts_save (const DgAttempts *attempts, const DgProject *project, GError **error);
void dg_attempts_free (DgAttempts *attempts);

/* The commit that they started from keeps its own name. */
void dg_attempts_rename (DgAttempts *attempts, guint index, const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DgAttempts, dg_attempts_free)
