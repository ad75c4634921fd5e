/* The callgrind format, and Cachegrind's, which is a part of it. */
#include <glib/gi18n.h>
#include <string.h>

#include "readers/callgrind/block-queue.h"
#include "readers/callgrind/parser.h"
#include "readers/formats.h"

/* Room for the longest "cmd:" line. Without a limit, any huge file would be read to its end. */
#define MOST_BYTES_BEFORE_EVENTS (2 * DG_MAX_LINE_BYTES)
/* Smaller files are done before a helper has started. */
#define LEAST_BYTES_FOR_HELPERS ((guint64) 2 << 20)
#define USUAL_PACKING_RATIO 8
#define SPANS_AHEAD 8

static gboolean
detect (DgSpan head)
{
  static const char *const marks[] = { "\nevents:", "\n# callgrind format" };
  head.length = strnlen (head.text, head.length);
  for (gsize i = 0; i < G_N_ELEMENTS (marks); i++)
    if (dg_span_starts_with (head, marks[i] + 1) || dg_span_find (head, marks[i]) != NULL)
      return TRUE;
  return FALSE;
}

static gboolean
can_scan (const DgParser *parser)
{
  return !parser->reading->options->plain && parser->reading->options->on_instruction == NULL &&
         dg_cost_columns_can_be_scanned (&parser->columns);
}

/* Returns the start of the next line. */
static const char *
parse_line (DgParser *parser, const char *line, const char *end)
{
  const char *newline = memchr (line, '\n', end - line);
  parser->reading->line++;
  dg_parser_take_line (parser, (DgFields){ line, newline });
  return newline + 1;
}

static void
parse_lines (DgParser *parser, const char *line, const char *end)
{
  while (line < end && parser->error == NULL)
    line = parse_line (parser, line, end);
}

/* Names, and the numbers of callees, come in no order, so their entries are seldom in the cache. */
static inline void
expect_name (const DgParser *parser, const DgScanSpan *span, const char *text)
{
  if (span->key == DG_KEY ('c', 'f', 'n') || span->key == DG_KEY ('f', 'n', 0))
    __builtin_prefetch (
        dg_name_table_peek (&parser->names[DG_NAMES_OF_FUNCTIONS], (guint32) span->number));
  const char *line = text + span->start;
  if (span->kind != DG_SPAN_TEXT || memcmp (line + (line[0] == 'c'), "fn=", strlen ("fn=")) != 0)
    return;
  DgSpan name = dg_span_between (line, text + span->end - 1);
  dg_span_take_until (&name, span->key != 0 ? ' ' : '=');
  dg_profile_builder_expect_string (parser->builder, name.text, name.length);
}

static void
parse_scanned (DgParser *parser, const DgScan *scan, const char *text, const char *end)
{
  const DgCostColumns columns = parser->columns;
  const guint64 first_line = parser->reading->line;
  const DgCost *costs = scan->costs;
  for (guint32 i = 0; i < scan->n_spans; i++)
    {
      const DgScanSpan *span = &scan->spans[i];
      if (i + SPANS_AHEAD < scan->n_spans && span[SPANS_AHEAD].kind <= DG_SPAN_REFERENCE)
        expect_name (parser, span + SPANS_AHEAD, text);
      parser->reading->line = first_line + span->lines_before + 1;
      if (span->kind == DG_SPAN_REFERENCE && dg_parser_take_reference (parser, span))
        continue;
      if (span->kind <= DG_SPAN_REFERENCE)
        dg_parser_take_line (parser, (DgFields){ text + span->start, text + span->end - 1 });
      else if (!dg_parser_take_span (parser, span, costs))
        {
          parser->reading->line--;
          parse_lines (parser, text + span->start, text + span->end);
        }
      costs += span->n_costs;

      if (G_UNLIKELY (parser->error != NULL))
        return;
      /* Scanning the rest again would be quadratic in a file that keeps changing its columns. */
      if (G_UNLIKELY (span->kind == DG_SPAN_TEXT &&
                      memcmp (&columns, &parser->columns, sizeof columns) != 0))
        {
          parse_lines (parser, text + span->end, end);
          return;
        }
    }
  parser->reading->line = first_line + scan->n_lines;
}

static void
parse_block (DgParser *parser, DgQueuedBlock *block)
{
  const char *text = block->text.text;
  const char *end = text + block->text.length;
  parser->reading->line_is_unterminated = block->text.unterminated;
  if (parser->reading->line_is_unterminated || block->text.length > DG_SCAN_MOST_BYTES)
    {
      parse_lines (parser, text, end);
      return;
    }

  const char *start = text;
  while (start < end && !can_scan (parser) && parser->error == NULL)
    start = parse_line (parser, start, end);
  if (start == end || parser->error != NULL)
    return;
  if (!block->is_scanned || start != text ||
      memcmp (&block->columns, &parser->columns, sizeof block->columns) != 0)
    dg_scan_fill (&block->scan, start, end - start, &parser->columns);
  parse_scanned (parser, &block->scan, start, end);
}

static gint *
get_idle_cores (const DgReading *reading)
{
  const guint64 least = LEAST_BYTES_FOR_HELPERS / (reading->is_packed ? USUAL_PACKING_RATIO : 1);
  return reading->file->regular && reading->file->size >= least ? reading->options->idle_cores
                                                                : NULL;
}

static gboolean
parse_file (DgParser *parser, GError **error)
{
  DgReading *reading = parser->reading;
  g_autoptr (DgBlockQueue) queue =
      dg_block_queue_new (reading->stream, reading->options->cancellable, get_idle_cores (reading));
  guint64 n_bytes = 0;
  while (parser->error == NULL &&
         (parser->columns.n_events > 0 || n_bytes < MOST_BYTES_BEFORE_EVENTS))
    {
      DgQueuedBlock *block =
          dg_block_queue_next (queue, can_scan (parser) ? &parser->columns : NULL, error);
      if (block == NULL)
        return FALSE;
      if (block->text.length == 0)
        break;
      n_bytes += block->text.length;
      parse_block (parser, block);
    }
  return TRUE;
}

static void
fail_without_events (DgParser *parser)
{
  if (parser->producer != DG_PRODUCER_OTHER || parser->describes_caches)
    dg_parser_fail (parser, DG_ERROR_DAMAGED,
                    _ ("the profile is cut short before its “events:” line"));
  else
    {
      parser->reading->line = 1;
      dg_parser_fail (parser, DG_ERROR_NOT_A_PROFILE,
                      _ ("this is not a profile: it has no “events:” line, and is neither perf’s "
                         "output nor folded stacks"));
    }
}

static gboolean
read_callgrind (DgReading *reading, GError **error)
{
  g_autoptr (DgParser) parser = dg_parser_new (reading);
  if (!parse_file (parser, error))
    {
      reading->line = 0;
      return FALSE;
    }
  if (parser->columns.n_events == 0 && parser->error == NULL)
    fail_without_events (parser);
  if (parser->error != NULL)
    {
      g_propagate_error (error, g_steal_pointer (&parser->error));
      return FALSE;
    }
  dg_parser_end_file (parser);
  return TRUE;
}

const DgFormat dg_format_callgrind = { "callgrind", dg_callgrind_producers,
                                       G_N_ELEMENTS (dg_callgrind_producers), detect,
                                       read_callgrind };
