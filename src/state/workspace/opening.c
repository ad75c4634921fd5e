/* Decides which tabs some paths stand for. */
#include "readers/input/file-stamp.h"
#include "readers/profile-folder.h"
#include "state/suite/suite-plan.h"
#include "state/workspace/workspace-file.h"

typedef struct
{
  const char *path;
  gint64 modified_usec;
  gboolean is_folder;
} Candidate;

static Candidate
examine (const char *path)
{
  Candidate candidate = { .path = path };
  if (!dg_path_is_descriptor (path))
    {
      candidate.modified_usec = dg_path_get_modified_usec (path);
      candidate.is_folder = dg_path_is_profile_folder (path);
    }
  return candidate;
}

static gboolean
is_named_before (const char *path)
{
  g_autofree char *name = g_path_get_basename (path);
  return strstr (name, "before") != NULL;
}

/* Archives and checkouts give files equal times, and "after" would sort first. */
static int
compare_age (gconstpointer left, gconstpointer right)
{
  const Candidate *a = left;
  const Candidate *b = right;
  if (a->modified_usec != b->modified_usec)
    return a->modified_usec < b->modified_usec ? -1 : 1;
  const int by_word = is_named_before (b->path) - is_named_before (a->path);
  return by_word != 0 ? by_word : strverscmp (a->path, b->path);
}

/* Only where gungraun writes, since any other folder may be too large to search. */
static gboolean
holds_both_sides (const char *folder)
{
  g_autofree char *parts = g_strconcat (folder, "/", NULL);
  if (strstr (parts, "/gungraun/") == NULL && strstr (parts, "/iai/") == NULL)
    return FALSE;
  g_autoptr (GPtrArray) plan = dg_suite_plan_find (folder, NULL, NULL, NULL, NULL);
  return plan != NULL;
}

static DgTabState *
make_tab (const Candidate *files, guint n_files)
{
  const Candidate *last = &files[n_files - 1];
  if (n_files <= 2 && !files[0].is_folder && !last->is_folder)
    return dg_tab_state_new_comparison (
        dg_request_new (files[0].path, n_files == 2 ? last->path : NULL));
  if (n_files == 2 ? files[0].is_folder && last->is_folder
                   : n_files == 1 && holds_both_sides (last->path))
    return dg_tab_state_new_suite (files[0].path, n_files == 2 ? last->path : NULL);

  DgHistoryState *history = dg_history_state_new ();
  if (n_files == 1)
    history->folder = g_strdup (files[0].path);
  else
    for (guint i = 0; i < n_files; i++)
      dg_history_state_append (history, DG_INPUT_OF (files[i].path), NULL);
  return dg_tab_state_new_history (history);
}

static DgWorkspace *
load_after (DgWorkspace *earlier, const char *path, GError **error)
{
  DgWorkspace *loaded = dg_workspace_load (path, error);
  if (loaded != NULL)
    {
      loaded->selected =
          loaded->tabs->len > 0 ? earlier->tabs->len + loaded->selected : earlier->selected;
      g_ptr_array_extend_and_steal (earlier->tabs, loaded->tabs);
      loaded->tabs = g_ptr_array_ref (earlier->tabs);
    }
  dg_workspace_free (earlier);
  return loaded;
}

DgWorkspace *
dg_workspace_open_paths (const char *const *paths, DgPathOrder order, GError **error)
{
  DgWorkspace *opened = dg_workspace_new ();
  g_autoptr (GArray) files = g_array_new (FALSE, FALSE, sizeof (Candidate));
  for (const char *const *path = paths; opened != NULL && *path != NULL; path++)
    if (dg_path_is_workspace (*path))
      opened = load_after (opened, *path, error);
    else
      {
        const Candidate candidate = examine (*path);
        g_array_append_val (files, candidate);
      }

  if (order == DG_PATHS_OLDEST_FIRST)
    g_array_sort (files, compare_age);
  if (opened != NULL && files->len > 0)
    {
      opened->selected = opened->tabs->len;
      g_ptr_array_add (opened->tabs, make_tab (&g_array_index (files, Candidate, 0), files->len));
    }
  return opened;
}
