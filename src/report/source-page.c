#include "report/source-page.h"

#include <glib/gi18n.h>

#include "model/plain-text.h"
#include "report/delta-text.h"
#include "report/listing-text.h"
#include "report/machine-text.h"
#include "report/notes.h"

#define GAP 2
/* For Before's instructions, which stand in front of After's. */
#define LEAST_SIDE_COLUMNS 26
#define MOST_SIDE_COLUMNS 56
#define MAX_LOOPS_SUMMED_UP 10U

typedef struct
{
  GArray *page;
  const DgListing *listing;
  DgTextStyle style;
  /* One profile has only After. */
  DgSide first_side;
  guint n_metrics;
  gboolean side_by_side;
} Table;

static void
clear_line (gpointer data)
{
  DgPageLine *line = data;
  for (guint i = 0; i < line->n_cells; i++)
    g_free (line->cells[i]);
}

static DgPageLine *
add_line (GArray *page, DgPageLineKind kind)
{
  g_array_append_vals (page, &(DgPageLine){ .kind = kind }, 1);
  return &g_array_index (page, DgPageLine, page->len - 1);
}

static void
add_cell (DgPageLine *line, DgTone tone, const char *text)
{
  line->tones[line->n_cells] = tone;
  line->cells[line->n_cells++] = dg_plain_text (text, 0);
}

/* Takes @text, which may be NULL. */
static void
add_prose (GArray *page, DgTone tone, char *text)
{
  if (text != NULL)
    add_cell (add_line (page, tone == DG_TONE_BOLD ? DG_PAGE_TITLE : DG_PAGE_NOTE), tone, text);
  g_free (text);
}

static void
add_headings (const Table *table)
{
  const char *const titles[DG_N_METRICS][4] = {
    { _ ("Self before"), _ ("after"), "Δ", _ ("Self") },
    { _ ("Incl. before"), _ ("after"), "Δ", _ ("Inclusive") },
  };
  const gboolean single = table->first_side == DG_AFTER;
  DgPageLine *line = add_line (table->page, DG_PAGE_HEADINGS);
  for (DgMetric metric = 0; metric < table->n_metrics; metric++)
    for (guint i = single ? 3 : 0; i < (single ? 4U : 3U); i++)
      add_cell (line, DG_TONE_FAINT, titles[metric][i]);
  for (DgSide side = 0; side < DG_N_SIDES && table->side_by_side; side++)
    {
      add_cell (line, DG_TONE_FAINT, "");
      add_cell (line, DG_TONE_FAINT, side == DG_BEFORE ? _ ("Before") : _ ("After"));
    }
}

static void
add_text (DgPageLine *line, const DgListingRow *row, DgSide side, const char *text,
          DgLineChange change)
{
  g_autofree char *code = g_strconcat (dg_line_change_get_mark (change, side), " ", text, NULL);
  const gboolean is_heading = row->kind == DG_ROW_LOOP || row->kind == DG_ROW_LOOP_LENGTH;
  add_cell (line,
            is_heading                 ? DG_TONE_BOLD
            : row->kind != DG_ROW_LINE ? DG_TONE_FAINT
            : change > DG_LINE_SAME    ? DG_TONE_BOLD
                                       : DG_TONE_PLAIN,
            g_strchomp (code));
}

