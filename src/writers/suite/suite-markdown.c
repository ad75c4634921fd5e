#include <glib/gi18n.h>

#include "report/suite/suite-text.h"
#include "writers/markdown-findings.h"
#include "writers/markdown-writer.h"
#include "writers/suite/suite-writers.h"

/* GitHub takes 65,536 characters. These parts count bytes, and leave room for the first lines, for
 * the headings, and for the line of the unchanged, whose text has a limit of its own. */
#define ALERT_BYTES 6000
#define CAUSE_BYTES 18000
#define TABLE_BYTES 15000
#define DETAIL_BYTES 13000

#define MOST_CAUSES 10U
#define MOST_OPEN_ROWS 10U
#define MOST_NAMES 8U

typedef struct
{
  const DgSuite *suite;
  const DgReportOptions *options;
  FILE *stream;
} Page;

typedef void (*WriteItem) (const Page *page, guint i);

/* Whole items only, so that no table or code block is cut open. Says how many were left out. */
static void
write_items (const Page *page, WriteItem write_item, guint n, guint most, gsize n_bytes)
{
  guint n_written = 0, n_left_out = 0;
  for (guint i = 0; i < n; i++)
    {
      g_autofree char *text = NULL;
      gsize size = 0;
      const Page draft = { page->suite, page->options, open_memstream (&text, &size) };
      if (draft.stream != NULL)
        write_item (&draft, i);
      if (draft.stream == NULL || fclose (draft.stream) != 0 || size > n_bytes ||
          (size > 0 && n_written == most))
        n_left_out++;
      else if (size > 0)
        {
          fputs (text, page->stream);
          n_bytes -= size;
          n_written++;
        }
    }
  if (n_left_out == 0)
    return;
  g_autofree char *more = g_strdup_printf (_ ("… and %u more"), n_left_out);
  dg_markdown_between (page->stream, "\n", more, "\n");
}

static void
write_note (FILE *stream, const char *mark, const DgSuiteRow *row, const char *text)
{
  fprintf (stream, "- %s ", mark);
  dg_markdown_name (stream, row->name);
  dg_markdown_between (stream, ": ", text, "\n");
}

static void
write_alerts (const Page *page, guint i)
{
  const DgSuiteRow *row = page->suite->rows->pdata[i];
  if (row->problem != NULL)
    write_note (page->stream, "❌", row, row->problem);
  for (guint k = 0; k < row->gates->len; k++)
    {
      const DgCheckedGate *checked = &g_array_index (row->gates, DgCheckedGate, k);
      if (checked->gate->outcome == DG_GATE_EXCEEDED)
        write_note (page->stream, "❌", row, checked->text);
    }
  if (row->outcome == DG_OUTCOME_REMOVED)
    write_note (page->stream, "⚠️", row, _ ("removed"));
  for (guint k = 0; i + 1 == page->suite->rows->len && k < page->suite->warnings.n_messages; k++)
    dg_markdown_between (page->stream, "- ⚠️ ", page->suite->warnings.messages[k], "\n");
}

static void
write_cause (const Page *page, guint i)
{
  const DgSuiteCause *cause = page->suite->causes->pdata[i];
  g_autofree char *size = dg_suite_cause_describe_size (page->suite, cause);
  g_autofree char *effects = dg_suite_cause_list_effects (page->suite, cause, MOST_NAMES);
  g_autofree char *detail = dg_suite_cause_describe (cause);
  fputs ("1. ", page->stream);
  dg_markdown_name (page->stream, cause->name);
  dg_markdown_between (page->stream, " **", size, "**: ");
  dg_markdown_text (page->stream, effects);
  dg_markdown_between (page->stream, "<br>", detail, "");
  dg_markdown_place_write (dg_suite_cause_get_effect (cause, 0)->finding, page->options,
                           page->stream);
}

