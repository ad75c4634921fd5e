#include "model/word-list.h"

gboolean
dg_word_lists_equal (GStrv a, GStrv b)
{
  static const char *const none[] = { NULL };
  return g_strv_equal (a != NULL ? (const char *const *) a : none,
                       b != NULL ? (const char *const *) b : none);
}

void
dg_word_list_extend (GStrv *list, gconstpointer more)
{
  const gsize n_old = *list != NULL ? g_strv_length (*list) : 0;
  const gsize n_more = more != NULL ? g_strv_length ((GStrv) more) : 0;
  *list = g_renew (char *, *list, n_old + n_more + 1);
  for (gsize i = 0; i < n_more; i++)
    (*list)[n_old + i] = g_strdup (((const char *const *) more)[i]);
  (*list)[n_old + n_more] = NULL;
}
