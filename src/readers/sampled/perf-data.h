/* Reads perf.data through perf script, because perf owns unwinding and symbols. */
#pragma once

#include "readers/sampled/sampled.h"
#include "readers/sampled/span.h"

gboolean dg_perf_data_detect (DgSpan head);
gboolean dg_perf_data_read (DgTextInput *input, DgProfileBuilder *builder,
                            const DgReadOptions *options, GError **error);
