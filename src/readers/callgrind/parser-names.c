/* Names, written out or as "(number)". */
#include <glib/gi18n.h>
#include <string.h>

#include "readers/callgrind/parser.h"

#define MOST_EXPANDED_BYTES ((gsize) 1 << 20)

/* Takes "(12)". "(below main)" is a name. */
static gboolean
take_number (DgFields *text, guint64 *number)
{
  if (text->at[0] != '(' || !dg_is_digit (text->at[1]))
    return FALSE;
  DgFields rest = { text->at + 1, text->end };
  if (dg_fields_take_digits (&rest, number) != DG_NUMBER_OK || *rest.at != ')')
    return FALSE;
  text->at = rest.at + 1;
  return TRUE;
}

static DgId
intern (DgParser *parser, DgSpan text)
{
  const DgId string = dg_reading_intern (parser->reading, text);
  if (G_UNLIKELY (string == DG_EMPTY_STRING))
    dg_parser_check_builder (parser);
  return string;
}

/* --compress-mangled=yes writes "(362)'2'(358)". DG_NO_ID for any other name. */
static DgId
expand_mangled (DgParser *parser, DgFields text)
{
  g_autoptr (GString) name = g_string_new (NULL);
  while (text.at < text.end && name->len < MOST_EXPANDED_BYTES)
    {
      guint64 number;
      if (take_number (&text, &number))
        {
          const DgNameEntry *piece =
              dg_name_table_get (&parser->names[DG_NAMES_OF_FUNCTIONS], number);
          if (piece == NULL || piece->string == DG_NO_ID)
            return DG_NO_ID;
          g_string_append (name, dg_profile_builder_get_string (parser->builder, piece->string));
        }
      else if (*text.at == '\'' || dg_is_digit (*text.at))
        g_string_append_c (name, *text.at++);
      else
        return DG_NO_ID;
    }
  return name->len < MOST_EXPANDED_BYTES ? intern (parser, (DgSpan){ name->str, name->len })
                                         : DG_NO_ID;
}

static DgId
define (DgParser *parser, DgNameSpace kind, DgFields text)
{
  DgId string = DG_NO_ID;
  if (kind == DG_NAMES_OF_FUNCTIONS && text.at[0] == '(' && dg_is_digit (text.at[1]))
    string = expand_mangled (parser, text);
  return string != DG_NO_ID ? string : intern (parser, dg_span_between (text.at, text.end));
}

static DgId
make_placeholder (DgParser *parser, guint64 number)
{
  g_autofree char *name = g_strdup_printf ("(undefined %" G_GUINT64_FORMAT ")", number);
  g_autofree char *digits = g_strdup_printf ("%" G_GUINT64_FORMAT, number);
  /* With --mangle-names=no, Callgrind itself forgets to write a few names. No cost is lost. */
  if (!parser->reading->line_is_unterminated && parser->producer != DG_PRODUCER_CALLGRIND)
    dg_reading_warn (parser->reading, _ ("the name (%s) is never defined, and stands as “%s”"),
                     digits, name);
  return intern (parser, dg_span_of (name));
}

static DgNameUse
read_name (DgParser *parser, DgNameSpace kind, DgFields value)
{
  const DgSpan text = dg_fields_trim (&value);
  guint64 number;
  if (text.length == 0 || !take_number (&value, &number))
    return (DgNameUse){ intern (parser, text), 0, NULL };

  DgNameEntry *entry = dg_name_table_get (&parser->names[kind], number);
  if (G_UNLIKELY (entry == NULL))
    {
      dg_parser_fail (parser, DG_ERROR_TOO_LARGE, _ ("more numbered names than the limit of %u"),
                      DG_MAX_NAMES);
      return (DgNameUse){ DG_EMPTY_STRING, 0, NULL };
    }
  const gboolean is_definition = dg_fields_skip_blanks (&value);
  if (is_definition || entry->string == DG_NO_ID)
    {
      /* "fl=(1) " defines an empty name. */
      const gboolean is_empty = !is_definition && *value.end == ' ';
      entry->string = is_definition ? define (parser, kind, value)
                      : is_empty    ? DG_EMPTY_STRING
                                    : make_placeholder (parser, number);
      entry->symbol = DG_NO_ID;
    }
  return (DgNameUse){ entry->string, (guint32) number + 1, entry };
}

