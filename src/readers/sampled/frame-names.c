#include "readers/sampled/frame-names.h"

#include "model/id-map.h"
#include "model/memo.h"
#include "readers/sampled/frame-spellings.h"

/* Some patterns take quadratic time, so a longer name is not searched for a file and line. */
#define MOST_LOCATED_BYTES 4096

struct DgFrameNames
{
  const DgReading *reading;
  /* From a DgSpelling to its GRegex, once that was needed. */
  GHashTable *patterns;
  /* From a spelling to its frame, which has no name until it is parsed. */
  DgMemo frames;
  DgIdMap objects;
  /* What was last rewritten of a frame, and of a whole stack, which outlives its frames. */
  char *text;
  char *stack;
};

DgFrameNames *
dg_frame_names_new (const DgReading *reading)
{
  DgFrameNames *names = g_new0 (DgFrameNames, 1);
  names->reading = reading;
  names->patterns = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_regex_unref);
  return names;
}

void
dg_frame_names_free (DgFrameNames *names)
{
  g_hash_table_unref (names->patterns);
  dg_memo_clear (&names->frames);
  dg_id_map_clear (&names->objects);
  g_free (names->text);
  g_free (names->stack);
  g_free (names);
}

static void
keep_text (const DgFrameNames *names, const GMatchInfo *match, const char *group, DgId *id)
{
  g_autofree char *text = g_match_info_fetch_named (match, group);
  if (text != NULL && text[0] != '\0')
    *id = dg_reading_intern (names->reading, dg_span_of (text));
}

static void
keep_number (const GMatchInfo *match, const char *group, gint64 *number)
{
  g_autofree char *text = g_match_info_fetch_named (match, group);
  if (text != NULL && text[0] != '\0')
    *number = g_ascii_strtoll (text, NULL, g_ascii_strncasecmp (text, "0x", 2) == 0 ? 16 : 10);
}

/* If @text has that spelling, rewrites it and puts what the groups hold into @found. */
static gboolean
apply (DgFrameNames *names, const DgSpelling *spelling, DgSpan *text, DgSample *found)
{
  GRegex *pattern = g_hash_table_lookup (names->patterns, spelling);
  if (pattern == NULL)
    {
      pattern = g_regex_new (spelling->pattern, G_REGEX_RAW, 0, NULL);
      g_hash_table_insert (names->patterns, (gpointer) spelling, pattern);
    }
  /* A NUL would end what is rewritten. */
  if (!dg_span_is_text (*text))
    *text = dg_span_of (dg_reading_keep (names->reading, *text));
  g_autoptr (GMatchInfo) match = NULL;
  if (!g_regex_match_full (pattern, text->text, (gssize) text->length, 0, 0, &match, NULL))
    return FALSE;

  gint64 line = found->line;
  keep_number (match, "line", &line);
  found->line = line <= G_MAXINT32 ? (guint32) line : 0;
  keep_number (match, "pid", &found->pid);
  keep_number (match, "thread", &found->thread);
  keep_text (names, match, "file", &found->file);
  keep_text (names, match, "command", &found->command);

  char *rewritten = g_regex_replace (pattern, text->text, (gssize) text->length, 0,
                                     spelling->replacement, 0, NULL);
  if (rewritten == NULL)
    return FALSE;
  g_free (names->text);
  names->text = rewritten;
  *text = dg_span_of (rewritten);
  return TRUE;
}

static DgSpan
apply_list (DgFrameNames *names, const DgSpelling *list, gboolean stops_at_first, DgSpan text,
            DgSample *found)
{
  for (; list->pattern != NULL; list++)
    if (dg_span_find (text, list->hint) != NULL && apply (names, list, &text, found) &&
        stops_at_first)
      break;
  return text;
}

DgSampleFrame
dg_frame_names_parse (DgFrameNames *names, DgSpan spelling)
{
  DgSampleFrame *frame =
      dg_memo_get (&names->frames, spelling.text, spelling.length, sizeof *frame);
  if (frame->name != DG_EMPTY_STRING)
    return *frame;

  DgSample found = { 0 };
  DgSpan name = apply_list (names, dg_frame_decorations, FALSE, spelling, &found);
  if (name.length <= MOST_LOCATED_BYTES)
    name = apply_list (names, dg_frame_locations, TRUE, name, &found);
  frame->name =
      dg_reading_intern (names->reading, name.length > 0 ? name : dg_span_of (DG_UNKNOWN_FRAME));
  frame->file = found.file;
  frame->line = found.line;
  return *frame;
}

DgId
dg_frame_names_parse_object (DgFrameNames *names, DgId spelling)
{
  const DgId known = dg_id_map_get (&names->objects, spelling);
  if (known != DG_NO_ID)
    return known;
  DgSample found = { 0 };
  const DgSpan path =
      dg_span_of (dg_profile_builder_get_string (names->reading->builder, spelling));
  return dg_id_map_add (&names->objects, spelling,
                        dg_reading_intern (names->reading, apply_list (names, dg_object_decorations,
                                                                       FALSE, path, &found)));
}

DgSpan
dg_frame_names_take_thread (DgFrameNames *names, DgSpan stack, DgSample *sample)
{
  for (const DgSpelling *spelling = dg_thread_frames; spelling->pattern != NULL; spelling++)
    {
      DgSpan rest = stack;
      if (dg_span_find (dg_span_take_until (&rest, ';'), spelling->hint) != NULL)
        apply (names, spelling, &stack, sample);
    }
  if (stack.text == names->text)
    {
      g_free (names->stack);
      names->stack = g_steal_pointer (&names->text);
    }
  return stack;
}
