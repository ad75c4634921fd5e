#include "writers/markdown-findings.h"

#include <glib/gi18n.h>

#include "writers/code-links.h"
#include "writers/markdown-writer.h"

void
dg_markdown_place_write (const DgFindingText *text, const DgReportOptions *options, FILE *stream)
{
  g_autofree char *url = dg_code_link_dup_url (options, text->finding->location);
  fputs ("<br>", stream);
  if (text->place != NULL)
    {
      fputs (url != NULL ? "[" : "", stream);
      dg_markdown_name (stream, text->place);
      if (url != NULL)
        fprintf (stream, "](%s)", url);
      fputs (": ", stream);
    }
  dg_markdown_between (stream, "", text->evidence, "\n");
  if (text->hunk[0] == NULL)
    return;
  /* Each line starts with its number, so none can end the block. */
  fputs ("   ```diff\n", stream);
  for (GStrv line = text->hunk; *line != NULL; line++)
    fprintf (stream, "   %s\n", *line);
  fputs ("   ```\n", stream);
}

static void
write_finding (const DgFindingText *text, guint32 number, const DgReportOptions *options,
               FILE *stream)
{
  fprintf (stream, "%u. ", number);
  dg_markdown_name (stream, text->title);
  dg_markdown_between (stream, " **", text->size, "**. ");
  dg_markdown_text (stream, text->detail);
  for (guint step = 0; text->path[step] != NULL; step++)
    {
      fputs (step == 0 ? "<br>" : " › ", stream);
      dg_markdown_name (stream, text->path[step]);
    }
  dg_markdown_place_write (text, options, stream);
}

void
dg_markdown_findings_write (const DgFindingsText *findings, const DgReportOptions *options,
                            FILE *stream)
{
  fprintf (stream, "\n#### %s\n", _ ("Findings"));
  dg_markdown_paragraph (stream, "\n", findings->summary);
  if (findings->n_items > 0)
    putc ('\n', stream);
  for (guint32 i = 0; i < findings->n_items; i++)
    write_finding (&findings->items[i], i + 1, options, stream);
  dg_markdown_paragraph (stream, "\n", findings->remainder);
  dg_markdown_paragraph (stream, "\n", findings->notice);
}
