#include "jobs/project/observer.h"

#include "model/plain-text.h"

G_DEFINE_QUARK (dg_revision_error, dg_revision_error)

void
dg_observer_say (const DgProjectObserver *observer, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  g_autofree char *text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  g_autofree char *status = dg_plain_text (text, 0);
  if (observer->on_status != NULL)
    observer->on_status (status, observer->user_data);
}
