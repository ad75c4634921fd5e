#include "report/listing-text.h"

#include <glib/gi18n.h>

#include "model/plain-text.h"
#include "report/delta-text.h"
#include "report/machine-text.h"

#define MAX_NAME_CHARS 120

DgText
dg_listing_format_position (const DgListing *listing, const DgListingRow *row, DgSide side)
{
  const DgAnnotatedLine *line = dg_listing_get_line (listing, row);
  if (line == NULL || line->sides[side] == NULL)
    return (DgText){ "" };
  const guint64 position = line->sides[side]->position;
  if (dg_listing_get_file (listing)->machine_code)
    return dg_text_printf ("%" G_GINT64_MODIFIER "x", position);
  return position != 0 ? dg_text_printf ("%" G_GUINT64_FORMAT, position) : (DgText){ "?" };
}

static gboolean
has_metric (const DgListingRow *row, DgMetric metric)
{
  return metric == DG_INCLUSIVE || row->kind != DG_ROW_TRANSFER;
}

DgText
dg_listing_format_cost (const DgListing *listing, const DgListingRow *row, DgMetric metric,
                        DgSide side, DgTextStyle style)
{
  if (!row->ran[side] || !has_metric (row, metric))
    return (DgText){ "" };
  return dg_text_side_cost (listing->annotation->deltas, row->costs[metric][side], style);
}

static gboolean
is_doubtful (const DgListing *listing, const DgListingRow *row, DgMetric metric)
{
  return dg_costs_get_distance (row->costs[metric]) != 0 &&
         dg_listing_get_sure_delta (listing, row, metric) == 0;
}

DgText
dg_listing_format_delta (const DgListing *listing, const DgListingRow *row, DgMetric metric,
                         DgTextStyle style)
{
  if ((!row->ran[DG_BEFORE] && !row->ran[DG_AFTER]) || !has_metric (row, metric) ||
      !dg_listing_compares (listing, row))
    return (DgText){ "" };
  const DgCost delta = dg_cost_delta (row->costs[metric][DG_BEFORE], row->costs[metric][DG_AFTER]);
  const DgText text = dg_text_cost_delta (listing->annotation->deltas, delta, style);
  return is_doubtful (listing, row, metric) ? dg_text_printf ("(%s)", text.text) : text;
}

static char *
dup_transfer_text (const DgListing *listing, const DgListingRow *row, DgSide side)
{
  const DgTransfer *transfer = &row->transfer;
  const DgComparison *comparison = listing->annotation->deltas->comparison;
  const DgCostRecord *record = transfer->records[side];
  if (record == NULL)
    return g_strdup ("");

  const gint64 more = dg_cost_delta (dg_transfer_get_count (transfer, DG_BEFORE), record->count);
  const gboolean is_new = transfer->records[DG_BEFORE] == NULL;
  g_autofree char *change =
      side == DG_AFTER && more != 0 && !is_new &&
              dg_comparison_has_row_counts (comparison, transfer->callee)
          ? g_strdup_printf (" (%s)", dg_text_delta (more, NULL, DG_TEXT_EXACT).text)
          : g_strdup ("");
  GString *text = g_string_new (" ↳ ");
  g_autofree char *name =
      dg_plain_text (comparison->rows[transfer->callee].side_name[side], MAX_NAME_CHARS);
  if (dg_comparison_get_profile (comparison, side)->has_call_counts && record->count > 0)
    g_string_append_printf (text, "%s×%s ", dg_text_count (record->count).text, change);
  g_string_append (text, name);
  if (transfer->callee == listing->annotation->row)
    g_string_append_printf (text, " (%s)", _ ("recursive"));

  if (is_new && !is_doubtful (listing, row, DG_INCLUSIVE) &&
      dg_comparison_has_call_counts (comparison))
    g_string_append_printf (text, " (%s)", C_ ("call", "new"));
  return g_string_free (text, FALSE);
}

static char *
dup_line_text (const DgListing *listing, const DgAnnotatedLine *line, DgSide side)
{
  const DgAnnotatedFile *file = dg_listing_get_file (listing);
  const DgCodeLine *code = line->sides[side];
  if (code == NULL || code->text != NULL)
    return g_strdup (code != NULL ? code->text : "");
  if (code->position == 0)
    return g_strdup (_ ("(no line information)"));
  return g_strdup (file->sides[side].text != NULL ? _ ("(past the end of the file)") : "");
}

static char *
dup_bare_text (const DgListing *listing, const DgListingRow *row, DgSide side)
{
  if (dg_listing_get_file (listing)->machine_code && row->kind != DG_ROW_TRANSFER &&
      row->kind != DG_ROW_FILE)
    return dg_machine_dup_text (listing, row, side);
  if (row->kind == DG_ROW_LINE)
    return dup_line_text (listing, dg_listing_get_line (listing, row), side);
  if (row->kind == DG_ROW_TRANSFER)
    return dup_transfer_text (listing, row, side);
  if (row->kind == DG_ROW_FOLD)
    return g_strdup_printf (ngettext ("⋯ %s line", "⋯ %s lines", row->n_folded),
                            dg_text_count (row->n_folded).text);
  if (!row->ran[side])
    return g_strdup ("");
  const DgAnnotatedFile *file = dg_annotation_get_file (listing->annotation, row->file);
  if (row->is_unplaced && dg_name_is_unknown (file->name))
    return g_strdup (_ ("(no line information)"));
  return g_strdup_printf (file->own || file->machine_code ? _ ("Also in %s")
                                                          : _ ("Inlined from %s"),
                          dg_annotated_file_get_title (file));
}

