/* A stack that a reader moves through a file's call tree, charging costs as it goes. A step takes
 * the same time at any depth, and the builder gets each distinct stack once, when its part ends.
 *
 * It is for files that hold one part after another. Where threads take turns, see DgSampleTally. */
#pragma once

#include "readers/sampled/sample-tally.h"

typedef struct DgStackWalk DgStackWalk;

/* Borrows @reading, whose events and traits are final, and applies its filter. */
DgStackWalk *dg_stack_walk_new (const DgReading *reading);
void dg_stack_walk_free (DgStackWalk *walk);

/* As dg_profile_builder_begin_part(). It empties the stack. */
DgPart *dg_stack_walk_begin_part (DgStackWalk *walk);
/* The frame's line is the one that is running. FALSE soon after the limit, which finishing reports.
 */
gboolean dg_stack_walk_enter (DgStackWalk *walk, DgSampleFrame frame);
/* Leaves all but the outermost @depth frames. */
void dg_stack_walk_return (DgStackWalk *walk, guint32 depth);
/* Moves to the stack that was last charged after this was called with @spelling, which is how the
 * file gives all its frames. Where that is not known, it empties the stack and returns FALSE. */
gboolean dg_stack_walk_recall (DgStackWalk *walk, DgSpan spelling);
/* Both have an entry for each event; @n_samples is NULL for costs that were not sampled. Without a
 * frame they go to an unknown one. */
void dg_stack_walk_charge (DgStackWalk *walk, const DgCost *costs, const gint64 *n_samples);
/* Fails at a limit of the builder, and when the filter dropped all samples. */
gboolean dg_stack_walk_finish (DgStackWalk *walk, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DgStackWalk, dg_stack_walk_free)
