/* Reads the callgrind format, and Cachegrind's, which is a part of it. */
#pragma once

#include "model/profile-builder.h"
#include "readers/input/text-input.h"
#include "readers/read-options.h"

/* Whether @head holds a line that only these formats have. */
gboolean dg_callgrind_detect (const char *head, gsize length);
/* @builder already has the file; the reader begins the parts. */
gboolean dg_callgrind_read (DgTextInput *input, DgProfileBuilder *builder,
                            const DgReadOptions *options, GError **error);
