#include "cli/usage.h"

#include "model/errors.h"

gboolean
dg_cli_fail (GError **error, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  g_propagate_error (error, g_error_new_valist (DG_ERROR, DG_ERROR_BAD_OPTION, format, arguments));
  va_end (arguments);
  return FALSE;
}
