/* What the pane shares with its actions. */
#pragma once

#include "app/canvas/canvas-pane.h"
#include "app/canvas/canvas.h"

struct _DgCanvasPane
{
  AdwBin parent_instance;
  DgDocument *document;
  /* The diff that the options' rows belong to. */
  DgDiff *diff;
  DgViewOptions options;
  /* The canvas shows other options, or another diff. */
  gboolean stale;
  /* The size that the view was made for. */
  DgSize room;
  GCancellable *building;
  guint build_source;
  /* The selection is changing because of a click here, which does not move a graph's centre. */
  gboolean selecting;
  /* What the breadcrumbs show. The view is only compared. */
  gconstpointer crumbs_view;
  DgId crumbs_root;
  GActionMap *actions;

  DgCanvas *canvas;
  GtkWidget *failure;
  GtkLabel *failure_text;
  GtkBox *breadcrumbs;
  GtkDrawingArea *legend;
  GtkPopover *context_menu;
  GtkWidget *controls;
  GtkWidget *area_switch;
  GtkWidget *side_switch;
  GtkWidget *inverted;
  GtkWidget *overview;
  GtkMenuButton *menu_button;
};

/* Call it after a change to the options. */
void dg_canvas_pane_invalidate (DgCanvasPane *self);

/* canvas-actions.c */
void dg_canvas_pane_add_actions (DgCanvasPane *self);
void dg_canvas_pane_update_actions (DgCanvasPane *self);
void dg_canvas_pane_remove_actions (DgCanvasPane *self);
