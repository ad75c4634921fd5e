#include "readers/read-options.h"

#include <string.h>

#include "model/word-list.h"

void
dg_read_filter_copy (DgReadFilter *copy, const DgReadFilter *filter)
{
  *copy = (DgReadFilter){
    .parts = g_memdup2 (filter->parts, filter->n_parts * sizeof *filter->parts),
    .n_parts = filter->n_parts,
    .commands = g_strdupv (filter->commands),
    .objects = g_strdupv (filter->objects),
    .threads = g_strdupv (filter->threads),
  };
}

void
dg_read_filter_clear (DgReadFilter *filter)
{
  g_free (filter->parts);
  g_strfreev (filter->commands);
  g_strfreev (filter->objects);
  g_strfreev (filter->threads);
  *filter = (DgReadFilter){ 0 };
}

gboolean
dg_read_filter_equal (const DgReadFilter *a, const DgReadFilter *b)
{
  return a->n_parts == b->n_parts &&
         (a->n_parts == 0 || memcmp (a->parts, b->parts, a->n_parts * sizeof *a->parts) == 0) &&
         dg_word_lists_equal (a->commands, b->commands) &&
         dg_word_lists_equal (a->objects, b->objects) &&
         dg_word_lists_equal (a->threads, b->threads);
}
