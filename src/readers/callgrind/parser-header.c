/* "key: value" lines. They can come anywhere, and leave the state of the body alone. */
#include <glib/gi18n.h>
#include <string.h>

#include "model/plain-text.h"
#include "readers/callgrind/parser.h"

static const char *const part_keys[] = { "version", "pid", "part", "thread" };

static void
take_part_key (DgParser *parser, guint key, DgFields value)
{
  /* Text before the first header may use these words too. */
  if ((parser->current.seen_keys & 1U << key) != 0 && parser->columns.n_events > 0)
    dg_parser_end_part (parser);
  DgPart *part = dg_parser_open_part (parser);
  parser->current.seen_keys |= 1U << key;
  gint64 *const fields[] = { NULL, &part->pid, &part->dump, &part->thread };
  if (fields[key] != NULL && dg_fields_take_cost (&value, fields[key]) != DG_NUMBER_OK)
    *fields[key] = 0;
}

static void
take_creator (DgParser *parser, DgSpan value)
{
  const char *creator = dg_reading_keep (parser->reading, value);
  if (parser->reading->facts->creator[0] == '\0')
    parser->reading->facts->creator = creator;
  parser->columns.keeps_base = g_str_has_prefix (creator, "callgrind-");
  if (parser->columns.keeps_base)
    parser->producer = DG_PRODUCER_CALLGRIND;
  else if (g_ascii_strncasecmp (creator, "xdebug", strlen ("xdebug")) == 0)
    parser->producer = DG_PRODUCER_XDEBUG;
  else if (g_str_has_prefix (creator, "deltagrind"))
    parser->producer = DG_PRODUCER_DELTAGRIND;
  parser->promises_totals = parser->producer == DG_PRODUCER_CALLGRIND ||
                            parser->producer == DG_PRODUCER_DELTAGRIND ||
                            g_str_has_prefix (creator, "xtree-");
}

static void
take_command (DgParser *parser, DgSpan value)
{
  const char *command = dg_reading_keep (parser->reading, value);
  dg_parser_open_part (parser)->command = command;
  if (parser->reading->facts->command[0] == '\0')
    parser->reading->facts->command = command;
}

static void
take_description (DgParser *parser, DgSpan value)
{
  g_autofree char *text = g_strndup (value.text, value.length);
  if (g_str_has_prefix (text, "Trigger:"))
    dg_parser_open_part (parser)->trigger = dg_reading_keep (
        parser->reading, dg_span_trim (dg_span_drop_first (value, strlen ("Trigger:"))));
  else if (!g_str_has_prefix (text, "Timerange:"))
    dg_profile_builder_add_description (parser->builder, text);
  parser->describes_caches |=
      g_str_has_prefix (text, "I1 cache:") || g_str_has_prefix (text, "Files compared:");
}

static void
take_positions (DgParser *parser, DgFields value)
{
  DgCostColumns *columns = &parser->columns;
  if (!dg_fields_skip_blanks (&value))
    return;
  columns->line = DG_NO_ID;
  columns->address = DG_NO_ID;
  for (columns->n_positions = 0; dg_fields_skip_blanks (&value); columns->n_positions++)
    {
      const DgSpan word = dg_fields_take_word (&value);
      if (dg_span_is (word, "line"))
        columns->line = columns->n_positions;
      else if (dg_span_is (word, "instr"))
        columns->address = columns->n_positions;
    }
  if (columns->n_positions > 3 && !parser->reading->line_is_unterminated)
    dg_parser_fail (parser, DG_ERROR_DAMAGED,
                    _ ("“positions:” names more than its three kinds of column"));
  parser->reading->facts->has_instructions |= columns->address != DG_NO_ID;
}

