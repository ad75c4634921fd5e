/* Turns the names in --split and --join into the overrides of a request. */
#pragma once

#include "analysis/comparison.h"

/* Names are looked up in @comparison, which was made without the overrides. Either list may be
 * NULL. */
gboolean dg_cli_add_overrides (DgMatchOptions *options, const DgComparison *comparison,
                               char *const *splits, char *const *joins, GError **error);
