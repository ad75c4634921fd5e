/* A listing as Before's code, the costs and After's code, which scroll and select as one.
 *
 * Signals:
 *   row-activated (guint)   as in code-view.h
 *   row-entered (guint)     the cursor came to that row */
#pragma once

#include <gtk/gtk.h>

#include "analysis/source/listing.h"
#include "report/number-text.h"
#include "state/request.h"

#define DG_TYPE_LISTING_VIEW (dg_listing_view_get_type ())
G_DECLARE_FINAL_TYPE (DgListingView, dg_listing_view, DG, LISTING_VIEW, GtkWidget)

/* Borrows @listing, which may be NULL. */
void dg_listing_view_show (DgListingView *self, const DgListing *listing, const DgRequest *request,
                           DgTextStyle style);
/* @all_columns shows every cost even where that leaves the code little room. Without @after_only,
 * Before shows wherever its code differs. */
void dg_listing_view_set_parts (DgListingView *self, gboolean all_columns, gboolean after_only);
guint32 dg_listing_view_get_row (DgListingView *self);
/* Puts the cursor on @row and scrolls there. */
void dg_listing_view_go_to (DgListingView *self, guint32 row);
