#include "model/inlined/pieces.h"

DgPieces *
dg_pieces_new (const DgProfile *profile)
{
  DgPieces *pieces = g_new (DgPieces, 1);
  *pieces = (DgPieces){ dg_profile_ref (profile), g_array_new (FALSE, FALSE, sizeof (DgPiece)),
                        g_array_new (FALSE, FALSE, sizeof (DgCost)),
                        g_new (DgSymbolSource, (gsize) profile->n_symbols + 1) };
  for (DgId id = 0; id < profile->n_symbols; id++)
    pieces->sources[id] = (DgSymbolSource){ DG_NO_ID, NULL };
  for (const DgLine *line = profile->lines; line < profile->lines + profile->n_lines; line++)
    {
      const DgPiece piece = { line->symbol, DG_NO_ID, DG_NO_ID, line->line,
                              .file = dg_profile_string (profile, line->file) };
      g_array_append_val (pieces->pieces, piece);
    }
  for (DgId id = 0; id < profile->n_call_sites; id++)
    {
      const DgCallSite *site = &profile->call_sites[id];
      const DgPiece piece = { site->caller,
                              site->callee,
                              DG_NO_ID,
                              site->line,
                              dg_profile_string (profile, site->file),
                              .count = site->count };
      g_array_append_val (pieces->pieces, piece);
    }
  g_array_append_vals (pieces->costs, profile->line_costs, profile->n_lines * profile->n_events);
  g_array_append_vals (pieces->costs, profile->call_site_costs,
                       profile->n_call_sites * profile->n_events);
  return pieces;
}

void
dg_pieces_free (DgPieces *pieces)
{
  dg_profile_unref (pieces->profile);
  g_array_unref (pieces->pieces);
  g_array_unref (pieces->costs);
  g_free (pieces->sources);
  g_free (pieces);
}

/* @sums has, for each symbol, a row for its self cost, its calls and the calls to it. */
static void
add_up (const DgPieces *pieces, DgCost sign, DgCost *sums)
{
  const gsize n_events = pieces->profile->n_events;
  for (guint i = 0; i < pieces->pieces->len; i++)
    {
      const DgPiece *piece = dg_pieces_get (pieces, i);
      const gboolean is_call = piece->callee != DG_NO_ID;
      const gsize rows[] = { 3 * (gsize) piece->symbol + is_call, 3 * (gsize) piece->callee + 2 };
      for (int end = 0; end <= is_call; end++)
        for (gsize column = 0; column < n_events; column++)
          {
            DgCost *sum = &sums[rows[end] * n_events + column];
            *sum = dg_cost_add (*sum, sign * dg_pieces_get_costs (pieces, i)[column]);
          }
    }
}

gboolean
dg_pieces_refine (DgPieces *pieces, GArray *finer, GArray *costs)
{
  const gsize n_sums = 3 * (gsize) pieces->profile->n_symbols * pieces->profile->n_events;
  g_autofree DgCost *sums = g_new0 (DgCost, n_sums + 1);
  add_up (pieces, 1, sums);
  add_up (&(DgPieces){ pieces->profile, finer, costs, NULL }, -1, sums);
  for (gsize i = 0; i < n_sums; i++)
    if (sums[i] != 0)
      return FALSE;
  g_array_unref (pieces->pieces);
  g_array_unref (pieces->costs);
  pieces->pieces = g_array_ref (finer);
  pieces->costs = g_array_ref (costs);
  return TRUE;
}
