/* What every group of options needs: a way to take a value, and to refuse one. */
#pragma once

#include <glib.h>

/* A GOptionEntry whose value goes to a GOptionArgFunc as the bytes that were typed. */
#define DG_CLI_CALLBACK(name, func, description, argument)                                         \
  {                                                                                                \
    name, 0, G_OPTION_FLAG_FILENAME, G_OPTION_ARG_CALLBACK, G_GNUC_EXTENSION (gpointer) (func),    \
        description, argument                                                                      \
  }

/* Sets a usage error. Returns FALSE. */
gboolean dg_cli_fail (GError **error, const char *format, ...) G_GNUC_PRINTF (2, 3);
