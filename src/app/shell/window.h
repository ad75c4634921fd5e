/* A main window: the header bar and the tabs. It always has a tab, if only a blank one. */
#pragma once

#include <adwaita.h>

#include "state/workspace/workspace-file.h"

#define DG_TYPE_WINDOW (dg_window_get_type ())
G_DECLARE_FINAL_TYPE (DgWindow, dg_window, DG, WINDOW, AdwApplicationWindow)

DgWindow *dg_window_new (GtkApplication *app);

/* New tabs take the place of a blank one that is in front. */
void dg_window_open_tab (DgWindow *self, const DgTabState *state);
void dg_window_open_tabs (DgWindow *self, const DgWorkspace *tabs);
/* Profiles, folders and workspaces, by absolute paths, in the order of a command line. */
void dg_window_open_paths (DgWindow *self, const char *const *paths);
/* @folder is absolute, and in a checkout. */
void dg_window_open_project (DgWindow *self, const char *folder);
void dg_window_open_example (DgWindow *self);

/* Appends the tabs that can be opened again, and selects the one in front. Returns how many others
 * show a result. */
guint dg_window_collect_tabs (DgWindow *self, DgWorkspace *workspace);
