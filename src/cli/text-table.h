/* A table for a terminal, whose columns are as wide as their cells. */
#pragma once

#include "cli/terminal.h"

typedef struct DgTextTable DgTextTable;

typedef enum
{
  DG_ALIGN_LEFT,
  DG_ALIGN_RIGHT,
} DgAlign;

DgTextTable *dg_text_table_new (void);
void dg_text_table_free (DgTextTable *table);

/* All columns come before the first cell. Without any title there is no heading. */
void dg_text_table_add_column (DgTextTable *table, const char *title, DgAlign align);
/* Cells fill the rows from left to right. @text is copied through dg_plain_text(). */
void dg_text_table_add_cell (DgTextTable *table, DgTone tone, const char *text);
/* The last column, the place for names, is cut to fit the width of @target. */
void dg_text_table_write (const DgTextTable *table, const DgTextTarget *target);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DgTextTable, dg_text_table_free)
