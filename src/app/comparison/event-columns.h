/* The user's choice of other events as columns. It is kept by name, for every comparison. */
#pragma once

#include <gtk/gtk.h>

#include "app/comparison/document.h"
#include "report/table/columns.h"

DgEventNames dg_event_columns_get (void);
/* A menu with a switch for each event of @diff but its own. It gives @owner their actions. */
GMenuModel *dg_event_columns_create_menu (GtkWidget *owner, const DgDiff *diff);
