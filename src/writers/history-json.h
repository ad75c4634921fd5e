/* A history as JSON. docs/history.md lists the fields. */
#pragma once

#include <stdio.h>

#include "analysis/history/history.h"
#include "model/commit.h"

typedef struct
{
  const DgHistory *history;
  /* Per point. */
  const char *const *paths;
  const char *const *labels;
  /* NULL where no project recorded it. */
  DgCommit *const *commits;
  /* The DgId of each function to list. */
  const GArray *functions;
  const DgWarnings *warnings;
} DgHistoryReport;

void dg_history_write_json (const DgHistoryReport *report, FILE *stream);
