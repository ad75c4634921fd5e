/* What a function spent in one source file or one object, Before beside After, line by line. */
#pragma once

#include "analysis/deltas.h"
#include "analysis/machine/flow.h"

typedef enum
{
  /* There are not two texts to compare. */
  DG_LINE_UNCOMPARED,
  DG_LINE_SAME,
  DG_LINE_EDITED,
  /* It changed places with other lines, and stands where After has it. */
  DG_LINE_MOVED,
  DG_LINE_ADDED,
  DG_LINE_REMOVED,
  /* One instruction was removed, and the one beside it added. */
  DG_LINE_REPLACED,
} DgLineChange;

typedef struct
{
  /* NULL on a side where none matches. */
  DgLoop *sides[DG_N_SIDES];
  DgCost costs[DG_N_METRICS][DG_N_SIDES];
} DgLoopPair;

/* The calls from one line to one row, or the jumps from one instruction to one address. */
typedef struct
{
  DgRecordKind kind;
  /* DG_NO_ID for a jump or branch. */
  DgId callee;
  /* NULL on a side that does not have it. */
  const DgCostRecord *records[DG_N_SIDES];
} DgTransfer;

typedef struct DgAnnotatedLine
{
  /* NULL on a side that does not have it. */
  const DgCodeLine *sides[DG_N_SIDES];
  DgLineChange change;
  DgCost costs[DG_N_METRICS][DG_N_SIDES];
  /* Into the file's transfers, the largest change first. */
  guint32 first_transfer;
  guint32 n_transfers;
  /* Of an instruction: into the file's loops, or DG_NO_ID. */
  DgId loop;
  /* Two instructions that only stand side by side, whether or not their text is known. */
  gboolean is_apart;
} DgAnnotatedLine;

typedef struct
{
  /* As the profile has it, or NULL when the function has nothing there on this side. */
  const char *recorded_path;
  GArray *records;
  /* No inclusive cost is shown above this: in a cycle, sums of calls can pass the function's own.
   */
  DgCost ceiling;
  /* NULL when none was found, or what was found is another version. */
  DgCodeText *text;
  /* Where the text is from, fit to show: a path, or "REVISION:PATH". */
  char *origin;
  /* The text may not be what was profiled. A notice says why. */
  gboolean doubtful;
  GArray *lines;
  /* Only of machine code. */
  DgFlow *flow;
} DgFileSide;

typedef struct DgAnnotatedFile
{
  DgFileSide sides[DG_N_SIDES];
  /* Plain text: as much of the path's end as tells it from the function's other files. */
  char *name;
  /* The function is defined here. Code in any other file was inlined. */
  gboolean own;
  /* Positions are addresses. */
  gboolean machine_code;
  DgCost costs[DG_N_METRICS][DG_N_SIDES];
  /* Translated sentences on what is missing or may be wrong. */
  DgWarnings notices;

  /* DgAnnotatedLine, DgTransfer and DgLoopPair. Empty until the file is aligned. */
  GArray *lines;
  GArray *transfers;
  GArray *loops;
} DgAnnotatedFile;

DgAnnotatedFile *dg_annotated_file_new (void);
void dg_annotated_file_free (DgAnnotatedFile *file);

/* Call it once, when the records and texts are final. */
void dg_annotated_file_align (DgAnnotatedFile *file);
/* For an alignment: appends a line made of one of each side's, either of which may be DG_NO_ID. */
DgAnnotatedLine *dg_annotated_file_add_line (DgAnnotatedFile *file, DgId before, DgId after);

/* FALSE when all its costs are on the unknown line, so that no text could help. */
gboolean dg_annotated_file_has_positions (const DgAnnotatedFile *file);
/* After's recorded path, if it has one. */
const char *dg_annotated_file_get_path (const DgAnnotatedFile *file);

/* In characters. */
typedef struct
{
  glong start;
  glong end;
} DgTextSpan;

/* Of an edited line: the words between what both versions start with and what they end with. */
DgTextSpan dg_annotated_line_find_edit (const DgAnnotatedLine *line, DgSide side);

/* The value of "change" in JSON, or NULL for DG_LINE_UNCOMPARED. */
const char *dg_line_change_get_id (DgLineChange change);
/* One character that stands for it on @side. */
const char *dg_line_change_get_mark (DgLineChange change, DgSide side);

static inline const DgAnnotatedLine *
dg_annotated_file_get_line (const DgAnnotatedFile *file, guint32 i)
{
  return &g_array_index (file->lines, DgAnnotatedLine, i);
}

static inline const DgTransfer *
dg_annotated_file_get_transfer (const DgAnnotatedFile *file, guint32 i)
{
  return &g_array_index (file->transfers, DgTransfer, i);
}

static inline const DgLoopPair *
dg_annotated_file_get_loop (const DgAnnotatedFile *file, guint32 i)
{
  return &g_array_index (file->loops, DgLoopPair, i);
}

static inline gboolean
dg_annotated_line_ran (const DgAnnotatedLine *line, DgSide side)
{
  return line->sides[side] != NULL && line->sides[side]->n_records > 0;
}

static inline const char *
dg_annotated_line_get_text (const DgAnnotatedLine *line, DgSide side)
{
  return line->sides[side] != NULL ? line->sides[side]->text : NULL;
}

static inline DgCost
dg_transfer_get_cost (const DgTransfer *transfer, DgSide side)
{
  return transfer->records[side] != NULL ? transfer->records[side]->cost : 0;
}

static inline gint64
dg_transfer_get_count (const DgTransfer *transfer, DgSide side)
{
  return transfer->records[side] != NULL ? transfer->records[side]->count : 0;
}

/* How far apart a pair of costs is. */
static inline DgCost
dg_costs_get_distance (const DgCost *costs)
{
  const DgCost delta = dg_cost_delta (costs[DG_BEFORE], costs[DG_AFTER]);
  return ABS (delta);
}

/* Orders two tables of costs: the larger change first, and else the costlier. */
int dg_costs_compare_changes (const DgCost (*a)[DG_N_SIDES], const DgCost (*b)[DG_N_SIDES]);
