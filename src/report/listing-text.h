/* The words and numbers of a listing's rows. All of it is plain text that is safe to show. */
#pragma once

#include "analysis/source/listing.h"
#include "report/number-text.h"

/* The line number or address of @row on @side; "" where it has none, "?" where it is unknown. */
DgText dg_listing_format_position (const DgListing *listing, const DgListingRow *row, DgSide side);
/* "" where that side did not run it. */
DgText dg_listing_format_cost (const DgListing *listing, const DgListingRow *row, DgMetric metric,
                               DgSide side, DgTextStyle style);
/* In parentheses where it is not sure, and "" where the sides cannot be compared. */
DgText dg_listing_format_delta (const DgListing *listing, const DgListingRow *row, DgMetric metric,
                                DgTextStyle style);
/* The code of a line, or a phrase for any other row. "" on a side that does not have it. */
char *dg_listing_dup_text (const DgListing *listing, const DgListingRow *row, DgSide side);
/* The same for both sides at once, without indentation or arrows. */
char *dg_listing_spell_out (const DgListing *listing, const DgListingRow *row);
const char *dg_annotated_file_get_title (const DgAnnotatedFile *file);
/* All about @row in a few lines, with exact numbers. NULL when there is nothing to add. */
char *dg_listing_describe (const DgListing *listing, const DgListingRow *row);
/* "Self: 10 → 15 (+5, +50%)", for each side's cost in @costs. */
char *dg_describe_costs (const DgDeltas *deltas, DgMetric metric, const DgCost *costs);
