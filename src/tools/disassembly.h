/* Machine code as text, from objdump. */
#pragma once

#include <gio/gio.h>

#include "analysis/source/code.h"

/* Blocks. The instructions of the binary @path, which is absolute, at and between the addresses of
 * @records, which are sorted. Fails when one of those does not start an instruction, since the
 * binary is then another build. */
DgCodeText *dg_disassemble (const char *path, const GArray *records, GCancellable *cancellable,
                            GError **error);
