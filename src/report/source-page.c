#include "report/source-page.h"

#include <glib/gi18n.h>

#include "model/plain-text.h"
#include "report/listing-text.h"
#include "report/notes.h"

#define GAP 2

typedef struct
{
  GArray *page;
  const DgListing *listing;
  DgTextStyle style;
  /* One profile has only After. */
  DgSide first_side;
  guint n_metrics;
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
  for (DgSide side = table->first_side; side < DG_N_SIDES; side++)
    add_cell (line, DG_TONE_FAINT,
              only_before && side == DG_AFTER
                  ? ""
                  : dg_listing_format_position (listing, row, side).text);

  g_autofree char *before = dg_listing_dup_text (listing, row, DG_BEFORE);
  g_autofree char *after = dg_listing_dup_text (listing, row, DG_AFTER);
  g_autofree char *code = g_strconcat (dg_line_change_get_mark (line->change), " ",
                                       only_before || after[0] == '\0' ? before : after, NULL);
  add_cell (line,
            source == NULL || only_before ? DG_TONE_FAINT
            : line->change > DG_LINE_SAME ? DG_TONE_BOLD
                                          : DG_TONE_PLAIN,
            g_strchomp (code));
}

/* Numbers go to the right of their column, and the code to the left. No line ends in spaces. */
static void
pad_cells (DgPageLine *lines, guint n_lines)
{
  const guint code = lines[n_lines - 1].n_cells - 1;
  glong widths[DG_MAX_PAGE_CELLS] = { 0 };
  for (const DgPageLine *line = lines; line < lines + n_lines; line++)
    for (guint i = 0; i < MIN (line->n_cells, code); i++)
      widths[i] = MAX (widths[i], g_utf8_strlen (line->cells[i], -1));
  for (DgPageLine *line = lines; line < lines + n_lines; line++)
    {
      while (line->n_cells > 0 && line->cells[line->n_cells - 1][0] == '\0')
        g_free (line->cells[--line->n_cells]);
      for (guint i = 0; i < line->n_cells; i++)
        {
          g_autofree char *text = line->cells[i];
          const glong spaces = i == code        ? GAP
                               : widths[i] == 0 ? 0
                                                : GAP + widths[i] - g_utf8_strlen (text, -1);
          line->cells[i] = g_strdup_printf ("%*s%s", (int) spaces, "", text);
        }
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
  const Table table = { page, listing, options->style, single ? DG_AFTER : DG_BEFORE,
                        dg_listing_has_inclusive (listing) ? DG_N_METRICS : 1 };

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

  const guint first = page->len;
  add_headings (&table);
  for (guint32 i = 0; i < listing->rows->len; i++)
    {
      const DgListingRow *row = dg_listing_get_row (listing, i);
      const DgAnnotatedLine *line = dg_listing_get_line (listing, row);
      if (line != NULL && line->change == DG_LINE_EDITED)
        add_code (&table, row, TRUE);
      add_code (&table, row, FALSE);
    }
  pad_cells (&g_array_index (page, DgPageLine, first), page->len - first);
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
