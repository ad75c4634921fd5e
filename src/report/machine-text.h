/* The words for machine code: its loops, jumps and source lines. All of it is plain text that is
 * safe to show, and "" on a side that has nothing there. */
#pragma once

#include "analysis/source/listing.h"

/* Any row of a listing of machine code but a call or a file. */
char *dg_machine_dup_text (const DgListing *listing, const DgListingRow *row, DgSide side);
/* The arrows of jumps that stand in front of it. They are equally long in every row of a side. */
char *dg_machine_dup_arrows (const DgListing *listing, const DgListingRow *row, DgSide side);
/* "Loop at line 23: 1.20 M iterations, 14 instead of 9 instructions each". */
char *dg_describe_loop (const DgAnnotatedFile *file, const DgLoopPair *loop, gboolean single);
/* Adds a line to @text for each place that @line jumps to. */
void dg_append_jumps (GString *text, const DgAnnotatedFile *file, const DgAnnotatedLine *line,
                      gboolean single);
