/* The rules of --mod-filename and --mod-funcname: "s/PATTERN/REPLACEMENT/", then g or i or both. */
#pragma once

#include <glib.h>

/* @expressions may be NULL. The error quotes the one that does not parse. */
GArray *dg_rewrite_rules_new (const char *const *expressions, GError **error);

/* Applies every rule in order. NULL when @text stays as it is. */
char *dg_rewrite_rules_apply (const GArray *rules, const char *text);
