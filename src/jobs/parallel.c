#include "jobs/parallel.h"

#include "model/helper-thread.h"

/* Each thread can hold a large profile half read. */
#define MAX_THREADS 8U

typedef struct
{
  DgPieceFunc func;
  gpointer data;
  GCancellable *cancellable;
  guint32 n_pieces;
  gint next;
} Work;

static void
take_pieces (gpointer data)
{
  Work *work = data;
  while (!g_cancellable_is_cancelled (work->cancellable))
    {
      const guint32 index = (guint32) g_atomic_int_add (&work->next, 1);
      if (index >= work->n_pieces)
        break;
      work->func (index, work->data);
    }
}

gboolean
dg_run_in_parallel (guint32 n_pieces, guint max_threads, DgPieceFunc func, gpointer data,
                    GCancellable *cancellable, GError **error)
{
  Work work = { func, data, cancellable, n_pieces, 0 };
  const guint n_cores = MIN (g_get_num_processors (), MAX_THREADS);
  DgHelper *helpers[MAX_THREADS] = { NULL };
  /* Where a thread cannot be had, the others do its share. */
  for (guint i = 1; i < n_cores && i < max_threads && i < n_pieces; i++)
    helpers[i] = dg_helper_start (take_pieces, &work);
  take_pieces (&work);
  for (guint i = 1; i < MAX_THREADS; i++)
    dg_helper_join (helpers[i]);
  return !g_cancellable_set_error_if_cancelled (cancellable, error);
}
