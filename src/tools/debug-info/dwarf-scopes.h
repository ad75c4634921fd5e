/* Asks a binary's DWARF, through libdw, which inlined calls hold an instruction. It blocks. */
#pragma once

#include "model/inlined/scopes.h"
#include "tools/debug-info/elf-file.h"

typedef struct
{
  guint64 address;
  /* As the profile has it, or 0. Then the DWARF's line takes its place, and its file is set. */
  guint32 line;
  const char *file;
  /* The innermost scope that holds it, or DG_NO_ID. */
  DgId scope;
  /* It came with a line that the DWARF does not have there. */
  gboolean is_astray;
} DgCodeAddress;

/* Gives NULL for a name that is not mangled. */
typedef char *(*DgDemangleFunc) (const char *name);

/* @addresses is an ascending array of DgCodeAddress. Only the units that hold some are read. The
 * message of an error is libdw's. */
gboolean dg_dwarf_find_scopes (const DgElfFile *file, GArray *addresses, DgScopes *scopes,
                               DgDemangleFunc demangle, GCancellable *cancellable, GError **error);
