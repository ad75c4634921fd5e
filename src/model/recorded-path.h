/* Paths as profiles record them: from another machine, perhaps relative, perhaps from Windows. */
#pragma once

#include <glib.h>

/* Its last @n_parts parts, with either kind of slash. */
const char *dg_recorded_path_get_tail (const char *path, guint n_parts);
/* What follows the last slash. */
const char *dg_recorded_path_get_name (const char *path);
/* The path in the repository for a file of a project's scratch clone, and otherwise @path. */
const char *dg_recorded_path_skip_clone (const char *path);
/* Its parts, none of which is empty, "." or "..". */
GStrv dg_recorded_path_split (const char *path);
/* How many parts two paths share at their ends. */
guint dg_recorded_path_count_shared (const char *a, const char *b);
/* Whether it is in the system, a toolchain or a package cache, and so in no user's project. */
gboolean dg_recorded_path_is_foreign (const char *path);
