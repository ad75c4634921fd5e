/* The columns of costs and heat bars between the two sides, in step with a code view's rows. */
#pragma once

#include "app/source/code-view.h"
#include "report/number-text.h"

#define DG_TYPE_COST_STRIP (dg_cost_strip_get_type ())
G_DECLARE_FINAL_TYPE (DgCostStrip, dg_cost_strip, DG, COST_STRIP, GtkWidget)

/* The headings take the room between the strip's top and that of @view, which it borrows. */
void dg_cost_strip_follow (DgCostStrip *self, DgCodeView *view);
/* Borrows @listing, which may be NULL. */
void dg_cost_strip_show (DgCostStrip *self, const DgListing *listing, DgTextStyle style);
/* Leaves out the self costs of Before and After if it would be wider than @room with them.
 * Returns the width that it needs. */
int dg_cost_strip_fit (DgCostStrip *self, int room);