static void
take_events (DgParser *parser, DgFields value)
{
  if (parser->reading->line_is_unterminated)
    dg_parser_note_cut (parser, _ ("it ends in the middle of a line"));
  /* A cut name would stand as an event of its own. */
  if (parser->reading->line_is_unterminated && parser->columns.n_events > 0)
    return;
  dg_parser_open_part (parser);
  /* Text that is copied from a web page has no-break spaces. */
  g_autoptr (GString) names = g_string_new_len (value.at, value.end - value.at);
  g_string_replace (names, "\u00a0", " ", 0);
  value = (DgFields){ names->str, names->str + names->len };
  guint8 is_listed[DG_MAX_EVENTS] = { 0 };
  guint32 n_events = 0;
  parser->events_are_in_order = TRUE;
  for (; dg_fields_skip_blanks (&value) && parser->error == NULL; n_events++)
    {
      const char *name = dg_reading_keep (parser->reading, dg_fields_take_word (&value));
      const guint32 column = dg_profile_builder_add_event (parser->builder, name);
      dg_parser_check_builder (parser);
      if (is_listed[column])
        {
          g_autofree char *plain = dg_plain_text (name, 40);
          dg_parser_fail (parser, DG_ERROR_DAMAGED, _ ("the event “%s” is listed twice"), plain);
          return;
        }
      is_listed[column] = TRUE;
      parser->column_of_event[n_events] = column;
      parser->events_are_in_order &= column == n_events;
    }
  if (n_events == 0)
    dg_parser_fail (parser, DG_ERROR_DAMAGED, _ ("the “events:” line names no event"));
  parser->columns.n_events = n_events;
}

/* "Name = 2 * A + B : long name", where either of the last two may be missing. */
static void
take_event (DgParser *parser, DgSpan value)
{
  g_autofree char *name = g_strndup (value.text, value.length);
  char *long_name = strchr (name, ':');
  if (long_name != NULL)
    *long_name++ = '\0';
  char *formula = strchr (name, '=');
  if (formula != NULL)
    *formula++ = '\0';
  if (g_strstrip (name)[0] != '\0')
    dg_profile_builder_describe_event (parser->builder, name,
                                       formula != NULL ? g_strstrip (formula) : NULL,
                                       long_name != NULL ? g_strstrip (long_name) : NULL);
}

/* Returns the line's number, or 0 if it holds no sums. */
static guint64
take_sums (DgParser *parser, DgFields value, DgCost *sums)
{
  DgCost costs[DG_MAX_EVENTS];
  guint32 n_costs;
  if (parser->columns.n_events == 0)
    return 0;
  const DgNumberStatus status = dg_parser_take_costs (parser, &value, costs, &n_costs);
  if (status != DG_NUMBER_OK)
    {
      dg_reading_warn (parser->reading,
                       _ ("skipped a line of sums that does not hold 64-bit integers"));
      return 0;
    }
  memset (sums, 0, dg_profile_builder_get_n_events (parser->builder) * sizeof *sums);
  for (guint32 i = 0; i < n_costs; i++)
    sums[parser->column_of_event[i]] = costs[i];
  return parser->reading->line;
}

static void
take_totals (DgParser *parser, DgFields value)
{
  DgPartState *current = &parser->current;
  if (current->part == NULL)
    return;
  current->totals_line = take_sums (parser, value, current->totals);
  /* Some producers put it in the header. */
  current->is_closed = current->has_costs || parser->promises_totals;
  parser->symbol = DG_NO_ID;
}

void
dg_parser_take_header (DgParser *parser, DgSpan key, DgFields value)
{
  const DgSpan text = dg_fields_trim (&value);
  parser->has_callgrind_header |= dg_span_is (key, "version") || dg_span_is (key, "positions");
  for (guint i = 0; i < G_N_ELEMENTS (part_keys); i++)
    if (dg_span_is (key, part_keys[i]))
      take_part_key (parser, i, value);
  if (dg_span_is (key, "creator"))
    take_creator (parser, text);
  else if (dg_span_is (key, "cmd"))
    take_command (parser, text);
  else if (dg_span_is (key, "desc"))
    take_description (parser, text);
  else if (dg_span_is (key, "positions"))
    take_positions (parser, value);
  else if (dg_span_is (key, "events"))
    take_events (parser, value);
  else if (dg_span_is (key, "event"))
    take_event (parser, text);
  else if (dg_span_is (key, "totals"))
    take_totals (parser, value);
  else if (dg_span_is (key, "summary"))
    parser->current.summary_line = take_sums (parser, value, parser->current.summary);
  dg_parser_check_builder (parser);
}
