/* A history as JSON. docs/command-line.md lists the fields. */
#pragma once

#include <stdio.h>

#include "analysis/history/history.h"
#include "state/request.h"

/* @inputs and @labels have an item for each point. @functions holds the DgId of each to list. */
void dg_history_write_json (const DgHistory *history, const DgInput *const *inputs,
                            const char *const *labels, const GArray *functions,
                            const DgWarnings *warnings, FILE *stream);
