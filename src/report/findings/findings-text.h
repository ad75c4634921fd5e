/* The findings of a diff in words: what the terminal, the window and every writer show. All of it
 * is translated plain text, in the locale of the calling thread, and not yet escaped. */
#pragma once

#include "analysis/diff.h"
#include "report/number-text.h"

typedef struct
{
  const DgFinding *finding;
  /* The function's name, or what the finding covers: "Garbage collection". */
  char *title;
  /* "+4.51 M (95% of the change)". */
  char *size;
  /* The facts, as sentences. */
  char *detail;
  /* All of those in one line. */
  char *text;
  /* The names on the call path, with "…" for the middle of a long one. Empty for a root. */
  GStrv path;
} DgFindingText;

typedef struct
{
  DgFindingText *items;
  guint32 n_items;
  /* Sentences that lead the findings, or say why there are none. May be NULL. */
  char *summary;
  /* What the findings leave unexplained, or that there are none. May be NULL. */
  char *remainder;
} DgFindingsText;

/* Borrows from @diff. It is quick enough for the main thread. */
DgFindingsText *dg_findings_text_new (const DgDiff *diff, DgTextStyle style);
void dg_findings_text_free (DgFindingsText *text);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DgFindingsText, dg_findings_text_free)
