#include "cli/text-report.h"

#include <glib/gi18n.h>

#include "analysis/noise/noise.h"
#include "cli/text-table.h"
#include "model/plain-text.h"
#include "report/report-summary.h"

#define PROSE_COLUMNS 100U
#define BAR_CELLS 6
/* On a narrower terminal, the names need the room of the bars and of redundant columns. */
#define ROOMY_WIDTH 100U
#define MOST_FULL_NAME_CHARS 300

static void
write_heading (const DgTextTarget *target, const char *text)
{
  putc ('\n', target->stream);
  dg_terminal_write_line (target, DG_TONE_BOLD, text);
}

/* Breaks lines only on a terminal: in a file, a whole sentence is easier to search for. */
static void
write_prose (const DgTextTarget *target, int indent, DgTone tone, const char *text)
{
  if (text == NULL || *text == '\0')
    return;
  const gsize limit = target->width > 0 ? MIN (target->width - 1, PROSE_COLUMNS) : G_MAXSIZE;
  g_autofree char *plain = dg_plain_text (text, 0);
  g_auto (GStrv) words = g_strsplit (plain, " ", -1);
  for (char **word = words; *word != NULL;)
    {
      g_autoptr (GString) line = g_string_new (*word);
      gsize columns = indent + dg_terminal_measure (*word);
      for (word++; *word != NULL && (columns += 1 + dg_terminal_measure (*word)) <= limit; word++)
        g_string_append (g_string_append_c (line, ' '), *word);
      fprintf (target->stream, "%*s", indent, "");
      dg_terminal_write_line (target, tone, line->str);
    }
}

static void
add_total (DgTextTable *table, const char *label, DgTone tone, DgText cost, const char *remark)
{
  dg_text_table_add_cell (table, DG_TONE_FAINT, label);
  dg_text_table_add_cell (table, tone, cost.text);
  dg_text_table_add_cell (table, tone, remark);
}

static void
write_totals (const DgDeltas *deltas, const DgReportOptions *options, const DgTextTarget *target)
{
  const DgSharedEvent *event = dg_deltas_get_event (deltas);
  const DgTextStyle style = dg_report_get_total_style (deltas, options);
  const gboolean single = deltas->comparison->single;
  g_autofree char *event_name = dg_report_describe_event (deltas);
  write_prose (target, 0, DG_TONE_BOLD, event_name);

  g_autoptr (DgTextTable) table = dg_text_table_new ();
  dg_text_table_add_column (table, NULL, DG_ALIGN_LEFT);
  dg_text_table_add_column (table, NULL, DG_ALIGN_RIGHT);
  dg_text_table_add_column (table, NULL, DG_ALIGN_LEFT);
  for (DgSide side = 0; side < (single ? 1 : DG_N_SIDES); side++)
    {
      g_autofree char *title = dg_report_describe_side (deltas, options, side);
      add_total (table, single ? _ ("Total") : dg_side_get_title (side), DG_TONE_PLAIN,
                 dg_text_cost (deltas->sides[side].total, event, style), title);
    }
  if (!single)
    {
      const DgCost delta = dg_deltas_get_total_delta (deltas);
      g_autofree char *change = dg_report_describe_total_change (deltas, options);
      add_total (table, _ ("Change"), dg_tone_for_delta (delta, dg_deltas_total_is_noise (deltas)),
                 dg_text_delta (delta, event, style), change);
    }
  dg_text_table_write (table, target);

  g_auto (GStrv) caveats = dg_report_list_caveats (deltas);
  for (guint i = 0; caveats[i] != NULL; i++)
    write_prose (target, 2, DG_TONE_PLAIN, caveats[i]);
}

static void
write_finding (const DgDiff *diff, const DgReportOptions *options, const DgFinding *finding,
               const DgTextTarget *target)
{
  const DgTone tone = dg_tone_for_delta (finding->delta, FALSE);
  g_autofree char *size = dg_report_describe_finding_size (diff, options, finding);
  dg_terminal_write (target, tone, finding->delta < 0 ? "  ▼ " : "  ▲ ");
  dg_terminal_write (target, DG_TONE_BOLD, finding->title);
  fputs ("  ", target->stream);
  dg_terminal_write_line (target, tone, size);
  write_prose (target, 4, DG_TONE_PLAIN, finding->detail);
  g_auto (GStrv) names = dg_report_list_path (diff, finding);
  g_autofree char *path = g_strjoinv (" › ", names);
  write_prose (target, 4, DG_TONE_FAINT, path);
}

static void
write_findings (const DgDiff *diff, const DgReportOptions *options, const DgTextTarget *target)
{
  write_heading (target, _ ("Findings"));
  write_prose (target, 2, DG_TONE_PLAIN, diff->findings->summary);
  for (guint32 i = 0; i < diff->findings->n_items; i++)
    write_finding (diff, options, &diff->findings->items[i], target);
  g_autofree char *remainder = dg_report_describe_remainder (diff, options);
  write_prose (target, 2, DG_TONE_FAINT, remainder);
}

