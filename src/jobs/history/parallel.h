/* Spreads independent pieces of work over the cores. */
#pragma once

#include <gio/gio.h>

typedef void (*DgPieceFunc) (guint32 index, gpointer data);

/* Calls @func for each index below @n_pieces, from several threads, and waits. Once cancelled it
 * starts no more, and fails. */
gboolean dg_run_in_parallel (guint32 n_pieces, DgPieceFunc func, gpointer data,
                             GCancellable *cancellable, GError **error);
