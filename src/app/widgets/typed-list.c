#include "app/widgets/typed-list.h"

GStrv
dg_typed_list_split (const char *text, const char *separator)
{
  g_auto (GStrv) pieces = g_strsplit (text, separator, -1);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  for (char **piece = pieces; *piece != NULL; piece++)
    if (g_strstrip (*piece)[0] != '\0')
      g_strv_builder_add (builder, *piece);
  g_auto (GStrv) items = g_strv_builder_end (builder);
  return items[0] != NULL ? g_steal_pointer (&items) : NULL;
}

char *
dg_typed_list_join (GStrv items, const char *separator)
{
  g_autofree char *joined = items != NULL ? g_strjoinv (separator, items) : g_strdup ("");
  return g_utf8_make_valid (joined, -1);
}
