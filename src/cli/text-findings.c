#include "cli/text-findings.h"

#include <glib/gi18n.h>

static void
write_finding (const DgFindingText *text, const DgTextTarget *target)
{
  const DgTone tone = dg_tone_for_delta (text->finding->delta, FALSE);
  dg_terminal_write (target, tone, text->finding->delta < 0 ? "  ▼ " : "  ▲ ");
  dg_terminal_write (target, DG_TONE_BOLD, text->title);
  fputs ("  ", target->stream);
  dg_terminal_write_line (target, tone, text->size);
  dg_terminal_write_prose (target, 4, DG_TONE_PLAIN, text->detail);
  g_autofree char *path = g_strjoinv (" › ", text->path);
  dg_terminal_write_prose (target, 4, DG_TONE_FAINT, path);
}

void
dg_text_findings_write (const DgFindingsText *findings, const DgTextTarget *target)
{
  dg_terminal_write_heading (target, _ ("Findings"));
  dg_terminal_write_prose (target, 2, DG_TONE_PLAIN, findings->summary);
  for (guint32 i = 0; i < findings->n_items; i++)
    write_finding (&findings->items[i], target);
  dg_terminal_write_prose (target, 2, DG_TONE_FAINT, findings->remainder);
}
