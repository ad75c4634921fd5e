#include "readers/input/json-stream.h"

#include <glib/gi18n.h>

#include "model/profile-limits.h"
#include "readers/input/json-shortcuts.h"

#define BLOCK_SIZE ((gsize) 1 << 20)
#define PADDING 64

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
dg_json_stream_read (DgReading *reading, const DgJsonField *fields, guint n_fields,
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
