/* A pprof file's locations, and the stacks that its samples spell with their ids. */
#pragma once

#include "readers/stacks/stack-walk.h"

typedef struct DgPprofStacks DgPprofStacks;

DgPprofStacks *dg_pprof_stacks_new (gsize file_size);
void dg_pprof_stacks_free (DgPprofStacks *stacks);

/* A location is one frame or more, the outermost first. */
void dg_pprof_stacks_add_frame (DgPprofStacks *stacks, DgSampleFrame frame);
gboolean dg_pprof_stacks_end_location (DgPprofStacks *stacks, guint64 id, GError **error);

/* After the last location. It borrows @walk, which has no places yet. */
void dg_pprof_stacks_begin (DgPprofStacks *stacks, DgStackWalk *walk);
/* The varints of a sample's fields as one span, which lasts until the next sample's. */
DgSpan dg_pprof_stacks_join (DgPprofStacks *stacks, DgSpan earlier, DgSpan more);
/* A DgEnterFunc. It reads @varints again in its next call, unless it is told to forget them. */
gboolean dg_pprof_stacks_enter (gpointer data, DgSpan varints, GError **error);
void dg_pprof_stacks_forget (DgPprofStacks *stacks);

gboolean dg_pprof_refuse_id (const char *kind, guint64 id, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DgPprofStacks, dg_pprof_stacks_free)
