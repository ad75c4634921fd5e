#include "analysis/source/annotated-file.h"

#include <stdlib.h>
#include <string.h>

#include "analysis/source/cost-alignment.h"
#include "analysis/source/text-alignment.h"

DgAnnotatedFile *
dg_annotated_file_new (void)
{
  DgAnnotatedFile *file = g_new0 (DgAnnotatedFile, 1);
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    file->sides[side].records = g_array_new (FALSE, FALSE, sizeof (DgCostRecord));
  file->lines = g_array_new (FALSE, FALSE, sizeof (DgAnnotatedLine));
  file->transfers = g_array_new (FALSE, FALSE, sizeof (DgTransfer));
  file->loops = g_array_new (FALSE, FALSE, sizeof (DgLoopPair));
  return file;
}

void
dg_annotated_file_free (DgAnnotatedFile *file)
{
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    {
      g_array_unref (file->sides[side].records);
      g_clear_pointer (&file->sides[side].text, dg_code_text_unref);
      g_clear_pointer (&file->sides[side].lines, g_array_unref);
      g_clear_pointer (&file->sides[side].flow, dg_flow_free);
      g_free (file->sides[side].origin);
    }
  g_free (file->name);
  dg_warnings_clear (&file->notices);
  g_array_unref (file->lines);
  g_array_unref (file->transfers);
  g_array_unref (file->loops);
  g_free (file);
}

static int
compare_transfers (const void *first, const void *second)
{
  const DgTransfer *transfers[] = { first, second };
  DgCost changes[2];
  DgCost sizes[2];
  for (guint i = 0; i < 2; i++)
    {
      const DgCost costs[] = { dg_transfer_get_cost (transfers[i], DG_BEFORE),
                               dg_transfer_get_cost (transfers[i], DG_AFTER) };
      changes[i] = dg_costs_get_distance (costs);
      sizes[i] = costs[DG_AFTER];
    }
  if (changes[0] != changes[1])
    return changes[0] > changes[1] ? -1 : 1;
  if (sizes[0] != sizes[1])
    return sizes[0] > sizes[1] ? -1 : 1;
  return (transfers[0]->callee > transfers[1]->callee) -
         (transfers[0]->callee < transfers[1]->callee);
}

/* Calls pair by their callee. Jumps pair by their order, since addresses differ between builds. */
static int
order_records (const DgCostRecord *before, const DgCostRecord *after)
{
  if (before == NULL || after == NULL)
    return before != NULL ? -1 : 1;
  if (before->kind != after->kind)
    return before->kind < after->kind ? -1 : 1;
  if (before->kind != DG_RECORD_CALL)
    return 0;
  return (before->target > after->target) - (before->target < after->target);
}

static const DgCostRecord *
get_record (const DgCodeLine *line, guint32 i)
{
  return line != NULL && i < line->n_records ? &line->records[i] : NULL;
}

static void
add_transfers (DgAnnotatedFile *file, DgAnnotatedLine *line)
{
  line->first_transfer = file->transfers->len;
  for (guint32 b = 0, a = 0;;)
    {
      const DgCostRecord *before = get_record (line->sides[DG_BEFORE], b);
      const DgCostRecord *after = get_record (line->sides[DG_AFTER], a);
      const int order = order_records (before, after);
      const DgCostRecord *first = order <= 0 ? before : after;
      if (first == NULL)
        break;
      const DgTransfer transfer = {
        .kind = first->kind,
        .callee = first->kind == DG_RECORD_CALL ? (DgId) first->target : DG_NO_ID,
        .records = { order <= 0 ? before : NULL, order >= 0 ? after : NULL },
      };
      b += order <= 0;
      a += order >= 0;

      if (transfer.kind != DG_RECORD_SELF)
        g_array_append_val (file->transfers, transfer);
    }
  line->n_transfers = file->transfers->len - line->first_transfer;
  if (line->n_transfers > 1)
    qsort (&g_array_index (file->transfers, DgTransfer, line->first_transfer), line->n_transfers,
           sizeof (DgTransfer), compare_transfers);
}

static gboolean
has_both_texts (const DgAnnotatedFile *file)
{
  return file->sides[DG_BEFORE].text != NULL && file->sides[DG_AFTER].text != NULL;
}

static DgLineChange
classify (const DgCodeLine *before, const DgCodeLine *after)
{
  if ((before != NULL && before->key == NULL) || (after != NULL && after->key == NULL))
    return DG_LINE_UNCOMPARED;
  if (before == NULL || after == NULL)
    return before == NULL ? DG_LINE_ADDED : DG_LINE_REMOVED;
  return strcmp (before->key, after->key) != 0 ? DG_LINE_EDITED : DG_LINE_SAME;
}

