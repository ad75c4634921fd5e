/* Paths as the shell and the kernel mean them. GLib and GFile drop "link/.." as text, which names
 * another folder. These functions ask the file system. */
#pragma once

#include <glib.h>

/* An absolute path of the same file, without "." and "..". Links keep their names unless ".."
 * follows them. A relative @path starts in @folder, or with NULL in the current one. */
char *dg_path_make_absolute (const char *path, const char *folder);

/* Whether @path names one of this process's descriptors, as "-" and "/dev/fd/63" do. */
gboolean dg_path_is_descriptor (const char *path);

/* @path, and then what each symbolic link leads to. The last need not exist. */
GStrv dg_path_follow_links (const char *path);
