/* Reads the text that perf script prints. */
#pragma once

#include "readers/input/line-reader.h"
#include "readers/reading.h"

extern const DgTraits dg_perf_traits;

/* @leaves may be NULL. It has a line of address and object for each sample, in the same order. */
gboolean dg_perf_script_read (DgReading *reading, DgLineReader *leaves, GError **error);
