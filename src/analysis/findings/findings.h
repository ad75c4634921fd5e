/* The few places where a change starts. docs/numbers.md gives the rules. */
#pragma once

#include <gio/gio.h>

#include "analysis/findings/regroup.h"

typedef struct
{
  /* Of DgFinding, largest first. */
  GPtrArray *items;
  /* The net change less the findings. */
  DgCost remainder;
  /* Whether any function differs at all. */
  gboolean have_changes;
  /* FALSE where the net change is too small or too doubtful to give shares of it. */
  gboolean have_shares;
  /* A large enough cause is not among them, since only a time that was measured once shows it. */
  gboolean omit_timing;
  /* The factor by which most functions grew from Before to After, or 1. */
  double workload;
  /* Its amount is 0 unless it is as large as a finding. */
  DgMove move;
  /* Of DgFinding: what the items were joined and chosen from. */
  GPtrArray *causes;
  /* How the build's optimisation flags changed, as plain text, or NULL. */
  char *changed_flags;
  /* What is missing or wrong in the sources, as translated sentences. */
  DgWarnings notices;
} DgFindings;

/* NULL when it was cancelled. */
DgFindings *dg_findings_new (const DgDeltas *deltas, GCancellable *cancellable, GError **error);
/* The same findings, where each DgLocation of @locations stands for that of its row's cause. */
DgFindings *dg_findings_relocate (const DgFindings *findings, const DgDeltas *deltas,
                                  const GPtrArray *locations);
void dg_findings_free (DgFindings *findings);

/* Whether exactly one side is damaged. Only where it costs more are there findings. */
gboolean dg_findings_are_one_sided (const DgComparison *comparison);

static inline const DgFinding *
dg_findings_get (const DgFindings *findings, guint i)
{
  return g_ptr_array_index (findings->items, i);
}

/* The index of the largest finding in @row, or DG_NO_ID. */
static inline guint32
dg_findings_find_row (const DgFindings *findings, DgId row)
{
  for (guint i = 0; i < findings->items->len && row != DG_NO_ID; i++)
    if (dg_findings_get (findings, i)->row == row)
      return i;
  return DG_NO_ID;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DgFindings, dg_findings_free)