static void
write_row (const Page *page, guint i)
{
  const DgSuiteRow *row = page->suite->rows->pdata[i];
  g_autofree char *finding = dg_suite_row_describe (row);
  fputs (row->exceeds_gate || row->problem != NULL ? "| ❌ " : "| ", page->stream);
  dg_markdown_name (page->stream, row->name);
  for (DgSuiteColumn column = 0; column < DG_N_SUITE_COLUMNS; column++)
    dg_markdown_between (page->stream, " | ", dg_suite_get_cell (page->suite, row, column).text,
                         "");
  dg_markdown_between (page->stream, " | ", row->problem == NULL ? finding : "", " |\n");
}

static void
write_table (const Page *page, guint n_rows)
{
  FILE *stream = page->stream;
  if (n_rows > MOST_OPEN_ROWS)
    fprintf (stream, "\n<details><summary>%s (%u)</summary>\n", _ ("Benchmarks"), n_rows);
  fprintf (stream, "\n| %s", _ ("Benchmark"));
  for (DgSuiteColumn column = 0; column < DG_N_SUITE_COLUMNS; column++)
    fprintf (stream, " | %s", dg_suite_column_get_title (column));
  fprintf (stream, " | %s |\n|:--|--:|--:|--:|--:|:--|\n", _ ("First finding"));
  write_items (page, write_row, n_rows, G_MAXUINT, TABLE_BYTES);
  if (n_rows > MOST_OPEN_ROWS)
    fputs ("\n</details>\n", stream);
}

/* Without hunks, which the causes have shown once. */
static void
write_details (const Page *page, guint i)
{
  const DgSuiteRow *row = page->suite->rows->pdata[i];
  const guint32 n_findings = row->findings != NULL ? row->findings->n_items : 0;
  if (n_findings == 0 && row->warnings.n_messages == 0)
    return;
  fputs ("- ", page->stream);
  dg_markdown_name (page->stream, row->name);
  putc ('\n', page->stream);
  for (guint32 k = 0; k < n_findings; k++)
    dg_markdown_paragraph (page->stream, "  - ", row->findings->items[k].text);
  dg_markdown_paragraph (page->stream, "  - ", n_findings > 0 ? row->findings->notice : NULL);
  for (guint k = 0; k < row->warnings.n_messages; k++)
    dg_markdown_between (page->stream, "  - ⚠️ ", row->warnings.messages[k], "\n");
}

static gboolean
has_details (const DgSuite *suite)
{
  for (guint i = 0; i < suite->rows->len; i++)
    if (((const DgSuiteRow *) suite->rows->pdata[i])->warnings.n_messages > 0)
      return TRUE;
  return suite->causes->len > 0;
}

static void
write_heading (const Page *page)
{
  const DgSuite *suite = page->suite;
  g_autofree char *verdict = dg_suite_describe (suite);
  const char *mark = suite->n_failed + suite->n_exceeded > 0 ? "### ❌ "
                     : suite->is_gated                       ? "### ✅ "
                                                             : "### ";
  dg_markdown_between (page->stream, mark, verdict, "\n");
  g_autofree char *context = dg_suite_describe_context (suite, page->options);
  dg_markdown_paragraph (page->stream, "\n", context);
  putc ('\n', page->stream);
}

void
dg_suite_markdown_write (const DgSuite *suite, const DgReportOptions *options, FILE *stream)
{
  const Page page = { suite, options, stream };
  write_heading (&page);
  write_items (&page, write_alerts, suite->rows->len, MOST_OPEN_ROWS, ALERT_BYTES);
  if (suite->causes->len > 0)
    fprintf (stream, "\n#### %s\n\n", _ ("Causes"));
  write_items (&page, write_cause, suite->causes->len, MOST_CAUSES, CAUSE_BYTES);
  if (suite->rows->len > suite->n_unchanged)
    write_table (&page, suite->rows->len - suite->n_unchanged);
  g_autofree char *unchanged = dg_suite_describe_unchanged (suite, MOST_NAMES);
  dg_markdown_paragraph (stream, "\n", unchanged);
  if (!has_details (suite))
    return;
  fprintf (stream, "\n<details><summary>%s</summary>\n\n", _ ("Findings"));
  write_items (&page, write_details, suite->rows->len, G_MAXUINT, DETAIL_BYTES);
  fputs ("\n</details>\n", stream);
}
