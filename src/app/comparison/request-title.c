#include "app/comparison/request-title.h"

#include <glib/gi18n.h>

#include "model/plain-text.h"
#include "tools/paths.h"

#define MAX_TITLE_CHARS 120

const char *
dg_path_get_distinct_tail (const char *path, const char *other)
{
  gsize start = strlen (path);
  gsize other_start = strlen (other);
  if (g_str_equal (path, other))
    other_start = 0;
  while (start > 0 && other_start > 0 && path[start - 1] == other[other_start - 1])
    {
      start--;
      other_start--;
    }
  if (start > 0 && path[start] == G_DIR_SEPARATOR)
    start--;
  while (start > 0 && path[start - 1] != G_DIR_SEPARATOR)
    start--;
  return path + start;
}

char *
dg_request_dup_side_title (const DgRequest *request, DgSide side)
{
  const DgInput *input = &request->inputs[side];
  const DgInput *other = &request->inputs[dg_side_other (side)];
  if (dg_input_is_empty (input))
    return NULL;
  if (input->title != NULL)
    return dg_plain_text (input->title, MAX_TITLE_CHARS);

  const char *tail =
      dg_path_get_distinct_tail (input->paths[0], dg_input_is_empty (other) ? "" : other->paths[0]);
  g_autofree char *display = g_str_equal (input->paths[0], "-") ? g_strdup (_ ("standard input"))
                             : dg_path_is_descriptor (input->paths[0])
                                 ? g_strdup_printf (_ ("pipe %s"), tail)
                                 : g_filename_display_name (tail);
  g_autofree char *name = dg_plain_text (display, MAX_TITLE_CHARS);
  const guint more = g_strv_length (input->paths) - 1;
  if (more == 0)
    return g_steal_pointer (&name);
  return g_strdup_printf (ngettext ("%s and %u more", "%s and %u more", more), name, more);
}

char *
dg_request_dup_title (const DgRequest *request)
{
  g_autofree char *before = dg_request_dup_side_title (request, DG_BEFORE);
  g_autofree char *after = dg_request_dup_side_title (request, DG_AFTER);
  if (before != NULL && after != NULL)
    return g_strdup_printf (_ ("%s → %s"), before, after);
  if (before == NULL && after == NULL)
    return g_strdup (_ ("New Comparison"));
  return g_strdup (before != NULL ? before : after);
}
