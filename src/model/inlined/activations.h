/* The real symbols of a profile and the calls that were inlined into each, on their way to being
 * symbols. */
#pragma once

#include "model/inlined/pieces.h"

/* Whether it runs inside another activation of the same function. */
typedef enum
{
  DG_NESTS_NEVER,
  DG_NESTS_AT_TIMES,
  DG_NESTS_ALWAYS,
} DgNesting;

typedef struct
{
  /* Both DG_NO_ID for a real symbol. Those come first, and each is its own host. */
  DgId parent;
  DgId scope;
  DgId host;
  /* Counted from 0; DG_NO_ID for one whose nesting is not asked for. */
  DgId function;
  DgNesting nesting;
  DgId new_symbol;
  gint64 entries;
} DgActivation;

/* From any activation to a real symbol. */
typedef struct
{
  DgId caller;
  DgId callee;
} DgRealCall;

/* nesting.c: @calls is an array of DgRealCall. */
void dg_activations_find_nesting (GArray *activations, guint32 n_symbols, guint32 n_functions,
                                  const GArray *calls);
/* entries.c */
void dg_activations_estimate_entries (GArray *activations, const DgPieces *pieces,
                                      const DgId *activation_of_piece);
