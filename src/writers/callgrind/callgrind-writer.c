#include <glib/gi18n.h>

#include "config.h"
#include "model/decimal.h"
#include "model/errors.h"
#include "model/together.h"
#include "state/saved-diff/records.h"
#include "state/saved-diff/saved-diff.h"
#include "writers/callgrind/callgrind-names.h"
#include "writers/callgrind/export-events.h"

/* KCachegrind's limit. */
#define MOST_COLUMNS 200U

/* CHANGE is first because callgrind_annotate hides the rows that are small in the first event.
 * Call counts go without it. */
enum
{
  CHANGE,
  INCREASE,
  DECREASE,
  BEFORE,
  AFTER,
  N_FACETS
};

static const struct
{
  const char *suffix;
  const char *meaning;
} facets[N_FACETS] = {
  { "Change", "size of change" }, { "Inc", "increase" }, { "Dec", "decrease" },
  { "Before", "before" },         { "After", "after" },
};

typedef struct
{
  DgCost costs[MOST_COLUMNS];
  guint n_costs;
  gboolean has_negative;
} Line;

typedef struct
{
  const DgComparison *comparison;
  /* Of DgDeltas. */
  const GPtrArray *events;
  gboolean has_counts;
  /* Per row: the line that all its costs stand at. */
  const guint32 *first_lines;
  FILE *stream;
} Writer;

/* Without @comparable, the two costs stand side by side and no change is claimed. */
static void
add_facets (Line *line, guint first, DgCost before, DgCost after, gboolean comparable)
{
  const DgCost delta = comparable ? dg_cost_delta (before, after) : 0;
  const DgCost costs[N_FACETS] = { ABS (delta), MAX (delta, 0), MAX (-delta, 0), MAX (before, 0),
                                   MAX (after, 0) };
  for (guint facet = first; facet < N_FACETS; facet++)
    line->costs[line->n_costs++] = costs[facet];
  line->has_negative |= before < 0 || after < 0;
}

static void
measure_row (const Writer *writer, DgId row, Line *line)
{
  const DgComparisonSide *sides = writer->comparison->sides;
  line->n_costs = 0;
  for (guint i = 0; i < writer->events->len; i++)
    {
      const DgDeltas *deltas = writer->events->pdata[i];
      add_facets (line, CHANGE, dg_deltas_get_cost (deltas, row, DG_SELF, DG_BEFORE),
                  dg_deltas_get_cost (deltas, row, DG_SELF, DG_AFTER), TRUE);
    }
  /* The format cannot say that a count is unknown, so it is 0 on both sides. */
  const gboolean is_known = dg_comparison_has_row_counts (writer->comparison, row);
  if (writer->has_counts)
    add_facets (line, INCREASE, is_known * sides[DG_BEFORE].call_counts[row],
                is_known * sides[DG_AFTER].call_counts[row], TRUE);
}

static void
measure_call (const Writer *writer, DgId id, Line *line)
{
  const DgCall *call = &writer->comparison->calls[id];
  line->n_costs = 0;
  for (guint i = 0; i < writer->events->len; i++)
    {
      const DgSideCosts *sides = ((const DgDeltas *) writer->events->pdata[i])->sides;
      add_facets (line, CHANGE, sides[DG_BEFORE].call_costs[id], sides[DG_AFTER].call_costs[id],
                  dg_comparison_has_inclusive (writer->comparison));
    }
  const gboolean is_known = dg_comparison_has_counts_of_call (writer->comparison, id);
  if (writer->has_counts)
    add_facets (line, INCREASE, is_known * call->count[DG_BEFORE], is_known * call->count[DG_AFTER],
                TRUE);
}

static gboolean
sum_rows (const Writer *writer, Line *totals, DgWarnings *notes, GError **error)
{
  Line line = { 0 };
  gboolean fits = TRUE;
  for (DgId row = 0; row < writer->comparison->n_rows; row++)
    {
      measure_row (writer, row, &line);
      for (guint i = 0; i < line.n_costs; i++)
        fits &= !__builtin_add_overflow (totals->costs[i], line.costs[i], &totals->costs[i]);
    }
  for (DgId call = 0; call < writer->comparison->n_calls && !line.has_negative; call++)
    measure_call (writer, call, &line);
  totals->n_costs = writer->events->len * N_FACETS + (writer->has_counts ? N_FACETS - 1 : 0);
  if (line.has_negative)
    dg_warnings_add (notes, "%s",
                     _ ("The format has no negative costs, so they stand as 0 in the Before and "
                        "After columns; increases and decreases are exact"));
  if (!fits)
    g_set_error_literal (
        error, DG_ERROR, DG_ERROR_TOO_LARGE,
        _ ("The changes add up to more than 64 bits, which a callgrind file cannot hold"));
  return fits;
}

static void
write_costs (const char *start, const Line *line, FILE *stream)
{
  fputs_unlocked (start, stream);
  for (guint i = 0; i < line->n_costs; i++)
    dg_decimal_write (stream, " ", line->costs[i]);
  putc_unlocked ('\n', stream);
}

static void
declare_event (const char *stem, const char *label, guint first, GString *list, FILE *stream)
{
  g_autofree char *plain = dg_export_dup_name (label);
  for (guint facet = first; facet < N_FACETS; facet++)
    {
      fprintf (stream, "event: %s%s : %s, %s\n", stem, facets[facet].suffix, plain,
               facets[facet].meaning);
      g_string_append_printf (list, " %s%s", stem, facets[facet].suffix);
    }
}

