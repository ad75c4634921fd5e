/* A function, macro, type or constant of a source file. */
#pragma once

#include <glib.h>

typedef struct
{
  /* With its class or namespace, where the file gives one. */
  char *name;
  gboolean is_function;
  guint32 first_line;
  /* 0 where it is not known. */
  guint32 last_line;
} DgDefinition;
