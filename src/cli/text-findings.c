#include "cli/text-writers.h"

#include <glib/gi18n.h>

#include "model/plain-text.h"
#include "model/recorded-path.h"

/* As compilers write it, which editors and terminals know how to open. */
static void
write_place (const DgFindingText *text, const DgTextTarget *target)
{
  const DgLocation *location = text->finding->location;
  fputs ("    ", target->stream);
  if (location != NULL)
    {
      g_autoptr (GFile) here = g_file_new_for_path (".");
      g_autoptr (GFile) file = g_file_new_for_path (location->file);
      g_autofree char *nearby = g_file_get_relative_path (here, file);
      g_autofree char *place = g_strdup_printf (
          "%s:%u: ", nearby != NULL ? nearby : dg_recorded_path_skip_clone (location->file),
          location->line);
      dg_terminal_write (target, DG_TONE_PLAIN, place);
    }
  dg_terminal_write_line (target, DG_TONE_FAINT, text->evidence);
}

static void
write_hunk (char *const *lines, const DgTextTarget *target)
{
  for (; *lines != NULL; lines++)
    {
      g_autofree char *line = dg_plain_text (*lines, target->width > 40 ? target->width - 7 : 0);
      fputs ("      ", target->stream);
      dg_terminal_write_line (target, line[0] == ' ' ? DG_TONE_FAINT : DG_TONE_PLAIN, line);
    }
}

void
dg_text_place_write (const DgFindingText *text, const DgTextTarget *target)
{
  write_place (text, target);
  write_hunk (text->hunk, target);
}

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
  dg_text_place_write (text, target);
}

void
dg_text_findings_write (const DgFindingsText *findings, const DgTextTarget *target)
{
  dg_terminal_write_heading (target, _ ("Findings"));
  dg_terminal_write_prose (target, 2, DG_TONE_PLAIN, findings->summary);
  for (guint32 i = 0; i < findings->n_items; i++)
    write_finding (&findings->items[i], target);
  dg_terminal_write_prose (target, 2, DG_TONE_FAINT, findings->remainder);
  dg_terminal_write_prose (target, 2, DG_TONE_PLAIN, findings->notice);
}
