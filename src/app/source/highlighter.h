/* Colours the syntax of a listing. Its rows leave lines out and put calls between them, so the
 * whole file is highlighted out of sight, a piece at a time, and each row takes its line's colours.
 */
#pragma once

#include <gtksourceview/gtksource.h>

#include "analysis/source/listing.h"

typedef struct DgHighlighter DgHighlighter;

/* It follows the style scheme of @shown, which must not have a language. */
DgHighlighter *dg_highlighter_new (GtkTextBuffer *shown);
void dg_highlighter_free (DgHighlighter *highlighter);

/* The buffer has a line for each row of @listing, which is borrowed until the next call. NULL
 * stops. */
void dg_highlighter_start (DgHighlighter *highlighter, const DgListing *listing, DgSide side);
