/* What a window asks of a tab, be it a comparison, a history or a project.
 *
 * Signals:
 *   changed ()                      its status or its state changed, or what can be done with it
 *   loaded ()                       it has a new result
 *   message (const char *)          plain text for a toast
 *   open-tab (const DgTabState *)   the user asked for another tab */
#pragma once

#include <adwaita.h>

#include "state/workspace/tab-state.h"

/* The window's actions that the tab in front carries out. */
typedef enum
{
  DG_TAB_RELOAD = 1 << 0,
  DG_TAB_SEARCH = 1 << 1,
  DG_TAB_PARTS = 1 << 2,
  DG_TAB_SWAP = 1 << 3,
  /* Its target is the name of a view. */
  DG_TAB_VIEW = 1 << 4,
  DG_TAB_BACK = 1 << 5,
  DG_TAB_FORWARD = 1 << 6,
  DG_TAB_EXPORT_PICTURE = 1 << 7,
  DG_TAB_COPY_PICTURE = 1 << 8,
  DG_TAB_RECORD_ATTEMPT = 1 << 9,
} DgTabAction;

typedef struct
{
  /* Plain text, valid until the tab changes. */
  const char *title;
  /* It has no files, and may give way to a tab that has. */
  gboolean blank;
  gboolean loading;
  /* It shows a result. */
  gboolean ready;
  /* Its files could not be read. */
  gboolean failed;
  /* Its files have changed on disk. */
  gboolean outdated;
  /* Each DgTabAction that it can do now. */
  guint actions;
} DgTabStatus;

#define DG_TYPE_TAB (dg_tab_get_type ())
G_DECLARE_DERIVABLE_TYPE (DgTab, dg_tab, DG, TAB, AdwBin)

struct _DgTabClass
{
  AdwBinClass parent_class;

  DgTabStatus (*get_status) (DgTab *self);
  DgTabState *(*dup_state) (DgTab *self);
  /* NULL where its state is all that a copy needs. */
  DgTab *(*duplicate) (DgTab *self);
  void (*activate) (DgTab *self, DgTabAction action, GVariant *target);
};

DgTabStatus dg_tab_get_status (DgTab *self);
DgTabState *dg_tab_dup_state (DgTab *self);

/* For subclasses. */
void dg_tab_changed (DgTab *self);
void dg_tab_loaded (DgTab *self);
void dg_tab_say (DgTab *self, const char *message);
void dg_tab_open_other (DgTab *self, const DgTabState *state);
