#include "cli/terminal.h"

#include <glib/gi18n.h>

#include "model/plain-text.h"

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

void
dg_terminal_say (const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  g_autofree char *message = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  dg_terminal_write_line (&(DgTextTarget){ .stream = stderr }, DG_TONE_PLAIN, message);
}

void
dg_terminal_warn (const DgWarnings *warnings)
{
  for (guint i = 0; i < warnings->n_messages; i++)
    dg_terminal_say (_ ("Warning: %s"), warnings->messages[i]);
}
