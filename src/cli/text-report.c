#include "cli/text-report.h"

#include <glib/gi18n.h>

#include "analysis/noise/noise.h"
#include "cli/text-findings.h"
#include "cli/text-table.h"
#include "model/plain-text.h"
#include "report/match-text.h"
#include "report/report-summary.h"

#define BAR_CELLS 6
/* On a narrower terminal, the names need the room of the bars and of redundant columns. */
#define ROOMY_WIDTH 100U
#define MOST_FULL_NAME_CHARS 300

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
  dg_terminal_write_prose (target, 0, DG_TONE_BOLD, event_name);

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
    dg_terminal_write_prose (target, 2, DG_TONE_PLAIN, caveats[i]);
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
  dg_terminal_write_heading (target, report->heading);
  dg_text_table_write (table, target);
  g_autofree char *note = dg_report_table_describe (report);
  dg_terminal_write_prose (target, 2, DG_TONE_FAINT, note);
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
    dg_terminal_write_prose (target, 2, DG_TONE_FAINT, full_name);
  dg_terminal_write_prose (target, 2, DG_TONE_FAINT, dg_row_get_place (function));
  if (!deltas->comparison->single)
    {
      g_autofree char *pairing = dg_matching_explain (deltas->comparison->matching, row);
      dg_terminal_write_prose (target, 2, DG_TONE_FAINT, pairing);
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
    {
      g_autoptr (DgFindingsText) findings =
          dg_findings_text_new (diff, dg_report_get_style (options));
      dg_text_findings_write (findings, target);
    }
  write_table (dg_report_table_new_functions (diff->deltas, options), target);
  g_autoptr (DgReportTable) events = dg_report_table_new_events (diff->deltas, options);
  if (events->ids->len > 1)
    write_table (g_steal_pointer (&events), target);
}
