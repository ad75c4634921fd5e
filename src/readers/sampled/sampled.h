/* Reads what samplers write: perf script text, perf.data and folded stacks. */
#pragma once

#include "model/profile-builder.h"
#include "readers/input/text-input.h"
#include "readers/read-options.h"

/* Whether a file that starts with @head, and is no callgrind file, is one of these. */
gboolean dg_sampled_detect (const char *head, gsize length);
/* @builder already has the file; the reader begins the parts. */
gboolean dg_sampled_read (DgTextInput *input, DgProfileBuilder *builder,
                          const DgReadOptions *options, GError **error);
