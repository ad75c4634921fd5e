/* Machine code as text, from GNU's or LLVM's objdump. */
#pragma once

#include <gio/gio.h>

typedef void (*DgDisassemblyFunc) (guint64 address, const char *instruction, gpointer user_data);

/* Blocks. Calls @func for each instruction of the binary @path, which is absolute, that starts from
 * the address @first to @last. */
gboolean dg_disassemble (const char *path, guint64 first, guint64 last, DgDisassemblyFunc func,
                         gpointer user_data, GCancellable *cancellable, GError **error);
