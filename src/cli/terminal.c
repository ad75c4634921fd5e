#include "cli/terminal.h"

#include <glib/gi18n.h>

#include "model/plain-text.h"

#define PROSE_COLUMNS 100U

/* Red against cyan stays apart for colour-blind readers, and on light and dark terminals. */
static const char *const tone_codes[] = {
  [DG_TONE_PLAIN] = NULL,  [DG_TONE_BOLD] = "1",    [DG_TONE_FAINT] = "2",
  [DG_TONE_SLOWER] = "31", [DG_TONE_FASTER] = "36",
};

void
dg_terminal_write (const DgTextTarget *target, DgTone tone, const char *text)
{
  g_autofree char *plain = dg_plain_text (text, 0);
  if (target->colour && tone != DG_TONE_PLAIN && *plain != '\0')
    fprintf (target->stream, "\033[%sm%s\033[m", tone_codes[tone], plain);
  else
    fputs (plain, target->stream);
}

void
dg_terminal_write_line (const DgTextTarget *target, DgTone tone, const char *text)
{
  dg_terminal_write (target, tone, text);
  putc ('\n', target->stream);
}

gsize
dg_terminal_measure (const char *text)
{
  gsize columns = 0;
  for (; *text != '\0'; text = g_utf8_next_char (text))
    {
      const gunichar c = g_utf8_get_char (text);
      if (!g_unichar_iszerowidth (c))
        columns += g_unichar_iswide (c) ? 2 : 1;
    }
  return columns;
}

static gboolean is_in_line;

void
dg_terminal_relay (const char *bytes, gsize length, gpointer unused G_GNUC_UNUSED)
{
  fwrite (bytes, 1, length, stderr);
  is_in_line = bytes[length - 1] != '\n';
}

void
dg_terminal_end_line (void)
{
  if (is_in_line)
    fputc ('\n', stderr);
  is_in_line = FALSE;
}

void
dg_terminal_say (const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  g_autofree char *message = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  dg_terminal_end_line ();
  dg_terminal_write_line (&(DgTextTarget){ .stream = stderr }, DG_TONE_PLAIN, message);
}

void
dg_terminal_warn (const DgWarnings *warnings)
{
  for (guint i = 0; i < warnings->n_messages; i++)
    dg_terminal_say (_ ("Warning: %s"), warnings->messages[i]);
}

void
dg_terminal_write_heading (const DgTextTarget *target, const char *text)
{
  putc ('\n', target->stream);
  dg_terminal_write_line (target, DG_TONE_BOLD, text);
}

/* Breaks lines only on a terminal: in a file, a whole sentence is easier to search for. */
void
dg_terminal_write_prose (const DgTextTarget *target, int indent, DgTone tone, const char *text)
{
  if (text == NULL || *text == '\0')
    return;
  const gsize limit = target->width > 0 ? MIN (target->width - 1, PROSE_COLUMNS) : G_MAXSIZE;
  g_autofree char *plain = dg_plain_text (text, 0);
  g_auto (GStrv) words = g_strsplit (plain, " ", -1);
  for (char **word = words; *word != NULL;)
    {
      g_autoptr (GString) line = g_string_new (*word);
      gsize columns = indent + dg_terminal_measure (*word);
      for (word++; *word != NULL && (columns += 1 + dg_terminal_measure (*word)) <= limit; word++)
        g_string_append (g_string_append_c (line, ' '), *word);
      fprintf (target->stream, "%*s", indent, "");
      dg_terminal_write_line (target, tone, line->str);
    }
}
