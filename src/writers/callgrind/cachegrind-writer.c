#include "writers/callgrind/export-events.h"

gboolean
dg_cachegrind_write (const DgWriting *writing, GError **error)
{
  const DgDeltas *deltas = writing->diff->deltas;
  FILE *stream = writing->stream;
  g_autoptr (GPtrArray) events = dg_export_events (writing, FALSE, G_MAXUINT, error);
  if (events == NULL)
    return FALSE;

  dg_export_write_description (deltas, writing->notes, stream);
  fputs ("events:", stream);
  for (guint i = 0; i < events->len; i++)
    {
      g_autofree char *name = dg_export_dup_name (dg_deltas_get_event (events->pdata[i])->name);
      fprintf (stream, " %s", g_strdelimit (name, " ", '_'));
    }
  for (DgId id = 0; id < deltas->comparison->n_rows && dg_writing_goes_on (writing); id++)
    {
      const DgRow *row = &deltas->comparison->rows[id];
      g_autofree char *file = dg_export_dup_name (row->file);
      g_autofree char *function = dg_export_dup_name (dg_row_get_full_name (row));
      fprintf (stream, "\nfl=%s\nfn=%s\n0", file, function);
      for (guint i = 0; i < events->len; i++)
        fprintf (stream, " %" G_GINT64_FORMAT, dg_deltas_get_delta (events->pdata[i], id, DG_SELF));
    }
  fputs ("\nsummary:", stream);
  for (guint i = 0; i < events->len; i++)
    fprintf (stream, " %" G_GINT64_FORMAT, dg_deltas_get_total_delta (events->pdata[i]));
  putc ('\n', stream);
  return TRUE;
}
