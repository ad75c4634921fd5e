/* How the rows of a listing look in a text buffer: edits, calls, folds and files. */
#pragma once

#include <gtk/gtk.h>

#include "analysis/source/listing.h"

void dg_code_tags_create (GtkTextBuffer *buffer);
void dg_code_tags_set_style (GtkTextBuffer *buffer, gboolean dark);
/* @buffer has a line for each row of @listing. */
void dg_code_tags_apply (GtkTextBuffer *buffer, const DgListing *listing, DgSide side);
/* Moves the rows that are not code, such as calls and folds, to the right. */
void dg_code_tags_indent_remarks (GtkTextBuffer *buffer, int pixels);
