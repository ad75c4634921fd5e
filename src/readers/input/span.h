/* A piece of a file that is being parsed. It is borrowed, and has no NUL at its end. */
#pragma once

#include <glib.h>
#include <string.h>

typedef struct
{
  const char *text;
  gsize length;
} DgSpan;

#define DG_NO_SPAN ((DgSpan){ "", 0 })

static inline DgSpan
dg_span_of (const char *text)
{
  return (DgSpan){ text, strlen (text) };
}

static inline DgSpan
dg_span_between (const char *start, const char *end)
{
  return (DgSpan){ start, (gsize) (end - start) };
}

static inline const char *
dg_span_end (DgSpan span)
{
  return span.text + span.length;
}

static inline DgSpan
dg_span_drop_first (DgSpan span, gsize n)
{
  return (DgSpan){ span.text + n, span.length - n };
}

static inline DgSpan
dg_span_drop_last (DgSpan span, gsize n)
{
  return (DgSpan){ span.text, span.length - n };
}

static inline gboolean
dg_span_starts_with (DgSpan span, const char *prefix)
{
  return span.length >= strlen (prefix) && memcmp (span.text, prefix, strlen (prefix)) == 0;
}

static inline gboolean
dg_span_ends_with (DgSpan span, const char *suffix)
{
  const gsize length = strlen (suffix);
  return span.length >= length && memcmp (dg_span_end (span) - length, suffix, length) == 0;
}

static inline gboolean
dg_span_is (DgSpan span, const char *text)
{
  return span.length == strlen (text) && dg_span_starts_with (span, text);
}

/* NULL where @text, which is not empty, is absent. */
static inline const char *
dg_span_find (DgSpan span, const char *text)
{
  /* memmem() is slow to start, and most lines lack even the first byte. */
  const char *first = memchr (span.text, text[0], span.length);
  return first != NULL ? memmem (first, (gsize) (dg_span_end (span) - first), text, strlen (text))
                       : NULL;
}

static inline gboolean
dg_span_is_text (DgSpan span)
{
  return memchr (span.text, '\0', span.length) == NULL;
}

DgSpan dg_span_trim (DgSpan span);
/* Each removes a word, and the blanks before or after it, from @rest. It is empty at the end. */
DgSpan dg_span_take_word (DgSpan *rest);
DgSpan dg_span_take_last_word (DgSpan *rest);
/* Removes all up to and including @separator, and returns what came before it. */
DgSpan dg_span_take_until (DgSpan *rest, char separator);

/* An empty span is neither. */
gboolean dg_span_is_decimal (DgSpan span);
gboolean dg_span_is_hex (DgSpan span);
/* FALSE unless it is all digits, and fits. */
gboolean dg_span_to_number (DgSpan span, gint64 *number);
/* Splits "main.c:12". */
gboolean dg_span_to_source_line (DgSpan span, DgSpan *file, guint32 *line);
/* The "(" that the last character of @span closes, or NULL. */
const char *dg_span_find_last_group (DgSpan span);