/* callgrind_annotate wants "events:" to end the header. */
static void
write_events (const Writer *writer)
{
  g_autoptr (DgStringPool) stems = dg_string_pool_new ();
  g_autoptr (GString) list = g_string_new (NULL);
  const char *calls = dg_callgrind_name_event ("Calls", stems);
  for (guint i = 0; i < writer->events->len; i++)
    {
      const DgSharedEvent *event = dg_deltas_get_event (writer->events->pdata[i]);
      declare_event (dg_callgrind_name_event (event->name, stems), event->label, CHANGE, list,
                     writer->stream);
    }
  if (writer->has_counts)
    declare_event (calls, calls, INCREASE, list, writer->stream);
  fprintf (writer->stream, "events:%s\n", list->str);
}

/* At line 0, callgrind_annotate would stumble over each source file that it finds. */
static guint32 *
find_first_lines (const DgComparison *comparison)
{
  guint32 *first_lines = g_new0 (guint32, (gsize) comparison->n_rows + 1);
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    {
      const DgProfile *profile = dg_comparison_get_profile (comparison, side);
      for (const DgLine *line = profile->lines; line < profile->lines + profile->n_lines; line++)
        {
          const DgId id = comparison->sides[side].row_of_symbol[line->symbol];
          const DgRow *row = &comparison->rows[id];
          if (line->line > 0 && (first_lines[id] == 0 || line->line < first_lines[id]) &&
              (side == DG_AFTER || !row->present[DG_AFTER]) &&
              g_str_equal (dg_profile_string (profile, line->file), row->file))
            first_lines[id] = line->line;
        }
    }
  return first_lines;
}

static void
write_function (const Writer *writer, DgCallgrindNames *names, DgId row)
{
  DgDecimal room;
  const char *position = dg_decimal_spell (&room, writer->first_lines[row]);
  Line line;
  line.has_negative = FALSE;
  putc_unlocked ('\n', writer->stream);
  dg_callgrind_names_write (names, row, FALSE, writer->stream);
  measure_row (writer, row, &line);
  write_costs (position, &line, writer->stream);

  const DgIdList calls = dg_comparison_get_calls_from (writer->comparison, row);
  for (guint32 i = 0; i < calls.n; i++)
    {
      const DgCall *call = &writer->comparison->calls[calls.ids[i]];
      const gint64 count = call->count[call->present[DG_AFTER] ? DG_AFTER : DG_BEFORE];
      dg_callgrind_names_write (names, call->callee, TRUE, writer->stream);
      /* After calls=0, callgrind_annotate takes the next line for self cost. */
      dg_decimal_write (writer->stream, "calls=", MAX (count, 1));
      dg_decimal_write (writer->stream, " ", writer->first_lines[call->callee]);
      putc_unlocked ('\n', writer->stream);
      measure_call (writer, calls.ids[i], &line);
      write_costs (position, &line, writer->stream);
    }
}

/* The two halves of the file, which are made at once. */
typedef struct
{
  const DgWriting *writing;
  const Writer *writer;
  GString *saved;
} Body;

static void
write_functions (gpointer data)
{
  const Body *body = data;
  const DgComparison *comparison = body->writer->comparison;
  g_autoptr (DgCallgrindNames) names = dg_callgrind_names_new (comparison);
  for (DgId row = 0; row < comparison->n_rows && dg_writing_goes_on (body->writing); row++)
    write_function (body->writer, names, row);
}

static void
save_diff (gpointer data)
{
  const Body *body = data;
  dg_saved_diff_list (body->writing->diff, body->saved, body->writing->cancellable);
}

gboolean
dg_callgrind_write (const DgWriting *writing, GError **error)
{
  const DgDeltas *deltas = writing->diff->deltas;
  const DgComparison *comparison = deltas->comparison;
  FILE *stream = writing->stream;
  g_autoptr (GPtrArray) events =
      dg_export_events (writing, TRUE, (MOST_COLUMNS - (N_FACETS - 1)) / N_FACETS, error);
  g_autofree guint32 *first_lines = find_first_lines (comparison);
  const Writer writer = { comparison, events, dg_comparison_has_call_counts (comparison),
                          first_lines, stream };
  Line totals = { 0 };
  if (events == NULL || !sum_rows (&writer, &totals, writing->notes, error))
    return FALSE;

  fprintf (stream,
           "# callgrind format\nversion: 1\ncreator: deltagrind-%s\ndesc: Diff format: %d\n",
           DG_VERSION, DG_DIFF_FILE_VERSION);
  dg_export_write_description (deltas, writing->notes, stream);
  fputs ("positions: line\n", stream);
  write_events (&writer);
  write_costs ("summary:", &totals, stream);

  g_autoptr (GString) saved = g_string_new (NULL);
  dg_run_together (save_diff, write_functions, &(Body){ writing, &writer, saved },
                   comparison->n_rows);
  if (g_cancellable_set_error_if_cancelled (writing->cancellable, error))
    return FALSE;
  fputs ("\n# Deltagrind reopens the comparison from the lines that follow.\n", stream);
  dg_saved_lines_write (saved, stream);
  write_costs ("\ntotals:", &totals, stream);
  return TRUE;
}
