/* Tells the user's code from that of the language, which a user can only call less. */
#pragma once

#include <glib.h>

typedef enum
{
  DG_ROLE_PROGRAM,
  /* The standard library or run-time system of a language. */
  DG_ROLE_LIBRARY,
  /* Only passes a call on: a PLT stub, caml_apply2. */
  DG_ROLE_TRAMPOLINE,
  DG_ROLE_ALLOCATOR,
  DG_ROLE_COLLECTOR,
  DG_ROLE_LOADER,
} DgRole;

/* What a file and object say of all their functions. An unknown one is "". */
DgRole dg_role_of_place (const char *file, const char *object);
/* @name is a full name. */
DgRole dg_role_of_function (const char *name, const char *object, DgRole of_place);
