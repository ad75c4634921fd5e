/* Asks git which commit made an edit. It blocks. */
#pragma once

#include <gio/gio.h>

/* @line is one of @path in @commit that @other lacks. Either may be the newer, and NULL is the
 * working tree. Returns the full id of the commit between them that brought the line in or took it
 * out, and sets @subject; or NULL. */
char *dg_git_blame (const char *checkout, const char *commit, const char *other, const char *path,
                    guint32 line, char **subject, GCancellable *cancellable);
