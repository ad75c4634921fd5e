#include "report/table/table-text.h"

#include <glib/gi18n.h>
#include <string.h>

#include "analysis/noise/noise.h"
#include "model/plain-text.h"
#include "report/delta-text.h"
#include "report/match-text.h"
#include "report/prose.h"

#define MAX_FULL_NAME_CHARS 1200
#define MAX_PATH_CHARS 300

static void
add_place (GString *text, const char *format, const char *place)
{
  if (dg_name_is_unknown (place))
    return;
  g_autofree char *plain = dg_plain_text (place, MAX_PATH_CHARS);
  dg_prose_add_line (text, format, plain);
}

char *
dg_row_describe (const DgComparison *comparison, DgId row, DgSide side, gboolean brief)
{
  const DgRow *names = &comparison->rows[row];
  if (!names->present[side])
    side = dg_side_other (side);
  const DgProfile *profile = dg_comparison_get_profile (comparison, side);
  const DgIdList symbols = dg_comparison_get_symbols (comparison, row, side);
  const char *file = names->file;
  const char *object = names->object;
  /* The row's own are After's. */
  if (side == DG_BEFORE && names->present[DG_AFTER] && symbols.n > 0)
    {
      file = dg_profile_string (profile, profile->symbols[symbols.ids[0]].file);
      object = dg_profile_string (profile, profile->symbols[symbols.ids[0]].object);
    }

  g_autofree char *name = dg_plain_text (names->full_name[side], MAX_FULL_NAME_CHARS);
  GString *text = g_string_new (brief && g_str_equal (name, names->name) ? "" : name);
  add_place (text, _ ("File: %s"), file);
  add_place (text, _ ("Object: %s"), object);
  if (comparison->sides[side].is_inlined[row])
    dg_prose_add_line (text, "%s", _ ("It is inlined, so its calls are not counted."));
  if (symbols.n > 1)
    dg_prose_add_line (text, ngettext ("Holds %u symbol", "Holds %u symbols", symbols.n),
                       symbols.n);
  g_autofree char *pairing = comparison->single || (brief && names->pairing == DG_PAIRED_BY_NAME)
                                 ? NULL
                                 : dg_matching_explain (comparison->matching, row);
  if (pairing != NULL)
    dg_prose_add_line (text, "%s", pairing);
  return g_string_free (text, FALSE);
}

static DgText
write_exact_delta (const DgFigures *figures, DgCost delta)
{
  return figures->are_shares ? dg_text_cost_delta (figures->deltas, delta, DG_TEXT_EXACT)
                             : dg_text_delta (delta, NULL, DG_TEXT_EXACT);
}

static void
describe_side (GString *text, const DgTable *table, DgTableLine line, DgColumn column)
{
  const DgSide side = (DgSide) column.aspect;
  const DgFigures figures = dg_table_get_figures (table, line, column);
  const DgDeltas *deltas = figures.deltas;
  if (!figures.known[side])
    return;
  g_autofree char *name =
      dg_column_dup_name (column, table->query.kind, deltas->comparison->single);
  const DgText value = figures.is_fraction
                           ? dg_table_get_number_cell (table, line, column, DG_TEXT_EXACT).text
                           : dg_text_count (figures.exact[side]);
  const DgText share = dg_text_share_of_before (deltas, figures.exact[side]);
  dg_prose_add_line (text, _ ("%s: %s"), name, figures.are_shares ? share.text : value.text);
  if (!dg_quantity_is_cost (column.quantity) || deltas->compares_shares || figures.is_rate)
    return;
  g_string_append_printf (
      text, deltas->comparison->single ? _ (" (%s of the total)") : _ (" (%s of Before’s total)"),
      share.text);
  DgCost least = 0;
  DgCost most = 0;
  if (table->query.kind == DG_TABLE_FUNCTIONS && line.row != DG_NO_ID &&
      dg_deltas_get_spread (deltas, line.row, dg_quantity_get_metric (column.quantity), side,
                            &least, &most))
    dg_prose_add_line (text, _ ("The mean of runs from %s to %s"), dg_text_count (least).text,
                       dg_text_count (most).text);
}

