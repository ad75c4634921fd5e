#include "report/machine-text.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "analysis/machine/instruction-text.h"
#include "report/number-text.h"

#define MAX_JUMPS_DESCRIBED 12U

static DgText
format_address (guint64 address)
{
  return dg_text_printf ("%" G_GINT64_MODIFIER "x", address);
}

/* "23" in the function's own file, and "vector.h:23" in another. */
static char *
dup_source_place (const DgFlowStep *step, DgSide side)
{
  const gboolean own = step->source_file->own;
  return g_strdup_printf ("%s%s%" G_GUINT64_FORMAT, own ? "" : step->source_file->name,
                          own ? "" : ":", step->source->sides[side]->position);
}

static char *
dup_loop_name (const DgAnnotatedFile *file, const DgLoopPair *pair, DgSide side)
{
  const DgFlow *flow = file->sides[side].flow;
  const DgId place = pair->sides[side]->place;
  const DgFlowStep *step = &flow->steps[place];
  g_autofree char *where = step->source != NULL
                               ? dup_source_place (step, side)
                               : g_strdup (format_address (flow->code[place].position).text);
  return g_strdup_printf (step->source != NULL && step->source_file->own
                              ? _ ("Loop at line %s")
                              /* Translators: a file and a line, or an address. */
                              : _ ("Loop at %s"),
                          where);
}

/* The format for @side's figure, and for Before's too where that reads otherwise. */
static char *
dup_figures (const double *figures, DgSide side, const char *alone, const char *both)
{
  const DgText own = dg_text_mean (figures[side], NULL);
  const DgText before = dg_text_mean (figures[DG_BEFORE], NULL);
  return figures[DG_BEFORE] == 0 || g_str_equal (own.text, before.text)
             ? g_strdup_printf (alone, own.text)
             : g_strdup_printf (both, own.text, before.text);
}

static char *
dup_iterations (const DgAnnotatedFile *file, const DgLoopPair *pair, DgSide side, gboolean compare)
{
  double counts[DG_N_SIDES] = { 0 };
  for (DgSide each = compare ? DG_BEFORE : side; each <= side; each++)
    if (pair->sides[each] != NULL)
      counts[each] = (double) pair->sides[each]->iterations / file->sides[each].flow->n_runs;
  const gulong n = (gulong) ceil (counts[side]);
  return dup_figures (counts, side, ngettext ("%s iteration", "%s iterations", n),
                      ngettext ("%s iteration instead of %s", "%s iterations instead of %s", n));
}

static char *
dup_length (const DgLoopPair *pair, DgSide side)
{
  const DgLoop *own = pair->sides[side];
  double lengths[DG_N_SIDES] = { 0 };
  lengths[side] = dg_loop_get_length (own);
  if (pair->sides[DG_BEFORE] != NULL)
    lengths[DG_BEFORE] = dg_loop_get_length (pair->sides[DG_BEFORE]);
  const gulong n = (gulong) ceil (lengths[side]);
  if (own->has_inner)
    return dup_figures (lengths, side,
                        /* Translators: per iteration of a loop, without the loops inside it. */
                        ngettext ("%s own instruction each", "%s own instructions each", n),
                        ngettext ("%s instead of %s own instruction each",
                                  "%s instead of %s own instructions each", n));
  return dup_figures (
      lengths, side,
      /* Translators: per iteration of a loop. */
      ngettext ("%s instruction each", "%s instructions each", n),
      ngettext ("%s instead of %s instruction each", "%s instead of %s instructions each", n));
}

char *
dg_describe_loop (const DgAnnotatedFile *file, const DgLoopPair *loop, gboolean single)
{
  const DgSide side = loop->sides[DG_AFTER] != NULL ? DG_AFTER : DG_BEFORE;
  g_autofree char *name = dup_loop_name (file, loop, side);
  g_autofree char *iterations = dup_iterations (file, loop, side, TRUE);
  g_autofree char *length = dup_length (loop, side);
  /* Translators: "Loop at line 5", "10 iterations" and "3 instructions each". */
  return g_strdup_printf (single || loop->sides[dg_side_other (side)] != NULL
                              ? C_ ("loop", "%s: %s, %s")
                          : side == DG_AFTER ? _ ("%s, with no match in Before: %s, %s")
                                             : _ ("%s, with no match in After: %s, %s"),
                          name, iterations, length);
}

