/* Changes to files and folders, whose errors name the path. These functions block. */
#pragma once

#include <glib.h>
#include <unistd.h>

/* Sets "PATH: reason" from errno. Returns FALSE. */
gboolean dg_path_fail (const char *path, GError **error);

/* With its parents. */
gboolean dg_path_make_folder (const char *path, GError **error);
/* With its time and permissions. The folder of @to is made if need be. */
gboolean dg_path_copy_file (const char *from, const char *to, GError **error);
/* With all that is in it. It need not exist. */
gboolean dg_path_remove_all (const char *path, GError **error);

/* A descriptor that holds a flock(), or -1. Declare it with g_auto(), which releases it. */
typedef int DgFileLock;
G_DEFINE_AUTO_CLEANUP_FREE_FUNC (DgFileLock, close, -1)
