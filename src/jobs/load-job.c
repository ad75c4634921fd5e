#include "jobs/load-job.h"

#include <string.h>

#include "jobs/parallel.h"
#include "jobs/profile-cache.h"
#include "readers/callgrind/run-files.h"
#include "readers/input/file-stamp.h"
#include "readers/read-profile.h"

/* Less than this is read before a thread has started. */
#define LEAST_BYTES_FOR_THREADS ((guint64) 64 << 10)

typedef struct
{
  const char *path;
  const DgReadFilter *filter;
  /* An earlier read of the same file, which a pipe could not give twice; or this one's index. */
  guint same_as;
  DgProfile *profile;
  GError *error;
} Read;

typedef struct
{
  Read *reads;
  guint n_reads;
  guint n_to_do;
  guint64 n_bytes;
  DgReadOptions options;
  /* The cores less the files that are not yet read. */
  gint idle_cores;
} Batch;

static gboolean
has_gained_sibling (const DgProfile *profile, const char *path)
{
  g_auto (GStrv) paths = dg_run_files_find (path, NULL);
  if (paths[1] == NULL)
    return FALSE;
  g_autoptr (GHashTable) known = g_hash_table_new (g_str_hash, g_str_equal);
  for (guint32 i = 0; i < profile->n_files; i++)
    g_hash_table_add (known, profile->files[i].path);
  for (gsize i = 0; paths[i] != NULL; i++)
    if (!g_hash_table_contains (known, paths[i]))
      return TRUE;
  return FALSE;
}

gboolean
dg_profile_is_stale (const DgProfile *profile)
{
  for (guint32 i = 0; i < profile->n_files; i++)
    {
      const DgProfileFile *file = &profile->files[i];
      struct stat status;
      if (file->regular &&
          (stat (file->path, &status) != 0 || !dg_file_stamp_matches (file, &status)))
        return TRUE;
    }
  /* The file that was asked for comes after its siblings. */
  return profile->n_files > 0 &&
         has_gained_sibling (profile, profile->files[profile->n_files - 1].path);
}

static void
plan_read (Batch *batch, const char *path, const DgReadFilter *filter)
{
  const guint index = batch->n_reads++;
  Read *read = &batch->reads[index];
  *read = (Read){ .path = path, .filter = filter, .same_as = index };
  for (guint i = 0; i < index && read->same_as == index; i++)
    if (strcmp (batch->reads[i].path, path) == 0 &&
        dg_read_filter_equal (batch->reads[i].filter, filter))
      read->same_as = i;
  if (read->same_as != index)
    return;

  read->profile = dg_profile_cache_find (path, filter);
  if (read->profile != NULL && dg_profile_is_stale (read->profile))
    g_clear_pointer (&read->profile, dg_profile_unref);
  struct stat status;
  const gboolean is_regular = stat (path, &status) == 0 && S_ISREG (status.st_mode);
  const guint64 size = is_regular ? (guint64) status.st_size : LEAST_BYTES_FOR_THREADS;
  dg_progress_expect (batch->options.progress, size);
  if (read->profile != NULL)
    dg_progress_advance (batch->options.progress, size);
  else
    {
      batch->n_to_do++;
      batch->n_bytes += size;
    }
}

static void
read_one (guint32 index, gpointer data)
{
  const Batch *batch = data;
  Read *read = &batch->reads[index];
  if (read->same_as != index || read->profile != NULL)
    return;
  DgReadOptions options = batch->options;
  options.filter = read->filter;
  read->profile = dg_read_profile (read->path, &options, &read->error);
  g_atomic_int_inc (options.idle_cores);
  if (read->profile == NULL)
    g_cancellable_cancel (options.cancellable);
  else if (dg_profile_can_be_read_again (read->profile))
    dg_profile_cache_add (read->path, read->filter, read->profile);
}

static void
run_batch (Batch *batch)
{
  const guint n_cores = batch->n_bytes >= LEAST_BYTES_FOR_THREADS ? g_get_num_processors () : 1;
  const guint n_workers = CLAMP (batch->n_to_do, 1, n_cores);
  batch->idle_cores = (gint) n_cores - (gint) batch->n_to_do;
  batch->options.idle_cores = &batch->idle_cores;
  dg_run_in_parallel (batch->n_reads, n_workers, read_one, batch, NULL, NULL);
}

/* One failure cancels the other reads, and their errors then say nothing. */
static gboolean
check_batch (Batch *batch, GCancellable *cancellable, GError **error)
{
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return FALSE;
  for (guint i = 0; i < batch->n_reads; i++)
    if (batch->reads[i].error != NULL &&
        !g_error_matches (batch->reads[i].error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
      {
        g_propagate_error (error, g_steal_pointer (&batch->reads[i].error));
        return FALSE;
      }
  return TRUE;
}

static gboolean
merge_inputs (const Batch *batch, const DgInput *inputs, const GPtrArray *runs,
              DgProfile **profiles, GError **error)
{
  g_autofree DgProfile **read = g_new0 (DgProfile *, batch->n_reads + 1);
  for (guint i = 0; i < batch->n_reads; i++)
    read[i] = batch->reads[batch->reads[i].same_as].profile;
  DgProfile **first = read;
  for (guint i = 0; i < runs->len; i++)
    {
      const guint n_paths = g_strv_length (runs->pdata[i]);
      if (n_paths == 0)
        continue;
      profiles[i] = dg_profile_merge (first, n_paths, inputs[i].merge, error);
      if (profiles[i] == NULL)
        return FALSE;
      if (n_paths > 1 && inputs[i].merge == DG_MERGE_SUM && profiles[i]->lacks_dumps)
        dg_run_files_check_sum (profiles[i], first, n_paths);
      first += n_paths;
    }
  return TRUE;
}

static void
forward_cancel (GCancellable *from G_GNUC_UNUSED, gpointer to)
{
  g_cancellable_cancel (to);
}

gboolean
dg_load_inputs (const DgInput *inputs, guint32 n_inputs, DgProfile **profiles, DgProgress *progress,
                GCancellable *cancellable, GError **error)
{
  g_autoptr (GPtrArray) runs = g_ptr_array_new_with_free_func ((GDestroyNotify) g_strfreev);
  gsize n_paths = 0;
  for (guint32 i = 0; i < n_inputs; i++)
    {
      profiles[i] = NULL;
      GStrv paths = dg_input_list_runs (&inputs[i], cancellable);
      g_ptr_array_add (runs, paths);
      n_paths += g_strv_length (paths);
    }
  g_autoptr (GCancellable) stop = g_cancellable_new ();
  g_autofree Read *reads = g_new0 (Read, n_paths + 1);
  Batch batch = { .reads = reads, .options = { .progress = progress, .cancellable = stop } };
  for (guint32 i = 0; i < n_inputs; i++)
    for (GStrv path = runs->pdata[i]; *path != NULL; path++)
      plan_read (&batch, *path, &inputs[i].filter);

  const gulong handler =
      cancellable != NULL
          ? g_cancellable_connect (cancellable, G_CALLBACK (forward_cancel), stop, NULL)
          : 0;
  run_batch (&batch);
  g_cancellable_disconnect (cancellable, handler);

  const gboolean is_loaded = check_batch (&batch, cancellable, error) &&
                             merge_inputs (&batch, inputs, runs, profiles, error);
  for (guint32 i = 0; !is_loaded && i < n_inputs; i++)
    g_clear_pointer (&profiles[i], dg_profile_unref);
  for (guint i = 0; i < batch.n_reads; i++)
    {
      dg_profile_unref (reads[i].profile);
      g_clear_error (&reads[i].error);
    }
  return is_loaded;
}
