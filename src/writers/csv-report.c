#include "model/decimal.h"
#include "model/plain-text.h"
#include "writers/long-list.h"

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
  g_autofree char *escaped = dg_text_is_printable_ascii (text) ? NULL : dg_plain_text (text, 0);
  const char *plain = escaped != NULL ? escaped : text;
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
    dg_decimal_write (record->stream, "", value.exact);
  else
    fputs (g_ascii_formatd (text, sizeof text, "%.9g", value.number), record->stream);
}

/* The columns of the bits @aspects. They are there even where the profiles cannot fill them. */
static void
write_quantity (Record *record, const DgTable *table, DgTableLine line, DgColumn column,
                guint aspects)
{
  const DgFigures figures = record->is_heading || aspects == 0
                                ? (DgFigures){ 0 }
                                : dg_table_get_figures (table, line, column);
  const char *id = dg_quantity_get_info (column.quantity, table->query.kind)->id;
  /* An event's name is text from a profile, and a heading is not quoted. */
  g_autofree char *of_event = record->is_heading && column.event != NULL
                                  ? g_strcanon (g_strjoin ("_", id, column.event, NULL),
                                                G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-", '_')
                                  : NULL;
  for (DgAspect aspect = 0; aspect < DG_N_ASPECTS; aspect++)
    if ((aspects >> aspect & 1) != 0)
      write_value (record, of_event != NULL ? of_event : id,
                   table->deltas->comparison->single ? NULL : dg_aspect_get_info (aspect)->id,
                   record->is_heading ? (DgValue){ 0 }
                                      : dg_table_get_value (table, &figures, aspect));
}

typedef struct
{
  const DgTable *table;
  const DgReportOptions *options;
} Listing;

/* @position is DG_NO_ID for the heading. */
static void
write_record (FILE *stream, guint32 position, gconstpointer data)
{
  const DgTable *table = ((const Listing *) data)->table;
  const DgReportOptions *options = ((const Listing *) data)->options;
  static const DgRow no_row;
  static const DgColumn self = { .quantity = DG_QUANTITY_SELF };
  static const DgColumn inclusive = { .quantity = DG_QUANTITY_INCLUSIVE };
  const DgDeltas *deltas = table->deltas;
  const DgComparison *comparison = deltas->comparison;
  const guint sides = comparison->single ? 1U << DG_ASPECT_AFTER : DG_SIDES_AND_DELTA;
  Record record = { stream, position == DG_NO_ID, FALSE };
  const DgTableLine line =
      record.is_heading ? (DgTableLine){ DG_NO_ID, DG_ROOT_NODE } : table->lines[position];
  const DgRow *row = line.row == DG_NO_ID ? &no_row : &comparison->rows[line.row];
  const DgCallNode *node = table->tree != NULL ? dg_call_tree_get (table->tree, line.item) : NULL;

  if (node != NULL && start_field (&record, "depth", NULL))
    fprintf (stream, "%u", node->depth - 1);
  write_text (&record, "function",
              record.is_heading ? NULL : dg_table_get_name (table, line, DG_ASPECT_DELTA));
  if (!comparison->single)
    write_text (&record, "status",
                line.row == DG_NO_ID ? NULL
                                     : dg_status_get_id (dg_deltas_get_status (deltas, line.row)));
  write_text (&record, "event", dg_deltas_get_event (deltas)->name);
  if (node == NULL || !dg_tree_kind_goes_up (dg_table_kind_get_tree (table->query.kind)))
    write_quantity (&record, table, line, self, sides);
  write_quantity (&record, table, line, inclusive, sides);
  write_quantity (&record, table, line, (DgColumn){ .quantity = DG_QUANTITY_CALLS }, sides);
  if (start_field (&record, "approximate", NULL))
    putc_unlocked ('0' + (node != NULL ? dg_portion_is_estimate (&node->cost)
                                       : dg_deltas_is_approximate (deltas, line.row)),
                   stream);
  write_text (&record, "file", row->file);
  write_text (&record, "object", row->object);
  write_text (&record, comparison->single ? "full_name" : "full_name_before",
              row->full_name[DG_BEFORE]);
  if (!comparison->single)
    write_text (&record, "full_name_after", row->full_name[DG_AFTER]);
  if (!comparison->single && node == NULL)
    {
      write_text (&record, "match", dg_pairing_get_id (row->pairing));
      const guint extras = options->compute | (deltas->noise != NULL ? 1U << DG_ASPECT_MARGIN : 0);
      write_quantity (&record, table, line, self, extras);
      write_quantity (&record, table, line, inclusive, extras);
    }
  for (const char *const *event = options->column_events.names; *event != NULL; event++)
    {
      write_quantity (&record, table, line, (DgColumn){ DG_QUANTITY_SELF, 0, *event }, sides);
      write_quantity (&record, table, line, (DgColumn){ DG_QUANTITY_INCLUSIVE, 0, *event }, sides);
    }
  fputs ("\r\n", stream);
}

gboolean
dg_csv_write (const DgWriting *writing, GError **error G_GNUC_UNUSED)
{
  g_autoptr (DgTable) table = dg_report_list (writing->diff->deltas, writing->options);
  const Listing listing = { table, writing->options };
  write_record (writing->stream, DG_NO_ID, &listing);
  dg_write_long_list (writing, table->n_lines, write_record, &listing);
  return TRUE;
}
