/* Decides which tabs some paths stand for: one profile, a comparison of two, a history of more or
 * of a folder, and the tabs of each workspace among them. */
#pragma once

#include "state/workspace/workspace.h"

typedef enum
{
  /* As typed on a command line. */
  DG_PATHS_AS_GIVEN,
  /* For files that were picked or dropped together, whose order means nothing. */
  DG_PATHS_OLDEST_FIRST,
} DgPathOrder;

typedef struct
{
  DgWorkspace *tabs;
  /* The last workspace file among the paths, or NULL. */
  char *workspace_path;
} DgOpening;

/* Blocks. Only a workspace can make it fail: profiles are not read, and need not exist. */
DgOpening *dg_opening_new (const char *const *paths, DgPathOrder order, GError **error);
void dg_opening_free (DgOpening *opening);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DgOpening, dg_opening_free)
