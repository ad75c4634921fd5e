/* Ties a table to a document. */
#pragma once

#include "app/comparison/document.h"
#include "app/comparison/table/table-view.h"

/* From now on @view shows the document's deltas, in the user's style of numbers. */
void dg_table_view_follow_document (DgTableView *view, DgDocument *document);
