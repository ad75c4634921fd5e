/* What a window asks of a tab, be it a comparison or a history.
 *
 * Signals:
 *   changed ()                      its status or its state changed, or what can be done with it
 *   loaded ()                       it has a new result
 *   message (const char *)          plain text for a toast
 *   open-tab (const DgTabState *)   the user asked for another tab */
#pragma once

#include <adwaita.h>

#include "state/workspace/tab-state.h"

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
  gboolean has_picture;
} DgTabStatus;

#define DG_TYPE_TAB (dg_tab_get_type ())
G_DECLARE_DERIVABLE_TYPE (DgTab, dg_tab, DG, TAB, AdwBin)

struct _DgTabClass
{
  AdwBinClass parent_class;

  DgTabStatus (*get_status) (DgTab *self);
  DgTabState *(*dup_state) (DgTab *self);
  DgTab *(*duplicate) (DgTab *self);
  void (*reload) (DgTab *self);
  void (*start_search) (DgTab *self);
  void (*choose_parts) (DgTab *self);
  void (*export_picture) (DgTab *self);
};

DgTabStatus dg_tab_get_status (DgTab *self);
DgTabState *dg_tab_dup_state (DgTab *self);

/* For subclasses. */
void dg_tab_changed (DgTab *self);
void dg_tab_loaded (DgTab *self);
void dg_tab_say (DgTab *self, const char *message);
void dg_tab_open_other (DgTab *self, const DgTabState *state);
