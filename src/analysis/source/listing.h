/* The rows that people see of an annotated file, in the window and on a terminal: the function's
 * lines with a few around them, what each one calls, and then the function's other files. */
#pragma once

#include "analysis/source/annotation.h"

typedef enum
{
  DG_ROW_LINE,
  DG_ROW_TRANSFER,
  /* Lines that are left out. */
  DG_ROW_FOLD,
  /* Another of the function's files. The calls made from it follow. */
  DG_ROW_FILE,
  /* The rest stand above an instruction, which is their line. This is the line that it is from. */
  DG_ROW_SOURCE,
  /* The two rows that head a loop. The first has its costs. */
  DG_ROW_LOOP,
  DG_ROW_LOOP_LENGTH,
  /* The instructions go on in a loop that has had its heading, or outside all. */
  DG_ROW_SECTION,
} DgListingRowKind;

typedef struct
{
  DgListingRowKind kind;
  /* Index into the annotation's files. */
  guint32 file;
  /* Of a line, or the first of a fold. */
  guint32 line;
  guint32 n_folded;
  DgTransfer transfer;
  /* Whether a side has costs to show. A transfer has no self cost. */
  gboolean ran[DG_N_SIDES];
  DgCost costs[DG_N_METRICS][DG_N_SIDES];
  /* Its costs have no line number, though others of the function do. */
  gboolean is_unplaced;
  /* In machine code: each side's instruction in this row, or else the next below it. */
  DgId next_step[DG_N_SIDES];
  /* Of a source line: the sides that come to it here. */
  gboolean starts_source[DG_N_SIDES];
} DgListingRow;

typedef struct
{
  /* The first line of each fold to open. */
  DgIdList opened;
  /* See dg_choose_excerpt(). A fold then has the costs of the lines in it. */
  guint32 max_rows;
  gboolean whole_file;

  gboolean with_other_files;
} DgListingOptions;

typedef struct
{
  DgAnnotation *annotation;
  guint32 file;
  GArray *rows;
  /* Indices of the rows to visit: the changes from the largest down, or where nothing changed,
   * the costs. */
  GArray *stops;
  gboolean has_changes;
  /* What a full heat bar stands for. */
  DgCost largest[DG_N_METRICS];
} DgListing;

/* All files of @annotation must be aligned. */
DgListing *dg_listing_new (const DgAnnotation *annotation, guint32 file,
                           const DgListingOptions *options);
void dg_listing_free (DgListing *listing);

static inline const DgListingRow *
dg_listing_get_row (const DgListing *listing, guint32 i)
{
  return &g_array_index (listing->rows, DgListingRow, i);
}

static inline DgAnnotatedFile *
dg_listing_get_file (const DgListing *listing)
{
  return dg_annotation_get_file (listing->annotation, listing->file);
}

/* Whether inclusive costs say anything that self costs do not. */
gboolean dg_listing_has_inclusive (const DgListing *listing);
/* NULL unless @row is a line. */
const DgAnnotatedLine *dg_listing_get_line (const DgListing *listing, const DgListingRow *row);
/* The loop whose heading @row is part of, or NULL. */
const DgLoopPair *dg_listing_get_loop (const DgListing *listing, const DgListingRow *row);
/* Whether @row stands for something to go to: another function, another file or folded lines. */
gboolean dg_listing_row_leads_on (const DgListing *listing, const DgListingRow *row);
/* Whether the two costs of @row are those of one thing. */
gboolean dg_listing_compares (const DgListing *listing, const DgListingRow *row);
/* The part of the row's change that a difference in debug information cannot explain. */
DgCost dg_listing_get_sure_delta (const DgListing *listing, const DgListingRow *row,
                                  DgMetric metric);
/* The size of the row's sure change or, in a listing without changes, of its cost. */
DgCost dg_listing_weigh (const DgListing *listing, const DgListingRow *row, DgMetric metric);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DgListing, dg_listing_free)
