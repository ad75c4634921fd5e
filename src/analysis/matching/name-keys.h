/* Takes out of a function's name what changes from one build to the next. */
#pragma once

#include <glib.h>

/* The shape of every name that is only an address. No other name has a newline. */
#define DG_ADDRESS_SHAPE "0x\n"

typedef enum
{
  DG_NAME_PLAIN,
  /* Holds a number that the compiler counted out, or a line: "{lambda#2}", "area:14". */
  DG_NAME_NUMBERED,
  DG_NAME_ADDRESS,
} DgNameKind;

typedef struct
{
  DgNameKind kind;
  /* The address, or the first number. */
  guint64 ordinal;
  /* A copy that the compiler made: "f.isra.0". */
  gboolean is_clone;
  /* A clone that is only a piece of its function: "f.cold". */
  gboolean is_fragment;
  gboolean is_cpu_variant;
} DgNameTraits;

/* Reusable, so that a name costs no allocation. */
typedef struct
{
  DgNameTraits traits;
  /* Without clone suffixes, hashes and versions: equal for all copies of one function. */
  GString *identity;
  /* Also without numbers, folders and CPU variants: equal across builds, but not unique. */
  GString *shape;
  /* The first numbered closure, as "main::{lambda(int)#2}". Templates that were instantiated
   * for it share this. Empty without one. */
  GString *closure;
} DgNameKeys;

void dg_name_keys_init (DgNameKeys *keys);
void dg_name_keys_clear (DgNameKeys *keys);
/* @name is demangled. */
void dg_name_keys_parse (DgNameKeys *keys, const char *name);

/* Whether @name is that of a compiled OCaml function: "camlList__map_12". */
static inline gboolean
dg_name_is_ocaml (const char *name)
{
  return name[0] == 'c' && name[1] == 'a' && name[2] == 'm' && name[3] == 'l' &&
         g_ascii_isupper (name[4]);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DgNameKeys, dg_name_keys_clear)
