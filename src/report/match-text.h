/* Says in words why a row is paired, or is not. */
#pragma once

#include "analysis/matching/row.h"

char *dg_matching_explain (const DgMatching *matching, DgId row);
