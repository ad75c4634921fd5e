/* Questions to git. They never reach the network, and they block. */
#pragma once

#include <gio/gio.h>

#include "model/word-list.h"

/* The top of the checkout that holds @path, or NULL. */
char *dg_git_find_checkout (const char *path);

/* The text that git prints for @arguments in @checkout; see dg_process_run(). */
char *dg_git_ask (const char *checkout, const char *const *arguments, GCancellable *cancellable,
                  GError **error);

/* The full id of the commit that @revision names, in any of git's spellings. A revision that does
 * not exist is DG_ERROR_BAD_OPTION. */
char *dg_git_resolve (const char *checkout, const char *revision, GCancellable *cancellable,
                      GError **error);
/* @commit is a full id. The paths start at the top of the checkout. */
GStrv dg_git_list_files (const char *checkout, const char *commit, GCancellable *cancellable,
                         GError **error);
/* Adds to @contents, which owns both, a GBytes for each of @paths that @commit has. */
gboolean dg_git_read_files (const char *checkout, const char *commit, const GPtrArray *paths,
                            GHashTable *contents, GCancellable *cancellable, GError **error);
