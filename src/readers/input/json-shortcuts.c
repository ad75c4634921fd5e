#include "readers/input/json-shortcuts.h"

#include "readers/input/plain-json.h"

static const yajl_callbacks *const on = &dg_json_callbacks;

static void
append_list (const DgJsonParser *parser, const DgPlainList *list)
{
  const guint first = parser->list->len;
  if (parser->fields[parser->open].kind == DG_JSON_INDICES)
    {
      g_array_append_vals (parser->list, list->values, list->n);
      return;
    }
  g_array_set_size (parser->list, first + list->n);
  for (guint i = 0; i < list->n; i++)
    g_array_index (parser->list, double, first + i) = list->values[i];
}

/* Takes "], [" or "}, {" after its first mark, if the open value is an element of an array. */
static const char *
find_next_element (const DgJsonParser *parser, const char *at, char mark)
{
  const DgJsonField *parent = &parser->fields[parser->fields[parser->open].parent];
  return parent->kind == DG_JSON_ARRAY ? dg_json_skip_mark (dg_json_skip_mark (at, ','), mark)
                                       : NULL;
}

const char *
dg_json_take_plain_numbers (DgJsonParser *parser, const char *text)
{
  for (DgPlainList list;;)
    {
      const char *end = dg_json_read_list (text, &list);
      const char *next = list.is_closed ? find_next_element (parser, end, '[') : end;
      if (list.n == 0 || list.has_negative || next == NULL ||
          !g_ascii_isdigit (*dg_json_skip_blanks (next)))
        return text;
      append_list (parser, &list);
      if (list.is_closed && !(on->yajl_end_array (parser) && on->yajl_start_array (parser)))
        return end;
      text = next;
    }
}

/* FALSE, with nothing done, for a list that only yajl's way can take or refuse. */
static gboolean
take_list (DgJsonParser *parser, const DgPlainList *list)
{
  if (parser->next == DG_JSON_UNWANTED)
    return TRUE;
  if (list->has_negative || parser->fields[parser->next].kind < DG_JSON_NUMBERS)
    return FALSE;
  on->yajl_start_array (parser);
  append_list (parser, list);
  on->yajl_end_array (parser);
  return TRUE;
}

static inline gboolean
take_scalar (DgJsonParser *parser, DgSpan value)
{
  return value.text[0] == '"'
             ? on->yajl_string (parser, (const guchar *) value.text + 1, value.length - 2)
             : on->yajl_number (parser, value.text, value.length);
}

static gboolean
take_object (DgJsonParser *parser, const DgPlainObject *object)
{
  gboolean goes_on = on->yajl_start_map (parser);
  for (const DgPlainMember *member = object->members;
       goes_on && member < object->members + object->n; member++)
    goes_on = on->yajl_map_key (parser, (const guchar *) member->key.text, member->key.length) &&
              take_scalar (parser, member->value);
  return goes_on && on->yajl_end_map (parser);
}

const char *
dg_json_take_plain_members (DgJsonParser *parser, const char *text)
{
  DgPlainList list;
  DgPlainObject object;
  DgPlainMember member;
  text = dg_json_skip_blanks (text);
  for (const char *end; (end = dg_json_read_member (text, &member)) != NULL;)
    {
      const char kind = member.value.text[0];
      if (kind == '[')
        end = dg_json_read_whole_list (end, &list);
      else if (kind == '{')
        end = dg_json_read_object (end, &object);
      const char *next = dg_json_skip_mark (end, ',');
      const char *object_end = next == NULL ? dg_json_skip_mark (end, '}') : NULL;
      next = object_end != NULL ? find_next_element (parser, object_end, '{') : next;
      if (next == NULL || *next != '"')
        break;

      on->yajl_map_key (parser, (const guchar *) member.key.text, member.key.length);
      if (kind == '{')
        take_object (parser, &object);
      else if (kind != '[')
        take_scalar (parser, member.value);
      else if (!take_list (parser, &list))
        break;
      if (parser->failure != NULL ||
          (object_end != NULL && !(on->yajl_end_map (parser) && on->yajl_start_map (parser))))
        return end;
      text = next;
    }
  return text;
}
