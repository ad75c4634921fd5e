/* One side of one file or object: its text, and what a function spent at each position in it.
 * A position is a line number, of which 0 is unknown, or an instruction's address. */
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
  DgCost cost;
  /* The part of @cost that was spent in an activation inside another of the function. */
  DgCost nested;
  /* A call through which the function is called again. */
  gboolean comes_back;
} DgCostRecord;

typedef struct
{
  guint64 position;
  /* NULL where the text is unknown. */
  const char *text;
  /* What a diff compares: the text, less whatever changes when code only moves. */
  const char *key;
  /* In the order of dg_cost_records_merge(). */
  const DgCostRecord *records;
  guint32 n_records;
} DgCodeLine;

/* Lines by rising position, without records. Reference-counted, and immutable once shared. */
typedef struct
{
  GArray *lines;
  GStringChunk *strings;
} DgCodeText;

DgCodeText *dg_code_text_new (void);
/* Splits a source file. Text that is not UTF-8 is read as Latin-1. */
DgCodeText *dg_code_text_new_from_source (const char *bytes, gsize length);
DgCodeText *dg_code_text_ref (DgCodeText *text);
void dg_code_text_unref (DgCodeText *text);
/* Copies @line as text that is safe to show. @key may be NULL, to compare the line itself. */
void dg_code_text_append (DgCodeText *text, guint64 position, const char *line, const char *key);

/* Sorts an array of DgCostRecord by position, kind and target, and adds up those that are alike. */
void dg_cost_records_merge (GArray *records);
DgCost dg_cost_records_sum (const DgCostRecord *records, guint n, DgMetric metric);
/* Whether any of the merged @records has a known position. */
gboolean dg_cost_records_have_positions (const GArray *records);
/* Rounding each scaled cost leaves a rest. This gives it to the largest self cost in @arrays. */
void dg_cost_records_settle (GArray *const *arrays, guint n_arrays, DgCost self);

/* The DgCodeLine of @text, which may be NULL, and one without text for each other position in
 * @records. They point into both. */
GArray *dg_code_lines_new (const DgCodeText *text, const GArray *records);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DgCodeText, dg_code_text_unref)