/* DG_N_NAME_SPACES for a key that names nothing. */
static inline DgNameSpace
get_name_space (guint64 key)
{
  if (key == DG_KEY ('f', 'n', 0) || key == DG_KEY ('c', 'f', 'n') ||
      key == DG_KEY ('j', 'f', 'n') || key == DG_KEY6 ('f', 'r', 'f', 'n', 0, 0))
    return DG_NAMES_OF_FUNCTIONS;
  if (key == DG_KEY ('f', 'l', 0) || key == DG_KEY ('f', 'i', 0) || key == DG_KEY ('f', 'e', 0) ||
      key == DG_KEY ('c', 'f', 'i') || key == DG_KEY ('c', 'f', 'l') ||
      key == DG_KEY ('j', 'f', 'i'))
    return DG_NAMES_OF_FILES;
  return key == DG_KEY ('o', 'b', 0) || key == DG_KEY ('c', 'o', 'b') ? DG_NAMES_OF_OBJECTS
                                                                      : DG_N_NAME_SPACES;
}

/* The keys of jumps matter only in that they can define a number. */
static inline void
assign (DgParser *parser, guint64 key, DgNameUse name)
{
  if (key == DG_KEY ('f', 'n', 0))
    {
      dg_parser_drop_transfer (parser);
      parser->function = name;
      parser->source_file = parser->file;
      parser->symbol = parser->callee_object = parser->callee_file = DG_NO_ID;
    }
  else if (key == DG_KEY ('c', 'f', 'n'))
    parser->callee = name;
  else if (key == DG_KEY ('f', 'l', 0))
    {
      parser->file = parser->source_file = name.string;
      parser->symbol = DG_NO_ID;
    }
  else if (key == DG_KEY ('c', 'f', 'i') || key == DG_KEY ('c', 'f', 'l'))
    parser->callee_file = name.string;
  else if (key == DG_KEY ('f', 'i', 0) || key == DG_KEY ('f', 'e', 0))
    parser->source_file = name.string;
  else if (key == DG_KEY ('c', 'o', 'b'))
    parser->callee_object = name.string;
  else if (key == DG_KEY ('o', 'b', 0))
    {
      parser->object = name.string;
      parser->symbol = DG_NO_ID;
      parser->has_calls_or_objects = TRUE;
    }
}

void
dg_parser_take_name (DgParser *parser, guint64 key, DgFields value)
{
  const DgNameSpace kind = get_name_space (key);
  if (kind != DG_N_NAME_SPACES)
    assign (parser, key, read_name (parser, kind, value));
}

gboolean
dg_parser_take_reference (DgParser *parser, const DgScanSpan *span)
{
  const DgNameSpace kind = get_name_space (span->key);
  DgNameEntry *entry = kind != DG_N_NAME_SPACES
                           ? dg_name_table_peek (&parser->names[kind], (guint32) span->number)
                           : NULL;
  if (entry == NULL || entry->string == DG_NO_ID)
    return FALSE;
  assign (parser, span->key, (DgNameUse){ entry->string, (guint32) span->number + 1, entry });
  return TRUE;
}

DgId
dg_parser_find_symbol (DgParser *parser, DgId object, DgId file, DgNameUse name)
{
  DgNameEntry *entry = name.entry != NULL && name.entry->string == name.string ? name.entry : NULL;
  if (entry != NULL && entry->symbol != DG_NO_ID && entry->object == object && entry->file == file)
    return entry->symbol;

  if (name.string == DG_NO_ID)
    name.string = intern (parser, dg_span_of ("???"));
  const DgId symbol = dg_profile_builder_add_symbol (parser->builder, object, file, name.string);
  if (name.tag != 0)
    dg_profile_builder_tag_symbol (parser->builder, symbol, name.tag);
  if (entry != NULL)
    *entry = (DgNameEntry){ name.string, symbol, object, file };
  return symbol;
}
