/* The benchmarks of a suite with their files, before any is read: a GPtrArray of DgSuiteEntry. */
#pragma once

#include <gio/gio.h>

#include "state/request.h"

typedef struct
{
  char *name;
  /* One is empty for a benchmark that was added or removed. */
  DgInput inputs[DG_N_SIDES];
  /* Why it cannot be compared, or NULL. */
  char *problem;
} DgSuiteEntry;

GPtrArray *dg_suite_plan_new (void);
/* The plan owns it. */
DgSuiteEntry *dg_suite_plan_add (GPtrArray *plan, const char *name);

/* Blocks. Without @after, both sides are in @before, as gungraun leaves them. @baselines is NULL,
 * or "BEFORE[,AFTER]": the names of gungraun's baselines. */
GPtrArray *dg_suite_plan_find (const char *before, const char *after, const char *baselines,
                               GCancellable *cancellable, GError **error);
/* From now on no output replaces one of its files. */
void dg_suite_plan_protect (const GPtrArray *plan);
