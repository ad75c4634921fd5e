/* How the rows of a listing look in a text buffer: edits, calls, folds and files. */
#pragma once

#include <gtk/gtk.h>

#include "analysis/source/listing.h"

void dg_code_tags_create (GtkTextBuffer *buffer);
void dg_code_tags_set_style (GtkTextBuffer *buffer, gboolean dark);
/* @buffer has a line for each row of @listing. */
void dg_code_tags_apply (GtkTextBuffer *buffer, const DgListing *listing, DgSide side);
