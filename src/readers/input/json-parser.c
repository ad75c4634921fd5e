#include "readers/input/json-parser.h"

#include <glib/gi18n.h>
#include <math.h>

#define MOST_DEPTH 1000U
#define MOST_NUMBER_LENGTH 400

static gboolean
refuse_value (DgJsonParser *parser)
{
  guint named = parser->next;
  while (named > 0 && parser->fields[named].key == NULL)
    named = parser->fields[named].parent;
  return dg_reading_refuse_value (&parser->failure, named > 0 ? parser->fields[named].key : "");
}

static gboolean
skips_value (DgJsonParser *parser)
{
  parser->idle = 0;
  return parser->unwanted_depth > 0 || parser->next == DG_JSON_UNWANTED;
}

static int
on_boolean (void *data, int value G_GNUC_UNUSED)
{
  return skips_value (data) || refuse_value (data);
}

static int
on_null (void *data)
{
  DgJsonParser *parser = data;
  return skips_value (parser) ||
         (parser->fields[parser->next].key != NULL && parser->list == NULL) ||
         refuse_value (parser);
}

static gboolean
parse_number (DgSpan text, double *number, gint64 *integer)
{
  if (dg_span_to_number (text, integer))
    {
      *number = (double) *integer;
      return TRUE;
    }
  char copy[MOST_NUMBER_LENGTH + 1];
  if (text.length > MOST_NUMBER_LENGTH)
    return FALSE;
  *(char *) mempcpy (copy, text.text, text.length) = '\0';
  *number = g_ascii_strtod (copy, NULL);
  if (fabs (*number) >= (double) G_MAXINT64)
    return FALSE;
  *integer = (gint64) *number;
  return TRUE;
}

static gboolean
hand_over (DgJsonParser *parser, DgSpan text, gint64 integer)
{
  return parser->take (parser->reader, parser->next, text, integer, &parser->failure);
}

static int
on_number (void *data, const char *text, size_t length)
{
  DgJsonParser *parser = data;
  if (skips_value (parser))
    return TRUE;
  const DgJsonField *field = &parser->fields[parser->next];
  double number;
  gint64 integer;
  if (field->kind < DG_JSON_NUMBER || (field->kind >= DG_JSON_NUMBERS && parser->list == NULL) ||
      !parse_number ((DgSpan){ text, length }, &number, &integer) ||
      ((field->kind == DG_JSON_INDEX || field->kind == DG_JSON_INDICES) &&
       ((double) integer != number || integer < 0 || integer > G_MAXINT32)))
    return refuse_value (parser);
  const guint32 index = (guint32) integer;
  if (field->offset == 0)
    return hand_over (parser, DG_NO_SPAN, integer);
  if (field->kind == DG_JSON_NUMBER)
    G_STRUCT_MEMBER (double, parser->reader, field->offset) = number;
  else if (field->kind == DG_JSON_INTEGER)
    G_STRUCT_MEMBER (gint64, parser->reader, field->offset) = integer;
  else if (field->kind == DG_JSON_INDEX)
    G_STRUCT_MEMBER (guint32, parser->reader, field->offset) = index;
  else
    g_array_append_vals (parser->list,
                         field->kind == DG_JSON_INDICES ? (gconstpointer) &index : &number, 1);
  return TRUE;
}

static int
on_text (void *data, const unsigned char *bytes, size_t length)
{
  DgJsonParser *parser = data;
  if (skips_value (parser))
    return TRUE;
  const DgJsonField *field = &parser->fields[parser->next];
  const DgSpan text = { (const char *) bytes, length };
  if (field->kind != DG_JSON_TEXT)
    return refuse_value (parser);
  if (field->offset == 0)
    return hand_over (parser, text, 0);
  G_STRUCT_MEMBER (DgId, parser->reader, field->offset) =
      dg_reading_intern_name (parser->reading, text);
  return TRUE;
}

static int
on_key (void *data, const unsigned char *key, size_t length)
{
  DgJsonParser *parser = data;
  if (parser->unwanted_depth > 0)
    return TRUE;
  guint i = parser->links[parser->open].first_member;
  while (i > 0 &&
         !(parser->links[i].key_length == length && parser->fields[i].key[0] == (char) key[0] &&
           memcmp (parser->fields[i].key, key, length) == 0))
    i = parser->links[i].next_member;
  parser->next = i > 0 ? i : DG_JSON_UNWANTED;
  return TRUE;
}

static gboolean
begin (DgJsonParser *parser, DgJsonKind kind)
{
  if (skips_value (parser))
    return ++parser->unwanted_depth <= MOST_DEPTH ||
           dg_reading_refuse (&parser->failure, _ ("it nests deeper than the limit of %u"),
                              MOST_DEPTH);
  const DgJsonField *field = &parser->fields[parser->next];
  const gboolean is_list = field->kind >= DG_JSON_NUMBERS;
  if ((is_list ? DG_JSON_ARRAY : field->kind) != kind || parser->list != NULL)
    return refuse_value (parser);
  parser->begun_at = yajl_get_bytes_consumed (parser->handle);
  parser->open = parser->next;
  parser->next += field->kind == DG_JSON_ARRAY;
  if (is_list)
    parser->list = G_STRUCT_MEMBER (GArray *, parser->reader, field->offset);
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
  DgJsonParser *parser = data;
  if (parser->unwanted_depth > 0)
    {
      parser->unwanted_depth--;
      return TRUE;
    }
  /* In an array, another of the same comes next. In an object, a key does. */
  parser->next = parser->open;
  parser->open = parser->fields[parser->open].parent;
  parser->list = NULL;
  return hand_over (parser, DG_NO_SPAN, 0);
}

const yajl_callbacks dg_json_callbacks = {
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
