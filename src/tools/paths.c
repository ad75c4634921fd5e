#include "tools/paths.h"

#include <stdlib.h>
#include <string.h>

/* Linux gives up after as many. */
#define MAX_LINKS 40

static void
go_up (GString *path)
{
  char target[PATH_MAX];
  if (g_file_test (path->str, G_FILE_TEST_IS_SYMLINK) && realpath (path->str, target) != NULL)
    g_string_assign (path, target);
  const char *slash = strrchr (path->str, '/');
  g_string_truncate (path, slash != NULL ? (gsize) (slash - path->str) : 0);
}

char *
dg_path_make_absolute (const char *path, const char *folder)
{
  g_autofree char *start = g_path_is_absolute (path) ? g_strdup ("/")
                           : folder != NULL          ? dg_path_make_absolute (folder, NULL)
                                                     : g_get_current_dir ();
  g_autofree char *whole = g_build_filename (start, path, NULL);
  GString *absolute = g_string_new (NULL);
  for (char *rest = whole, *name; (name = strtok_r (rest, "/", &rest)) != NULL;)
    if (g_str_equal (name, ".."))
      go_up (absolute);
    else if (!g_str_equal (name, "."))
      g_string_append_printf (absolute, "/%s", name);
  return g_string_free (g_string_append (absolute, absolute->len == 0 ? "/" : ""), FALSE);
}

gboolean
dg_path_is_descriptor (const char *path)
{
  return g_str_equal (path, "-") || g_str_equal (path, "/dev/stdin") ||
         g_str_has_prefix (path, "/dev/fd/") || g_str_has_prefix (path, "/proc/self/");
}

GStrv
dg_path_follow_links (const char *path)
{
  GStrv paths = g_new0 (char *, MAX_LINKS + 2);
  paths[0] = g_strdup (path);
  for (int i = 0; i < MAX_LINKS && paths[i] != NULL; i++)
    {
      g_autofree char *target = g_file_read_link (paths[i], NULL);
      g_autofree char *folder = g_path_get_dirname (paths[i]);
      paths[i + 1] = target != NULL ? dg_path_make_absolute (target, folder) : NULL;
    }
  return paths;
}