static void
describe_change (GString *text, const DgTable *table, DgTableLine line, DgColumn column)
{
  const DgFigures figures = dg_table_get_figures (table, line, column);
  if (!figures.has_delta || figures.is_fraction)
    return;
  const DgCost delta = dg_cost_delta (figures.exact[DG_BEFORE], figures.exact[DG_AFTER]);
  dg_prose_add_line (text, _ ("Change: %s (%s)"), write_exact_delta (&figures, delta).text,
                     dg_text_change (figures.exact[DG_BEFORE], figures.exact[DG_AFTER]).text);
  if (figures.has_margin)
    dg_prose_add_line (text, _ ("Confidence interval: %s to %s"),
                       write_exact_delta (&figures, dg_cost_add (delta, -figures.margin)).text,
                       write_exact_delta (&figures, dg_cost_add (delta, figures.margin)).text);
  if (delta != 0 && figures.is_noise)
    dg_prose_add_line (text, "%s", _ ("This change is within the noise."));
}

char *
dg_table_describe_cell (const DgTable *table, DgTableLine line, DgColumn column)
{
  if (column.quantity == DG_QUANTITY_NAME && line.row != DG_NO_ID)
    return dg_row_describe (table->deltas->comparison, line.row, (DgSide) column.aspect, FALSE);
  if (dg_quantity_is_text (column.quantity))
    {
      const char *name = column.quantity == DG_QUANTITY_NAME
                             ? dg_table_get_name (table, line, column.aspect)
                             : dg_table_get_place (table, line, column.quantity);
      return name[0] != '\0' ? dg_plain_text (name, MAX_PATH_CHARS) : NULL;
    }

  const gboolean single = table->deltas->comparison->single;
  GString *text = g_string_new (NULL);
  if (!single)
    describe_side (text, table, line,
                   (DgColumn){ column.quantity, DG_ASPECT_BEFORE, column.event });
  describe_side (text, table, line, (DgColumn){ column.quantity, DG_ASPECT_AFTER, column.event });
  if (!single)
    describe_change (text, table, line, column);
  const DgFigures figures = dg_table_get_figures (table, line, column);
  if (table->tree != NULL && (figures.is_estimate[DG_BEFORE] || figures.is_estimate[DG_AFTER]))
    dg_prose_add_line (text, "%s", dg_get_estimate_note ());
  if (figures.approximate[DG_BEFORE] || figures.approximate[DG_AFTER])
    dg_prose_add_line (text, "%s",
                       _ ("The function is on a cycle of calls, so its cost is an upper bound."));
  return g_string_free (text, text->len == 0);
}

const char *
dg_get_estimate_note (void)
{
  return _ ("≈ marks an estimate. Without stacks, a function’s cost is divided among its callers "
            "in proportion, and recursion is folded into the outermost call.");
}

const char *
dg_table_describe_column (const DgTable *table, DgColumn column)
{
  if (column.aspect > DG_ASPECT_AFTER)
    return _ (dg_aspect_get_info (dg_table_get_shown_aspect (table, column.aspect))->meaning);
  if (table->query.relative && dg_quantity_is_cost (column.quantity))
    return _ (dg_aspect_get_info (DG_ASPECT_SHARE)->meaning);
  return _ (dg_quantity_get_info (column.quantity, table->query.kind)->meaning);
}

static void
add_names (GString *text, const DgTable *table, DgTableLine line)
{
  g_auto (DgNameCell) before = dg_table_get_name_cell (table, line, DG_ASPECT_BEFORE);
  g_auto (DgNameCell) after = dg_table_get_name_cell (table, line, DG_ASPECT_AFTER);
  g_string_append (text, before.name != NULL ? before.name : after.name);
  if (before.name != NULL && after.name != NULL && !g_str_equal (before.name, after.name))
    g_string_append_printf (text, " → %s", after.name);
  if (after.note != NULL || before.note != NULL)
    g_string_append_printf (text, " (%s)", after.note != NULL ? after.note : before.note);
}

char *
dg_table_describe_line (const DgTable *table, DgTableLine line, const DgColumns *columns,
                        DgTextStyle style)
{
  GString *text = g_string_new (NULL);
  add_names (text, table, line);
  for (guint i = 0; i < columns->n_items; i++)
    {
      const DgNumberCell cell = dg_table_get_number_cell (table, line, columns->items[i], style);
      if (cell.text.text[0] == '\0')
        continue;
      g_autofree char *name = dg_column_dup_name (columns->items[i], table->query.kind,
                                                  table->deltas->comparison->single);
      g_string_append (text, ", ");
      g_string_append_printf (text, cell.noise ? _ ("%s: %s within the noise") : _ ("%s: %s"), name,
                              cell.text.text);
    }
  return g_string_free (text, FALSE);
}
