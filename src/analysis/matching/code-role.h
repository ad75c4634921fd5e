/* Tells the user's code from that of the language, which a user can only call less.
 * code-roles.ini has the names. */
#pragma once

#include <glib.h>

typedef enum
{
  DG_ROLE_PROGRAM,
  /* Runs before the program's own code, and calls it. */
  DG_ROLE_START,
  /* Only passes a call on: a PLT stub, caml_apply2. */
  DG_ROLE_TRAMPOLINE,
  DG_ROLE_LOADER,
  DG_ROLE_ALLOCATOR,
  DG_ROLE_COLLECTOR,
  /* The standard library or run-time system of a language. */
  DG_ROLE_LIBRARY,
} DgRole;

/* What an object says of all its functions or, where that is unknown (""), a file. */
DgRole dg_role_of_place (const char *file, const char *object);
/* @name is a full name. */
DgRole dg_role_of_function (const char *name, const char *file, const char *object,
                            DgRole of_place);
/* Passes a return type, or the "<" of a Rust method, to get to the function's own namespace. */
const char *dg_name_skip_to_namespace (const char *name);
