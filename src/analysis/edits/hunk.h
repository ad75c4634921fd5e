/* Chooses the line of an edit to point at, and the few lines of diff to show. */
#pragma once

#include "analysis/edits/edits.h"
#include "analysis/findings/location.h"

/* @gains has, for each side and each line of the body, how much it adds in the finding's direction.
 * The location is measured if one change of the edit stands out. */
DgLocation *dg_edit_locate (const DgEdit *edit, DgId row, const double *const *gains);
