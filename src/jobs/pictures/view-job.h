/* From a diff to a view: its tree, or its graph by way of dot. */
#pragma once

#include <gio/gio.h>

#include "layout/views/view.h"

/* Blocks. A call graph is made to suit @room, with text in @font_family, which may be NULL. */
DgView *dg_view_job_run (const DgDiff *diff, const DgViewOptions *options, DgSize room,
                         const char *font_family, GCancellable *cancellable, GError **error);

/* The same in a worker: finish it with dg_job_finish(). */
void dg_view_job_start (const DgDiff *diff, const DgViewOptions *options, DgSize room,
                        const char *font_family, GCancellable *cancellable,
                        GAsyncReadyCallback callback, gpointer user_data);
