#include "model/recorded-path.h"

#include <string.h>

const char *
dg_recorded_path_get_tail (const char *path, guint n_parts)
{
  for (const char *c = path + strlen (path); c > path; c--)
    if ((c[-1] == '/' || c[-1] == '\\') && --n_parts == 0)
      return c;
  return path;
}

const char *
dg_recorded_path_get_name (const char *path)
{
  return dg_recorded_path_get_tail (path, 1);
}

const char *
dg_recorded_path_skip_clone (const char *path)
{
  const char *cache = strstr (path, "/deltagrind/projects/");
  const char *clone = cache != NULL ? strstr (cache, "/work/") : NULL;
  return clone != NULL ? clone + strlen ("/work/") : path;
}

GStrv
dg_recorded_path_split (const char *path)
{
  GStrv parts = g_strsplit_set (path, "/\\", -1);
  guint n = 0;
  for (guint i = 0; parts[i] != NULL; i++)
    {
      char *part = parts[i];
      const gboolean goes_up = strcmp (part, "..") == 0;
      if (goes_up && n > 0)
        g_free (parts[--n]);
      if (goes_up || part[0] == '\0' || strcmp (part, ".") == 0)
        g_free (part);
      else
        parts[n++] = part;
    }
  parts[n] = NULL;
  return parts;
}

guint
dg_recorded_path_count_shared (const char *a, const char *b)
{
  g_auto (GStrv) first = dg_recorded_path_split (a);
  g_auto (GStrv) second = dg_recorded_path_split (b);
  guint n = 0;
  for (guint i = g_strv_length (first), j = g_strv_length (second);
       i > 0 && j > 0 && strcmp (first[i - 1], second[j - 1]) == 0; i--, j--)
    n++;
  return n;
}

gboolean
dg_recorded_path_is_foreign (const char *path)
{
  static const char *const marks[] = { "/usr/include/",   "/usr/lib/",           "/usr/lib64/",
                                       "/usr/share/",     "/usr/local/include/", "/rustc/",
                                       "/.cargo/",        "/.rustup/",           "/.opam/",
                                       "/go/pkg/mod/",    "/nix/store/",         "/site-packages/",
                                       "/dist-packages/", "/include/c++/" };
  for (gsize i = 0; i < G_N_ELEMENTS (marks); i++)
    if (strstr (path, marks[i]) != NULL)
      return TRUE;
  return FALSE;
}