/* With @only_before, it is the old text of an edited line, whose costs stand with the new. */
static void
add_code (const Table *table, const DgListingRow *row, gboolean only_before)
{
  const DgListing *listing = table->listing;
  const DgAnnotatedLine *source = dg_listing_get_line (listing, row);
  const DgListingRow *costs = only_before ? &(const DgListingRow){ 0 } : row;
  DgPageLine *line = add_line (table->page, DG_PAGE_CODE);
  line->change = only_before      ? DG_LINE_REMOVED
                 : source != NULL ? source->change
                                  : DG_LINE_UNCOMPARED;
  for (DgMetric metric = 0; metric < table->n_metrics; metric++)
    {
      for (DgSide side = table->first_side; side < DG_N_SIDES; side++)
        add_cell (line, DG_TONE_PLAIN,
                  dg_listing_format_cost (listing, costs, metric, side, table->style).text);
      if (table->first_side == DG_BEFORE)
        add_cell (line,
                  dg_tone_for_delta (dg_listing_get_sure_delta (listing, costs, metric), FALSE),
                  dg_listing_format_delta (listing, costs, metric, table->style).text);
    }
  g_autofree char *before = dg_listing_dup_text (listing, row, DG_BEFORE);
  g_autofree char *after = dg_listing_dup_text (listing, row, DG_AFTER);
  for (DgSide side = table->first_side; side < DG_N_SIDES; side++)
    {
      add_cell (line, DG_TONE_FAINT,
                only_before && side == DG_AFTER
                    ? ""
                    : dg_listing_format_position (listing, row, side).text);
      if (table->side_by_side)
        add_text (line, row, side, side == DG_BEFORE ? before : after,
                  source != NULL && source->sides[side] != NULL ? line->change
                                                                : DG_LINE_UNCOMPARED);
    }
  if (!table->side_by_side)
    add_text (line, row, DG_AFTER, only_before || after[0] == '\0' ? before : after, line->change);
  if (only_before)
    line->tones[line->n_cells - 1] = DG_TONE_FAINT;
}

/* Numbers go to the right of their column, and the code to the left. No line ends in spaces. */
static void
pad_cells (DgPageLine *lines, guint n_lines, gboolean side_by_side, guint room)
{
  const guint code = lines[n_lines - 1].n_cells - 1;
  glong widths[DG_MAX_PAGE_CELLS] = { 0 };
  for (const DgPageLine *line = lines; line < lines + n_lines; line++)
    for (guint i = 0; i < MIN (line->n_cells, code); i++)
      widths[i] = MAX (widths[i], g_utf8_strlen (line->cells[i], -1));
  const guint first_code = side_by_side ? code - 2 : code;
  glong free_room = room > 0 ? (glong) room : G_MAXINT;
  for (guint i = 0; i <= code; i++)
    free_room -= GAP + (i != first_code ? widths[i] : 0);
  widths[first_code] =
      MIN (widths[first_code], CLAMP (free_room / 2, LEAST_SIDE_COLUMNS, MOST_SIDE_COLUMNS));
  for (DgPageLine *line = lines; line < lines + n_lines; line++)
    {
      while (line->n_cells > 0 && line->cells[line->n_cells - 1][0] == '\0')
        g_free (line->cells[--line->n_cells]);
      for (guint i = 0; i < line->n_cells; i++)
        {
          g_autofree char *whole = line->cells[i];
          const gboolean is_cut =
              i == first_code && side_by_side && g_utf8_strlen (whole, -1) > widths[i];
          g_autofree char *text = dg_plain_text (whole, is_cut ? (gsize) widths[i] - 1 : 0);
          const int spaces = i == code ? 0 : (int) (widths[i] - g_utf8_strlen (text, -1));
          if (i == code || i == first_code)
            line->cells[i] =
                g_strdup_printf ("%*s%s%*s", GAP, "", text, i + 1 < line->n_cells ? spaces : 0, "");
          else
            line->cells[i] = g_strdup_printf ("%*s%s", widths[i] > 0 ? GAP + spaces : 0, "", text);
        }
    }
}

static void
sum_up_loops (const Table *table)
{
  const DgAnnotatedFile *file = dg_listing_get_file (table->listing);
  const DgDeltas *deltas = table->listing->annotation->deltas;
  for (guint32 i = 0; i < MIN (file->loops->len, MAX_LOOPS_SUMMED_UP); i++)
    {
      const DgLoopPair *loop = dg_annotated_file_get_loop (file, i);
      const DgCost *costs = loop->costs[DG_SELF];
      const gboolean single = deltas->comparison->single;
      g_autofree char *text = dg_describe_loop (file, loop, single);
      const DgText cost =
          single ? dg_text_side_cost (deltas, costs[DG_AFTER], table->style)
                 : dg_text_cost_delta (deltas, dg_cost_delta (costs[DG_BEFORE], costs[DG_AFTER]),
                                       table->style);
      add_prose (table->page, DG_TONE_PLAIN, g_strdup_printf ("%s (%s)", text, cost.text));
    }
}

