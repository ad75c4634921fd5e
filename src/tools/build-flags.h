/* Notices a change in how a project is optimised, which moves costs without any edit of its code.
 */
#pragma once

#include <gio/gio.h>

/* Blocks. The flags that the build files lose and gain, as "-O2 → -O0", or NULL if there are none.
 * One of the commits may be NULL, for the working tree. */
char *dg_build_flags_describe_change (const char *checkout, const char *before, const char *after,
                                      GCancellable *cancellable);
