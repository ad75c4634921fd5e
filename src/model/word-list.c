#include "model/word-list.h"

gboolean
dg_word_lists_equal (GStrv a, GStrv b)
{
  static const char *const none[] = { NULL };
  return g_strv_equal (a != NULL ? (const char *const *) a : none,
                       b != NULL ? (const char *const *) b : none);
}
