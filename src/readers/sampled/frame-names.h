/* Profilers put much into a frame's name that differs from run to run: offsets, lines, compiler
 * tiers, addresses, thread ids. This takes it out, so that a function is one symbol. */
#pragma once

#include "readers/sampled/sample-tally.h"

typedef struct DgFrameNames DgFrameNames;

#define DG_UNKNOWN_FRAME "[unknown]"

/* Borrows @reading. The ids that it gives are strings of its builder. */
DgFrameNames *dg_frame_names_new (const DgReading *reading);
void dg_frame_names_free (DgFrameNames *names);

/* The name, file and line that a frame spells. It has no object. */
DgSampleFrame dg_frame_names_parse (DgFrameNames *names, DgSpan spelling);
DgId dg_frame_names_parse_object (DgFrameNames *names, DgId spelling);
/* Moves the process and thread at the root of a folded stack into @sample. Returns the rest of
 * the stack, which lasts until the next call. */
DgSpan dg_frame_names_take_thread (DgFrameNames *names, DgSpan stack, DgSample *sample);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DgFrameNames, dg_frame_names_free)
