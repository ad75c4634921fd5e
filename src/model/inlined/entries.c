/* Nothing counts how often inlined code is entered. Its first instruction may head a loop of its
 * own, so that count is held to those of the instructions just before and after the code. */
#include <stdlib.h>

#include "model/inlined/activations.h"

typedef struct
{
  DgId symbol;
  DgId activation;
  guint64 address;
  gint64 count;
} Instruction;

typedef struct
{
  gboolean has_begun;
  gint64 first;
  gint64 before;
  gint64 after;
} Counts;

static int
compare_instructions (const void *first, const void *second)
{
  const Instruction *a = first;
  const Instruction *b = second;
  if (a->symbol != b->symbol)
    return a->symbol < b->symbol ? -1 : 1;
  return (a->address > b->address) - (a->address < b->address);
}

static Instruction *
list_instructions (const DgPieces *pieces, const DgId *activation_of_piece, gsize *n)
{
  const guint32 column = dg_profile_find_event (pieces->profile, "Ir");
  Instruction *all = g_new (Instruction, (gsize) pieces->pieces->len + 1);
  gsize n_pieces = 0;
  for (guint i = 0; i < pieces->pieces->len && column != DG_NO_ID; i++)
    {
      const DgPiece *piece = dg_pieces_get (pieces, i);
      if (piece->callee == DG_NO_ID && piece->address != 0)
        all[n_pieces++] = (Instruction){ piece->symbol, activation_of_piece[i], piece->address,
                                         dg_pieces_get_costs (pieces, i)[column] };
    }
  qsort (all, n_pieces, sizeof *all, compare_instructions);
  *n = 0;
  for (gsize i = 0; i < n_pieces; i++)
    if (*n > 0 && compare_instructions (&all[*n - 1], &all[i]) == 0)
      all[*n - 1].count = dg_cost_add (all[*n - 1].count, all[i].count);
    else
      all[(*n)++] = all[i];
  return all;
}

void
dg_activations_estimate_entries (GArray *activations, const DgPieces *pieces,
                                 const DgId *activation_of_piece)
{
  DgActivation *all = (DgActivation *) (void *) activations->data;
  gsize n;
  g_autofree Instruction *instructions = list_instructions (pieces, activation_of_piece, &n);
  g_autofree Counts *counts = g_new0 (Counts, (gsize) activations->len + 1);
  for (const Instruction *at = instructions; at < instructions + n; at++)
    for (DgId id = at->activation; id != at->symbol; id = all[id].parent)
      {
        if (!counts[id].has_begun)
          counts[id] =
              (Counts){ TRUE, at->count,
                        (at > instructions && at[-1].symbol == at->symbol ? at - 1 : at)->count,
                        0 };
        counts[id].after =
            at + 1 < instructions + n && at[1].symbol == at->symbol ? at[1].count : 0;
      }
  for (DgId id = 0; id < activations->len; id++)
    all[id].entries = MIN (counts[id].first, MAX (counts[id].before, counts[id].after));
}
