/* Plain text that names a request's files, with their folders where their names are the same. */
#pragma once

#include "state/request.h"

char *dg_request_dup_title (const DgRequest *request);
/* NULL for a side without files. */
char *dg_request_dup_side_title (const DgRequest *request, DgSide side);

/* The end of @path, from the part in which it last differs from @other. */
const char *dg_path_get_distinct_tail (const char *path, const char *other);
