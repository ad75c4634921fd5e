/* Compares the benchmarks of a suite, several at a time, and lets go of each one's profiles. */
#pragma once

#include "readers/input/progress.h"
#include "report/format.h"
#include "report/suite/suite.h"
#include "state/suite/suite-plan.h"

/* It borrows all that it points to. Only @request is needed. */
typedef struct
{
  /* The matching, the measure, and each side's filter and sources. Its paths are not used. */
  const DgRequest *request;
  /* Of DgGate, for every benchmark, and of DgLimit. */
  const GPtrArray *gates;
  const GArray *limits;
  DgTextStyle style;
  /* Counts benchmarks. */
  DgProgress *progress;
} DgSuiteOptions;

/* Blocks. What is wrong with one benchmark fails only its row. */
DgSuite *dg_suite_job_run (const GPtrArray *plan, const DgSuiteOptions *options,
                           GCancellable *cancellable, GError **error);
/* Blocks. Writes JSON or Markdown, whole or not at all, and over no protected file. */
gboolean dg_suite_job_export (const DgSuite *suite, DgFormat format, const char *path,
                              GCancellable *cancellable, GError **error);
/* The request that compares one entry of a suite. */
DgRequest *dg_suite_entry_dup_request (const DgSuiteEntry *entry, const DgRequest *settings);
