#include "report/table/cells.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/plain-text.h"
#include "model/recorded-path.h"
#include "report/delta-text.h"

#define MAX_NAME_CHARS 200
#define MAX_NOTE_CHARS 60

/* Rates are often far below one percent. */
static DgText
spell_rate (double rate, const char *format)
{
  const double percent = fabs (rate) * 100;
  const int digits = percent >= 10  ? 1
                     : percent == 0 ? 2
                                    : CLAMP (1 - (int) floor (log10 (percent)), 2, 9);
  return dg_text_printf (format, dg_text_printf ("%.*f", digits, percent).text);
}

static DgNumberCell
spell_place (const char *path)
{
  const char *name = dg_recorded_path_get_name (path);
  /* Any character can take four bytes of a DgText. */
  g_autofree char *plain =
      dg_plain_text (name, g_str_is_ascii (name) ? DG_MAX_PLACE_CHARS : DG_MAX_PLACE_CHARS / 2);
  return (DgNumberCell){ .text = dg_text_printf ("%s", plain), .tone = DG_TONE_FAINT };
}

/* Without its sign. */
static DgText
spell_distance (const DgFigures *figures, DgValue value, DgTextStyle style)
{
  if (figures->is_rate)
    /* Translators: percentage points. */
    return spell_rate (value.number, _ ("%s pt"));
  if (!value.is_integer)
    return dg_text_mean (fabs (value.number), figures->event);
  return figures->are_shares ? dg_text_cost_distance (figures->deltas, value.exact, style)
                             : dg_text_cost (ABS (value.exact), figures->event, style);
}

static DgText
spell_change (const DgFigures *figures)
{
  if (!figures->is_fraction)
    return dg_text_change (figures->exact[DG_BEFORE], figures->exact[DG_AFTER]);
  /* Only the proportion matters, so the means go through integers of a fixed size. */
  const double larger = MAX (fabs (figures->value[DG_BEFORE]), fabs (figures->value[DG_AFTER]));
  const double scale = larger > 0 ? 1e15 / larger : 0;
  return dg_text_change (llround (figures->value[DG_BEFORE] * scale),
                         llround (figures->value[DG_AFTER] * scale));
}

static DgText
spell (const DgFigures *figures, DgAspect aspect, DgValue value, gboolean relative,
       DgTextStyle style)
{
  const double before = fabs (figures->value[DG_BEFORE]);
  switch (dg_aspect_get_info (aspect)->spelling)
    {
    case DG_SPELL_SHARE:
      return dg_text_share (value.number);
    case DG_SPELL_MARGIN:
      return dg_text_printf ("±%s", relative && before != 0
                                        ? dg_text_share (value.number / before).text
                                        : spell_distance (figures, value, style).text);
    case DG_SPELL_DELTA:
      return dg_text_signed (value.number, spell_distance (figures, value, style));
    case DG_SPELL_CHANGE:
      /* Where a column has to stand for both sides, a rate says more than its growth. */
      if (figures->is_rate && relative)
        return dg_text_printf ("%s%s",
                               value.number > 0   ? "↑ "
                               : value.number < 0 ? "↓ "
                                                  : "",
                               spell_rate (figures->value[DG_AFTER], "%s%%").text);
      return spell_change (figures);
    case DG_SPELL_POINTS:
      return dg_text_signed (value.number, dg_text_points (value.number));
    case DG_SPELL_RATIO:
      return dg_text_printf (fabs (value.number) < 100 ? "×%.3f" : "×%.0f", value.number);
    default:
      if (figures->is_rate)
        return spell_rate (value.number, "%s%%");
      if (!value.is_integer)
        return dg_text_mean (value.number, figures->deltas->sides[aspect == DG_ASPECT_AFTER].event);
      return figures->are_shares || (relative && figures->event != NULL)
                 ? dg_text_share_of_before (figures->deltas, value.exact)
                 : dg_text_cost (value.exact, figures->event, style);
    }
}

gboolean
dg_table_has_bars (const DgTable *table, DgColumn column)
{
  if (column.event != NULL || table->query.kind == DG_TABLE_EVENTS)
    return FALSE;
  if (table->deltas->comparison->single)
    return dg_quantity_is_cost (column.quantity) && column.aspect == DG_ASPECT_AFTER;
  return column.aspect == DG_ASPECT_DELTA &&
         (table->query.kind == DG_TABLE_FUNCTIONS || column.quantity != DG_QUANTITY_CALLS);
}