static DgText
draw_bar (DgCost size, DgCost largest)
{
  static const char *const eighths[] = { "", "▏", "▎", "▍", "▌", "▋", "▊", "▉", "█" };
  DgText bar = { "" };
  int length =
      size == 0 ? 0 : 1 + (int) ((double) ABS (size) / (double) largest * (BAR_CELLS * 8 - 1));
  for (; length > 0; length -= 8)
    g_strlcat (bar.text, eighths[MIN (length, 8)], sizeof bar.text);
  return bar;
}

static DgCost
find_largest_size (DgReportTable *report)
{
  DgCost largest = 0;
  for (guint index = 0; index < report->ids->len; index++)
    {
      g_auto (DgReportLine) line = { 0 };
      dg_report_table_get_line (report, index, &line);
      largest = MAX (largest, ABS (line.size));
    }
  return largest;
}

static gboolean
has_room (const DgTextTarget *target, const DgReportCell *cell)
{
  return !cell->redundant || target->width == 0 || target->width >= ROOMY_WIDTH;
}

static void
add_columns (DgTextTable *table, const DgReportTable *report, const DgReportLine *line,
             const DgTextTarget *target)
{
  for (guint i = 0; i < line->n_cells; i++)
    {
      if (has_room (target, &line->cells[i]))
        dg_text_table_add_column (table, report->titles[i], DG_ALIGN_RIGHT);
      if (i == 0)
        dg_text_table_add_column (table, NULL, DG_ALIGN_LEFT);
    }
  dg_text_table_add_column (table, report->name_title, DG_ALIGN_LEFT);
}

/* Takes @taken. Bars are for terminals, whose width is known. */
static void
write_table (DgReportTable *taken, const DgTextTarget *target)
{
  g_autoptr (DgReportTable) report = taken;
  g_autoptr (DgTextTable) table = dg_text_table_new ();
  const DgCost largest = target->width >= ROOMY_WIDTH ? find_largest_size (report) : 0;
  for (guint index = 0; index < report->ids->len; index++)
    {
      g_auto (DgReportLine) line = { 0 };
      dg_report_table_get_line (report, index, &line);
      if (index == 0)
        add_columns (table, report, &line, target);
      for (guint i = 0; i < line.n_cells; i++)
        {
          if (has_room (target, &line.cells[i]))
            dg_text_table_add_cell (table, line.cells[i].tone, line.cells[i].value.text);
          if (i == 0)
            dg_text_table_add_cell (table, line.cells[i].tone,
                                    draw_bar (largest > 0 ? line.size : 0, largest).text);
        }
      g_autofree char *name = line.remark != NULL
                                  ? g_strdup_printf ("%s  (%s)", line.name, line.remark)
                                  : g_strdup (line.name);
      dg_text_table_add_cell (table, DG_TONE_PLAIN, name);
    }
  write_heading (target, report->heading);
  dg_text_table_write (table, target);
  g_autofree char *note = dg_report_table_describe (report);
  write_prose (target, 2, DG_TONE_FAINT, note);
}

static void
write_function (const DgDeltas *deltas, const DgReportOptions *options, DgId row,
                const DgTextTarget *target)
{
  const DgRow *function = &deltas->comparison->rows[row];
  g_autofree char *full_name =
      dg_plain_text (dg_row_get_full_name (function), MOST_FULL_NAME_CHARS);
  write_table (dg_report_table_new_function (deltas, options, row), target);
  if (!g_str_equal (full_name, function->name))
    write_prose (target, 2, DG_TONE_FAINT, full_name);
  write_prose (target, 2, DG_TONE_FAINT, dg_row_get_place (function));
  if (!deltas->comparison->single)
    {
      g_autofree char *pairing = dg_matching_explain (deltas->comparison->matching, row);
      write_prose (target, 2, DG_TONE_FAINT, pairing);
    }
  write_table (dg_report_table_new_callers (deltas, options, row), target);
  write_table (dg_report_table_new_callees (deltas, options, row), target);
}

void
dg_text_report_write (const DgDiff *diff, const DgReportOptions *options, DgId row,
                      const DgTextTarget *target)
{
  write_totals (diff->deltas, options, target);
  if (row != DG_NO_ID)
    {
      write_function (diff->deltas, options, row, target);
      return;
    }
  if (!diff->comparison->single)
    write_findings (diff, options, target);
  write_table (dg_report_table_new_functions (diff->deltas, options), target);
  g_autoptr (DgReportTable) events = dg_report_table_new_events (diff->deltas, options);
  if (events->ids->len > 1)
    write_table (g_steal_pointer (&events), target);
}
