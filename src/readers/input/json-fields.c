#include "readers/input/json-fields.h"

#include <glib/gi18n.h>
#include <math.h>
#include <yajl/yajl_parse.h>

#include "model/profile-limits.h"

/* yajl scans a text that is not yet whole from its start, for each block. */
#define BLOCK_SIZE ((gsize) 1 << 20)
#define MOST_DEPTH 1000U
#define MOST_NUMBER_LENGTH 400
#define UNWANTED G_MAXUINT

typedef struct
{
  const DgJsonField *fields;
  guint n_fields;
  DgJsonFunc take;
  gpointer reader;
  GError *failure;
  /* The innermost wanted object or array, and the field of the next value. */
  guint open;
  guint next;
  /* Of objects and arrays inside @open that are not wanted. */
  guint unwanted_depth;
  gboolean has_advanced;
} Parser;

static void
expect (Parser *parser, const char *key, gsize length)
{
  parser->next = UNWANTED;
  for (guint i = parser->open + 1; i < parser->n_fields && parser->next == UNWANTED; i++)
    {
      const char *wanted = parser->fields[i].key;
      if (parser->fields[i].parent == parser->open &&
          (key == NULL ? wanted == NULL
                       : wanted[0] == key[0] && dg_span_is ((DgSpan){ key, length }, wanted)))
        parser->next = i;
    }
}

static gboolean
refuse_value (Parser *parser)
{
  guint named = parser->next;
  while (named > 0 && parser->fields[named].key == NULL)
    named = parser->fields[named].parent;
  return dg_reading_refuse (&parser->failure, _ ("“%s” has a value that it cannot have"),
                            named > 0 ? parser->fields[named].key : "");
}

static gboolean
skips_value (Parser *parser)
{
  parser->has_advanced = TRUE;
  return parser->unwanted_depth > 0 || parser->next == UNWANTED;
}

static int
on_boolean (void *data, int value G_GNUC_UNUSED)
{
  return skips_value (data) || refuse_value (data);
}

static int
on_null (void *data)
{
  Parser *parser = data;
  return skips_value (parser) || parser->fields[parser->next].key != NULL || refuse_value (parser);
}

static gboolean
parse_number (DgJsonValue *value)
{
  if (dg_span_to_number (value->text, &value->integer))
    {
      value->number = (double) value->integer;
      return TRUE;
    }
  char copy[MOST_NUMBER_LENGTH + 1];
  if (value->text.length > MOST_NUMBER_LENGTH)
    return FALSE;
  *(char *) mempcpy (copy, value->text.text, value->text.length) = '\0';
  value->number = g_ascii_strtod (copy, NULL);
  if (fabs (value->number) >= (double) G_MAXINT64)
    return FALSE;
  value->integer = (gint64) value->number;
  return TRUE;
}

static int
on_number (void *data, const char *text, size_t length)
{
  Parser *parser = data;
  if (skips_value (parser))
    return TRUE;
  const DgJsonKind kind = parser->fields[parser->next].kind;
  DgJsonValue value = { .text = { text, length } };
  if (!parse_number (&value) ||
      (kind != DG_JSON_NUMBER && (kind != DG_JSON_INDEX || (double) value.integer != value.number ||
                                  value.integer < 0 || value.integer > G_MAXINT32)))
    return refuse_value (parser);
  return parser->take (parser->reader, parser->next, &value, &parser->failure);
}

static int
on_text (void *data, const unsigned char *text, size_t length)
{
  Parser *parser = data;
  if (skips_value (parser))
    return TRUE;
  if (parser->fields[parser->next].kind != DG_JSON_TEXT)
    return refuse_value (parser);
  const DgJsonValue value = { .text = { (const char *) text, length } };
  return parser->take (parser->reader, parser->next, &value, &parser->failure);
}

static int
on_key (void *data, const unsigned char *key, size_t length)
{
  Parser *parser = data;
  if (parser->unwanted_depth == 0)
    expect (parser, length > 0 ? (const char *) key : "", length);
  return TRUE;
}

static gboolean
begin (Parser *parser, DgJsonKind kind)
{
  if (skips_value (parser))
    return ++parser->unwanted_depth <= MOST_DEPTH ||
           dg_reading_refuse (&parser->failure, _ ("it nests deeper than the limit of %u"),
                              MOST_DEPTH);
  if (parser->fields[parser->next].kind != kind)
    return refuse_value (parser);
  parser->open = parser->next;
  if (kind == DG_JSON_ARRAY)
    expect (parser, NULL, 0);
  return TRUE;
}

