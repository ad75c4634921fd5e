/* The rules of --mod-filename and --mod-funcname: "s/PATTERN/REPLACEMENT/", then g or i or both. */
#pragma once

#include <glib.h>

typedef struct DgRewriteRules DgRewriteRules;

/* @expressions may be NULL. The error quotes the one that does not parse. */
DgRewriteRules *dg_rewrite_rules_new (const char *const *expressions, GError **error);
void dg_rewrite_rules_free (DgRewriteRules *rules);

/* Applies every rule in order. NULL when @text stays as it is. */
char *dg_rewrite_rules_apply (const DgRewriteRules *rules, const char *text);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DgRewriteRules, dg_rewrite_rules_free)
