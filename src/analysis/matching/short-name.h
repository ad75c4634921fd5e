/* What a person would call a function: no parameters, template arguments or folders. */
#pragma once

#include <glib.h>

/* Reusable, so that a name costs no allocation. */
typedef struct
{
  /* Never empty, unless the full name is. */
  GString *name;
  /* The class, namespace or module; may be empty. */
  GString *scope;
  /* With its whole scope, and without the numbers of closures: what stays of a name when the
   * signature or the compiler changes. */
  GString *stem;
  /* Whether template arguments were left out. */
  gboolean is_generic;
} DgShortName;

void dg_short_name_init (DgShortName *short_name);
void dg_short_name_clear (DgShortName *short_name);
/* @identity is demangled and has no clone suffix: see name-keys.h. */
void dg_short_name_parse (DgShortName *short_name, const char *identity);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DgShortName, dg_short_name_clear)
