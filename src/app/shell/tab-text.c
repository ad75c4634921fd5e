#include "app/shell/tab-text.h"

#include <glib/gi18n.h>
#include <stdlib.h>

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

typedef struct
{
  guint index;
  char *title;
  GPtrArray *paths;
} Titled;

/* Paths are compared from their ends, so the tab that is most like another comes next to it. */
static int
compare_titled (const void *first, const void *second)
{
  const Titled *a = first, *b = second;
  const int order = strcmp (a->title, b->title);
  const int place = find_difference (a->paths, b->paths);
  if (order != 0 || place < 0)
    return order != 0 ? order : (int) a->paths->len - (int) b->paths->len;
  g_autofree char *own = g_strreverse (g_strdup (a->paths->pdata[place]));
  g_autofree char *other = g_strreverse (g_strdup (b->paths->pdata[place]));
  return strcmp (own, other);
}

/* What tells @tab from the more similar of @neighbours that have its title, or NULL. */
static char *
tell_apart (const Titled *tab, const Titled *const neighbours[2])
{
  char *best = NULL;
  int best_place = 0;
  for (guint i = 0; i < 2; i++)
    {
      const Titled *other = neighbours[i];
      const int place = other != NULL && g_str_equal (other->title, tab->title)
                            ? find_difference (tab->paths, other->paths)
                            : -1;
      if (place < best_place)
        continue;
      g_autofree char *text =
          describe_difference (tab->paths->pdata[place], other->paths->pdata[place]);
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
  const guint n = tabs->len;
  g_autofree Titled *sorted = g_new (Titled, n + 1);
  for (guint i = 0; i < n; i++)
    sorted[i] = (Titled){ i, dup_title (tabs->pdata[i]), dg_tab_state_list_paths (tabs->pdata[i]) };
  qsort (sorted, n, sizeof *sorted, compare_titled);

  GStrv distinct = g_new0 (char *, n + 1);
  /* The tabs from @start to @end have the same files. */
  for (guint i = 0, start = 0, end = 0; i < n; i++)
    {
      start = i == end ? i : start;
      while (end < n && compare_titled (&sorted[start], &sorted[end]) == 0)
        end++;
      const Titled *const neighbours[] = { start > 0 ? &sorted[start - 1] : NULL,
                                           end < n ? &sorted[end] : NULL };
      g_autofree char *difference = tell_apart (&sorted[i], neighbours);
      g_autofree char *place = difference != NULL ? dg_path_text (difference) : NULL;
      /* It goes first, since a narrow tab cuts the end of its title. */
      distinct[sorted[i].index] = place != NULL
                                      ? g_strdup_printf (_ ("%s: %s"), place, sorted[i].title)
                                      : g_strdup (sorted[i].title);
    }
  for (guint i = 0; i < n; i++)
    {
      g_free (sorted[i].title);
      g_ptr_array_unref (sorted[i].paths);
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
