/* Words and numbers for one shape. Strings are plain text, made safe to show. */
#pragma once

#include "layout/views/scene.h"
#include "render/style/typesetter.h"
#include "report/number-text.h"

/* The delta, or the cost where there is one profile. */
DgText dg_format_change (const DgDeltas *deltas, DgChange change, DgTextStyle style);
DgText dg_change_get_figure (const DgView *view, DgChange change);
DgText dg_view_format_cost (const DgView *view, DgCost cost);

/* Short: a file without its folders. */
char *dg_tree_node_dup_name (const DgView *view, DgId node);
char *dg_shape_dup_name (const DgScene *scene, const DgShape *shape);
/* "+7.2%", "new" or "inlined"; the share of the total where there is one profile. */
DgText dg_shape_get_ratio (const DgScene *scene, const DgShape *shape);
/* Lines with exact numbers, to go under the name in a tooltip. */
char *dg_shape_dup_details (const DgScene *scene, const DgShape *shape);
/* @font, in italics for an inlined function. @row may be DG_NO_ID. */
DgFont dg_row_get_font (const DgDeltas *deltas, DgId row, DgFont font);
