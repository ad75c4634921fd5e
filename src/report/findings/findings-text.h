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
  /* "vm/value.c:397", or NULL. */
  char *place;
  /* What it rests on: "edited in 4e94195f “Simplify hashing”; exact counts". */
  char *evidence;
  /* The same without the commit. */
  char *basis;
  /* All of those in one line. */
  char *text;
  /* "95%", or "". */
  DgText share;
  /* Lines of a diff, each with its mark, number and costs in columns. Empty without an edit. */
  GStrv hunk;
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
  /* Sentences on sources that are missing or stale. May be NULL. */
  char *notice;
} DgFindingsText;

/* Borrows from @diff. It is quick enough for the main thread. */
DgFindingsText *dg_findings_text_new (const DgDiff *diff, DgTextStyle style);
void dg_findings_text_free (DgFindingsText *text);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DgFindingsText, dg_findings_text_free)
