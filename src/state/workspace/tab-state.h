/* All that it takes to open a tab again, as plain values. Paths are absolute, or "-". */
#pragma once

#include "state/history-state.h"
#include "state/source-locations.h"
#include "tools/paths.h"

/* Either @request or @history is set. The other fields are a comparison's, and may be NULL. */
typedef struct
{
  DgRequest *request;
  /* Each side of @request is one folder. Without After, that of Before holds both. */
  gboolean is_suite;
  DgHistoryState *history;
  /* With an empty @history: the checkout whose project the tab shows. Otherwise NULL. */
  char *project;

  /* The selected function, as "NAME" or "FILE:NAME". */
  char *function;
  char *view;
  char *second_view;
  char *search;
  DgSourceLocations sources;
} DgTabState;

/* Both take their argument. */
DgTabState *dg_tab_state_new_comparison (DgRequest *request);
DgTabState *dg_tab_state_new_history (DgHistoryState *history);
/* The same as a comparison, which looks for sources where the inputs say. */
DgTabState *dg_tab_state_new_of_points (DgRequest *request);
DgTabState *dg_tab_state_new_project (const char *checkout);
/* @after may be NULL. */
DgTabState *dg_tab_state_new_suite (const char *before, const char *after);
DgTabState *dg_tab_state_copy (const DgTabState *tab);
void dg_tab_state_free (DgTabState *tab);

/* Its profiles, then a history's or a project's folder, then NULL. The strings are borrowed. */
GPtrArray *dg_tab_state_list_paths (const DgTabState *tab);
/* FALSE if it has no profile, or one that came through a pipe and so cannot be read again. */
gboolean dg_tab_state_can_reopen (const DgTabState *tab);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DgTabState, dg_tab_state_free)
