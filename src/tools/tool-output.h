/* Runs git or objdump, without a shell, and takes what it prints. */
#pragma once

#include <gio/gio.h>

/* Blocks. The bytes end in a NUL that their size leaves out. A missing or failing program, or more
 * than @max_bytes, is an error. */
GBytes *dg_read_tool_output (const char *const *argv, gsize max_bytes, GCancellable *cancellable,
                             GError **error);
