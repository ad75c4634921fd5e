/* Reads the text that perf script prints. */
#pragma once

#include "readers/sampled/sampled.h"
#include "readers/sampled/span.h"

gboolean dg_perf_script_detect (DgSpan head);
gboolean dg_perf_script_read (DgTextInput *input, DgProfileBuilder *builder,
                              const DgReadFilter *filter, GError **error);
