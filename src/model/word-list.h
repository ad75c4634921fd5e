/* Lists of words, such as rules, filters and arguments. NULL stands for an empty one. */
#pragma once

#include <glib.h>

/* A borrowed list, which lasts to the end of the block or to the first word that is NULL. */
#define DG_WORDS(...) ((const char *const[]){ __VA_ARGS__, NULL })

gboolean dg_word_lists_equal (GStrv a, GStrv b);
/* Adds copies of @more, a list of const or plain strings, to *@list, which is then never NULL. */
void dg_word_list_extend (GStrv *list, gconstpointer more);
