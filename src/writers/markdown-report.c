#include "writers/markdown-report.h"

#include <glib/gi18n.h>

#include "model/plain-text.h"
#include "report/report-summary.h"

#define MOST_NAME_CHARS 120
#define MOST_TEXT_CHARS 1000
/* Forges turn @name, #12, :emoji: and addresses into links even when they are escaped. */
#define WORD_JOINER "&#8288;"

static gboolean
starts_link (const char *start, const char *at)
{
  if (*at == '.')
    return at - start >= 3 && g_ascii_strncasecmp (at - 3, "www", 3) == 0;
  if (*at == ':')
    return at[1] == '/' || (g_ascii_isalnum (at[1]) && (at == start || at[-1] != ':'));
  return *at == '@' || *at == '#';
}

static void
write_text (FILE *stream, const char *text)
{
  g_autofree char *plain = dg_plain_text (text, MOST_TEXT_CHARS);
  for (const char *at = plain; *at != '\0'; at++)
    {
      if (strchr ("\\`*_[]<>|~&$#!", *at) != NULL)
        putc ('\\', stream);
      putc (*at, stream);
      if (starts_link (plain, at))
        fputs (WORD_JOINER, stream);
    }
}

static void
write_name (FILE *stream, const char *name)
{
  g_autofree char *plain = dg_plain_text (name, MOST_NAME_CHARS);
  /* Renderers disagree on these three inside a code span in a table. */
  if (*plain != '\0' && strpbrk (plain, "`|\\") == NULL)
    fprintf (stream, "`%s`", plain);
  else
    {
      fputs ("<code>", stream);
      write_text (stream, plain);
      fputs ("</code>", stream);
    }
}

static void
write_between (FILE *stream, const char *markup_before, const char *text, const char *markup_after)
{
  fputs (markup_before, stream);
  write_text (stream, text);
  fputs (markup_after, stream);
}

/* A leading digit or dash would start a list. */
static void
write_paragraph (FILE *stream, const char *prefix, const char *text)
{
  if (text == NULL)
    return;
  fputs (prefix, stream);
  write_between (stream, g_ascii_isalpha (*text) ? "" : WORD_JOINER, text, "\n");
}

static void
write_totals (const DgDeltas *deltas, const DgReportOptions *options, FILE *stream)
{
  const DgSharedEvent *event = dg_deltas_get_event (deltas);
  const DgTextStyle style = dg_report_get_total_style (deltas, options);
  const gboolean single = deltas->comparison->single;
  g_autofree char *event_name = dg_report_describe_event (deltas);
  g_autofree char *change = dg_report_describe_total_change (deltas, options);
  write_between (stream, "### ", event_name, single ? "" : ": ");
  write_between (stream, "", single ? "" : change, "\n\n");
  fprintf (stream, "| | %s | %s |\n|:--|:--|--:|\n", _ ("Profile"), _ ("Total"));
  for (DgSide side = 0; side < (single ? 1 : DG_N_SIDES); side++)
    {
      g_autofree char *title = dg_report_describe_side (deltas, options, side);
      fprintf (stream, "| %s | ", single ? "" : dg_side_get_title (side));
      write_text (stream, title);
      fprintf (stream, " | %s |\n", dg_text_cost (deltas->sides[side].total, event, style).text);
    }
  if (!single)
    fprintf (stream, "| **%s** | | **%s** |\n", _ ("Change"),
             dg_text_delta (dg_deltas_get_total_delta (deltas), event, style).text);

  g_auto (GStrv) caveats = dg_report_list_caveats (deltas);
  for (guint i = 0; caveats[i] != NULL; i++)
    write_paragraph (stream, "\n", caveats[i]);
}

static void
write_verdicts (const DgDiff *diff, const DgReportOptions *options, FILE *stream)
{
  const DgWarnings *warnings = &diff->comparison->warnings;
  for (guint i = 0; i < warnings->n_messages; i++)
    {
      fprintf (stream, "\n> **%s** ", _ ("Warning:"));
      write_between (stream, "", warnings->messages[i], "\n");
    }
  for (guint i = 0; options->gates != NULL && i < options->gates->len; i++)
    {
      const DgGate *gate = g_ptr_array_index (options->gates, i);
      g_autofree char *text = dg_gate_describe (gate, diff->deltas);
      write_between (stream, gate->outcome == DG_GATE_EXCEEDED ? "\n❌ " : "\n✅ ", text, "\n");
    }
}

static void
write_finding (const DgDiff *diff, const DgReportOptions *options, guint32 index, FILE *stream)
{
  const DgFinding *finding = &diff->findings->items[index];
  g_autofree char *size = dg_report_describe_finding_size (diff, options, finding);
  g_auto (GStrv) path = dg_report_list_path (diff, finding);
  fprintf (stream, "%u. ", index + 1);
  write_name (stream, finding->title);
  write_between (stream, " **", size, "**. ");
  write_text (stream, finding->detail);
  for (guint step = 0; path[step] != NULL; step++)
    {
      fputs (step == 0 ? "<br>" : " › ", stream);
      write_name (stream, path[step]);
    }
  putc ('\n', stream);
}

static void
write_findings (const DgDiff *diff, const DgReportOptions *options, FILE *stream)
{
  fprintf (stream, "\n#### %s\n", _ ("Findings"));
  write_paragraph (stream, "\n", diff->findings->summary);
  if (diff->findings->n_items > 0)
    putc ('\n', stream);
  for (guint32 i = 0; i < diff->findings->n_items; i++)
    write_finding (diff, options, i, stream);
  g_autofree char *remainder = dg_report_describe_remainder (diff, options);
  write_paragraph (stream, "\n", remainder);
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
  write_between (stream, "\n#### ", table->heading, "\n");
  for (guint index = 0; index < table->ids->len; index++)
    {
      g_auto (DgReportLine) line = { 0 };
      dg_report_table_get_line (table, index, &line);
      if (index == 0)
        write_table_head (table, line.n_cells, stream);
      fputs ("| ", stream);
      write_name (stream, line.name);
      if (line.remark != NULL)
        write_between (stream, " (", line.remark, ")");
      for (guint i = 0; i < line.n_cells; i++)
        write_between (stream, " | ", line.cells[i].value.text, "");
      fputs (" |\n", stream);
    }
  g_autofree char *note = dg_report_table_describe (table);
  if (note != NULL)
    write_between (stream, "\n", note, "\n");
}

void
dg_markdown_report_write (const DgDiff *diff, const DgReportOptions *options, FILE *stream)
{
  write_totals (diff->deltas, options, stream);
  write_verdicts (diff, options, stream);
  if (!diff->comparison->single)
    write_findings (diff, options, stream);
  g_autoptr (DgReportTable) functions = dg_report_table_new_functions (diff->deltas, options);
  write_table (functions, stream);
  g_autoptr (DgReportTable) events = dg_report_table_new_events (diff->deltas, options);
  if (events->ids->len > 1)
    write_table (events, stream);
}
