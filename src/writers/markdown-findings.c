#include "writers/markdown-findings.h"

#include <glib/gi18n.h>

#include "writers/markdown-writer.h"

static void
write_finding (const DgFindingText *text, guint32 number, FILE *stream)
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
  fputs ("<br>", stream);
  if (text->place != NULL)
    {
      dg_markdown_name (stream, text->place);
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

void
dg_markdown_findings_write (const DgFindingsText *findings, FILE *stream)
{
  fprintf (stream, "\n#### %s\n", _ ("Findings"));
  dg_markdown_paragraph (stream, "\n", findings->summary);
  if (findings->n_items > 0)
    putc ('\n', stream);
  for (guint32 i = 0; i < findings->n_items; i++)
    write_finding (&findings->items[i], i + 1, stream);
  dg_markdown_paragraph (stream, "\n", findings->remainder);
  dg_markdown_paragraph (stream, "\n", findings->notice);
}
