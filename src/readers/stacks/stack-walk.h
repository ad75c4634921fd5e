/* A stack that a reader moves through a file, charging costs as it goes. A charge takes time only
 * for the frames in which its stack differs from that of the last one.
 *
 * It is for files that hold one part after another. Where threads take turns, see DgSampleTally. */
#pragma once

#include "readers/sampled/sample-tally.h"

typedef struct DgStackWalk DgStackWalk;

/* Borrows @reading, whose events and traits are final, and applies its filter. */
DgStackWalk *dg_stack_walk_new (const DgReading *reading);
/* Only then is all in the builder. */
void dg_stack_walk_free (DgStackWalk *walk);

/* A place is a frame with the line that is running. They are numbered from 0, and may be equal.
 * Returns the first one's number. */
DgId dg_stack_walk_add_places (DgStackWalk *walk, const DgSampleFrame *frames, guint n_frames);

/* As dg_profile_builder_begin_part(). It empties the stack. */
DgPart *dg_stack_walk_begin_part (DgStackWalk *walk);
/* The outermost of the @places comes first. FALSE past the limit, which finishing reports. */
gboolean dg_stack_walk_enter (DgStackWalk *walk, const DgId *places, guint32 n_places);
/* Leaves all but the outermost @depth frames. */
void dg_stack_walk_return (DgStackWalk *walk, guint32 depth);
/* Both have an entry for each event; @n_samples is NULL for costs that were not sampled. Without a
 * frame they go to an unknown one. */
void dg_stack_walk_charge (DgStackWalk *walk, const DgCost *costs, const gint64 *n_samples);
/* Fails at a limit, and when the filter dropped all samples. */
gboolean dg_stack_walk_finish (DgStackWalk *walk, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DgStackWalk, dg_stack_walk_free)
