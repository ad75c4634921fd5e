#include "readers/sampled/perf-line.h"

/* perf pads these fields on the left. Where neither a time nor an event stands between them, only
 * their widths tell them apart. */
#define PERIOD_WIDTH 10
#define ADDRESS_WIDTH 16

/* Removes "+0x1f" from the end. */
static DgSpan
drop_offset (DgSpan span)
{
  DgSpan rest = span;
  while (rest.length > 0 && g_ascii_isxdigit (rest.text[rest.length - 1]))
    rest.length--;
  return dg_span_ends_with (rest, "+0x") ? dg_span_drop_last (rest, strlen ("+0x")) : span;
}

/* Names end in brackets too: "Run(int)", "JS:*parse (native)". */
static gboolean
is_object (DgSpan before, DgSpan inside)
{
  if (before.length > 0 && !dg_span_ends_with (before, " "))
    return FALSE;
  before = dg_span_trim (before);
  return dg_span_starts_with (inside, "/") || dg_span_starts_with (inside, "[") ||
         dg_span_is (inside, "inlined") || dg_span_is (inside, "unknown") ||
         drop_offset (before).length < before.length || dg_span_is (before, "[unknown]") ||
         (dg_span_find (inside, ".") != NULL && dg_span_find (inside, " ") == NULL);
}

/* Registers, branch stacks and instructions follow the object of a sample without a stack. */
static DgSpan
drop_later_fields (DgSpan text)
{
  const char *path = dg_span_find (text, " (/");
  const char *object = path != NULL ? path : dg_span_find (text, " ([");
  const char *close =
      object != NULL ? dg_span_find (dg_span_between (object, dg_span_end (text)), ") ") : NULL;
  return close != NULL ? dg_span_between (text.text, close + 1) : text;
}

static const char *
find_object (DgSpan text)
{
  const char *open = dg_span_find_last_group (text);
  if (open != NULL && is_object (dg_span_between (text.text, open),
                                 dg_span_between (open + 1, dg_span_end (text) - 1)))
    return open;
  return NULL;
}

gboolean
dg_perf_frame_parse (DgPerfFrame *frame, DgSpan line)
{
  const DgSpan address = dg_span_take_word (&line);
  if (!dg_span_is_hex (address) || address.length > ADDRESS_WIDTH)
    return FALSE;

  DgSpan text = dg_span_trim (line);
  const char *open = find_object (text);
  if (open == NULL)
    {
      text = drop_later_fields (text);
      open = find_object (text);
    }
  DgSpan object = DG_NO_SPAN;
  if (open != NULL)
    {
      object = drop_offset (dg_span_between (open + 1, dg_span_end (text) - 1));
      text = dg_span_trim (dg_span_between (text.text, open));
    }
  const gboolean inlined = dg_span_is (object, "inlined");
  *frame = (DgPerfFrame){ address, drop_offset (text), inlined ? DG_NO_SPAN : object, inlined };
  return TRUE;
}

/* "420.601399:" */
static gboolean
is_time (DgSpan word)
{
  if (!dg_span_ends_with (word, ":"))
    return FALSE;
  DgSpan fraction = dg_span_drop_last (word, 1);
  const DgSpan seconds = dg_span_take_until (&fraction, '.');
  return dg_span_is_decimal (seconds) && dg_span_is_decimal (fraction);
}

static gboolean
is_event (DgSpan word)
{
  return word.length > 1 && dg_span_ends_with (word, ":");
}

static DgSpan
find_time (DgSpan line)
{
  DgSpan word = dg_span_take_word (&line);
  while (word.length > 0 && !is_time (word))
    word = dg_span_take_word (&line);
  return word;
}

/* Commands can look like events too ("tmux: server"), but they come before the numbers. */
static DgSpan
find_event (DgSpan line)
{
  DgSpan found = DG_NO_SPAN;
  gboolean past_number = FALSE;
  for (DgSpan word; (word = dg_span_take_word (&line)).length > 0;)
    {
      if (is_event (word) && past_number)
        return word;
      if (is_event (word))
        found = word;
      else if (g_ascii_isdigit (word.text[0]))
        past_number = TRUE;
    }
  return found;
}

/* The last address in @text: a data address can come before that of the instruction. */
static const char *
find_address (DgSpan text)
{
  const char *found = NULL;
  const char *field = text.text;
  for (DgSpan word; (word = dg_span_take_word (&text)).length > 0; field = text.text)
    if (dg_span_end (word) - field > ADDRESS_WIDTH && word.length <= ADDRESS_WIDTH &&
        dg_span_is_hex (word))
      found = word.text;
  return found;
}

