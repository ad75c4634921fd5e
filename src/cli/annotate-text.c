#include "cli/annotate-text.h"

#include <glib/gi18n.h>

#include "cli/text-table.h"
#include "report/listing-text.h"
#include "report/notes.h"

typedef struct
{
  const DgListing *listing;
  DgTextTable *table;
  gboolean single;
  guint n_metrics;
} Table;

static void
add_columns (const Table *table)
{
  const char *const titles[DG_N_METRICS][4] = {
    { _ ("Self before"), _ ("after"), "Δ", _ ("Self") },
    { _ ("Incl. before"), _ ("after"), "Δ", _ ("Inclusive") },
  };
  for (DgMetric metric = 0; metric < table->n_metrics; metric++)
    for (guint i = table->single ? 3 : 0; i < (table->single ? 4U : 3U); i++)
      dg_text_table_add_column (table->table, titles[metric][i], DG_ALIGN_RIGHT);
  for (DgSide side = table->single ? DG_AFTER : DG_BEFORE; side < DG_N_SIDES; side++)
    dg_text_table_add_column (table->table, "", DG_ALIGN_RIGHT);
  dg_text_table_add_column (table->table, "", DG_ALIGN_LEFT);
}

static void
add_costs (const Table *table, const DgListingRow *row)
{
  for (DgMetric metric = 0; metric < table->n_metrics; metric++)
    {
      for (DgSide side = table->single ? DG_AFTER : DG_BEFORE; side < DG_N_SIDES; side++)
        dg_text_table_add_cell (
            table->table, DG_TONE_PLAIN,
            dg_listing_format_cost (table->listing, row, metric, side, DG_TEXT_COMPACT).text);
      if (!table->single)
        dg_text_table_add_cell (
            table->table,
            dg_tone_for_delta (dg_listing_get_sure_delta (table->listing, row, metric), FALSE),
            dg_listing_format_delta (table->listing, row, metric, DG_TEXT_COMPACT).text);
    }
}

/* @sides has a bit for each side whose position to show. */
static void
add_code (const Table *table, const DgListingRow *row, guint sides, DgLineChange change,
          DgTone tone, const char *code)
{
  for (DgSide side = table->single ? DG_AFTER : DG_BEFORE; side < DG_N_SIDES; side++)
    dg_text_table_add_cell (
        table->table, DG_TONE_FAINT,
        sides & (1U << side) ? dg_listing_format_position (table->listing, row, side).text : "");
  g_autofree char *text = g_strconcat (dg_line_change_get_mark (change), " ", code, NULL);
  dg_text_table_add_cell (table->table, tone, g_strchomp (text));
}

static void
add_row (const Table *table, const DgListingRow *row)
{
  const DgAnnotatedLine *line = dg_listing_get_line (table->listing, row);
  const DgLineChange change = line != NULL ? line->change : DG_LINE_UNCOMPARED;
  g_autofree char *before = dg_listing_dup_text (table->listing, row, DG_BEFORE);
  g_autofree char *after = dg_listing_dup_text (table->listing, row, DG_AFTER);
  if (change == DG_LINE_EDITED)
    {
      add_costs (table, &(DgListingRow){ 0 });
      add_code (table, row, 1U << DG_BEFORE, DG_LINE_REMOVED, DG_TONE_FAINT, before);
    }
  add_costs (table, row);
  add_code (table, row, (1U << DG_BEFORE) | (1U << DG_AFTER), change,
            line == NULL            ? DG_TONE_FAINT
            : change > DG_LINE_SAME ? DG_TONE_BOLD
                                    : DG_TONE_PLAIN,
            after[0] != '\0' ? after : before);
}

static void
write_file (const DgAnnotation *annotation, guint32 index, const DgAnnotateTextOptions *options,
            const DgTextTarget *target)
{
  const DgComparison *comparison = annotation->deltas->comparison;
  const DgAnnotatedFile *file = dg_annotation_get_file (annotation, index);
  const char *name = dg_annotated_file_get_title (file);
  g_autofree char *title = file->own || file->machine_code
                               ? g_strdup (name)
                               : g_strdup_printf (_ ("Inlined from %s"), name);
  putc ('\n', target->stream);
  dg_terminal_write_line (target, DG_TONE_BOLD, title);
  for (DgSide side = comparison->single ? DG_AFTER : DG_BEFORE; side < DG_N_SIDES; side++)
    if (file->sides[side].origin != NULL)
      {
        g_autofree char *origin = g_strdup_printf (comparison->single  ? "%s"
                                                   : side == DG_BEFORE ? _ ("Before: %s")
                                                                       : _ ("After: %s"),
                                                   file->sides[side].origin);
        dg_terminal_write_line (target, DG_TONE_FAINT, origin);
      }
  for (guint i = 0; i < file->notices.n_messages; i++)
    dg_terminal_write_line (target, DG_TONE_PLAIN, file->notices.messages[i]);

  const DgListingOptions shown = { .whole_file = options->whole_file,
                                   .with_other_files = !options->every_file };
  g_autoptr (DgListing) listing = dg_listing_new (annotation, index, &shown);
  g_autoptr (DgTextTable) cells = dg_text_table_new ();
  const Table table = { listing, cells, comparison->single,
                        dg_listing_has_inclusive (listing) ? DG_N_METRICS : 1 };
  add_columns (&table);
  for (guint32 i = 0; i < listing->rows->len; i++)
    add_row (&table, dg_listing_get_row (listing, i));
  putc ('\n', target->stream);
  dg_text_table_write (cells, target);
}

void
dg_write_annotation_text (const DgAnnotation *annotation, guint32 file,
                          const DgAnnotateTextOptions *options, const DgTextTarget *target)
{
  const DgDeltas *deltas = annotation->deltas;
  g_autofree char *title =
      g_strdup_printf ("%s (%s)", deltas->comparison->rows[annotation->row].name,
                       dg_deltas_get_event (deltas)->label);
  dg_terminal_write_line (target, DG_TONE_BOLD, title);
  for (DgMetric metric = 0; metric < DG_N_METRICS; metric++)
    if (metric == DG_SELF || dg_comparison_has_inclusive (deltas->comparison))
      {
        const DgCost costs[] = { dg_deltas_get_cost (deltas, annotation->row, metric, DG_BEFORE),
                                 dg_deltas_get_cost (deltas, annotation->row, metric, DG_AFTER) };
        g_autofree char *text = dg_describe_costs (deltas, metric, costs);
        dg_terminal_write_line (target, DG_TONE_PLAIN, text);
      }
  g_autofree char *normalising = dg_deltas_describe_normalising (deltas);
  if (normalising != NULL)
    dg_terminal_write_line (target, DG_TONE_PLAIN, normalising);

  if (annotation->files->len == 0)
    dg_terminal_write_line (target, DG_TONE_PLAIN,
                            _ ("The profile has no lines for this function."));
  for (guint32 i = 0; i < annotation->files->len; i++)
    if (options->every_file || i == file)
      write_file (annotation, i, options, target);
}
