#include "cli/text-writers.h"

#include <math.h>

#include "cli/text-table.h"

#define BAR_CELLS 6
/* On a narrower terminal, the names need the room of the bars and of Before's column. */
#define ROOMY_WIDTH 100U
/* With more levels, each is indented by one column instead of two. */
#define DEEP_TREE 12U

static void
write_totals (const DgReport *report, const DgTextTarget *target)
{
  g_autoptr (DgTextTable) table = dg_text_table_new ();
  dg_text_table_add_column (table, NULL, DG_ALIGN_LEFT);
  dg_text_table_add_column (table, NULL, DG_ALIGN_RIGHT);
  dg_text_table_add_column (table, NULL, DG_ALIGN_LEFT);
  for (const DgTotalText *total = report->totals; total < report->totals + report->n_totals;
       total++)
    {
      dg_text_table_add_cell (table, DG_TONE_FAINT, total->label);
      dg_text_table_add_cell (table, total->tone, total->amount.text);
      dg_text_table_add_cell (table, total->tone, total->remark);
    }
  dg_terminal_write_prose (target, 0, DG_TONE_BOLD, report->event);
  dg_text_table_write (table, target);
  for (gsize i = 0; i < G_N_ELEMENTS (report->caveats); i++)
    dg_terminal_write_prose (target, 2, DG_TONE_PLAIN, report->caveats[i]);
}

static DgText
draw_bar (double size)
{
  static const char *const eighths[] = { "", "▏", "▎", "▍", "▌", "▋", "▊", "▉", "█" };
  DgText bar = { "" };
  for (int length = size == 0 ? 0 : 1 + (int) (fabs (size) * (BAR_CELLS * 8 - 1)); length > 0;
       length -= 8)
    g_strlcat (bar.text, eighths[MIN (length, 8)], sizeof bar.text);
  return bar;
}

static gboolean
has_room (const DgTextTarget *target, DgColumn column)
{
  return column.aspect != DG_ASPECT_BEFORE || target->width == 0 || target->width >= ROOMY_WIDTH;
}

/* Bars are for terminals, whose width is known. */
static void
add_line (DgTextTable *table, const DgSection *section, guint32 line, const DgTextTarget *target)
{
  for (guint i = 0; i < section->columns.n_items; i++)
    {
      const DgNumberCell cell = dg_section_get_cell (section, line, i);
      if (has_room (target, section->columns.items[i]))
        dg_text_table_add_cell (table, cell.tone, cell.text.text);
      if (i == 0)
        dg_text_table_add_cell (table, cell.tone,
                                draw_bar (target->width >= ROOMY_WIDTH ? cell.bar : 0).text);
    }
  g_auto (DgNameCell) cell =
      dg_table_get_name_cell (section->table, section->table->lines[line], DG_ASPECT_DELTA);
  g_autoptr (GString) name = g_string_new (NULL);
  const guint32 level = MIN (dg_table_get_outline (section->table, line).level, DG_MAX_INDENT);
  for (guint32 i = 0; i < level; i++)
    g_string_append (name, section->table->depth > DEEP_TREE ? "·" : "· ");
  g_string_append_printf (name, cell.note != NULL ? "%s  (%s)" : "%s", cell.name, cell.note);
  dg_text_table_add_cell (table, DG_TONE_PLAIN, name->str);
}

static void
write_section (const DgSection *section, const DgTextTarget *target)
{
  g_autoptr (DgTextTable) table = dg_text_table_new ();
  for (guint i = 0; i < section->columns.n_items; i++)
    {
      if (has_room (target, section->columns.items[i]))
        dg_text_table_add_column (table, section->titles[i],
                                  dg_quantity_is_text (section->columns.items[i].quantity)
                                      ? DG_ALIGN_LEFT
                                      : DG_ALIGN_RIGHT);
      if (i == 0)
        dg_text_table_add_column (table, NULL, DG_ALIGN_LEFT);
    }
  dg_text_table_add_column (table, section->name_title, DG_ALIGN_LEFT);
  for (guint32 line = 0; line < section->table->n_lines; line++)
    add_line (table, section, line, target);

  dg_terminal_write_heading (target, section->heading);
  if (section->table->n_lines > 0)
    dg_text_table_write (table, target);
  dg_terminal_write_prose (target, 2, DG_TONE_FAINT, section->footnote);
  for (char **detail = section->details; detail != NULL && *detail != NULL; detail++)
    dg_terminal_write_prose (target, 2, DG_TONE_FAINT, *detail);
}

void
dg_text_report_write (const DgDiff *diff, const DgReportOptions *options,
                      const DgTextTarget *target)
{
  g_autoptr (DgReport) report = dg_report_new (diff, options, FALSE);
  char *const *preface = dg_report_get_preface (options);
  for (char *const *line = preface; *line != NULL; line++)
    dg_terminal_write_line (target, line == preface ? DG_TONE_BOLD : DG_TONE_PLAIN, *line);
  if (*preface != NULL)
    fputc ('\n', target->stream);
  write_totals (report, target);
  if (report->findings != NULL)
    dg_text_findings_write (report->findings, target);
  for (guint i = 0; i < report->n_sections; i++)
    write_section (&report->sections[i], target);
}
