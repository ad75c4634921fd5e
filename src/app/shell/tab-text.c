#include "app/shell/tab-text.h"

#include <glib/gi18n.h>

#include "app/comparison/request-title.h"
#include "app/project/project-page.h"
#include "model/plain-text.h"

#define MAX_PATH_CHARS 200

/* The first place at which two lists of paths differ, or -1. */
static int
find_difference (const GPtrArray *paths, const GPtrArray *others)
{
  for (guint i = 0; i < MIN (paths->len, others->len); i++)
    if (!g_str_equal (paths->pdata[i], others->pdata[i]))
      return (int) i;
  return -1;
}

static char *
describe_difference (const char *path, const char *other)
{
  const char *tail = dg_path_get_distinct_tail (path, other);
  g_autofree char *name = g_path_get_basename (path);
  g_autofree char *other_name = g_path_get_basename (other);
  return g_str_equal (name, other_name) ? g_path_get_dirname (tail) : g_strdup (tail);
}

/* What tells the tab at @index from the most similar one of its title, or NULL. */
static char *
tell_apart (const GPtrArray *titles, const GPtrArray *paths, guint index)
{
  const GPtrArray *own = paths->pdata[index];
  char *best = NULL;
  int best_place = 0;
  for (guint i = 0; i < titles->len; i++)
    {
      const GPtrArray *others = paths->pdata[i];
      const int place =
          g_str_equal (titles->pdata[i], titles->pdata[index]) ? find_difference (own, others) : -1;
      if (place < best_place)
        continue;
      g_autofree char *text = describe_difference (own->pdata[place], others->pdata[place]);
      if (best != NULL && place == best_place && strlen (text) <= strlen (best))
        continue;
      g_free (best);
      best = g_steal_pointer (&text);
      best_place = place;
    }
  return best;
}

static char *
dup_title (const DgTabState *tab)
{
  return tab->project != NULL   ? dg_project_page_dup_title (tab->project)
         : tab->history != NULL ? dg_history_state_dup_title (tab->history)
                                : dg_request_dup_title (tab->request);
}

GStrv
dg_tabs_make_titles (const GPtrArray *tabs)
{
  g_autoptr (GPtrArray) titles = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);
  for (guint i = 0; i < tabs->len; i++)
    {
      const DgTabState *tab = tabs->pdata[i];
      g_ptr_array_add (titles, dup_title (tab));
      g_ptr_array_add (paths, dg_tab_state_list_paths (tab));
    }
  GStrv distinct = g_new0 (char *, tabs->len + 1);
  for (guint i = 0; i < tabs->len; i++)
    {
      g_autofree char *difference = tell_apart (titles, paths, i);
      g_autofree char *place = difference != NULL ? dg_path_text (difference) : NULL;
      /* It goes first, since a narrow tab cuts the end of its title. */
      distinct[i] = place != NULL ? g_strdup_printf (_ ("%s: %s"), place, (char *) titles->pdata[i])
                                  : g_strdup (titles->pdata[i]);
    }
  return distinct;
}

static gboolean
is_inside (const char *path, const char *folder)
{
  return g_str_has_prefix (path, folder) &&
         (path[strlen (folder)] == G_DIR_SEPARATOR || g_str_equal (folder, "/"));
}

char *
dg_tab_find_folder (const DgTabState *tab)
{
  g_autoptr (GPtrArray) paths = dg_tab_state_list_paths (tab);
  char *folder = NULL;
  for (guint i = 0; i < paths->len; i++)
    {
      const char *path = paths->pdata[i];
      if (dg_path_is_descriptor (path) || !g_path_is_absolute (path))
        continue;
      if (folder == NULL)
        folder = g_path_get_dirname (path);
      while (!is_inside (path, folder))
        {
          g_autofree char *inner = folder;
          folder = g_path_get_dirname (inner);
        }
    }
  return folder;
}

char *
dg_path_text (const char *path)
{
  const char *home = g_get_home_dir ();
  const gboolean is_at_home =
      strlen (home) > 1 && (is_inside (path, home) || g_str_equal (path, home));
  g_autofree char *brief =
      is_at_home ? g_strconcat ("~", path + strlen (home), NULL) : g_strdup (path);
  g_autofree char *display = g_filename_display_name (brief);
  return dg_plain_text (display, MAX_PATH_CHARS);
}
