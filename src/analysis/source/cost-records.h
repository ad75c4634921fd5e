/* What a function spent at each position of one file or object. A position is a line number, of
 * which 0 is unknown, or an instruction's address. */
#pragma once

#include "analysis/deltas.h"

typedef enum
{
  DG_RECORD_SELF,
  DG_RECORD_CALL,
  DG_RECORD_JUMP,
  DG_RECORD_BRANCH,
} DgRecordKind;

typedef struct
{
  guint64 position;
  DgRecordKind kind;
  /* The row that a call goes to, or the address that a jump or branch does. */
  guint64 target;
  /* How often it went there. A branch ran @executed times. */
  gint64 count;
  gint64 executed;
  /* Of an instruction, over all repeated runs: @count, or for self cost the instructions run. */
  gint64 summed;
  /* Where an instruction is from. The path is the profile's string. */
  const char *source_path;
  guint32 source_line;
  DgCost cost;
  /* The part of @cost that was spent in an activation inside another of the function. */
  DgCost nested;
  /* A call through which the function is called again. */
  gboolean comes_back;
} DgCostRecord;

/* Sorts an array of DgCostRecord by position, kind and target, and adds up those that are alike. */
void dg_cost_records_merge (GArray *records);
DgCost dg_cost_records_sum (const DgCostRecord *records, guint n, DgMetric metric);
/* Whether any of the merged @records has a known position. */
gboolean dg_cost_records_have_positions (const GArray *records);
/* Rounding each scaled cost leaves a rest. This gives it to the largest self cost in @arrays. */
void dg_cost_records_settle (GArray *const *arrays, guint n_arrays, DgCost self);
