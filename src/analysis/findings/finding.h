/* One place where a change starts, with the measured facts that add up to its amount. */
#pragma once

#include "analysis/deltas.h"
#include "analysis/findings/fact.h"
#include "analysis/findings/location.h"

#define DG_MAX_ROUTINES 3

typedef enum
{
  /* One function: mostly its own code, mostly its calls, or calls that took the place of others. */
  DG_FINDING_OWN_CODE,
  DG_FINDING_CALLS,
  DG_FINDING_REPLACED,
  /* The rest stand for several functions: those that one edit changed, */
  DG_FINDING_EDIT,
  /* those that run the same lines more often, and those that grew by one factor. */
  DG_FINDING_REPETITION,
  DG_FINDING_WORKLOAD,
  DG_FINDING_ALLOCATION,
  DG_FINDING_COLLECTION,
  DG_FINDING_LOADING,
} DgFindingKind;

typedef struct
{
  DgFindingKind kind;
  DgId row;
  DgCost delta;
  /* Of DgFact, the largest in the finding's direction first. */
  GArray *facts;
  /* For the allocator, collector and loader: their rows that changed most, then DG_NO_ID. */
  DgId routines[DG_MAX_ROUTINES];
  /* Of DgId: see dg_call_path_find(). */
  GArray *path;
  /* NULL without line numbers. */
  DgLocation *location;
} DgFinding;

DgFinding *dg_finding_new (DgFindingKind kind, DgId row);
DgFinding *dg_finding_copy (const DgFinding *finding);
void dg_finding_free (DgFinding *finding);

/* Adds to its delta too. Call dg_finding_sort_facts() after the last one. */
void dg_finding_add_fact (DgFinding *finding, DgFact fact);
void dg_finding_sort_facts (DgFinding *finding);
/* Adds the facts of @other, and sorts. */
void dg_finding_absorb (DgFinding *finding, const DgFinding *other);

/* Largest first. Equal ones go by name, which does not depend on the sides. */
void dg_findings_sort (GPtrArray *findings, const DgComparison *comparison);
/* Whether it differs from the deltas in the tables, because the change in a call or function had to
 * be divided between the caller and the callee. */
gboolean dg_finding_is_estimate (const DgFinding *finding, const DgDeltas *deltas);
/* The most that a finding in @row with the sign of @delta can be: what the row costs. */
DgCost dg_finding_get_bound (const DgDeltas *deltas, DgId row, DgCost delta);
/* Whether @delta is within 1% of the total, which is what a refactoring moves by chance. */
gboolean dg_is_slight_change (const DgDeltas *deltas, DgCost delta);
/* As JSON has it. */
const char *dg_finding_kind_get_id (DgFindingKind kind);

static inline const DgFact *
dg_finding_get_fact (const DgFinding *finding, guint i)
{
  return &g_array_index (finding->facts, DgFact, i);
}

static inline DgIdList
dg_finding_get_path (const DgFinding *finding)
{
  return (DgIdList){ (const DgId *) (const void *) finding->path->data, finding->path->len };
}

/* Whether it is about the program's code, and not about the workload or the run-time system. */
static inline gboolean
dg_finding_is_in_program (const DgFinding *finding)
{
  return finding->kind < DG_FINDING_WORKLOAD;
}
