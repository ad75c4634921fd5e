/* Decides which of a function's files on one side is which on the other, and which is its own. */
#pragma once

#include "analysis/source/annotated-file.h"
#include "model/id-map.h"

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

/* Adds @record to the group of @path, which it starts if need be. */
void dg_record_groups_add (DgRecordGroups *groups, DgId path, DgCostRecord record);
void dg_record_groups_clear (DgRecordGroups *groups);

/* The DgAnnotatedFiles of @row. Takes the records of both sides' @groups, which are merged. */
GPtrArray *dg_pair_files (const DgDeltas *deltas, DgId row, DgRecordGroups *groups,
                          gboolean machine_code);
