#include "writers/markdown-report.h"

#include <glib/gi18n.h>

#include "report/notes.h"
#include "report/report-summary.h"
#include "writers/markdown-findings.h"
#include "writers/markdown-writer.h"

static void
write_totals (const DgDeltas *deltas, const DgReportOptions *options, FILE *stream)
{
  const DgSharedEvent *event = dg_deltas_get_event (deltas);
  const DgTextStyle style = dg_report_get_total_style (deltas, options);
  const gboolean single = deltas->comparison->single;
  g_autofree char *event_name = dg_report_describe_event (deltas);
  g_autofree char *change = dg_report_describe_total_change (deltas, options);
  dg_markdown_between (stream, "### ", event_name, single ? "" : ": ");
  dg_markdown_between (stream, "", single ? "" : change, "\n\n");
  fprintf (stream, "| | %s | %s |\n|:--|:--|--:|\n", _ ("Profile"), _ ("Total"));
  for (DgSide side = 0; side < (single ? 1 : DG_N_SIDES); side++)
    {
      g_autofree char *title = dg_report_describe_side (deltas, options, side);
      fprintf (stream, "| %s | ", single ? "" : dg_side_get_title (side));
      dg_markdown_text (stream, title);
      fprintf (stream, " | %s |\n", dg_text_cost (deltas->sides[side].total, event, style).text);
    }
  if (!single)
    fprintf (stream, "| **%s** | | **%s** |\n", _ ("Change"),
             dg_text_delta (dg_deltas_get_total_delta (deltas), event, style).text);

  g_auto (GStrv) caveats = dg_report_list_caveats (deltas);
  for (guint i = 0; caveats[i] != NULL; i++)
    dg_markdown_paragraph (stream, "\n", caveats[i]);
}

static void
write_verdicts (const DgDiff *diff, const DgReportOptions *options, FILE *stream)
{
  const DgWarnings *warnings = &diff->comparison->warnings;
  for (guint i = 0; i < warnings->n_messages; i++)
    {
      fprintf (stream, "\n> **%s** ", _ ("Warning:"));
      dg_markdown_between (stream, "", warnings->messages[i], "\n");
    }
  for (guint i = 0; options->gates != NULL && i < options->gates->len; i++)
    {
      const DgGate *gate = g_ptr_array_index (options->gates, i);
      g_autofree char *text = dg_gate_describe (gate, diff->deltas);
      dg_markdown_between (stream, gate->outcome == DG_GATE_EXCEEDED ? "\n❌ " : "\n✅ ", text, "\n");
    }
}

static void
write_table_head (const DgReportTable *table, guint n_cells, FILE *stream)
{
  fprintf (stream, "\n| %s |", table->name_title);
  for (guint i = 0; i < n_cells; i++)
    fprintf (stream, " %s |", table->titles[i]);
  fputs ("\n|:--|", stream);
  for (guint i = 0; i < n_cells; i++)
    fputs ("--:|", stream);
  putc ('\n', stream);
}

static void
write_table (DgReportTable *table, FILE *stream)
{
  dg_markdown_between (stream, "\n#### ", table->heading, "\n");
  for (guint index = 0; index < table->ids->len; index++)
    {
      g_auto (DgReportLine) line = { 0 };
      dg_report_table_get_line (table, index, &line);
      if (index == 0)
        write_table_head (table, line.n_cells, stream);
      fputs ("| ", stream);
      dg_markdown_name (stream, line.name);
      if (line.remark != NULL)
        dg_markdown_between (stream, " (", line.remark, ")");
      for (guint i = 0; i < line.n_cells; i++)
        dg_markdown_between (stream, " | ", line.cells[i].value.text, "");
      fputs (" |\n", stream);
    }
  g_autofree char *note = dg_report_table_describe (table);
  if (note != NULL)
    dg_markdown_between (stream, "\n", note, "\n");
}

void
dg_markdown_report_write (const DgDiff *diff, const DgReportOptions *options, FILE *stream)
{
  write_totals (diff->deltas, options, stream);
  write_verdicts (diff, options, stream);
  if (!diff->comparison->single)
    {
      g_autoptr (DgFindingsText) findings =
          dg_findings_text_new (diff, dg_report_get_style (options));
      dg_markdown_findings_write (findings, stream);
    }
  g_autoptr (DgReportTable) functions = dg_report_table_new_functions (diff->deltas, options);
  write_table (functions, stream);
  g_autoptr (DgReportTable) events = dg_report_table_new_events (diff->deltas, options);
  if (events->ids->len > 1)
    write_table (events, stream);
}
