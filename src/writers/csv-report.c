#include "model/plain-text.h"
#include "writers/writer.h"

/* The heading goes through the same code as a row, so the two cannot fall out of step. */
typedef struct
{
  FILE *stream;
  gboolean is_heading;
  gboolean after_field;
} Record;

/* TRUE when a value is to follow. */
static gboolean
start_field (Record *record, const char *title, const char *title_suffix)
{
  if (record->after_field)
    putc_unlocked (',', record->stream);
  record->after_field = TRUE;
  if (record->is_heading)
    fprintf (record->stream, title_suffix != NULL ? "%s_%s" : "%s", title, title_suffix);
  return !record->is_heading;
}

static void
write_text (Record *record, const char *title, const char *text)
{
  if (!start_field (record, title, NULL) || text == NULL || *text == '\0')
    return;
  g_autofree char *plain = dg_plain_text (text, 0);
  putc_unlocked ('"', record->stream);
  /* Spreadsheets run a field that starts like a formula, quoted or not. */
  if (strchr ("=+-@", plain[strspn (plain, " ")]) != NULL)
    putc_unlocked ('\'', record->stream);
  for (const char *at = plain; *at != '\0'; at++)
    {
      if (*at == '"')
        putc_unlocked ('"', record->stream);
      putc_unlocked (*at, record->stream);
    }
  putc_unlocked ('"', record->stream);
}

static void
write_value (Record *record, const char *title, const char *suffix, DgValue value)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  if (!start_field (record, title, suffix) || !value.known)
    return;
  if (value.is_integer)
    fprintf (record->stream, "%" G_GINT64_FORMAT, value.exact);
  else
    fputs (g_ascii_formatd (text, sizeof text, "%.9g", value.number), record->stream);
}

/* The columns of the bits @aspects. They are there even where the profiles cannot fill them. */
static void
write_quantity (Record *record, const DgTable *table, DgId row, DgQuantity quantity, guint aspects)
{
  const DgFigures figures = record->is_heading || aspects == 0
                                ? (DgFigures){ 0 }
                                : dg_figures_of_row (table->deltas, row, quantity);
  for (DgAspect aspect = 0; aspect < DG_N_ASPECTS; aspect++)
    if ((aspects >> aspect & 1) != 0)
      write_value (record, dg_quantity_get_info (quantity, DG_TABLE_FUNCTIONS)->id,
                   table->deltas->comparison->single ? NULL : dg_aspect_get_info (aspect)->id,
                   record->is_heading ? (DgValue){ 0 }
                                      : dg_table_get_value (table, &figures, aspect));
}

/* @id is DG_NO_ID for the heading. */
static void
write_record (const DgTable *table, const DgReportOptions *options, DgId id, FILE *stream)
{
  static const DgRow no_row;
  static const DgQuantity quantities[] = { DG_QUANTITY_SELF, DG_QUANTITY_INCLUSIVE,
                                           DG_QUANTITY_CALLS };
  const DgDeltas *deltas = table->deltas;
  const DgComparison *comparison = deltas->comparison;
  Record record = { stream, id == DG_NO_ID, FALSE };
  const DgRow *row = record.is_heading ? &no_row : &comparison->rows[id];
  write_text (&record, "function", row->name);
  if (!comparison->single)
    write_text (&record, "status",
                record.is_heading ? NULL : dg_status_get_id (dg_deltas_get_status (deltas, id)));
  write_text (&record, "event", dg_deltas_get_event (deltas)->name);
  for (gsize i = 0; i < G_N_ELEMENTS (quantities); i++)
    write_quantity (&record, table, id, quantities[i],
                    comparison->single ? 1U << DG_ASPECT_AFTER : DG_SIDES_AND_DELTA);
  if (start_field (&record, "approximate", NULL))
    putc_unlocked (dg_deltas_is_approximate (deltas, id) ? '1' : '0', stream);
  write_text (&record, "file", row->file);
  write_text (&record, "object", row->object);
  write_text (&record, comparison->single ? "full_name" : "full_name_before",
              row->full_name[DG_BEFORE]);
  if (!comparison->single)
    {
      write_text (&record, "full_name_after", row->full_name[DG_AFTER]);
      write_text (&record, "match", dg_pairing_get_id (row->pairing));
      const guint extras = options->compute | (deltas->noise != NULL ? 1U << DG_ASPECT_MARGIN : 0);
      write_quantity (&record, table, id, DG_QUANTITY_SELF, extras);
      write_quantity (&record, table, id, DG_QUANTITY_INCLUSIVE, extras);
    }
  fputs ("\r\n", stream);
}

gboolean
dg_csv_write (const DgWriting *writing, GError **error G_GNUC_UNUSED)
{
  g_autoptr (DgTable) table =
      dg_report_list_every_function (writing->diff->deltas, writing->options);
  /* Once, since locking for each byte is slow. */
  flockfile (writing->stream);
  write_record (table, writing->options, DG_NO_ID, writing->stream);
  for (guint32 i = 0; i < table->n_lines && dg_writing_goes_on (writing); i++)
    write_record (table, writing->options, table->lines[i].row, writing->stream);
  funlockfile (writing->stream);
  return TRUE;
}