DgAnnotatedLine *
dg_annotated_file_add_line (DgAnnotatedFile *file, DgId before, DgId after)
{
  const DgId indices[DG_N_SIDES] = { before, after };
  DgAnnotatedLine line = { .loop = DG_NO_ID };
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    if (indices[side] != DG_NO_ID)
      {
        const DgCodeLine *code = line.sides[side] =
            &g_array_index (file->sides[side].lines, DgCodeLine, indices[side]);
        const DgCost inclusive = dg_cost_records_sum (code->records, code->n_records, DG_INCLUSIVE);
        line.costs[DG_SELF][side] = dg_cost_records_sum (code->records, code->n_records, DG_SELF);
        line.costs[DG_INCLUSIVE][side] = MIN (inclusive, file->sides[side].ceiling);
      }
  if (has_both_texts (file))
    line.change = classify (line.sides[DG_BEFORE], line.sides[DG_AFTER]);
  add_transfers (file, &line);
  g_array_append_val (file->lines, line);
  return &g_array_index (file->lines, DgAnnotatedLine, file->lines->len - 1);
}

void
dg_annotated_file_align (DgAnnotatedFile *file)
{
  GArray *lines[DG_N_SIDES];
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    lines[side] = file->sides[side].lines =
        dg_code_lines_new (file->sides[side].text, file->sides[side].records);
  const guint32 n_before = lines[DG_BEFORE]->len;
  const guint32 n_after = lines[DG_AFTER]->len;

  g_auto (DgSequenceMatch) in_order = { 0 };
  g_auto (DgSequenceMatch) moved = { 0 };
  if (has_both_texts (file))
    dg_align_by_text (lines, &in_order, &moved);
  else
    {
      dg_align_by_costs (lines, &in_order);
      dg_sequence_match_init (&moved, n_before, n_after);
    }

  for (guint32 b = 0, a = 0; b < n_before || a < n_after;)
    if (b < n_before && in_order.partner[DG_BEFORE][b] == DG_NO_ID)
      {
        if (moved.partner[DG_BEFORE][b] == DG_NO_ID)
          dg_annotated_file_add_line (file, b, DG_NO_ID);
        b++;
      }
    else if (in_order.partner[DG_AFTER][a] == DG_NO_ID)
      {
        DgAnnotatedLine *line = dg_annotated_file_add_line (file, moved.partner[DG_AFTER][a], a);
        if (line->change == DG_LINE_SAME)
          line->change = DG_LINE_MOVED;
        a++;
      }
    else
      dg_annotated_file_add_line (file, b++, a++);
}

gboolean
dg_annotated_file_has_positions (const DgAnnotatedFile *file)
{
  return dg_cost_records_have_positions (file->sides[DG_BEFORE].records) ||
         dg_cost_records_have_positions (file->sides[DG_AFTER].records);
}

const char *
dg_annotated_file_get_path (const DgAnnotatedFile *file)
{
  const char *path = file->sides[DG_AFTER].recorded_path;
  return path != NULL ? path : file->sides[DG_BEFORE].recorded_path;
}

static gboolean
is_in_word (char byte)
{
  return g_ascii_isalnum (byte) || byte == '_' || (guchar) byte >= 0x80;
}

DgTextSpan
dg_annotated_line_find_edit (const DgAnnotatedLine *line, DgSide side)
{
  const char *own = line->sides[side]->text;
  const char *other = line->sides[dg_side_other (side)]->text;
  gsize first = strspn (own, " ");
  gsize other_first = strspn (other, " ");
  for (; own[first] != '\0' && own[first] == other[other_first]; first++)
    other_first++;
  gsize end = strlen (own);
  for (gsize other_end = strlen (other);
       end > first && other_end > other_first && own[end - 1] == other[other_end - 1]; other_end--)
    end--;
  while (first > 0 && is_in_word (own[first - 1]) && is_in_word (own[first]))
    first--;
  while (end > 0 && is_in_word (own[end - 1]) && is_in_word (own[end]))
    end++;

  return (DgTextSpan){ g_utf8_strlen (own, (gssize) first), g_utf8_strlen (own, (gssize) end) };
}

const char *
dg_line_change_get_id (DgLineChange change)
{
  static const char *const ids[] = { NULL, "same", "edited", "moved", "added", "removed", NULL };
  return ids[change];
}

const char *
dg_line_change_get_mark (DgLineChange change, DgSide side)
{
  static const char *const marks[] = { " ", " ", "~", "↕", "+", "−" };
  return marks[change != DG_LINE_REPLACED ? change
               : side == DG_BEFORE        ? DG_LINE_REMOVED
                                          : DG_LINE_ADDED];
}

int
dg_costs_compare_changes (const DgCost (*a)[DG_N_SIDES], const DgCost (*b)[DG_N_SIDES])
{
  DgCost weight_a =
      MAX (dg_costs_get_distance (a[DG_SELF]), dg_costs_get_distance (a[DG_INCLUSIVE]));
  DgCost weight_b =
      MAX (dg_costs_get_distance (b[DG_SELF]), dg_costs_get_distance (b[DG_INCLUSIVE]));
  if (weight_a == weight_b)
    {
      weight_a = a[DG_INCLUSIVE][DG_AFTER];
      weight_b = b[DG_INCLUSIVE][DG_AFTER];
    }
  return (weight_a < weight_b) - (weight_a > weight_b);
}