/* @text is what follows the event: a frame, a tracepoint's fields, both or nothing. */
static void
parse_tail (DgPerfHeader *header, DgSpan text)
{
  const char *address = find_address (text);
  DgPerfFrame frame;
  if (address != NULL)
    dg_perf_frame_parse (&header->frame, dg_span_between (address, dg_span_end (text)));
  else if (dg_perf_frame_parse (&frame, text) && frame.object.length > 0)
    header->frame = frame;
}

static gboolean
parse_id (DgSpan word, gint64 *id)
{
  return dg_span_is (word, "-1") || dg_span_to_number (word, id);
}

/* "13" or "12/13" */
static gboolean
parse_ids (DgPerfHeader *header, DgSpan word)
{
  gint64 pid = 0;
  gint64 thread = 0;
  if (dg_span_find (word, "/") != NULL && !parse_id (dg_span_take_until (&word, '/'), &pid))
    return FALSE;
  if (!parse_id (word, &thread))
    return FALSE;
  header->pid = pid;
  header->thread = thread;
  return TRUE;
}

static gboolean
consists_of (DgSpan word, const char *bytes)
{
  for (gsize i = 0; i < word.length; i++)
    if (word.text[i] == '\0' || strchr (bytes, word.text[i]) == NULL)
      return FALSE;
  return word.length > 0;
}

static gboolean
is_cpu (DgSpan word)
{
  return dg_span_starts_with (word, "[") && consists_of (word, "[-0123456789]");
}

/* The processor's mode, or the date or time of day. */
static gboolean
is_extra_field (DgSpan word)
{
  return consists_of (word, "KUHGgMESp") ||
         (word.length >= strlen ("2024-01-31") && consists_of (word, "0123456789-:."));
}

/* @text is what comes before the time, the period and the event. */
static void
parse_command_and_ids (DgPerfHeader *header, DgSpan text)
{
  DgSpan rest = text;
  DgSpan word = dg_span_take_last_word (&rest);
  while (is_cpu (word) || is_extra_field (word))
    {
      if (is_cpu (word))
        text = rest;
      word = dg_span_take_last_word (&rest);
    }
  header->command = dg_span_trim (parse_ids (header, word) ? rest : text);
}

/* Takes the period from the end of @text, where a thread could stand as well. */
static DgSpan
take_padded_period (DgSpan *text)
{
  DgSpan rest = *text;
  const DgSpan word = dg_span_take_last_word (&rest);
  DgSpan earlier = rest;
  const DgSpan previous = dg_span_take_last_word (&earlier);
  const gsize width = (gsize) (dg_span_end (word) - dg_span_end (previous));
  if (!dg_span_is_decimal (word) || width < PERIOD_WIDTH)
    return DG_NO_SPAN;
  *text = rest;
  return word;
}

static void
parse_after_time (DgPerfHeader *header, DgSpan text)
{
  DgSpan rest = text;
  DgSpan word = dg_span_take_word (&rest);
  if (dg_span_is_decimal (word) && find_address (dg_span_between (text.text, rest.text)) == NULL)
    {
      header->period = word;
      text = rest;
      word = dg_span_take_word (&rest);
    }
  if (is_event (word))
    {
      header->event = dg_span_drop_last (word, 1);
      text = rest;
    }
  parse_tail (header, text);
}

void
dg_perf_header_parse (DgPerfHeader *header, DgSpan line)
{
  *header = (DgPerfHeader){
    .command = DG_NO_SPAN,
    .time = find_time (line),
    .period = DG_NO_SPAN,
    .event = DG_NO_SPAN,
    .frame = { DG_NO_SPAN, DG_NO_SPAN, DG_NO_SPAN, FALSE },
  };
  const char *const end = dg_span_end (line);
  if (header->time.length > 0)
    {
      parse_command_and_ids (header, dg_span_between (line.text, header->time.text));
      parse_after_time (header, dg_span_between (dg_span_end (header->time), end));
      return;
    }

  const char *address = find_address (line);
  DgSpan start = dg_span_between (line.text, address != NULL ? address : end);
  const DgSpan event = find_event (start);
  if (event.length > 0)
    {
      header->event = dg_span_drop_last (event, 1);
      start = dg_span_between (line.text, event.text);
    }
  header->period = take_padded_period (&start);
  parse_command_and_ids (header, start);
  if (event.length > 0 || address != NULL)
    parse_tail (header, event.length > 0 ? dg_span_between (dg_span_end (event), end) : line);
}

gboolean
dg_perf_header_is_certain (const DgPerfHeader *header)
{
  const gboolean has_frame = header->frame.address.length > 0;
  const gboolean has_event = header->event.length > 0;
  if (header->time.length > 0)
    return has_event || has_frame || header->period.length > 0;
  return has_frame || (has_event && header->period.length > 0);
}
