#include "readers/input/json-fields.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/profile-limits.h"
#include "readers/input/json-parser.h"

#define BLOCK_SIZE ((gsize) 1 << 20)
#define MOST_DEPTH 1000U
#define MOST_NUMBER_LENGTH 400
#define PADDING 64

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

/* Where the next piece for yajl ends: at a mark after which plain text may come, or NULL. */
static const char *
find_mark (const DgJsonParser *parser, DgSpan rest)
{
  /* yajl scans a text that is not yet whole from its start, so such pieces double. */
  const DgSpan later = dg_span_drop_first (rest, MIN (parser->idle, rest.length));
  return parser->reading->options->plain
             ? NULL
             : strpbrk (later.text, parser->list != NULL ? ",[{" : "[{");
}

/* @rest is followed by NULs, and keeps what was not good. */
static void
parse_block (DgJsonParser *parser, DgSpan *rest)
{
  yajl_handle handle = parser->handle;
  while (rest->length > 0 && parser->failure == NULL)
    {
      const char *mark = find_mark (parser, *rest);
      gsize length = mark != NULL ? (gsize) (mark + 1 - rest->text) : rest->length;
      parser->idle += length;
      parser->begun_at = 0;
      const yajl_status status = yajl_parse (handle, (const guchar *) rest->text, length);
      if (status != yajl_status_ok)
        length = MIN (yajl_get_bytes_consumed (handle), length);
      else if (mark != NULL && parser->list != NULL)
        length = (gsize) (dg_json_take_plain_numbers (parser, mark + 1) - rest->text);
      else if (mark != NULL && *mark == '{' && parser->begun_at == length)
        length = (gsize) (dg_json_take_plain_members (parser, mark + 1) - rest->text);
      *rest = dg_span_drop_first (*rest, length);
      if (status == yajl_status_error)
        {
          unsigned char *message = yajl_get_error (handle, FALSE, NULL, 0);
          dg_reading_refuse (&parser->failure, _ ("this is not valid JSON (%s)"),
                             g_strchomp ((char *) message));
          yajl_free_error (handle, message);
        }
      else if (parser->idle > DG_MAX_LINE_BYTES && status == yajl_status_ok)
        dg_reading_refuse_length (&parser->failure);
    }
}

static guint
count_lines (const char *at, const char *end)
{
  guint n = 0;
  /* A loop of a fixed length is one that the compiler gives to the vector unit. */
  for (; end - at >= 128; at += 128)
    {
      guint8 n_here = 0;
      for (int i = 0; i < 128; i++)
        n_here += at[i] == '\n';
      n += n_here;
    }
  for (; at < end; at++)
    n += *at == '\n';
  return n;
}

/* Returns how many bytes were good. */
static gsize
parse_stream (DgJsonParser *parser, DgReading *reading)
{
  /* Just past the start of a page, the kernel's copy was measured to take seven times as long. */
  g_autofree char *memory = g_malloc (PADDING + BLOCK_SIZE + PADDING);
  char *block = memory + PADDING;
  gsize offset = 0;
  gsize length;
  while (parser->failure == NULL &&
         g_input_stream_read_all (reading->stream, block, BLOCK_SIZE, &length,
                                  reading->options->cancellable, &parser->failure) &&
         length > 0 && dg_reading_check_size (offset + length, &parser->failure))
    {
      DgSpan rest = { block, length };
      memset (block + length, 0, PADDING);
      parse_block (parser, &rest);
      offset += length - rest.length;
      reading->line += count_lines (block, rest.text);
    }
  if (parser->failure == NULL && yajl_complete_parse (parser->handle) != yajl_status_ok)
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
  g_autofree DgJsonLink *links = g_new0 (DgJsonLink, n_fields);
  for (guint i = n_fields; i-- > 0;)
    if (fields[i].key != NULL)
      {
        links[i].key_length = strlen (fields[i].key);
        links[i].next_member = links[fields[i].parent].first_member;
        links[fields[i].parent].first_member = i;
      }
  DgJsonParser parser = { reading, fields, links, take, .reader = reader };
  yajl_handle handle = parser.handle = yajl_alloc (&dg_json_callbacks, NULL, &parser);
  /* DHAT copies the bytes of a name, whatever their encoding. */
  yajl_config (handle, yajl_dont_validate_strings, 1);
  yajl_config (handle, yajl_allow_multiple_values, may_repeat);
  reading->line = 1;
  const gsize offset = parse_stream (&parser, reading);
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
  g_autofree char *quoted = g_strconcat ("\"", key, "\"", NULL);
  g_autofree char *start =
      dg_span_find (head, quoted) != NULL ? g_strndup (head.text, head.length) : NULL;
  return start != NULL && g_regex_match_simple ("^\\s*\\{\\s*\"", start, G_REGEX_RAW, 0);
}
