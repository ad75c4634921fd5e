/* What the files of DgWindow share. */
#pragma once

#include "app/comparison/document.h"
#include "app/shell/drop-area.h"
#include "app/shell/window.h"
#include "app/tab/tab.h"

struct _DgWindow
{
  AdwApplicationWindow parent_instance;

  AdwWindowTitle *title;
  AdwBin *event_picker;
  GtkWidget *export_button;
  GtkWidget *trail_buttons;
  GMenu *recent_menu;
  GMenuModel *tab_menu;
  AdwTabBar *tab_bar;
  AdwToastOverlay *toasts;
  DgDropArea *drop_area;
  AdwTabView *tabs;
  /* FALSE while it waits for the tab that it was made for. */
  gboolean had_tab;
  guint titles_source;

  /* What the event picker was last given. A weak pointer. */
  DgDocument *picker_document;
  /* Of DgTabState, the last closed at the end. */
  GPtrArray *closed_tabs;
  /* Where Save Workspace writes, and the checksum of what it expects there; or NULL. */
  char *workspace_path;
  char *workspace_checksum;
  /* Fires when the window goes. */
  GCancellable *cancellable;
};

/* window.c. NULL unless a comparison is in front. */
DgDocument *dg_window_get_document (DgWindow *self);
/* Makes the header bar and the actions agree with the tab in front. */
void dg_window_update (DgWindow *self);
/* Plain text. */
void dg_window_say (DgWindow *self, const char *message);

/* window-actions.c */
void dg_window_add_actions (DgWindow *self);
void dg_window_update_actions (DgWindow *self);

/* window-tabs.c */
void dg_window_init_tabs (DgWindow *self);
void dg_window_release_tabs (DgWindow *self);
/* The one in front, or NULL. This builds it if it is new. */
DgTab *dg_window_get_tab (DgWindow *self);
void dg_window_new_tab (DgWindow *self);
void dg_window_close_tab (DgWindow *self);
void dg_window_close_other_tabs (DgWindow *self);
void dg_window_reopen_tab (DgWindow *self);
void dg_window_duplicate_tab (DgWindow *self);
void dg_window_detach_tab (DgWindow *self);

/* window-open.c */
void dg_window_choose_files (DgWindow *self);
void dg_window_choose_folder (DgWindow *self);
void dg_window_choose_suite (DgWindow *self);
void dg_window_choose_project (DgWindow *self);
void dg_window_choose_side (DgWindow *self, DgSide side);
void dg_window_take_drop (DgWindow *self, const char *const *paths, DgSide side);
/* Where a file chooser should start, or NULL. */
char *dg_window_dup_folder (DgWindow *self);

/* window-workspace.c */
void dg_window_save_workspace (DgWindow *self);
void dg_window_save_workspace_as (DgWindow *self);
/* From now on it saves to the file of @workspace. */
void dg_window_set_workspace (DgWindow *self, const DgWorkspace *workspace);