static int
on_object (void *data)
{
  return begin (data, DG_JSON_OBJECT);
}

static int
on_array (void *data)
{
  return begin (data, DG_JSON_ARRAY);
}

static int
on_end (void *data)
{
  Parser *parser = data;
  if (parser->unwanted_depth > 0)
    {
      parser->unwanted_depth--;
      return TRUE;
    }
  /* In an array, another of the same comes next. In an object, a key does. */
  parser->next = parser->open;
  parser->open = parser->fields[parser->open].parent;
  return parser->take (parser->reader, parser->next, &(DgJsonValue){ .text = DG_NO_SPAN },
                       &parser->failure);
}

static guint64
count_lines (const guint8 *text, gsize length)
{
  guint64 n = 0;
  for (const guint8 *at = text; (at = memchr (at, '\n', length - (gsize) (at - text))) != NULL;
       at++)
    n++;
  return n;
}

static void
note_syntax_error (Parser *parser, yajl_handle handle)
{
  unsigned char *message = yajl_get_error (handle, FALSE, NULL, 0);
  dg_reading_refuse (&parser->failure, _ ("this is not valid JSON (%s)"),
                     g_strchomp ((char *) message));
  yajl_free_error (handle, message);
}

/* Returns how many bytes were good. */
static gsize
parse_stream (Parser *parser, DgReading *reading, yajl_handle handle)
{
  g_autofree guint8 *block = g_malloc (BLOCK_SIZE);
  gsize offset = 0;
  gsize idle = 0;
  gsize length;
  while (parser->failure == NULL &&
         g_input_stream_read_all (reading->stream, block, BLOCK_SIZE, &length,
                                  reading->options->cancellable, &parser->failure) &&
         length > 0 && dg_reading_check_size (offset + length, &parser->failure))
    {
      parser->has_advanced = FALSE;
      const yajl_status status = yajl_parse (handle, block, length);
      if (status != yajl_status_ok)
        length = MIN (yajl_get_bytes_consumed (handle), length);
      reading->line += count_lines (block, length);
      offset += length;
      idle = parser->has_advanced ? 0 : idle + length;
      if (status == yajl_status_error)
        note_syntax_error (parser, handle);
      else if (idle > DG_MAX_LINE_BYTES)
        dg_reading_refuse (&parser->failure, _ ("a value is longer than the limit of %u MiB"),
                           (guint) (DG_MAX_LINE_BYTES >> 20));
    }
  if (parser->failure == NULL && yajl_complete_parse (handle) != yajl_status_ok)
    {
      g_clear_error (&parser->failure);
      dg_reading_refuse (&parser->failure, "%s", _ ("the file is cut short"));
    }
  return offset;
}

gboolean
dg_json_fields_read (DgReading *reading, const DgJsonField *fields, guint n_fields,
                     gboolean may_repeat, DgJsonFunc take, gpointer reader, GError **error)
{
  static const yajl_callbacks callbacks = {
    .yajl_null = on_null,
    .yajl_boolean = on_boolean,
    .yajl_number = on_number,
    .yajl_string = on_text,
    .yajl_start_map = on_object,
    .yajl_map_key = on_key,
    .yajl_end_map = on_end,
    .yajl_start_array = on_array,
    .yajl_end_array = on_end,
  };
  Parser parser = { .fields = fields, .n_fields = n_fields, .take = take, .reader = reader };
  yajl_handle handle = yajl_alloc (&callbacks, NULL, &parser);
  /* DHAT copies the bytes of a name, whatever their encoding. */
  yajl_config (handle, yajl_dont_validate_strings, 1);
  yajl_config (handle, yajl_allow_multiple_values, may_repeat);
  reading->line = 1;
  const gsize offset = parse_stream (&parser, reading, handle);
  yajl_free (handle);
  if (parser.failure == NULL)
    {
      reading->line = 0;
      return TRUE;
    }
  g_propagate_error (error, parser.failure);
  return dg_reading_blame_byte (offset, error);
}

gboolean
dg_json_has_key (DgSpan head, const char *key)
{
  while (head.length > 0 && g_ascii_isspace (head.text[0]))
    head = dg_span_drop_first (head, 1);
  DgSpan rest = head;
  dg_span_take_until (&rest, '{');
  while (rest.length > 0 && g_ascii_isspace (rest.text[0]))
    rest = dg_span_drop_first (rest, 1);
  g_autofree char *quoted = g_strconcat ("\"", key, "\"", NULL);
  return dg_span_starts_with (head, "{") && dg_span_starts_with (rest, "\"") &&
         dg_span_find (rest, quoted) != NULL;
}
