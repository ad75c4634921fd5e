/* A list of tabs, and its text form, which docs/formats.md describes. */
#pragma once

#include "state/workspace/tab-state.h"

#define DG_WORKSPACE_VERSION 2
#define DG_WORKSPACE_GROUP "Deltagrind Workspace"
#define DG_WORKSPACE_SUFFIX ".deltagrind"

#define DG_WORKSPACE_ERROR (dg_workspace_error_quark ())

typedef enum
{
  DG_WORKSPACE_ERROR_INVALID,
  /* A later Deltagrind wrote it. */
  DG_WORKSPACE_ERROR_NEWER,
  /* Its file is not as it was loaded. */
  DG_WORKSPACE_ERROR_CHANGED,
} DgWorkspaceError;

GQuark dg_workspace_error_quark (void);

typedef struct
{
  /* Of DgTabState, which it owns. */
  GPtrArray *tabs;
  /* The index of the tab in front. */
  guint selected;
  /* The file that it was loaded from or saved to, and a checksum of that text; or NULL. */
  char *path;
  char *checksum;
} DgWorkspace;

DgWorkspace *dg_workspace_new (void);
void dg_workspace_free (DgWorkspace *workspace);

static inline DgTabState *
dg_workspace_get_tab (const DgWorkspace *workspace, guint index)
{
  return workspace->tabs->pdata[index];
}

/* In the text, paths are relative to @folder, which is absolute. Tabs that could not be opened
 * again are left out. */
char *dg_workspace_to_text (const DgWorkspace *workspace, const char *folder);
DgWorkspace *dg_workspace_from_text (const char *text, gsize length, const char *folder,
                                     GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DgWorkspace, dg_workspace_free)