DgNumberCell
dg_table_get_number_cell (const DgTable *table, DgTableLine line, DgColumn column,
                          DgTextStyle style)
{
  if (dg_quantity_is_place (column.quantity))
    return spell_place (dg_table_get_place (table, line, column.quantity));
  const DgAspect aspect = dg_table_get_shown_aspect (table, column.aspect);
  const DgSpelling spelling = dg_aspect_get_info (aspect)->spelling;
  const DgFigures figures = dg_table_get_figures (table, line, column);
  const DgValue value = dg_table_get_value (table, &figures, aspect);
  DgNumberCell cell = { 0 };
  if (!value.known)
    return cell;
  cell.text = spell (&figures, aspect, value, table->query.relative, style);
  const double full = table->full_bar[column.quantity];
  if (dg_table_has_bars (table, column) && full != 0)
    cell.bar = CLAMP (aspect == DG_ASPECT_CHANGE ? value.number : value.number / full, -1, 1);

  if (spelling < DG_SPELL_DELTA)
    {
      cell.tone = value.number == 0 || spelling != DG_SPELL_AMOUNT ? DG_TONE_FAINT : DG_TONE_PLAIN;
      cell.approximate = aspect <= DG_ASPECT_AFTER && figures.approximate[aspect];
      cell.is_estimate = figures.is_estimate[aspect != DG_ASPECT_BEFORE];
      if (cell.approximate || cell.is_estimate)
        cell.text = dg_text_printf ("%s %s", cell.approximate ? "≤" : "≈", cell.text.text);
      return cell;
    }

  const double change = spelling == DG_SPELL_RATIO ? value.number - 1 : value.number;
  cell.noise = change != 0 && figures.is_noise;
  cell.approximate =
      change != 0 && (figures.approximate[DG_BEFORE] || figures.approximate[DG_AFTER]);
  cell.tone = figures.may_be_noise ? DG_TONE_PLAIN
                                   : dg_tone_for_delta ((change > 0) - (change < 0), cell.noise);
  /* Marks, because colour is never the only signal. */
  cell.is_estimate = figures.is_estimate[DG_BEFORE] || figures.is_estimate[DG_AFTER];
  if (cell.approximate || cell.is_estimate)
    cell.text = dg_text_printf ("≈ %s", cell.text.text);
  if (cell.noise)
    cell.text = dg_text_printf ("(%s)", cell.text.text);
  return cell;
}

static DgNameCell
name_group (const DgTable *table, const DgRowGroup *group)
{
  const char *fallback = table->query.grouping == DG_GROUP_CLASS ? _ ("No class") : _ ("Unknown");
  return (DgNameCell){
    .name = dg_plain_text (group->name[0] != '\0' ? group->name : fallback, MAX_NAME_CHARS),
    .note = g_strdup_printf (ngettext ("%s function", "%s functions", group->n_rows),
                             dg_text_count (group->n_rows).text),
  };
}

static char *
note_absence (const DgComparison *comparison, const DgRow *row, DgSide side)
{
  if (side == DG_AFTER && dg_comparison_is_inlined (comparison, (DgId) (row - comparison->rows)))
    return g_strjoin (", ", _ ("removed"), C_ ("function", "inlined"), NULL);
  if (row->inlined_into == DG_NO_ID)
    return side == DG_AFTER ? g_strdup (_ ("removed")) : NULL;
  g_autofree char *host = dg_plain_text (comparison->rows[row->inlined_into].name, MAX_NOTE_CHARS);
  return g_strdup_printf (_ ("inlined into %s"), host);
}

static const char *
note_after (const DgRow *row)
{
  if (!row->present[DG_BEFORE])
    return row->inlined_into == DG_NO_ID ? _ ("added") : NULL;
  if (row->pairing == DG_PAIRED_BY_USER)
    return _ ("joined");
  const gboolean renamed = row->pairing == DG_PAIRED_BY_STRUCTURE && !dg_row_is_address (row) &&
                           !g_str_equal (row->side_name[DG_BEFORE], row->side_name[DG_AFTER]);
  return renamed ? _ ("renamed") : NULL;
}

static const char *
note_call (const DgCall *call)
{
  if (!call->present[DG_BEFORE])
    return C_ ("call", "new");
  return call->present[DG_AFTER] ? NULL : C_ ("call", "gone");
}

/* Either may be NULL. */
static char *
join_notes (const char *first, const char *second)
{
  return first != NULL ? g_strjoin (", ", first, second, NULL) : g_strdup (second);
}

