#include "state/workspace/stored-path.h"

static GStrv
split_path (const char *path)
{
  g_autofree char *canonical = g_canonicalize_filename (path, "/");
  return g_strsplit (g_path_skip_root (canonical), "/", -1);
}

char *
dg_path_store (const char *path, const char *folder)
{
  g_auto (GStrv) to = split_path (path);
  g_auto (GStrv) from = split_path (folder);
  gsize shared = 0;
  while (from[shared] != NULL && g_strcmp0 (from[shared], to[shared]) == 0)
    shared++;

  g_autoptr (GString) relative = g_string_new (NULL);
  for (gsize i = shared; from[i] != NULL; i++)
    g_string_append (relative, "../");
  for (gsize i = shared; to[i] != NULL; i++)
    g_string_append_printf (relative, "%s/", to[i]);
  if (relative->len == 0)
    return g_strdup (".");
  g_string_truncate (relative, relative->len - 1);
  return g_uri_escape_string (relative->str, "/ !#$&'()*+,:=@[]", TRUE);
}

char *
dg_path_restore (const char *stored, const char *folder)
{
  g_autofree char *path = g_uri_unescape_string (stored, NULL);
  return path != NULL && *path != '\0' ? g_canonicalize_filename (path, folder) : NULL;
}
