/* One function's costs by file and position, on both sides. Reference-counted, and immutable once
 * its files are aligned. */
#pragma once

#include "analysis/source/file-pairing.h"

typedef struct DgAnnotation
{
  DgDeltas *deltas;
  DgId row;
  /* DgAnnotatedFile: the function's own, then the others by the size of their change, and last
   * those without lines. Their self costs add up to the row's exactly. */
  GPtrArray *files;
  /* Whether that side has a line number, or an address, for any of its costs. */
  gboolean has_positions[DG_N_SIDES];
  /* Only one side has them, so no line or file can be compared. */
  gboolean has_positions_on_one_side;
  /* How much more of After's cost than of Before's has no line number; 0 where that is slight.
   * Other debug information alone moves costs between there and the lines. */
  DgCost unplaced_delta[DG_N_METRICS];
  /* Of machine code: the same function by source line. Else NULL. */
  struct DgAnnotation *source;
} DgAnnotation;

/* By source line. The files have no text yet, and are not aligned. */
DgAnnotation *dg_annotation_new (const DgDeltas *deltas, DgId row);
/* By address, with a file for each object. Takes the records of both sides' @groups. */
DgAnnotation *dg_annotation_new_for_machine_code (const DgDeltas *deltas, DgId row,
                                                  DgRecordGroups *groups);
DgAnnotation *dg_annotation_ref (const DgAnnotation *annotation);
void dg_annotation_unref (DgAnnotation *annotation);

/* Completes a record of @symbol that has its cost. A call loses the cost that its row has already
 * counted elsewhere. */
void dg_cost_record_note_recursion (DgCostRecord *record, const DgComparisonSide *mapping,
                                    DgId symbol);

static inline DgAnnotatedFile *
dg_annotation_get_file (const DgAnnotation *annotation, guint32 i)
{
  return g_ptr_array_index (annotation->files, i);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DgAnnotation, dg_annotation_unref)
