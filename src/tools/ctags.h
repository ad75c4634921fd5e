/* Asks Universal Ctags what source files define. It blocks. */
#pragma once

#include <gio/gio.h>

#include "model/definition.h"

typedef struct
{
  /* Its last part tells the language. */
  const char *path;
  GBytes *text;
} DgCtagsInput;

/* For each of the @n @inputs, a GArray of its DgDefinition, by first line. */
GPtrArray *dg_ctags_list_definitions (const DgCtagsInput *inputs, guint n,
                                      GCancellable *cancellable, GError **error);
