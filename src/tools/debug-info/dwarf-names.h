/* The names of the functions in DWARF. GCC gives no linker's name for those of C++ that only one
 * unit can see, so theirs are spelled here as the demangler would. */
#pragma once

#include <elfutils/libdw.h>
#include <glib.h>

/* It is for one binary. */
typedef struct DgDwarfNames DgDwarfNames;

DgDwarfNames *dg_dwarf_names_new (char *(*demangle) (const char *name));
void dg_dwarf_names_free (DgDwarfNames *names);

/* The namespace, type or function around @die. Entries do not know their parents. */
gboolean dg_dwarf_names_find_parent (DgDwarfNames *names, Dwarf_Die *die, Dwarf_Die *parent);
/* Demangled, or NULL if it has none. */
char *dg_dwarf_names_dup (DgDwarfNames *names, Dwarf_Die *function, gboolean *is_guessed);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DgDwarfNames, dg_dwarf_names_free)
