/* A path as a workspace holds it: relative, and with %XX for bytes that are not printable UTF-8. */
#pragma once

#include <glib.h>

/* Both are absolute. Symbolic links are not followed. */
char *dg_path_store (const char *path, const char *folder);
/* An absolute path, or NULL if @stored is empty or has a bad escape. */
char *dg_path_restore (const char *stored, const char *folder);
