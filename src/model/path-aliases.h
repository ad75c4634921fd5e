/* Finds the objects and source files that two runs of one program spell differently, because each
 * was built in a folder of its own. */
#pragma once

#include "model/profile.h"

/* For each string of @profile, the string of @first that is the same path, or DG_NO_ID. Unless
 * @is_same_program, only an object that has moved shows that the files have. */
DgId *dg_path_aliases_new (const DgProfile *profile, const DgProfile *first,
                           gboolean is_same_program);
