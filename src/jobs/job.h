/* Runs a blocking function in a worker thread and brings its result to the caller's main context.
 */
#pragma once

#include <gio/gio.h>

/* Returns its result, or NULL with @error set. */
typedef gpointer (*DgJobFunc) (gpointer input, GCancellable *cancellable, GError **error);

/* Takes @input, which must own all that @func reads: once @cancellable fires, @callback runs at
 * once with G_IO_ERROR_CANCELLED, while the worker may still be winding down. @free_input and
 * @free_result may run on any thread, so they must not touch widgets. */
void dg_job_start (DgJobFunc func, gpointer input, GDestroyNotify free_input,
                   GDestroyNotify free_result, GCancellable *cancellable,
                   GAsyncReadyCallback callback, gpointer user_data);
/* The caller owns the result. A job that was cancelled always gives NULL, even if it had finished,
 * so a callback can check this before it touches @user_data. */
gpointer dg_job_finish (GAsyncResult *result, GError **error);

/* Cancels the job that *@cancellable belongs to, if there is one, and drops the reference. */
static inline void
dg_job_cancel (GCancellable **cancellable)
{
  g_cancellable_cancel (*cancellable);
  g_clear_object (cancellable);
}

/* Frees @data in a worker. Dropping the last reference to a large profile would stall a window. */
void dg_job_release (gpointer data, GDestroyNotify free_data);