static char *
dup_loop_row (const DgAnnotatedFile *file, const DgListingRow *row, DgSide side)
{
  const DgId id = dg_annotated_file_get_line (file, row->line)->loop;
  if (id == DG_NO_ID)
    return g_strdup (_ ("Outside the loops"));
  const DgLoopPair *pair = dg_annotated_file_get_loop (file, id);
  if (pair->sides[side] == NULL)
    return g_strdup (row->kind == DG_ROW_LOOP ? _ ("No matching loop") : "");
  if (row->kind == DG_ROW_LOOP_LENGTH)
    return dup_length (pair, side);
  g_autofree char *name = dup_loop_name (file, pair, side);
  if (row->kind == DG_ROW_SECTION)
    /* Translators: "Loop at line 5". */
    return g_strdup_printf (_ ("%s, continued"), name);
  g_autofree char *iterations = dup_iterations (file, pair, side, FALSE);
  return g_strdup_printf ("%s: %s", name, iterations);
}

static char *
dup_source_row (const DgFlowStep *step, DgSide side)
{
  g_autofree char *place = dup_source_place (step, side);
  const char *text = dg_annotated_line_get_text (step->source, side);
  if (text == NULL)
    return g_strdup_printf (step->source_file->own ? _ ("Line %s") : "%s", place);
  return g_strdup_printf ("%s  %s", place, text + strspn (text, " "));
}

static char *
dup_fold (const DgAnnotatedFile *file, const DgListingRow *row, DgSide side)
{
  guint32 n = 0;
  for (guint32 i = row->line; i < row->line + row->n_folded; i++)
    n += dg_annotated_file_get_line (file, i)->sides[side] != NULL;
  if (n == 0)
    return g_strdup ("");
  return g_strdup_printf (
      row->ran[side] ? ngettext ("⋯ %s instruction", "⋯ %s instructions", n)
                     : ngettext ("⋯ %s instruction never ran", "⋯ %s instructions never ran", n),
      dg_text_count (n).text);
}

static char *
dup_instruction (const DgFlow *flow, const DgCodeLine *code)
{
  GString *text = g_string_new (code->text);
  const char *comment = strstr (text->str, "  # ");
  for (gssize at = comment != NULL ? comment - text->str : 0; at > 0 && text->str[at - 1] == ' ';)
    g_string_erase (text, --at, 1);

  const DgIdList edges = dg_id_groups_get (&flow->edges_from, (DgId) (code - flow->code));
  const DgEdge *jump = edges.n > 0 ? dg_flow_get_edge (flow, edges.ids[0]) : NULL;
  guint64 target = 0;
  const DgInstructionExit exit = dg_instruction_get_exit (code->text, &target);
  if (jump == NULL || !jump->is_jump || jump->to == jump->from)
    return g_string_free (text, FALSE);
  /* The target is in the listing, and needs no name. */
  if (target != 0 && strstr (text->str, " <") != NULL)
    g_string_truncate (text, (gsize) (strstr (text->str, " <") - text->str));
  if (code->text == NULL)
    g_string_printf (text, "→ %s", format_address (flow->code[jump->to].position).text);
  const gboolean goes_on = !dg_flow_get_edge (flow, edges.ids[edges.n - 1])->is_jump;
  if (jump->count != DG_UNKNOWN_COUNT && (exit == DG_EXIT_BRANCHES || goes_on))
    {
      const double share = (double) jump->count / (double) dg_flow_get_step (flow, code)->times;
      g_string_append (text, "  ");
      /* Translators: how often a conditional jump jumped, as a percentage. */
      g_string_append_printf (text, _ ("(%s taken)"), dg_text_share (share).text);
    }
  return g_string_free (text, FALSE);
}

