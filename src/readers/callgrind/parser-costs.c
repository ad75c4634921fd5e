/* Cost lines, and the calls and jumps that they complete. */
#include <glib/gi18n.h>
#include <string.h>

#include "readers/callgrind/parser.h"

typedef struct
{
  guint64 line;
  guint64 address;
} Position;

/* Addresses are only read for a caller who wants them. */
static DgNumberStatus
take_position (const DgParser *parser, DgFields *fields, Position *position)
{
  *position = (Position){ parser->base_line, parser->base_address };
  DgNumberStatus status = DG_NUMBER_OK;
  for (guint32 i = 0; i < parser->columns.n_positions && status == DG_NUMBER_OK; i++)
    if (i == parser->columns.line)
      status = dg_fields_take_position (fields, &position->line);
    else if (i == parser->columns.address && parser->reading->options->on_instruction != NULL)
      status = dg_fields_take_position (fields, &position->address);
    else if (dg_fields_take_word (fields).length == 0)
      status = DG_NUMBER_MISSING;
  return status;
}

static guint32
as_line_number (const DgParser *parser, guint64 line)
{
  return parser->columns.line != DG_NO_ID && line <= G_MAXINT32 ? (guint32) line : 0;
}

DgNumberStatus
dg_parser_take_costs (DgParser *parser, DgFields *fields, DgCost *costs, guint32 *n_costs)
{
  for (*n_costs = 0; *n_costs < parser->columns.n_events; ++*n_costs)
    {
      const DgNumberStatus status = dg_fields_take_cost (fields, &costs[*n_costs]);
      if (status != DG_NUMBER_OK)
        return status == DG_NUMBER_MISSING ? DG_NUMBER_OK : status;
    }
  return DG_NUMBER_OK;
}

static DgNumberStatus
skip_extra_costs (DgParser *parser, DgFields *fields)
{
  DgNumberStatus status;
  DgCost cost;
  gboolean any_is_lost = FALSE;
  while ((status = dg_fields_take_cost (fields, &cost)) == DG_NUMBER_OK)
    any_is_lost |= cost != 0;
  if (status != DG_NUMBER_MISSING)
    return status;
  if (any_is_lost)
    dg_reading_note_damage (parser->reading,
                            _ ("skipped costs that the “events:” line has no event for"));
  return DG_NUMBER_OK;
}

static inline gboolean
find_current_symbol (DgParser *parser)
{
  if (G_LIKELY (parser->symbol != DG_NO_ID))
    return TRUE;
  dg_parser_open_part (parser);
  parser->current.has_costs = TRUE;
  parser->symbol = dg_parser_find_symbol (parser, parser->object, parser->file, parser->function);
  dg_parser_check_builder (parser);
  return parser->error == NULL;
}

static void
report_instruction (const DgParser *parser, Position position, DgId callee, const DgCost *costs,
                    guint32 n_costs)
{
  if (parser->columns.address == DG_NO_ID || !parser->current.part->included)
    return;
  const DgSymbol *symbol = dg_profile_builder_get_symbol (parser->builder, parser->symbol);
  DgInstruction instruction = { .kind = DG_INSTRUCTION_SELF };
  if (parser->awaiting != DG_AWAITING_SELF)
    instruction = parser->transfer;
  instruction.object = dg_profile_builder_get_string (parser->builder, symbol->object);
  instruction.file = dg_profile_builder_get_string (parser->builder, symbol->file);
  instruction.name = dg_profile_builder_get_string (parser->builder, symbol->name);
  if (callee != DG_NO_ID)
    {
      symbol = dg_profile_builder_get_symbol (parser->builder, callee);
      instruction.callee_object = dg_profile_builder_get_string (parser->builder, symbol->object);
      instruction.callee_file = dg_profile_builder_get_string (parser->builder, symbol->file);
      instruction.callee = dg_profile_builder_get_string (parser->builder, symbol->name);
    }
  instruction.address = position.address;
  instruction.source_file = dg_profile_builder_get_string (parser->builder, parser->source_file);
  instruction.line = as_line_number (parser, position.line);
  instruction.costs = costs;
  instruction.n_costs = n_costs;
  parser->reading->options->on_instruction (&instruction, parser->reading->options->user_data);
}

/* Returns the callee. */
static DgId
add_call (DgParser *parser, guint64 line, const DgCost *costs, guint32 n_costs)
{
  const DgId object = parser->callee_object != DG_NO_ID ? parser->callee_object : parser->object;
  const DgId file = parser->callee_file != DG_NO_ID ? parser->callee_file : parser->source_file;
  const DgCallSite site = {
    .caller = parser->symbol,
    .callee = dg_parser_find_symbol (parser, object, file, parser->callee),
    .file = parser->source_file,
    .line = as_line_number (parser, line),
    .count = parser->transfer.count,
  };
  dg_profile_builder_add_call (parser->builder, site, costs, n_costs);
  parser->callee_object = DG_NO_ID;
  parser->callee_file = DG_NO_ID;
  return site.callee;
}

static inline void
add_costs (DgParser *parser, Position position, const DgCost *costs, guint32 n_costs)
{
  if (G_UNLIKELY (!parser->events_are_in_order))
    {
      const guint32 width = dg_profile_builder_get_n_events (parser->builder);
      memset (parser->reordered, 0, width * sizeof *costs);
      for (guint32 i = 0; i < n_costs; i++)
        parser->reordered[parser->column_of_event[i]] = costs[i];
      costs = parser->reordered;
      n_costs = width;
    }
  DgId callee = DG_NO_ID;
  if (parser->awaiting == DG_AWAITING_CALL)
    callee = add_call (parser, position.line, costs, n_costs);
  else
    dg_profile_builder_add_self (
        parser->builder,
        (DgLine){ parser->symbol, parser->source_file, as_line_number (parser, position.line) },
        costs, n_costs);
  if (G_UNLIKELY (dg_profile_builder_has_failed (parser->builder)))
    dg_parser_check_builder (parser);
  else if (parser->reading->options->on_instruction != NULL)
    report_instruction (parser, position, callee, costs, n_costs);
}

