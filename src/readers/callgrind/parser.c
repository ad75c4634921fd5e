/* Tells a line's kind and hands it on, and reports what is wrong with it. */
#include "readers/callgrind/parser.h"

#include <glib/gi18n.h>
#include <string.h>

#include "model/plain-text.h"

#define MOST_QUOTED 40
#define XDEBUG_BANNER "==== NEW PROFILING FILE"

DgParser *
dg_parser_new (DgReading *reading)
{
  DgParser *parser = g_new0 (DgParser, 1);
  parser->reading = reading;
  parser->builder = reading->builder;
  parser->producer = DG_PRODUCER_OTHER;
  parser->columns = (DgCostColumns){ .n_positions = 1, .line = 0, .address = DG_NO_ID };
  parser->function.string = DG_NO_ID;
  parser->callee.string = DG_NO_ID;
  parser->symbol = DG_NO_ID;
  parser->callee_object = DG_NO_ID;
  parser->callee_file = DG_NO_ID;
  parser->previous.command = "";
  return parser;
}

void
dg_parser_free (DgParser *parser)
{
  for (DgNameSpace kind = 0; kind < DG_N_NAME_SPACES; kind++)
    dg_name_table_clear (&parser->names[kind]);
  g_clear_error (&parser->error);
  g_free (parser);
}

void
dg_parser_fail (DgParser *parser, DgError code, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  if (parser->error == NULL)
    parser->error = g_error_new_valist (DG_ERROR, (gint) code, format, arguments);
  va_end (arguments);
}

void
dg_parser_note_cut (DgParser *parser, const char *evidence)
{
  if (!parser->is_cut)
    /* Translators: %s is a clause such as "it ends without a “totals:” line". */
    dg_reading_warn (parser->reading, _ ("the profile is cut short, so costs are missing: %s"),
                     evidence);
  parser->is_cut = TRUE;
  parser->reading->facts->damaged = TRUE;
}

void
dg_parser_check_builder (DgParser *parser)
{
  if (parser->error == NULL)
    dg_profile_builder_check (parser->builder, &parser->error);
}

static char *
quote (DgFields line)
{
  const DgSpan text = dg_fields_trim (&line);
  g_autofree char *start = g_strndup (text.text, MIN (text.length, (gsize) 5 * MOST_QUOTED));
  return dg_plain_text (start, MOST_QUOTED);
}

/* "==123== ...", "--123-- ..." and "**123** ...", as when a log and a profile share a file. */
static gboolean
is_valgrind_message (DgFields line)
{
  const char mark = line.at[0];
  if ((mark != '=' && mark != '-' && mark != '*') || line.at[1] != mark ||
      !dg_is_digit (line.at[2]))
    return FALSE;
  const char *end = line.at + 2 + strspn (line.at + 2, "0123456789:. ");
  return end[0] == mark && end[1] == mark;
}

void
dg_parser_refuse_line (DgParser *parser, DgFields line, DgNumberStatus status)
{
  if (is_valgrind_message (line))
    return;
  g_autofree char *quoted = quote (line);
  if (status == DG_NUMBER_TOO_LARGE)
    dg_parser_fail (parser, DG_ERROR_TOO_LARGE, _ ("a number in “%s” overflows 64 bits"), quoted);
  else if (parser->reading->line_is_unterminated)
    dg_parser_note_cut (parser, _ ("it ends in the middle of a line"));
  else
    dg_parser_fail (parser, DG_ERROR_DAMAGED, _ ("expected only positions and numbers in “%s”"),
                    quoted);
}

static void
take_stray_text (DgParser *parser, DgFields line)
{
  if (dg_span_starts_with (dg_span_between (line.at, line.end), XDEBUG_BANNER))
    dg_parser_end_part (parser);
  else if (parser->columns.n_events == 0 || is_valgrind_message (line))
    return;
  else if (parser->reading->line_is_unterminated)
    dg_parser_note_cut (parser, _ ("it ends in the middle of a line"));
  else
    {
      g_autofree char *quoted = quote (line);
      dg_reading_warn (parser->reading, _ ("skipped a line that is no part of a profile: “%s”"),
                       quoted);
      /* What follows "totals:" has taken nothing away. */
      parser->reading->facts->damaged |= !parser->current.is_closed;
    }
}

static void
take_assignment (DgParser *parser, guint64 key, DgFields line, DgFields value)
{
  if (key == DG_KEY6 ('c', 'a', 'l', 'l', 's', 0) || key == DG_KEY6 ('r', 'c', 'a', 'l', 'l', 's'))
    dg_parser_take_transfer (parser, DG_INSTRUCTION_CALL, line, value);
  else if (key == DG_KEY6 ('j', 'u', 'm', 'p', 0, 0))
    dg_parser_take_transfer (parser, DG_INSTRUCTION_JUMP, line, value);
  else if (key == DG_KEY6 ('j', 'c', 'n', 'd', 0, 0))
    dg_parser_take_transfer (parser, DG_INSTRUCTION_BRANCH, line, value);
  else
    dg_parser_take_name (parser, key, value);
}

static void
take_saved_diff (DgParser *parser, DgFields line)
{
  const DgSpan text = dg_fields_trim (&line);
  const gsize skipped = strlen (DG_SAVED_DIFF_PREFIX);
  if (dg_span_starts_with (text, DG_SAVED_DIFF_PREFIX))
    dg_profile_builder_add_saved_diff (parser->builder, text.text + skipped, text.length - skipped);
  dg_parser_check_builder (parser);
}

void
dg_parser_take_line (DgParser *parser, DgFields line)
{
  while (*line.at == ' ' || *line.at == '\t' || *line.at == '\r')
    line.at++;
  const char first = *line.at;
  if (dg_is_digit (first) || first == '+' || first == '-' || first == '*')
    {
      dg_parser_take_cost_line (parser, line);
      return;
    }
  if (G_UNLIKELY (first == '#' && parser->producer == DG_PRODUCER_DELTAGRIND))
    take_saved_diff (parser, line);
  if (first == '\n' || first == '#')
    return;

  guint64 key = 0;
  const char *at = line.at;
  for (guint shift = 0; shift < 56 && *at >= 'a' && *at <= 'z'; shift += 8)
    key |= (guint64) *at++ << shift;
  if (G_LIKELY (*at == '=' && at > line.at))
    {
      take_assignment (parser, key, line, (DgFields){ at + 1, line.end });
      return;
    }

  while (g_ascii_isalnum (*at) || *at == '_' || *at == '-')
    at++;
  if (*at == ':' && at > line.at)
    dg_parser_take_header (parser, dg_span_between (line.at, at), (DgFields){ at + 1, line.end });
  else if (*at != '=' || at == line.at)
    take_stray_text (parser, line);
}