char *
dg_machine_dup_text (const DgListing *listing, const DgListingRow *row, DgSide side)
{
  const DgAnnotatedFile *file = dg_listing_get_file (listing);
  const DgFlow *flow = file->sides[side].flow;
  const DgCodeLine *code = dg_annotated_file_get_line (file, row->line)->sides[side];
  if (row->kind == DG_ROW_FOLD)
    return dup_fold (file, row, side);
  if (row->kind == DG_ROW_SOURCE)
    return row->starts_source[side] ? dup_source_row (dg_flow_get_step (flow, code), side)
                                    : g_strdup ("");
  if (row->kind == DG_ROW_LINE)
    return code != NULL ? dup_instruction (flow, code) : g_strdup ("");
  return dup_loop_row (file, row, side);
}

static gboolean
jumps_to (const DgFlow *flow, DgId from, DgId to)
{
  const DgIdList edges = dg_id_groups_get (&flow->edges_from, from);
  for (guint32 i = 0; i < edges.n; i++)
    if (dg_flow_get_edge (flow, edges.ids[i])->to == to &&
        dg_flow_get_edge (flow, edges.ids[i])->is_jump)
      return TRUE;
  return FALSE;
}

char *
dg_machine_dup_arrows (const DgListing *listing, const DgListingRow *row, DgSide side)
{
  const DgAnnotatedFile *file = dg_listing_get_file (listing);
  const DgFlow *flow = file->sides[side].flow;
  if (flow == NULL || flow->n_lanes == 0 || row->file != listing->file)
    return g_strdup ("");
  /* Any other row stands between two instructions: before @next. */
  const DgId next = row->next_step[side];
  const DgAnnotatedLine *line = dg_listing_get_line (listing, row);
  const gboolean is_instruction = line != NULL && line->sides[side] != NULL;

  GString *text = g_string_new (NULL);
  gboolean turned = FALSE;
  gboolean arrives = FALSE;
  for (guint lane = flow->n_lanes; lane-- > 0;)
    {
      /* By whether a line comes from the left, and goes up and down. */
      static const char *const shapes[2][2][2] = { { { " ", "┌" }, { "└", "│" } },
                                                   { { "─", "┬" }, { "┴", "┼" } } };
      const DgId target = flow->steps[next].arrows[lane];
      const gboolean passes = target != DG_NO_ID;
      const gboolean up = passes && next > 0 && flow->steps[next - 1].arrows[lane] == target;
      const gboolean down =
          is_instruction ? passes && flow->steps[next + 1].arrows[lane] == target : up;
      const gboolean turns =
          is_instruction && passes && (target == next || jumps_to (flow, next, target));
      g_string_append (text, turns && up && down && !turned ? "├" : shapes[turned][up][down]);
      turned |= turns;
      arrives |= turns && target == next;
    }
  return g_string_free (g_string_append (text, arrives ? "> " : turned ? "─ " : "  "), FALSE);
}

void
dg_append_jumps (GString *text, const DgAnnotatedFile *file, const DgAnnotatedLine *line,
                 gboolean single)
{
  for (DgSide side = single ? DG_AFTER : DG_BEFORE; side < DG_N_SIDES; side++)
    {
      const DgFlow *flow = file->sides[side].flow;
      if (flow == NULL || line->sides[side] == NULL)
        continue;
      const DgId from = (DgId) (line->sides[side] - flow->code);
      const DgIdList edges = dg_id_groups_get (&flow->edges_from, from);
      for (guint32 i = 0; i < MIN (edges.n, MAX_JUMPS_DESCRIBED); i++)
        {
          const DgEdge *edge = dg_flow_get_edge (flow, edges.ids[i]);
          if (!edge->is_jump || edge->count == DG_UNKNOWN_COUNT)
            continue;
          /* Translators: a conditional jump; two counts, then an address. */
          g_autofree char *jump = g_strdup_printf (
              _ ("taken %s of %s, to %s"),
              dg_text_count (dg_flow_get_mean (flow, edge->count)).text,
              dg_text_count (dg_flow_get_mean (flow, flow->steps[from].times)).text,
              format_address (flow->code[edge->to].position).text);
          g_string_append_c (text, '\n');
          g_string_append_printf (text,
                                  single              ? "%s"
                                  : side == DG_BEFORE ? _ ("Before: %s")
                                                      : _ ("After: %s"),
                                  jump);
        }
    }
}
