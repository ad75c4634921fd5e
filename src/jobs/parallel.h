/* Spreads independent pieces of work over the cores. */
#pragma once

#include <gio/gio.h>

typedef void (*DgPieceFunc) (guint32 index, gpointer data);

/* As many threads as are worth having, the calling one included. */
#define DG_ALL_THREADS G_MAXUINT

/* Calls @func for each index below @n_pieces, from up to @max_threads threads, and waits. Once
 * cancelled it starts no more, and fails. */
gboolean dg_run_in_parallel (guint32 n_pieces, guint max_threads, DgPieceFunc func, gpointer data,
                             GCancellable *cancellable, GError **error);
