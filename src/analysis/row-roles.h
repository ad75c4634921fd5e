/* Decides which rows of a comparison are the user's own code. */
#pragma once

#include "analysis/comparison.h"

/* A DgRole for each row. It needs the rows and their symbols, but not the calls. */
guint8 *dg_row_roles_new (const DgComparison *comparison);