static void
add_file (GArray *page, const DgAnnotation *annotation, guint32 index, const DgPageOptions *options)
{
  const gboolean single = annotation->deltas->comparison->single;
  const DgAnnotatedFile *file = dg_annotation_get_file (annotation, index);
  const DgListingOptions shown = { .max_rows = options->max_rows,
                                   .whole_file = options->whole_file,
                                   .with_other_files = !options->every_file };
  g_autoptr (DgListing) listing = dg_listing_new (annotation, index, &shown);
  const Table table = { page,
                        listing,
                        options->style,
                        single ? DG_AFTER : DG_BEFORE,
                        dg_listing_has_inclusive (listing) ? DG_N_METRICS : 1,
                        file->machine_code && !single };

  add_prose (page, DG_TONE_BOLD,
             g_strdup_printf (file->own || file->machine_code ? "%s" : _ ("Inlined from %s"),
                              dg_annotated_file_get_title (file)));
  for (DgSide side = table.first_side; side < DG_N_SIDES; side++)
    if (file->sides[side].origin != NULL)
      add_prose (page, DG_TONE_FAINT,
                 g_strdup_printf (single              ? "%s"
                                  : side == DG_BEFORE ? _ ("Before: %s")
                                                      : _ ("After: %s"),
                                  file->sides[side].origin));
  for (guint i = 0; i < file->notices.n_messages; i++)
    add_prose (page, DG_TONE_PLAIN, g_strdup (file->notices.messages[i]));
  sum_up_loops (&table);

  const guint first = page->len;
  add_headings (&table);
  for (guint32 i = 0; i < listing->rows->len; i++)
    {
      const DgListingRow *row = dg_listing_get_row (listing, i);
      const DgAnnotatedLine *line = dg_listing_get_line (listing, row);
      if (line != NULL && line->change == DG_LINE_EDITED && !table.side_by_side)
        add_code (&table, row, TRUE);
      add_code (&table, row, FALSE);
    }
  pad_cells (&g_array_index (page, DgPageLine, first), page->len - first, table.side_by_side,
             options->width);
}

GArray *
dg_source_page_new (const DgAnnotation *annotation, const DgPageOptions *options)
{
  const DgDeltas *deltas = annotation->deltas;
  GArray *page = g_array_new (FALSE, FALSE, sizeof (DgPageLine));
  g_array_set_clear_func (page, clear_line);
  add_prose (page, DG_TONE_BOLD,
             g_strdup_printf ("%s (%s)", deltas->comparison->rows[annotation->row].name,
                              dg_deltas_get_event (deltas)->label));
  for (DgMetric metric = 0; metric < DG_N_METRICS; metric++)
    if (metric == DG_SELF || dg_comparison_has_inclusive (deltas->comparison))
      {
        const DgCost costs[] = { dg_deltas_get_cost (deltas, annotation->row, metric, DG_BEFORE),
                                 dg_deltas_get_cost (deltas, annotation->row, metric, DG_AFTER) };
        add_prose (page, DG_TONE_PLAIN, dg_describe_costs (deltas, metric, costs));
      }
  add_prose (page, DG_TONE_PLAIN, dg_deltas_describe_normalising (deltas));

  if (annotation->files->len == 0)
    add_prose (page, DG_TONE_PLAIN, g_strdup (_ ("The profile has no lines for this function.")));
  for (guint32 i = 0; i < annotation->files->len; i++)
    if (options->every_file || i == options->file)
      add_file (page, annotation, i, options);
  return page;
}
