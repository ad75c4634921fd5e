/* The words that the reader and the writer of workspaces share. Each list is indexed by an enum
 * and ends in NULL; its first word is the default. */
#pragma once

#include "state/workspace/workspace.h"

#define DG_WORKSPACE_GROUP "Deltagrind Workspace"

static const char *const dg_side_words[] = { [DG_BEFORE] = "Before", [DG_AFTER] = "After", NULL };
static const char *const dg_merge_words[] = {
  [DG_MERGE_MEAN] = "mean", [DG_MERGE_SUM] = "sum", NULL
};
static const char *const dg_match_words[] = {
  [DG_MATCH_AUTO] = "auto", [DG_MATCH_EXACT] = "exact", NULL
};
static const char *const dg_override_words[] = {
  [DG_OVERRIDE_SPLIT] = "split", [DG_OVERRIDE_JOIN] = "join", NULL
};
static const char *const dg_metric_words[] = {
  [DG_SELF] = "self", [DG_INCLUSIVE] = "inclusive", NULL
};
static const char *const dg_normalise_words[] = {
  [DG_NORMALISE_NONE] = "none",
  [DG_NORMALISE_TOTALS] = "totals",
  [DG_NORMALISE_FACTOR] = "factor",
  [DG_NORMALISE_PER_CALL] = "per-call",
  NULL,
};
