/* The view of call trees, and of all callers or callees of the selected function. */
#pragma once

#include <gtk/gtk.h>

#include "app/comparison/document.h"

#define DG_TYPE_TREE_PANE (dg_tree_pane_get_type ())
G_DECLARE_FINAL_TYPE (DgTreePane, dg_tree_pane, DG, TREE_PANE, GtkBox)

GtkWidget *dg_tree_pane_new (DgDocument *document);
