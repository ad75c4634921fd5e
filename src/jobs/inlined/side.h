/* One side on its way to a variant, and the steps that fill it in. They block. */
#pragma once

#include "jobs/source/source-finder.h"
#include "model/inlined/pieces.h"
#include "state/request.h"

typedef struct
{
  const DgProfile *profile;
  const DgInput *input;
  DgSourceFinder *finder;
  GCancellable *cancellable;
  /* Of DgPieces: one for each run. */
  GPtrArray *runs;
  DgScopes scopes;
  /* Of DgElfFile: those that the user named. */
  GPtrArray *debug_files;
  /* The set of the paths of those that belong to a binary of this side. */
  GHashTable *used_paths;
  /* From the path of each of the program's objects to a DgObjectState. */
  GHashTable *objects;
  DgWarnings notices;
} DgInlinedSide;

typedef enum
{
  /* It has too little of the cost to be missed, or is none of the program's. */
  DG_OBJECT_MINOR,
  DG_OBJECT_WITHOUT_SCOPES,
  DG_OBJECT_WITH_SCOPES,
} DgObjectState;

static inline DgObjectState
dg_inlined_side_get_state (const DgInlinedSide *side, const DgPieces *run, DgId symbol)
{
  return GPOINTER_TO_UINT (g_hash_table_lookup (
      side->objects, dg_profile_string (run->profile, run->profile->symbols[symbol].object)));
}

/* instructions.c: reads the files again, for runs with a piece for each instruction. */
gboolean dg_inlined_side_read_instructions (DgInlinedSide *side);

/* by-address.c: finds and checks the binaries, and takes names from them, and scopes if asked. */
void dg_inlined_side_read_binaries (DgInlinedSide *side, gboolean wants_scopes);

/* by-line.c: takes scopes from the sources, for the objects that have none. FALSE if it finds no
 * source to trust. */
gboolean dg_inlined_sides_read_sources (DgInlinedSide *sides, guint n_sides);
