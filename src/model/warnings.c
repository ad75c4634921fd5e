#include "model/warnings.h"

#include <glib/gi18n.h>

#define MOST_LISTED 50U

static void
count_dropped (DgWarnings *warnings, guint64 count)
{
  warnings->n_dropped += count;
  g_free (warnings->messages[MOST_LISTED]);
  const gulong n = (gulong) warnings->n_dropped;
  warnings->messages[MOST_LISTED] = g_strdup_printf (
      ngettext ("%lu more warning is not listed", "%lu more warnings are not listed", n), n);
  warnings->n_messages = MOST_LISTED + 1;
}

void
dg_warnings_add (DgWarnings *warnings, const char *format, ...)
{
  if (warnings->messages == NULL)
    warnings->messages = g_new0 (char *, MOST_LISTED + 2);
  if (warnings->n_messages >= MOST_LISTED)
    {
      count_dropped (warnings, 1);
      return;
    }
  va_list arguments;
  va_start (arguments, format);
  warnings->messages[warnings->n_messages++] = g_strdup_vprintf (format, arguments);
  va_end (arguments);
}

void
dg_warnings_append (DgWarnings *warnings, const DgWarnings *more)
{
  for (guint i = 0; i < MIN (more->n_messages, MOST_LISTED); i++)
    if (warnings->messages == NULL ||
        !g_strv_contains ((const char *const *) warnings->messages, more->messages[i]))
      dg_warnings_add (warnings, "%s", more->messages[i]);
  if (more->n_dropped > 0 && warnings->n_messages >= MOST_LISTED)
    count_dropped (warnings, more->n_dropped);
}

void
dg_warnings_clear (DgWarnings *warnings)
{
  g_strfreev (warnings->messages);
  *warnings = (DgWarnings){ 0 };
}
