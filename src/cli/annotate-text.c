#include "cli/text-writers.h"

#include "model/plain-text.h"

/* On a narrow terminal, lines wrap rather than lose their code. */
#define LEAST_CODE_COLUMNS 26U

void
dg_write_source_page (const GArray *page, const DgTextTarget *target)
{
  for (guint index = 0; index < page->len; index++)
    {
      const DgPageLine *line = &g_array_index (page, DgPageLine, index);
      if (index > 0 && (line->kind == DG_PAGE_TITLE || line->kind == DG_PAGE_HEADINGS))
        putc ('\n', target->stream);
      gsize column = 0;
      for (guint i = 0; i < line->n_cells; i++)
        {
          const gboolean is_cut =
              line->kind == DG_PAGE_CODE && i + 1 == line->n_cells && target->width > 0;
          const gsize room = MAX (target->width, column + LEAST_CODE_COLUMNS) - column;
          g_autofree char *text = dg_plain_text (line->cells[i], is_cut ? room - 1 : 0);
          dg_terminal_write (target, line->tones[i], text);
          column += dg_terminal_measure (text);
        }
      putc ('\n', target->stream);
    }
}
