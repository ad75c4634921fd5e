/* A frame as Valgrind prints it, and as the dhat crate imitates it. */
#pragma once

#include "readers/sampled/sample-tally.h"

/* "0x4005D1: work (main.c:12)", "... (main.rs:12:5)", "... (in /usr/bin/app)" or "0x4005D1: ???" */
DgSampleFrame dg_valgrind_frame_parse (const DgReading *reading, DgSpan text);
