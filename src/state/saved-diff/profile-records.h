/* The records of one side: a profile, or the repeated runs whose mean it is. */
#pragma once

#include "state/saved-diff/records.h"

void dg_saved_write_side (DgSavedWriter *writer, const DgProfile *profile);
/* NULL, with the reader failed, on any fault. The profile counts as read from @file's files. */
DgProfile *dg_saved_read_side (DgSavedReader *reader, const DgProfile *file);
