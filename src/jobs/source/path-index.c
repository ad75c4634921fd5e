#include "jobs/source/path-index.h"

#include <dirent.h>
#include <string.h>

#include "model/recorded-path.h"

#define MAX_FOLDER_ENTRIES 100000

struct DgPathIndex
{
  /* From a file's name to the array of paths that end in it. */
  GHashTable *by_name;
  GStringChunk *paths;
};

DgPathIndex *
dg_path_index_new (void)
{
  DgPathIndex *index = g_new0 (DgPathIndex, 1);
  index->by_name =
      g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) g_ptr_array_unref);
  index->paths = g_string_chunk_new (16384);
  return index;
}

void
dg_path_index_free (DgPathIndex *index)
{
  g_hash_table_unref (index->by_name);
  g_string_chunk_free (index->paths);
  g_free (index);
}

void
dg_path_index_add (DgPathIndex *index, const char *path)
{
  char *copy = g_string_chunk_insert (index->paths, path);
  const char *name = dg_recorded_path_get_name (copy);
  GPtrArray *namesakes = g_hash_table_lookup (index->by_name, name);
  if (namesakes == NULL)
    {
      namesakes = g_ptr_array_new ();
      g_hash_table_insert (index->by_name, (gpointer) name, namesakes);
    }
  g_ptr_array_add (namesakes, copy);
}

DgPathIndex *
dg_path_index_new_for_folder (const char *folder, GCancellable *cancellable)
{
  DgPathIndex *index = dg_path_index_new ();
  g_autoptr (GPtrArray) queue = g_ptr_array_new_with_free_func (g_free);
  g_ptr_array_add (queue, g_strdup (""));
  guint n_entries = 0;
  for (guint i = 0; i < queue->len && n_entries < MAX_FOLDER_ENTRIES &&
                    !g_cancellable_is_cancelled (cancellable);
       i++)
    {
      g_autofree char *absolute = g_build_filename (folder, queue->pdata[i], NULL);
      DIR *dir = opendir (absolute);
      if (dir == NULL)
        continue;
      for (const struct dirent *entry = readdir (dir);
           entry != NULL && n_entries < MAX_FOLDER_ENTRIES; entry = readdir (dir), n_entries++)
        {
          if (entry->d_name[0] == '.')
            continue;
          g_autofree char *path = g_build_filename (queue->pdata[i], entry->d_name, NULL);
          if (entry->d_type != DT_DIR)
            dg_path_index_add (index, path);
          if (entry->d_type == DT_DIR || entry->d_type == DT_UNKNOWN)
            g_ptr_array_add (queue, g_steal_pointer (&path));
        }
      closedir (dir);
    }
  return index;
}

gboolean
dg_path_index_contains (const DgPathIndex *index, const char *path)
{
  GPtrArray *namesakes = g_hash_table_lookup (index->by_name, dg_recorded_path_get_name (path));
  return namesakes != NULL && g_ptr_array_find_with_equal_func (namesakes, path, g_str_equal, NULL);
}

guint
dg_path_get_parts_to_share (const char *recorded)
{
  /* Every crate has a src/lib.rs, and the user's is not the one that a dependency means. */
  return dg_recorded_path_is_foreign (recorded) ? 3 : 1;
}

const char *
dg_path_index_find (const DgPathIndex *index, const char *recorded)
{
  const GPtrArray *namesakes =
      g_hash_table_lookup (index->by_name, dg_recorded_path_get_name (recorded));
  const guint n_recorded = dg_recorded_path_count_shared (recorded, recorded);
  const char *best = NULL;
  guint best_rank = 0;
  for (guint i = 0; namesakes != NULL && i < namesakes->len; i++)
    {
      const char *path = namesakes->pdata[i];
      const guint shared = dg_recorded_path_count_shared (path, recorded);
      const gboolean whole = shared == dg_recorded_path_count_shared (path, path);
      /* The name alone is not enough for files in folders that are named differently. */
      if (shared < dg_path_get_parts_to_share (recorded) ||
          (shared == 1 && !whole && n_recorded > 1))
        continue;
      const guint rank = 2 * shared + (guint) whole;
      if (rank >= best_rank)
        best = rank > best_rank ? path : NULL;
      best_rank = MAX (best_rank, rank);
    }
  return best;
}
