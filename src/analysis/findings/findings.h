/* The few places where a change starts. docs/findings.md gives the rule. */
#pragma once

#include "analysis/deltas.h"

typedef struct
{
  DgId row;
  DgCost delta;
  /* Of the net change, so it can be negative or above 1. Only meaningful with @has_share. */
  double share;
  gboolean has_share;
  /* Rows from a root down to @row. */
  DgId *path;
  guint32 path_length;
  /* The row's name, or what the finding covers: "Garbage collection". */
  char *title;
  /* The facts in translated plain text, without the title, size and share. */
  char *detail;
  /* All of it: "bill: +4.5 M (95%). Still called once, it now makes ..." */
  char *text;
} DgFinding;

typedef struct
{
  /* Largest first. */
  DgFinding *items;
  guint32 n_items;
  /* The net change less the findings. */
  DgCost remainder;
  /* Sentences to show with the findings: why there are none although something changed, or where
   * most of the remainder is. NULL when there is nothing to add. */
  char *summary;
} DgFindings;

DgFindings *dg_findings_new (const DgDeltas *deltas);
void dg_findings_free (DgFindings *findings);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DgFindings, dg_findings_free)
