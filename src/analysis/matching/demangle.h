/* Turns the linker's names of C++ and Rust functions back into the source's. */
#pragma once

#include <glib.h>

/* NULL when @name is not mangled. Rust's hashes and symbol versions are left out. */
char *dg_demangle (const char *name);
