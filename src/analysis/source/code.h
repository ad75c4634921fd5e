/* The text of one side of one file or object, and its lines with their costs. */
#pragma once

#include "analysis/source/cost-records.h"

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

/* The DgCodeLine of @text, which may be NULL, and one without text for each other position in
 * @records. They point into both. */
GArray *dg_code_lines_new (const DgCodeText *text, const GArray *records);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DgCodeText, dg_code_text_unref)