static inline void
complete_cost_line (DgParser *parser, Position position, const DgCost *costs, guint32 n_costs)
{
  if (find_current_symbol (parser))
    add_costs (parser, position, costs, n_costs);
  if (parser->awaiting == DG_AWAITING_SELF || !parser->columns.keeps_base)
    {
      parser->base_line = position.line;
      parser->base_address = position.address;
    }
  parser->awaiting = DG_AWAITING_SELF;
}

/* FALSE if the line has costs after all, which makes it an ordinary one. */
static gboolean
complete_jump (DgParser *parser, DgFields line)
{
  DgFields rest = line;
  for (guint32 i = 0; i < parser->columns.n_positions; i++)
    dg_fields_take_word (&rest);
  const gboolean is_bare = !dg_fields_skip_blanks (&rest);
  Position position;
  if (take_position (parser, &line, &position) == DG_NUMBER_OK)
    {
      if (parser->reading->options->on_instruction != NULL && find_current_symbol (parser))
        report_instruction (parser, position, DG_NO_ID, NULL, 0);
      if (is_bare && !parser->columns.keeps_base)
        {
          parser->base_line = position.line;
          parser->base_address = position.address;
        }
    }
  parser->awaiting = DG_AWAITING_SELF;
  return is_bare;
}

void
dg_parser_take_cost_line (DgParser *parser, DgFields line)
{
  if (G_UNLIKELY (parser->columns.n_events == 0))
    {
      /* Without a function it is text before the header. */
      if (parser->function.string != DG_NO_ID)
        dg_parser_fail (parser, DG_ERROR_DAMAGED,
                        _ ("costs come before any “events:” line says what they count"));
      return;
    }
  if (parser->awaiting == DG_AWAITING_JUMP && complete_jump (parser, line))
    return;

  DgFields fields = line;
  Position position;
  DgCost costs[DG_MAX_EVENTS];
  guint32 n_costs = 0;
  DgNumberStatus status = take_position (parser, &fields, &position);
  if (status == DG_NUMBER_OK)
    status = dg_parser_take_costs (parser, &fields, costs, &n_costs);
  if (status == DG_NUMBER_OK && G_UNLIKELY (dg_fields_skip_blanks (&fields)))
    status = skip_extra_costs (parser, &fields);
  if (G_UNLIKELY (status != DG_NUMBER_OK))
    {
      dg_parser_refuse_line (parser, line, status);
      return;
    }

  complete_cost_line (parser, position, costs, n_costs);
}

gboolean
dg_parser_take_span (DgParser *parser, const DgScanSpan *span, const DgCost *costs)
{
  const gboolean is_call = parser->awaiting == DG_AWAITING_CALL && span->follows_transfer;
  if (G_UNLIKELY (parser->awaiting != DG_AWAITING_SELF && !is_call))
    return FALSE;
  const guint64 base = span->kind == DG_SPAN_RELATIVE ? parser->base_line : 0;
  const guint64 line = base + (guint64) (gint64) span->number;
  complete_cost_line (parser, (Position){ line, parser->base_address }, costs, span->n_costs);
  return TRUE;
}

void
dg_parser_drop_transfer (DgParser *parser)
{
  if (G_UNLIKELY (parser->awaiting == DG_AWAITING_CALL))
    dg_reading_note_damage (parser->reading, _ ("skipped a call that has no line of costs"));
  parser->awaiting = DG_AWAITING_SELF;
}

/* Callgrind writes "taken/executed", and the specification "executed taken". */
static void
take_jump_counts (DgInstruction *jump, DgFields *value)
{
  guint64 counts[2] = { 0, 0 };
  dg_fields_skip_blanks (value);
  dg_fields_take_digits (value, &counts[0]);
  const gboolean has_slash = *value->at == '/';
  counts[1] = counts[0];
  if (jump->kind == DG_INSTRUCTION_BRANCH)
    {
      value->at += has_slash;
      dg_fields_skip_blanks (value);
      dg_fields_take_digits (value, &counts[1]);
    }
  jump->count = (gint64) MIN (counts[has_slash ? 0 : 1], DG_COST_MAX);
  jump->executed = (gint64) MIN (counts[has_slash ? 1 : 0], DG_COST_MAX);
}

void
dg_parser_take_transfer (DgParser *parser, DgInstructionKind kind, DgFields line, DgFields value)
{
  if (parser->columns.n_events == 0)
    return;
  dg_parser_drop_transfer (parser);
  DgInstruction *transfer = &parser->transfer;
  transfer->kind = kind;
  transfer->executed = 0;
  parser->awaiting = kind == DG_INSTRUCTION_CALL ? DG_AWAITING_CALL : DG_AWAITING_JUMP;
  if (kind == DG_INSTRUCTION_CALL)
    {
      const DgNumberStatus status = dg_fields_take_cost (&value, &transfer->count);
      if (status != DG_NUMBER_OK)
        dg_parser_refuse_line (parser, line, status);
      /* -1 says that the count is unknown. */
      transfer->count = MAX (transfer->count, 0);
      parser->has_counts |= transfer->count > 0;
      parser->has_calls_or_objects = TRUE;
    }
  if (parser->reading->options->on_instruction == NULL)
    return;

  if (kind != DG_INSTRUCTION_CALL)
    take_jump_counts (transfer, &value);
  Position target;
  take_position (parser, &value, &target);
  transfer->target = target.address;
}
