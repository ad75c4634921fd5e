/* Where a part begins and ends, and whether it is whole. */
#include <glib/gi18n.h>
#include <string.h>

#include "model/plain-text.h"
#include "readers/callgrind/parser.h"

const DgTraits dg_callgrind_producers[] = {
  [DG_PRODUCER_CALLGRIND] = { "callgrind", "Callgrind", .is_exact = TRUE, .marks_contexts = TRUE },
  [DG_PRODUCER_CACHEGRIND] = { "cachegrind", "Cachegrind", .is_exact = TRUE, .splits_by_file = TRUE,
                               .lacks_objects = TRUE, .pools_unnamed_code = TRUE },
  [DG_PRODUCER_XDEBUG] = { "xdebug", "Xdebug", .units = { { "Time", "us" }, { "Memory", "B" } } },
  [DG_PRODUCER_DELTAGRIND] = { "deltagrind", .is_saved_diff = TRUE },
};

DgPart *
dg_parser_open_part (DgParser *parser)
{
  if (parser->current.is_closed)
    dg_parser_end_part (parser);
  if (parser->current.part == NULL)
    {
      DgPart *part = dg_profile_builder_begin_part (parser->builder);
      part->pid = parser->previous.pid;
      part->command = parser->previous.command;
      parser->current.part = part;
      parser->n_parts++;
    }
  return parser->current.part;
}

/* Cachegrind and cg_diff do not sign their files, and only describe caches that they simulate. */
static gboolean
is_cachegrind (const DgParser *parser)
{
  const gboolean counts_instructions =
      parser->reading->facts->command[0] != '\0' && !parser->has_callgrind_header &&
      dg_profile_builder_get_n_events (parser->builder) > 0 &&
      g_str_equal (dg_profile_builder_get_event_name (parser->builder, 0), "Ir");
  return parser->reading->facts->creator[0] == '\0' &&
         (parser->describes_caches || counts_instructions) && !parser->has_calls_or_objects;
}

/* The sums may be those of the part, or of the file so far. */
static void
check_sums (DgParser *parser, const char *key, const DgCost *sums, guint64 line_number)
{
  const DgCost *costs = dg_profile_builder_get_part_costs (parser->builder);
  guint32 wrong = DG_NO_ID;
  gboolean are_cumulative = TRUE;
  for (guint32 i = parser->columns.n_events; i-- > 0;)
    {
      const guint32 column = parser->column_of_event[i];
      if (sums[column] != costs[column])
        wrong = column;
      are_cumulative &= sums[column] == parser->earlier_costs[column] + costs[column];
    }
  if (wrong == DG_NO_ID || are_cumulative)
    return;

  g_autofree char *event =
      dg_plain_text (dg_profile_builder_get_event_name (parser->builder, wrong), 40);
  g_autofree char *claimed = g_strdup_printf ("%" G_GINT64_FORMAT, sums[wrong]);
  g_autofree char *found = g_strdup_printf ("%" G_GINT64_FORMAT, costs[wrong]);
  DgReading there = *parser->reading;
  there.line = line_number;
  /* Translators: "totals" or "summary", a number, an event, a number. */
  dg_reading_warn (&there, _ ("“%s:” says %s for %s, but the costs add up to %s"), key, claimed,
                   event, found);
  parser->reading->facts->damaged = TRUE;
}

static void
check_part (DgParser *parser)
{
  const DgPartState *current = &parser->current;
  const gboolean promises_summary =
      parser->producer == DG_PRODUCER_XDEBUG || is_cachegrind (parser);
  if (parser->awaiting == DG_AWAITING_CALL)
    dg_parser_note_cut (parser, _ ("it ends in the middle of a call"));
  else if (current->totals_line != 0)
    check_sums (parser, "totals", current->totals, current->totals_line);
  else if (parser->promises_totals)
    dg_parser_note_cut (parser, _ ("it ends without a “totals:” line"));
  else if (promises_summary && current->summary_line == 0)
    dg_parser_note_cut (parser, _ ("it ends without a “summary:” line"));
  else if (is_cachegrind (parser))
    check_sums (parser, "summary", current->summary, current->summary_line);
}

void
dg_parser_end_part (DgParser *parser)
{
  DgPartState *current = &parser->current;
  if (current->part == NULL || dg_profile_builder_has_failed (parser->builder))
    return;
  check_part (parser);
  const DgCost *costs = dg_profile_builder_get_part_costs (parser->builder);
  for (guint32 i = 0; i < dg_profile_builder_get_n_events (parser->builder); i++)
    parser->earlier_costs[i] += costs[i];

  parser->previous = *current->part;
  current->part = NULL;
  current->seen_keys = 0;
  current->has_costs = FALSE;
  current->is_closed = FALSE;
  current->totals_line = 0;
  current->summary_line = 0;
  parser->symbol = DG_NO_ID;
  parser->awaiting = DG_AWAITING_SELF;
}

static gboolean
counts_samples_as_calls (const DgParser *parser)
{
  const char *creator = parser->reading->facts->creator;
  if (g_str_has_prefix (creator, "stackprof") || g_str_has_prefix (creator, "rbspy"))
    return TRUE;
  /* gperftools writes no other header. */
  return creator[0] == '\0' && parser->columns.n_events == 1 &&
         strcmp (dg_profile_builder_get_event_name (parser->builder, 0), "Hits") == 0;
}

void
dg_parser_end_file (DgParser *parser)
{
  DgProfileFacts *facts = parser->reading->facts;
  dg_parser_end_part (parser);
  const DgProducer producer = is_cachegrind (parser) ? DG_PRODUCER_CACHEGRIND : parser->producer;
  facts->traits = producer != DG_PRODUCER_OTHER ? &dg_callgrind_producers[producer] : &dg_no_traits;
  facts->callees_are_exact =
      parser->producer == DG_PRODUCER_CALLGRIND || parser->producer == DG_PRODUCER_DELTAGRIND;
  facts->has_call_counts |= parser->has_counts || parser->producer == DG_PRODUCER_CALLGRIND;
  if (parser->has_counts && counts_samples_as_calls (parser))
    dg_warnings_add (
        &facts->warnings,
        _ ("%s: this comes from a sampler, so its call counts are really counts of samples"),
        parser->reading->name);
}
