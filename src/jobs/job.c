#include "jobs/job.h"

typedef struct
{
  DgJobFunc func;
  gpointer input;
  GDestroyNotify free_input;
  GDestroyNotify free_result;
} Job;

typedef struct
{
  gpointer data;
  GDestroyNotify free_data;
} Garbage;

static void
free_job (gpointer data)
{
  Job *job = data;
  if (job->input != NULL && job->free_input != NULL)
    dg_job_release (job->input, job->free_input);
  g_free (job);
}

static void
run_job (GTask *task, gpointer source G_GNUC_UNUSED, gpointer data, GCancellable *cancellable)
{
  Job *job = data;
  GError *error = NULL;
  gpointer result = NULL;
  if (!g_cancellable_set_error_if_cancelled (cancellable, &error))
    result = job->func (job->input, cancellable, &error);
  /* Here, so that what only the input held on to is not freed in the main loop. */
  if (job->free_input != NULL && job->input != NULL)
    job->free_input (g_steal_pointer (&job->input));
  if (error != NULL)
    g_task_return_error (task, error);
  else
    g_task_return_pointer (task, result, job->free_result);
}

void
dg_job_start (DgJobFunc func, gpointer input, GDestroyNotify free_input, GDestroyNotify free_result,
              GCancellable *cancellable, GAsyncReadyCallback callback, gpointer user_data)
{
  const Job job = { func, input, free_input, free_result };
  g_autoptr (GTask) task = g_task_new (NULL, cancellable, callback, user_data);
  g_task_set_task_data (task, g_memdup2 (&job, sizeof job), free_job);
  g_task_set_return_on_cancel (task, TRUE);
  /* GLib leaks an error if it runs a task that is already cancelled. */
  if (!g_task_return_error_if_cancelled (task))
    g_task_run_in_thread (task, run_job);
}

gpointer
dg_job_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}

static void
free_garbage (gpointer data, gpointer user_data G_GNUC_UNUSED)
{
  g_autofree Garbage *garbage = data;
  garbage->free_data (garbage->data);
}

void
dg_job_release (gpointer data, GDestroyNotify free_data)
{
  static gsize is_ready;
  static GThreadPool *pool;
  if (data == NULL)
    return;
  if (g_once_init_enter (&is_ready))
    {
      pool = g_thread_pool_new (free_garbage, NULL, 1, FALSE, NULL);
      g_once_init_leave (&is_ready, 1);
    }
  const Garbage garbage = { data, free_data };
  g_thread_pool_push (pool, g_memdup2 (&garbage, sizeof garbage), NULL);
}
