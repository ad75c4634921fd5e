#include "writers/code-links.h"

#include "model/recorded-path.h"
#include "tools/git.h"

static guint32
find_line_after (const DgLocation *location)
{
  guint32 line = location->side == DG_AFTER ? location->line : 0;
  gboolean is_past = FALSE;
  for (guint i = 0; location->side == DG_BEFORE && i < location->hunk->len; i++)
    {
      const guint32 *numbers = g_array_index (location->hunk, DgHunkLine, i).numbers;
      is_past |= numbers[DG_BEFORE] == location->line;
      line = numbers[DG_AFTER] != 0 ? numbers[DG_AFTER] : line;
      if (is_past && numbers[DG_AFTER] != 0)
        break;
    }
  return line;
}

static char *
find_path_below (const char *folder, const char *path)
{
  g_autofree char *real = folder != NULL ? realpath (folder, NULL) : NULL;
  g_autoptr (GFile) top = real != NULL ? g_file_new_for_path (real) : NULL;
  g_autoptr (GFile) file = g_file_new_for_path (path);
  return top != NULL ? g_file_get_relative_path (top, file) : NULL;
}

char *
dg_code_link_find (const DgReportOptions *options, const DgLocation *location, guint32 *line)
{
  *line = location != NULL ? find_line_after (location) : 0;
  if (*line == 0)
    return NULL;
  if (!g_path_is_absolute (location->file))
    return g_file_test (location->file, G_FILE_TEST_IS_REGULAR) ||
                   !(dg_recorded_path_is_foreign (location->file) || location->file[0] == '.')
               ? g_strdup (location->file)
               : NULL;
  g_autofree char *checkout = dg_git_find_checkout (location->file);
  const char *const tops[] = { checkout, options->source_folders[location->side], "." };
  char *path = NULL;
  for (gsize i = 0; i < G_N_ELEMENTS (tops) && path == NULL; i++)
    path = find_path_below (tops[i], location->file);
  return path;
}

char *
dg_code_link_dup_url (const DgReportOptions *options, const DgLocation *location)
{
  guint32 line = 0;
  g_autofree char *path =
      options->link != NULL ? dg_code_link_find (options, location, &line) : NULL;
  if (path == NULL)
    return NULL;
  g_autofree char *escaped = g_uri_escape_string (path, "/", FALSE);
  g_autoptr (GString) url = g_string_new (options->link);
  g_string_replace (url, "{line}", dg_text_printf ("%u", line).text, 0);
  g_string_replace (url, "{path}", escaped, 0);
  return g_uri_escape_string (url->str, "%:/?#@!$&+,;=", FALSE);
}
