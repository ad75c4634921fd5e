#include "model/errors.h"

G_DEFINE_QUARK (deltagrind_error, dg_error)

gboolean
dg_fail (GError **error, DgError code, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  g_propagate_error (error, g_error_new_valist (DG_ERROR, (int) code, format, arguments));
  va_end (arguments);
  return FALSE;
}
