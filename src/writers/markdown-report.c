#include <glib/gi18n.h>

#include "report/notes.h"
#include "writers/markdown-findings.h"
#include "writers/markdown-writer.h"
#include "writers/writer.h"

static void
write_totals (const DgReport *report, FILE *stream)
{
  const gboolean single = report->n_totals == 1;
  const DgTotalText *change = &report->totals[DG_N_SIDES];
  dg_markdown_between (stream, "### ", report->event, single ? "" : ": ");
  dg_markdown_between (stream, "", single ? "" : change->remark, "\n\n");
  fprintf (stream, "| | %s | %s |\n|:--|:--|--:|\n", _ ("Profile"), _ ("Total"));
  for (guint i = 0; i < MIN (report->n_totals, DG_N_SIDES); i++)
    {
      fprintf (stream, "| %s | ", single ? "" : report->totals[i].label);
      dg_markdown_text (stream, report->totals[i].remark);
      fprintf (stream, " | %s |\n", report->totals[i].amount.text);
    }
  if (!single && change->amount.text[0] != '\0')
    fprintf (stream, "| **%s** | | **%s** |\n", change->label, change->amount.text);
  for (guint i = 0; i < G_N_ELEMENTS (report->caveats); i++)
    dg_markdown_paragraph (stream, "\n", report->caveats[i]);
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
write_table_head (const DgSection *section, FILE *stream)
{
  fprintf (stream, "\n| %s |", section->name_title);
  for (guint i = 0; i < section->columns.n_items; i++)
    dg_markdown_between (stream, " ", section->titles[i], " |");
  fputs ("\n|:--|", stream);
  for (guint i = 0; i < section->columns.n_items; i++)
    fputs (dg_quantity_is_text (section->columns.items[i].quantity) ? ":--|" : "--:|", stream);
  putc ('\n', stream);
}

static void
write_section (const DgSection *section, const DgWriting *writing)
{
  FILE *stream = writing->stream;
  const DgTable *table = section->table;
  dg_markdown_between (stream, "\n#### ", section->heading, "\n");
  if (table->n_lines > 0)
    write_table_head (section, stream);
  for (guint32 line = 0; line < table->n_lines && dg_writing_goes_on (writing); line++)
    {
      g_auto (DgNameCell) name =
          dg_table_get_name_cell (table, table->lines[line], DG_ASPECT_DELTA);
      fputs ("| ", stream);
      for (guint32 level = MIN (dg_table_get_outline (table, line).level, DG_MAX_INDENT); level > 0;
           level--)
        fputs ("· ", stream);
      if (table->lines[line].row == DG_NO_ID &&
          (table->tree != NULL || dg_table_get_rate (table, table->lines[line]) != NULL))
        dg_markdown_text (stream, name.name);
      else
        dg_markdown_name (stream, name.name);
      if (name.note != NULL)
        dg_markdown_between (stream, " (", name.note, ")");
      for (guint i = 0; i < section->columns.n_items; i++)
        dg_markdown_between (stream, " | ", dg_section_get_cell (section, line, i).text.text, "");
      fputs (" |\n", stream);
    }
  if (section->footnote != NULL)
    dg_markdown_between (stream, "\n", section->footnote, "\n");
}

gboolean
dg_markdown_write (const DgWriting *writing, GError **error G_GNUC_UNUSED)
{
  g_autoptr (DgReport) report = dg_report_new (writing->diff, writing->options, TRUE);
  for (char *const *line = dg_report_get_preface (writing->options); *line != NULL; line++)
    dg_markdown_between (writing->stream, **line == ' ' ? "- " : "", *line + strspn (*line, " "),
                         "\n\n");
  write_totals (report, writing->stream);
  write_verdicts (writing->diff, writing->options, writing->stream);
  if (report->findings != NULL)
    dg_markdown_findings_write (report->findings, writing->options, writing->stream);
  for (guint i = 0; i < report->n_sections; i++)
    write_section (&report->sections[i], writing);
  return TRUE;
}
