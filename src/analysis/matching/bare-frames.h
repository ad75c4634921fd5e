/* Valgrind gives an inlined frame as "push_back (stl_vector.h:1294)", and neither the name nor the
 * file says whose it is. It is the user's if the file has other functions, and all are the user's.
 * Otherwise its caller answers for it, which is at worst less precise. */
#pragma once

#include "analysis/matching/row.h"

/* @roles has a DgRole for each row, and gains the library's frames. */
void dg_bare_frames_judge (const DgRow *rows, guint32 n_rows, guint8 *roles);
