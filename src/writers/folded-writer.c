#include <glib/gi18n.h>

#include "model/errors.h"
#include "model/plain-text.h"
#include "writers/writer.h"

/* A name is repeated in every stack that holds it. */
#define MOST_NAME_CHARS 4096

/* The format has no quoting, so a semicolon in a name has to become something else. */
static char *
name_frame (const DgRow *row)
{
  char *name = dg_plain_text (row->name[0] != '\0' ? row->name : "[unknown]", MOST_NAME_CHARS);
  if (name[0] == '#')
    name[0] = '_';
  return g_strdelimit (name, ";", ':');
}

static gboolean
check_costs (const GArray *stacks, GError **error)
{
  for (DgId id = 0; id < stacks->len; id++)
    {
      const DgCost *self = dg_stacks_get (stacks, id)->costs[DG_SELF];
      if (self[DG_BEFORE] < 0 || self[DG_AFTER] < 0)
        return dg_fail (error, DG_ERROR_BAD_OPTION, "%s",
                        _ ("Folded stacks cannot hold the negative costs of this event"));
    }
  return TRUE;
}

static void
write_stack (const GArray *stacks, DgId leaf, const GPtrArray *names, GArray *path, FILE *stream)
{
  g_array_set_size (path, 0);
  for (DgId id = leaf; id != DG_NO_ID; id = dg_stacks_get (stacks, id)->parent)
    g_array_append_val (path, dg_stacks_get (stacks, id)->row);
  for (guint depth = path->len; depth-- > 0;)
    {
      fputs (g_ptr_array_index (names, g_array_index (path, DgId, depth)), stream);
      fputc (depth > 0 ? ';' : ' ', stream);
    }
}

gboolean
dg_folded_write (const DgWriting *writing, const GArray *stacks, GError **error)
{
  if (!check_costs (stacks, error))
    return FALSE;

  const DgComparison *comparison = writing->diff->comparison;
  FILE *stream = writing->stream;
  g_autoptr (GPtrArray) names = g_ptr_array_new_full (comparison->n_rows, g_free);
  for (DgId row = 0; row < comparison->n_rows; row++)
    g_ptr_array_add (names, name_frame (&comparison->rows[row]));

  g_autoptr (GArray) path = g_array_new (FALSE, FALSE, sizeof (DgId));
  for (DgId id = 0; id < stacks->len && dg_writing_goes_on (writing); id++)
    {
      const DgCost *self = dg_stacks_get (stacks, id)->costs[DG_SELF];
      if (self[DG_BEFORE] == 0 && self[DG_AFTER] == 0)
        continue;
      write_stack (stacks, id, names, path, stream);
      if (!comparison->single)
        fprintf (stream, "%" G_GINT64_FORMAT " ", self[DG_BEFORE]);
      fprintf (stream, "%" G_GINT64_FORMAT "\n", self[DG_AFTER]);
    }
  return TRUE;
}
