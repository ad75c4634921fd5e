#include "writers/markdown-writer.h"

#include <string.h>

#include "model/plain-text.h"

#define MOST_NAME_CHARS 120
#define MOST_TEXT_CHARS 1000
/* Forges turn @name, #12, :emoji: and addresses into links even when they are escaped. */
#define WORD_JOINER "&#8288;"

static gboolean
starts_link (const char *start, const char *at)
{
  if (*at == '.')
    return at - start >= 3 && g_ascii_strncasecmp (at - 3, "www", 3) == 0;
  if (*at == ':')
    return at[1] == '/' || (g_ascii_isalnum (at[1]) && (at == start || at[-1] != ':'));
  return *at == '@' || *at == '#';
}

void
dg_markdown_text (FILE *stream, const char *text)
{
  g_autofree char *plain = dg_plain_text (text, MOST_TEXT_CHARS);
  for (const char *at = plain; *at != '\0'; at++)
    {
      if (strchr ("\\`*_[]<>|~&$#!", *at) != NULL)
        putc ('\\', stream);
      putc (*at, stream);
      if (starts_link (plain, at))
        fputs (WORD_JOINER, stream);
    }
}

void
dg_markdown_name (FILE *stream, const char *name)
{
  g_autofree char *plain = dg_plain_text (name, MOST_NAME_CHARS);
  /* Renderers disagree on these three inside a code span in a table. */
  if (*plain != '\0' && strpbrk (plain, "`|\\") == NULL)
    fprintf (stream, "`%s`", plain);
  else
    {
      fputs ("<code>", stream);
      dg_markdown_text (stream, plain);
      fputs ("</code>", stream);
    }
}

void
dg_markdown_between (FILE *stream, const char *markup_before, const char *text,
                     const char *markup_after)
{
  fputs (markup_before, stream);
  dg_markdown_text (stream, text);
  fputs (markup_after, stream);
}

/* A leading digit or dash would start a list. */
void
dg_markdown_paragraph (FILE *stream, const char *prefix, const char *text)
{
  if (text == NULL)
    return;
  fputs (prefix, stream);
  dg_markdown_between (stream, g_ascii_isalpha (*text) ? "" : WORD_JOINER, text, "\n");
}
