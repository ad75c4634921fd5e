/* Reads folded stacks, "main;parse;malloc 123", as FlameGraph, py-spy and async-profiler write. */
#pragma once

#include "readers/sampled/sampled.h"
#include "readers/sampled/span.h"

gboolean dg_folded_detect (DgSpan head);
gboolean dg_folded_read (DgTextInput *input, DgProfileBuilder *builder, const DgReadFilter *filter,
                         GError **error);
