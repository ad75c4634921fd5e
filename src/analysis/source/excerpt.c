#include "analysis/source/excerpt.h"

#include <string.h>

/* A fold that hid fewer lines would save no room. */
#define MIN_FOLDED_LINES 8
/* A line, its neighbours and a fold. */
#define ROWS_OF_A_LINE 4
/* With its source line. */
#define ROWS_OF_AN_INSTRUCTION 2

/* Context ends at a blank line, and never takes in half of a comment or a long string, which would
 * colour all that follows it. */
static gboolean
is_context (const DgAnnotatedLine *line)
{
  static const char *const brackets[][2] = { { "/*", "*/" }, { "(*", "*)" } };
  const char *text = dg_annotated_line_get_text (line, DG_AFTER);
  if (text == NULL)
    text = dg_annotated_line_get_text (line, DG_BEFORE);
  if (text == NULL || text[0] == '\0' || strstr (text, "\"\"\"") != NULL)
    return FALSE;
  for (gsize i = 0; i < G_N_ELEMENTS (brackets); i++)
    if ((strstr (text, brackets[i][0]) == NULL) != (strstr (text, brackets[i][1]) == NULL))
      return FALSE;
  return TRUE;
}

static int
compare_lines (gconstpointer first, gconstpointer second, gpointer file)
{
  const DgAnnotatedLine *a = dg_annotated_file_get_line (file, *(const DgId *) first);
  const DgAnnotatedLine *b = dg_annotated_file_get_line (file, *(const DgId *) second);
  /* The instructions of a loop count as much as all of it, to be shown in one piece. */
  return dg_costs_compare_changes (
      a->loop != DG_NO_ID ? dg_annotated_file_get_loop (file, a->loop)->costs : a->costs,
      b->loop != DG_NO_ID ? dg_annotated_file_get_loop (file, b->loop)->costs : b->costs);
}

static GArray *
list_lines_that_ran (const DgAnnotatedFile *file)
{
  GArray *ran = g_array_new (FALSE, FALSE, sizeof (DgId));
  for (DgId i = 0; i < file->lines->len; i++)
    if (dg_annotated_line_ran (dg_annotated_file_get_line (file, i), DG_BEFORE) ||
        dg_annotated_line_ran (dg_annotated_file_get_line (file, i), DG_AFTER))
      g_array_append_val (ran, i);
  g_array_sort_with_data (ran, compare_lines, (gpointer) file);
  return ran;
}

static void
fill_short_gaps (guint8 *shown, guint32 n)
{
  for (guint32 i = 0, last = DG_NO_ID; i < n; i++)
    if (shown[i])
      {
        if (last != DG_NO_ID && i - last <= MIN_FOLDED_LINES)
          memset (shown + last, TRUE, i - last);
        last = i;
      }
}

guint8 *
dg_choose_excerpt (const DgAnnotatedFile *file, guint32 max_rows)
{
  const guint32 n = file->lines->len;
  guint8 *shown = g_new0 (guint8, (gsize) n + 1);
  g_autoptr (GArray) ran = list_lines_that_ran (file);
  gsize n_rows = 0;
  for (guint r = 0; r < ran->len && (max_rows == 0 || n_rows < max_rows); r++)
    {
      const DgId i = g_array_index (ran, DgId, r);
      const DgAnnotatedLine *line = dg_annotated_file_get_line (file, i);
      shown[i] = TRUE;
      n_rows += (file->machine_code ? ROWS_OF_AN_INSTRUCTION : ROWS_OF_A_LINE) +
                MIN (line->n_transfers, DG_MAX_TRANSFERS_SHOWN);
      if (file->machine_code || (dg_annotated_line_get_text (line, DG_BEFORE) == NULL &&
                                 dg_annotated_line_get_text (line, DG_AFTER) == NULL))
        continue;
      if (i > 0 && is_context (dg_annotated_file_get_line (file, i - 1)))
        shown[i - 1] = TRUE;
      if (i + 1 < n && is_context (dg_annotated_file_get_line (file, i + 1)))
        shown[i + 1] = TRUE;
    }
  if (!file->machine_code)
    fill_short_gaps (shown, n);
  return shown;
}
