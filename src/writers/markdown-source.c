#include "writers/markdown-source.h"

#include "report/source-page.h"
#include "writers/markdown-writer.h"

/* The first character colours the line. Code stands too far in to close the block. */
static void
write_code (const DgPageLine *line, FILE *stream)
{
  const gboolean is_new = line->change == DG_LINE_ADDED || line->change == DG_LINE_EDITED;
  fputs (is_new ? "+" : line->change == DG_LINE_REMOVED ? "-" : " ", stream);
  for (guint i = 0; i < line->n_cells; i++)
    fputs (line->cells[i], stream);
  putc ('\n', stream);
}

void
dg_markdown_source_write (const GArray *page, FILE *stream)
{
  for (guint i = 0; i < page->len; i++)
    {
      const DgPageLine *line = &g_array_index (page, DgPageLine, i);
      if (line->kind == DG_PAGE_TITLE)
        dg_markdown_between (stream, i == 0 ? "### " : "\n#### ", line->cells[0], "\n");
      else if (line->kind == DG_PAGE_NOTE)
        dg_markdown_paragraph (stream, "\n", line->cells[0]);
      else
        {
          fputs (line->kind == DG_PAGE_HEADINGS ? "\n```diff\n" : "", stream);
          write_code (line, stream);
          fputs (i + 1 == page->len || line[1].kind != DG_PAGE_CODE ? "```\n" : "", stream);
        }
    }
}