/* @note, or failing that what tells @row from its namesakes. */
static char *
dup_note (const DgTable *table, DgId row, const char *note, gboolean is_inlined)
{
  const char *mark = is_inlined ? C_ ("function", "inlined") : NULL;
  const char *hint =
      note == NULL ? dg_get_row_hint (table->deltas->comparison, row, &table->hints) : NULL;
  /* A hint is long, and is what gets cut off. */
  g_autofree char *all = note != NULL ? join_notes (note, mark) : join_notes (mark, hint);
  return all != NULL ? dg_plain_text (all, MAX_NOTE_CHARS) : NULL;
}

static const char *
note_inlining (const DgComparison *comparison, DgId id)
{
  const gboolean *present = comparison->rows[id].present;
  if (!dg_comparison_is_inlined (comparison, id))
    return NULL;
  if (present[DG_BEFORE] && !comparison->sides[DG_BEFORE].is_inlined[id])
    return _ ("now inlined");
  return present[DG_AFTER] && !comparison->sides[DG_AFTER].is_inlined[id]
             ? C_ ("function", "was inlined")
             : C_ ("function", "inlined");
}

static char *
note_both_sides (const DgComparison *comparison, const DgRow *row)
{
  if (row->inlined_into != DG_NO_ID)
    return g_strdup_printf (row->present[DG_BEFORE] ? _ ("inlined into %s")
                                                    : _ ("was inlined into %s"),
                            comparison->rows[row->inlined_into].name);
  if (!row->present[DG_BEFORE] || !row->present[DG_AFTER])
    return g_strdup (row->present[DG_AFTER] ? _ ("added") : _ ("removed"));
  if (!g_str_equal (row->side_name[DG_BEFORE], row->name))
    return g_strdup_printf (_ ("was %s"), row->side_name[DG_BEFORE]);
  return NULL;
}

/* A report has room for the whole of a name, and for a hint beside the note. */
static DgNameCell
name_both_sides (const DgTable *table, DgTableLine line)
{
  const DgComparison *comparison = table->deltas->comparison;
  const DgRow *row = &comparison->rows[line.row];
  const char *hint = dg_get_row_hint (comparison, line.row, &table->hints);
  const gboolean is_in_name = hint != NULL && g_str_has_suffix (dg_row_get_full_name (row), hint);
  g_autofree char *status = note_both_sides (comparison, row);
  g_autofree char *place = join_notes (is_in_name ? NULL : hint, status);
  g_autofree char *note = join_notes (place, note_inlining (comparison, line.row));
  return (DgNameCell){ dg_plain_text (is_in_name ? dg_row_get_full_name (row) : row->name, 0),
                       note != NULL ? dg_plain_text (note, 0) : NULL };
}

static DgNameCell
name_event (const DgSharedEvent *event, DgAspect aspect)
{
  if (aspect != DG_ASPECT_DELTA)
    return (DgNameCell){ dg_plain_text (event->label, MAX_NAME_CHARS), NULL };
  return (DgNameCell){ dg_plain_text (event->name, 0), g_str_equal (event->label, event->name)
                                                           ? NULL
                                                           : dg_plain_text (event->label, 0) };
}

DgNameCell
dg_table_get_name_cell (const DgTable *table, DgTableLine line, DgAspect aspect)
{
  const DgComparison *comparison = table->deltas->comparison;
  if (dg_table_get_rate (table, line) != NULL || (table->tree != NULL && line.row == DG_NO_ID))
    return (DgNameCell){ g_strdup (dg_table_get_name (table, line, aspect)), NULL };
  if (table->query.kind == DG_TABLE_EVENTS)
    return name_event (&comparison->events[line.item], aspect);
  if (line.row == DG_NO_ID)
    return name_group (table, dg_table_get_group (table, line));
  if (aspect == DG_ASPECT_DELTA || table->tree != NULL)
    return name_both_sides (table, line);

  const DgRow *row = &comparison->rows[line.row];
  const DgSide side = (DgSide) aspect;
  if (dg_table_kind_is_calls (table->query.kind))
    return (DgNameCell){ dg_plain_text (row->name, MAX_NAME_CHARS),
                         dup_note (table, line.row, note_call (&comparison->calls[line.item]),
                                   comparison->calls[line.item].is_inlined[DG_BEFORE] ||
                                       comparison->calls[line.item].is_inlined[DG_AFTER]) };
  if (!row->present[side])
    return (DgNameCell){ NULL, note_absence (comparison, row, side) };
  return (DgNameCell){ dg_plain_text (row->side_name[side], MAX_NAME_CHARS),
                       dup_note (table, line.row, side == DG_AFTER ? note_after (row) : NULL,
                                 comparison->sides[side].is_inlined[line.row]) };
}

void
dg_name_cell_clear (DgNameCell *cell)
{
  g_clear_pointer (&cell->name, g_free);
  g_clear_pointer (&cell->note, g_free);
}