char *
dg_listing_dup_text (const DgListing *listing, const DgListingRow *row, DgSide side)
{
  g_autofree char *arrows = dg_machine_dup_arrows (listing, row, side);
  g_autofree char *text = dup_bare_text (listing, row, side);
  return g_strconcat (arrows, text, NULL);
}

char *
dg_listing_spell_out (const DgListing *listing, const DgListingRow *row)
{
  const DgLoopPair *loop = dg_listing_get_loop (listing, row);
  if (loop != NULL)
    return dg_describe_loop (dg_listing_get_file (listing), loop,
                             listing->annotation->deltas->comparison->single);
  g_autofree char *before = g_strstrip (dup_bare_text (listing, row, DG_BEFORE));
  g_autofree char *after = g_strstrip (dup_bare_text (listing, row, DG_AFTER));
  const DgAnnotatedLine *line = dg_listing_get_line (listing, row);
  if (line != NULL && (line->change == DG_LINE_EDITED || line->change == DG_LINE_REPLACED))
    return g_strdup_printf ("- %s\n+ %s", before, after);
  return g_strdup (after[0] != '\0' ? after : before);
}

const char *
dg_annotated_file_get_title (const DgAnnotatedFile *file)
{
  return dg_name_is_unknown (file->name) ? _ ("unknown file") : file->name;
}

char *
dg_describe_costs (const DgDeltas *deltas, DgMetric metric, const DgCost *costs)
{
  g_autofree char *both = dg_describe_both_sides (deltas, costs, TRUE);
  return g_strdup_printf ("%s: %s", metric == DG_SELF ? _ ("Self") : _ ("Inclusive"), both);
}

static void
append_costs (GString *text, const DgListing *listing, const DgListingRow *row, DgMetric metric)
{
  const DgCost own = row->costs[metric][row->ran[DG_AFTER] ? DG_AFTER : DG_BEFORE];
  g_autofree char *costs = dg_describe_costs (listing->annotation->deltas, metric,
                                              listing->annotation->has_positions_on_one_side
                                                  ? (const DgCost[]){ own, own }
                                                  : row->costs[metric]);
  g_string_append_printf (text, "\n%s", costs);
}

static void
append_line_heading (GString *text, const DgListing *listing, const DgListingRow *row)
{
  const char *const changes[] = { NULL,
                                  NULL,
                                  C_ ("line", "edited"),
                                  C_ ("line", "moved"),
                                  C_ ("line", "added"),
                                  C_ ("line", "removed"),
                                  C_ ("line", "replaced") };
  const DgAnnotatedLine *line = dg_listing_get_line (listing, row);
  const DgText before = dg_listing_format_position (listing, row, DG_BEFORE);
  const DgText after = dg_listing_format_position (listing, row, DG_AFTER);
  g_autofree char *positions =
      before.text[0] == '\0' || after.text[0] == '\0' || g_str_equal (before.text, after.text)
          ? g_strdup (after.text[0] != '\0' ? after.text : before.text)
          : g_strdup_printf ("%s → %s", before.text, after.text);
  g_string_append_printf (
      text, dg_listing_get_file (listing)->machine_code ? _ ("Address %s") : _ ("Line %s"),
      positions);
  if (changes[line->change] != NULL)
    g_string_append_printf (text, ", %s", changes[line->change]);
}

static void
append_call_heading (GString *text, const DgListing *listing, const DgTransfer *call)
{
  const DgComparison *comparison = listing->annotation->deltas->comparison;
  const DgSide side = call->records[DG_AFTER] != NULL ? DG_AFTER : DG_BEFORE;
  g_autofree char *name = dg_plain_text (comparison->rows[call->callee].full_name[side], 300);
  g_string_append (text, name);
  const DgCost counts[] = { dg_transfer_get_count (call, DG_BEFORE),
                            dg_transfer_get_count (call, DG_AFTER) };
  g_autofree char *both = dg_describe_both_sides (listing->annotation->deltas, counts, FALSE);
  if (dg_comparison_has_row_counts (comparison, call->callee) &&
      !listing->annotation->has_positions_on_one_side)
    g_string_append_printf (text, "\n%s: %s", _ ("Calls"), both);
}

char *
dg_listing_describe (const DgListing *listing, const DgListingRow *row)
{
  if (row->kind == DG_ROW_LOOP_LENGTH)
    row--;
  if (!row->ran[DG_BEFORE] && !row->ran[DG_AFTER])
    return NULL;

  const DgAnnotatedFile *file = dg_listing_get_file (listing);
  const gboolean single = listing->annotation->deltas->comparison->single;
  GString *text = g_string_new (NULL);
  if (row->kind == DG_ROW_LOOP)
    {
      g_autofree char *loop = dg_describe_loop (file, dg_listing_get_loop (listing, row), single);
      g_string_append (text, loop);
    }
  else if (row->kind == DG_ROW_LINE)
    append_line_heading (text, listing, row);
  else if (row->kind == DG_ROW_TRANSFER)
    append_call_heading (text, listing, &row->transfer);
  else if (row->kind == DG_ROW_FOLD)
    g_string_append (text, _ ("Lines with smaller changes"));
  else
    {
      g_autofree char *path = dg_plain_text (
          dg_annotated_file_get_path (dg_annotation_get_file (listing->annotation, row->file)),
          300);
      g_string_append (text, path);
    }
  if (has_metric (row, DG_SELF))
    append_costs (text, listing, row, DG_SELF);
  if (dg_comparison_has_inclusive (listing->annotation->deltas->comparison))
    append_costs (text, listing, row, DG_INCLUSIVE);
  if (row->kind == DG_ROW_LINE)
    dg_append_jumps (text, file, dg_listing_get_line (listing, row), single);
  return g_string_free (text, FALSE);
}
