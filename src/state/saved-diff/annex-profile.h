/* The records of one side: a profile, or the repeated runs whose mean it is. */
#pragma once

#include "state/saved-diff/annex-records.h"

void dg_annex_write_side (DgAnnexWriter *writer, const DgProfile *profile);
/* NULL, with the reader failed, on any fault. The profile counts as read from @file's files. */
DgProfile *dg_annex_read_side (DgAnnexReader *reader, const DgProfile *file);
