/* Profiles do not keep their instructions, so their files are read again. */
#include <string.h>

#include "jobs/inlined/side.h"
#include "jobs/load-job.h"
#include "readers/read-profile.h"

/* A symbol as the file spells it. The reader keeps each string at one address. */
typedef struct
{
  const char *object;
  const char *file;
  const char *name;
} Spelling;

typedef struct
{
  /* Their symbols are indices into @spellings until the file is read. */
  GArray *pieces;
  GArray *spellings;
  /* Each piece's costs, after their number. Only in the end is it known how many events there are.
   */
  GArray *costs;
} Reading;

static DgId
add_spelling (Reading *reading, Spelling spelling, DgId likely)
{
  if (likely != DG_NO_ID && memcmp (&g_array_index (reading->spellings, Spelling, likely),
                                    &spelling, sizeof spelling) == 0)
    return likely;
  return g_array_append_val (reading->spellings, spelling)->len - 1;
}

static void
on_instruction (const DgInstruction *instruction, gpointer data)
{
  Reading *reading = data;
  const gboolean is_call = instruction->kind == DG_INSTRUCTION_CALL;
  if (!is_call && instruction->kind != DG_INSTRUCTION_SELF)
    return;
  const guint n = reading->pieces->len;
  DgPiece piece = { .callee = DG_NO_ID,
                    .scope = DG_NO_ID,
                    .line = instruction->line,
                    .file = instruction->source_file,
                    .count = is_call ? instruction->count : 0,
                    .address = instruction->address };
  piece.symbol = add_spelling (
      reading, (Spelling){ instruction->object, instruction->file, instruction->name },
      n > 0 ? g_array_index (reading->pieces, DgPiece, n - 1).symbol : DG_NO_ID);
  if (is_call)
    piece.callee = add_spelling (
        reading,
        (Spelling){ instruction->callee_object, instruction->callee_file, instruction->callee },
        DG_NO_ID);
  const DgCost n_costs = instruction->n_costs;
  g_array_append_val (reading->pieces, piece);
  g_array_append_val (reading->costs, n_costs);
  g_array_append_vals (reading->costs, instruction->costs, instruction->n_costs);
}

static DgId
find_string (const DgProfile *profile, const char *text)
{
  return dg_string_pool_find (profile->strings, text, strlen (text));
}

/* The symbol of each spelling. The reader gives a callee without a body to one of its name. */
static DgId *
find_symbols (const DgProfile *profile, const GArray *spellings)
{
  g_auto (DgIdMap) places = { 0 };
  g_auto (DgIdMap) symbols = { 0 };
  for (DgId id = 0; id < profile->n_symbols; id++)
    {
      const DgSymbol *symbol = &profile->symbols[id];
      const DgId place = dg_id_map_add (&places, dg_id_pair (symbol->object, symbol->file), id);
      dg_id_map_set (&symbols, dg_id_pair (place, symbol->name), id);
      dg_id_map_set (&symbols, dg_id_pair (DG_NO_ID, symbol->name), id);
    }
  DgId *found = g_new (DgId, (gsize) spellings->len + 1);
  for (guint i = 0; i < spellings->len; i++)
    {
      const Spelling *spelling = &g_array_index (spellings, Spelling, i);
      const DgId name = find_string (profile, spelling->name);
      const DgId place =
          dg_id_map_get (&places, dg_id_pair (find_string (profile, spelling->object),
                                              find_string (profile, spelling->file)));
      found[i] = dg_id_map_get (&symbols, dg_id_pair (place, name));
      if (found[i] == DG_NO_ID)
        found[i] = dg_id_map_get (&symbols, dg_id_pair (DG_NO_ID, name));
    }
  return found;
}

static gboolean
refine (DgPieces *run, const Reading *reading)
{
  const guint32 n_events = run->profile->n_events;
  g_autofree DgId *symbols = find_symbols (run->profile, reading->spellings);
  g_autoptr (GArray) costs = g_array_new (FALSE, TRUE, sizeof (DgCost));
  if ((guint64) reading->pieces->len * n_events > G_MAXINT32)
    return FALSE;
  g_array_set_size (costs, reading->pieces->len * n_events);
  const DgCost *row = (const DgCost *) (const void *) reading->costs->data;
  for (guint i = 0; i < reading->pieces->len; i++, row += 1 + row[0])
    {
      DgPiece *piece = &g_array_index (reading->pieces, DgPiece, i);
      const gboolean is_call = piece->callee != DG_NO_ID;
      piece->symbol = symbols[piece->symbol];
      piece->callee = is_call ? symbols[piece->callee] : DG_NO_ID;
      if (piece->symbol == DG_NO_ID || (is_call && piece->callee == DG_NO_ID))
        return FALSE;
      memcpy (&g_array_index (costs, DgCost, (gsize) i * n_events), row + 1,
              MIN (row[0], n_events) * sizeof *row);
    }
  return dg_pieces_refine (run, reading->pieces, costs);
}

static DgPieces *
read_run (const DgInlinedSide *side, const char *path)
{
  g_autoptr (GArray) pieces = g_array_new (FALSE, FALSE, sizeof (DgPiece));
  g_autoptr (GArray) spellings = g_array_new (FALSE, FALSE, sizeof (Spelling));
  g_autoptr (GArray) costs = g_array_new (FALSE, FALSE, sizeof (DgCost));
  Reading reading = { pieces, spellings, costs };
  const DgReadOptions options = { .filter = &side->input->filter,
                                  .cancellable = side->cancellable,
                                  .on_instruction = on_instruction,
                                  .user_data = &reading };
  g_autoptr (DgProfile) profile = dg_read_profile (path, &options, NULL);
  g_autoptr (DgPieces) run = profile != NULL ? dg_pieces_new (profile) : NULL;
  return run != NULL && refine (run, &reading) ? g_steal_pointer (&run) : NULL;
}

gboolean
dg_inlined_side_read_instructions (DgInlinedSide *side)
{
  g_autoptr (GPtrArray) runs = g_ptr_array_new_with_free_func ((GDestroyNotify) dg_pieces_free);
  if (!dg_profile_can_be_read_again (side->profile) || dg_profile_is_stale (side->profile))
    return FALSE;
  g_auto (GStrv) paths = dg_input_list_runs (side->input, side->cancellable);
  for (GStrv path = paths; *path != NULL; path++)
    {
      DgPieces *run = read_run (side, *path);
      if (run == NULL)
        return FALSE;
      g_ptr_array_add (runs, run);
    }
  if (dg_profile_is_stale (side->profile))
    return FALSE;
  g_ptr_array_unref (side->runs);
  side->runs = g_steal_pointer (&runs);
  return TRUE;
}
