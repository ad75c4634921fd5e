/* A profile taken apart, so that each piece of its costs can be given to a scope, and put together
 * again with a symbol for each inlined function.
 *
 * Totals stay as they are, and so does the inclusive cost of a function that is nowhere inlined. */
#pragma once

#include "model/inlined/scopes.h"
#include "model/profile.h"

/* Self cost or, with a callee, calls. */
typedef struct
{
  DgId symbol;
  DgId callee;
  /* DG_NO_ID leaves it with its symbol. */
  DgId scope;
  guint32 line;
  const char *file;
  gint64 count;
  /* 0 where it is unknown. */
  guint64 address;
} DgPiece;

/* What is known of a symbol beyond the profile. */
typedef struct
{
  /* Its source function, or DG_NO_ID. */
  DgId function;
  /* For one that the profile knows by its address; else NULL. */
  const char *name;
} DgSymbolSource;

/* It borrows the strings that it is given. */
typedef struct
{
  DgProfile *profile;
  /* Of DgPiece, and a row of the profile's costs for each. */
  GArray *pieces;
  GArray *costs;
  DgSymbolSource *sources;
} DgPieces;

/* With a piece for each line and call site. */
DgPieces *dg_pieces_new (const DgProfile *profile);
void dg_pieces_free (DgPieces *pieces);
/* Takes finer pieces in place of those, if each symbol's self cost and calls add up as before. */
gboolean dg_pieces_refine (DgPieces *pieces, GArray *finer, GArray *costs);

/* Only its symbols, lines and call sites count: see dg_profile_new_variant(). */
DgProfile *dg_pieces_assemble (const DgPieces *pieces, const DgScopes *scopes, GError **error);

static inline DgPiece *
dg_pieces_get (const DgPieces *pieces, guint index)
{
  return &g_array_index (pieces->pieces, DgPiece, index);
}

static inline const DgCost *
dg_pieces_get_costs (const DgPieces *pieces, guint index)
{
  return &g_array_index (pieces->costs, DgCost, (gsize) index * pieces->profile->n_events);
}

/* Without recursion levels and contexts. */
static inline const char *
dg_pieces_get_name (const DgPieces *pieces, DgId symbol)
{
  const char *name = pieces->sources[symbol].name;
  return name != NULL
             ? name
             : dg_profile_string (pieces->profile, pieces->profile->symbols[symbol].base_name);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DgPieces, dg_pieces_free)
