/* One function's costs by file and position, on both sides. Reference-counted, and immutable once
 * its files are aligned. */
#pragma once

#include "analysis/source/annotated-file.h"
#include "model/id-map.h"

typedef struct
{
  DgDeltas *deltas;
  DgId row;
  /* DgAnnotatedFile: the function's own, then the others by the size of their change. Their self
   * costs add up to the row's exactly. */
  GPtrArray *files;
} DgAnnotation;

/* The records of one side in one file or object. */
typedef struct
{
  /* The profile's string. */
  DgId path;
  GArray *records;
} DgRecordGroup;

/* A zeroed struct is empty. */
typedef struct
{
  DgRecordGroup *items;
  guint32 n;
  DgIdMap group_of_path;
} DgRecordGroups;

/* By source line. The files have no text yet, and are not aligned. */
DgAnnotation *dg_annotation_new (const DgDeltas *deltas, DgId row);
/* By address, with a file for each object. Takes the records of both sides' @groups. */
DgAnnotation *dg_annotation_new_for_machine_code (const DgDeltas *deltas, DgId row,
                                                  DgRecordGroups *groups);
DgAnnotation *dg_annotation_ref (const DgAnnotation *annotation);
void dg_annotation_unref (DgAnnotation *annotation);

/* Adds @record to the group of @path, which it starts if need be. */
void dg_record_groups_add (DgRecordGroups *groups, DgId path, DgCostRecord record);
void dg_record_groups_clear (DgRecordGroups *groups);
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
