/* What every group of options needs: a way to take a value, and to refuse one. */
#pragma once

#include "model/errors.h"

/* A GOptionEntry whose value goes to a GOptionArgFunc as the bytes that were typed. */
#define DG_CLI_CALLBACK(name, func, description, argument)                                         \
  {                                                                                                \
    name, 0, G_OPTION_FLAG_FILENAME, G_OPTION_ARG_CALLBACK, G_GNUC_EXTENSION (gpointer) (func),    \
        description, argument                                                                      \
  }

/* @context owns the group, whose callbacks get @data. */
static inline GOptionGroup *
dg_cli_add_group (GOptionContext *context, const char *name, const char *title, gpointer data)
{
  GOptionGroup *group = g_option_group_new (name, title, "", data, NULL);
  g_option_group_set_translation_domain (group, GETTEXT_PACKAGE);
  g_option_context_add_group (context, group);
  return group;
}

/* Sets a usage error. Returns FALSE. */
#define dg_cli_fail(error, ...) dg_fail (error, DG_ERROR_BAD_OPTION, __VA_ARGS__)
