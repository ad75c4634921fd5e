/* One measured part of a finding. */
#pragma once

#include "model/basics.h"

typedef enum
{
  /* The function's own code. */
  DG_FACT_SELF,
  /* All under a call that is made more or less often. */
  DG_FACT_CALL_COUNT,
  /* All under a call to library code that costs more or less, or under one that is not counted. */
  DG_FACT_CALL_COST,
  /* Growth that all functions share. */
  DG_FACT_WORKLOAD,
  /* The parts that are too small to list. */
  DG_FACT_OTHER,
} DgFactKind;

typedef struct
{
  DgFactKind kind;
  DgId row;
  /* One that @row makes, or DG_NO_ID. */
  DgId call;
  DgCost delta;
} DgFact;

/* As JSON has it. */
static inline const char *
dg_fact_kind_get_id (DgFactKind kind)
{
  static const char *const ids[] = { "self", "call-count", "call-cost", "workload", "other" };
  return ids[kind];
}
