#include "app/shell/tab-text.h"

#include <glib/gi18n.h>

#include "app/comparison/request-title.h"
#include "model/plain-text.h"

#define MAX_PATH_CHARS 200

char *
dg_tab_text_title (const DgTabState *tab)
{
  if (tab->history != NULL)
    return dg_history_state_dup_title (tab->history);
  return dg_request_dup_title (tab->request);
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
