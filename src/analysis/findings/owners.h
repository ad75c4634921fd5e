/* The way back up the call graph: gives every change in self cost to one function that owns it.
 * Costs of calls only say in which proportions, so nothing is invented or counted twice, and all
 * that is owned adds up to the net change. */
#pragma once

#include "analysis/findings/fact.h"
#include "analysis/findings/flow-graph.h"

/* What an amount was spent on. */
typedef enum
{
  DG_SPENT_ON_CODE,
  DG_SPENT_ON_ALLOCATOR,
  DG_SPENT_ON_COLLECTOR,
  DG_SPENT_ON_LOADER,
} DgSpentOn;

#define DG_N_SPENT_ON 4

typedef struct
{
  DgId row;
  DgId call;
  DgFactKind kind;
  DgSpentOn spent_on;
  double amount;
} DgOwnedPart;

/* Of DgOwnedPart, several of which may be alike. Growth by up to the factor @workload belongs to
 * nobody; 1 leaves none out. */
GArray *dg_owners_find (const DgFlowGraph *graph, double workload);

DgSpentOn dg_spent_on_role (DgRole role);
