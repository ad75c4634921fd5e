/* A program, a shared library or its separate debug file, through libelf. These functions block. */
#pragma once

#include <gio/gio.h>

typedef struct
{
  guint64 address;
  guint64 size;
  /* As the linker knows it. */
  const char *name;
  gboolean is_global;
} DgElfFunction;

typedef struct
{
  char *path;
  gint64 modified_usec;
  /* In hexadecimal digits; NULL without one. */
  char *build_id;
  gboolean has_symbols;
  gboolean has_dwarf;
  struct Elf *elf;
  int fd;
} DgElfFile;

/* NULL if @path is not such a file. */
DgElfFile *dg_elf_file_open (const char *path);
void dg_elf_file_free (DgElfFile *file);

/* The debug file that is installed for @file or lies beside it, or NULL. It asks no server. */
DgElfFile *dg_elf_file_find_debug_file (const DgElfFile *file);

/* An array of DgElfFunction by address, which lasts as long as @file. */
GArray *dg_elf_file_list_functions (const DgElfFile *file);
/* The last of @functions that holds @address, or NULL. Its aliases come before it. */
const DgElfFunction *dg_elf_functions_find (const GArray *functions, guint64 address);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DgElfFile, dg_elf_file_free)
