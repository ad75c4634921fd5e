/* Puts pieces together. Each inlined call in each real symbol is an activation, whose cost is that
 * of the pieces in it. The activations of one function share a symbol, or two with recursion. */
#include <string.h>

#include "model/inlined/activations.h"
#include "model/profile-builder.h"
#include "model/symbol-names.h"

typedef struct
{
  const DgPieces *pieces;
  const DgScopes *scopes;
  const DgProfile *profile;
  DgProfileBuilder *builder;
  GArray *activations;
  /* By the pair of a symbol and a scope. */
  DgIdMap activation_of_key;
  /* Functions are those of one object. Per function: a real symbol, or DG_NO_ID. */
  DgIdMap function_of_key;
  GArray *real_symbols;
} Assembly;

static DgActivation *
get_activation (const Assembly *assembly, DgId id)
{
  return &g_array_index (assembly->activations, DgActivation, id);
}

static DgId
intern (const Assembly *assembly, const char *text)
{
  return dg_profile_builder_intern (assembly->builder, text, strlen (text));
}

/* Without a @source function, the name of @symbol stands for one. */
static DgId
find_function (Assembly *assembly, DgId symbol, DgId source)
{
  if (source == DG_NO_ID)
    source = assembly->scopes->functions->len +
             intern (assembly, dg_pieces_get_name (assembly->pieces, symbol));
  const DgId none = DG_NO_ID;
  const DgId id = dg_id_map_add (&assembly->function_of_key,
                                 dg_id_pair (assembly->profile->symbols[symbol].object, source),
                                 assembly->real_symbols->len);
  if (id == assembly->real_symbols->len)
    g_array_append_val (assembly->real_symbols, none);
  return id;
}

/* The depth of scopes is bounded by those who make them. */
static DgId
find_activation (Assembly *assembly, DgId symbol, DgId scope) /* NOLINT(misc-no-recursion) */
{
  if (scope == DG_NO_ID)
    return symbol;
  const DgScope *inlined = dg_scopes_get (assembly->scopes, scope);
  const DgSymbolSource *source = &assembly->pieces->sources[symbol];
  /* Without symbols, Callgrind takes a jump to another function for no call. */
  if (inlined->parent == DG_NO_ID && (source->name == NULL || inlined->function == DG_NO_ID ||
                                      inlined->function == source->function))
    return symbol;
  DgId id = dg_id_map_get (&assembly->activation_of_key, dg_id_pair (symbol, scope));
  if (id != DG_NO_ID)
    return id;
  const DgId parent = find_activation (assembly, symbol, inlined->parent);
  const DgActivation activation = { parent, scope, symbol,
                                    .function =
                                        find_function (assembly, symbol, inlined->function) };
  id = g_array_append_val (assembly->activations, activation)->len - 1;
  dg_id_map_set (&assembly->activation_of_key, dg_id_pair (symbol, scope), id);
  return id;
}

/* Callgrind takes the jump to a function's cold part for a call, and the jump back for another.
 * Whatever inlined code made them has not been running since. */
static gboolean
jumps_between_parts (const Assembly *assembly, const DgPiece *piece)
{
  const DgSymbolSource *sources = assembly->pieces->sources;
  return piece->callee != DG_NO_ID && sources[piece->symbol].function != DG_NO_ID &&
         sources[piece->symbol].function == sources[piece->callee].function &&
         (strstr (dg_pieces_get_name (assembly->pieces, piece->symbol), ".cold") != NULL ||
          strstr (dg_pieces_get_name (assembly->pieces, piece->callee), ".cold") != NULL);
}

/* Real symbols only get a function, and so a nesting, where Callgrind's marks are not enough: for
 * one that is also inlined, or that has got a name, or in a profile without marks. */
static void
find_real_functions (Assembly *assembly)
{
  const DgProfile *profile = assembly->profile;
  const guint32 n_inlined = assembly->real_symbols->len;
  for (DgId id = 0; id < profile->n_symbols; id++)
    {
      const DgId function = find_function (assembly, id, assembly->pieces->sources[id].function);
      DgId *real = &g_array_index (assembly->real_symbols, DgId, function);
      const gboolean shares_name =
          *real != DG_NO_ID && assembly->pieces->sources[id].name != NULL &&
          profile->symbols[*real].base_name != profile->symbols[id].base_name;
      /* The shortest name is that of no clone. */
      if (*real == DG_NO_ID || strlen (dg_pieces_get_name (assembly->pieces, id)) <
                                   strlen (dg_pieces_get_name (assembly->pieces, *real)))
        *real = id;
      if (function < n_inlined || shares_name || !profile->marks_recursion)
        get_activation (assembly, *real)->function = get_activation (assembly, id)->function =
            function;
    }
}

static DgId
add_symbol (const Assembly *assembly, DgId id)
{
  const DgProfile *profile = assembly->profile;
  const DgActivation *activation = get_activation (assembly, id);
  const DgSymbol *host = &profile->symbols[activation->host];
  const gboolean is_inlined = id != activation->host;
  const DgNesting nesting = !is_inlined && host->nested ? DG_NESTS_NEVER : activation->nesting;
  const DgId real =
      is_inlined ? g_array_index (assembly->real_symbols, DgId, activation->function) : id;
  const DgId source = is_inlined ? dg_scopes_get (assembly->scopes, activation->scope)->function
                                 : assembly->pieces->sources[id].function;

  /* The profile files a function under its first instruction, and one row needs one file. */
  const char *file =
      real != DG_NO_ID ? dg_profile_string (profile, profile->symbols[real].file) : "";
  if (source != DG_NO_ID && dg_name_is_unknown (file))
    file = dg_scopes_get_function (assembly->scopes, source)->file;
  g_autofree char *name =
      g_strconcat (is_inlined ? dg_scopes_get_function (assembly->scopes, source)->name
                              : dg_pieces_get_name (assembly->pieces, id),
                   nesting == DG_NESTS_ALWAYS ? "'2" : "",
                   is_inlined ? DG_INLINED_MARK
                              : dg_profile_string (profile, host->name) +
                                    dg_string_pool_get_length (profile->strings, host->base_name),
                   nesting == DG_NESTS_AT_TIMES ? DG_MAY_NEST_MARK : "", NULL);
  return dg_profile_builder_add_symbol (
      assembly->builder, intern (assembly, dg_profile_string (profile, host->object)),
      intern (assembly, file), intern (assembly, name));
}

static void
add_row (DgCost *sums, const DgCost *costs, guint32 n)
{
  for (guint32 column = 0; column < n; column++)
    sums[column] = dg_cost_add (sums[column], costs[column]);
}

static void
add_costs (const Assembly *assembly, const DgId *activation_of_piece)
{
  const DgProfile *profile = assembly->profile;
  const gsize n_events = profile->n_events;
  g_autofree DgCost *inclusive = g_new0 (DgCost, assembly->activations->len * n_events + 1);
  const char *last_file = NULL;
  DgId file = DG_EMPTY_STRING;
  for (guint i = 0; i < assembly->pieces->pieces->len; i++)
    {
      const DgPiece *piece = dg_pieces_get (assembly->pieces, i);
      const DgCost *costs = dg_pieces_get_costs (assembly->pieces, i);
      const DgActivation *activation = get_activation (assembly, activation_of_piece[i]);
      file = piece->file != last_file ? intern (assembly, piece->file) : file;
      last_file = piece->file;
      add_row (inclusive + activation_of_piece[i] * n_events, costs, n_events);
      if (piece->callee != DG_NO_ID)
        dg_profile_builder_add_call (
            assembly->builder,
            (DgCallSite){ activation->new_symbol,
                          get_activation (assembly, piece->callee)->new_symbol, file, piece->line,
                          piece->count },
            costs, n_events);
      else
        dg_profile_builder_add_self (assembly->builder,
                                     (DgLine){ activation->new_symbol, file, piece->line }, costs,
                                     n_events);
    }

  /* A profile that records no calls would then seem to have inclusive costs. */
  const gboolean has_calls = profile->n_call_sites > 0 || profile->has_call_counts;
  for (DgId id = assembly->activations->len; has_calls && id-- > profile->n_symbols;)
    {
      const DgActivation *activation = get_activation (assembly, id);
      const DgId parent = activation->parent;
      const DgId caller = get_activation (assembly, parent)->new_symbol;
      const DgScope *scope = dg_scopes_get (assembly->scopes, activation->scope);
      if (dg_profile_builder_has_failed (assembly->builder))
        return;
      file = scope->call_file != NULL
                 ? intern (assembly, scope->call_file)
                 : dg_profile_builder_get_symbol (assembly->builder, caller)->file;
      dg_profile_builder_add_call (assembly->builder,
                                   (DgCallSite){ caller, activation->new_symbol, file,
                                                 scope->call_line, activation->entries },
                                   inclusive + id * n_events, n_events);
      add_row (inclusive + parent * n_events, inclusive + id * n_events, n_events);
    }
}

static DgProfileBuilder *
start_builder (const DgProfile *profile)
{
  DgProfileBuilder *builder = dg_profile_builder_new (profile->title);
  DgProfileFacts *facts = dg_profile_builder_get_facts (builder);
  facts->traits = profile->traits;
  facts->creator = dg_profile_builder_keep (builder, profile->creator);
  facts->callees_are_exact = TRUE;
  for (guint32 column = 0; column < profile->n_events; column++)
    dg_profile_builder_add_event (builder, profile->events[column].name);
  dg_profile_builder_begin_part (builder);
  return builder;
}

DgProfile *
dg_pieces_assemble (const DgPieces *pieces, const DgScopes *scopes, GError **error)
{
  const DgProfile *profile = pieces->profile;
  g_autoptr (DgProfileBuilder) builder = start_builder (profile);
  g_autoptr (GArray) activations = g_array_new (FALSE, FALSE, sizeof (DgActivation));
  g_autoptr (GArray) real_symbols = g_array_new (FALSE, FALSE, sizeof (DgId));
  Assembly assembly = {
    pieces, scopes, profile, builder, activations, .real_symbols = real_symbols
  };
  for (DgId id = 0; id < profile->n_symbols; id++)
    {
      const DgActivation real = { DG_NO_ID, DG_NO_ID, id, .function = DG_NO_ID };
      g_array_append_val (activations, real);
    }

  g_autofree DgId *activation_of_piece = g_new0 (DgId, (gsize) pieces->pieces->len + 1);
  g_autoptr (GArray) calls = g_array_new (FALSE, FALSE, sizeof (DgRealCall));
  for (guint i = 0; i < pieces->pieces->len; i++)
    {
      const DgPiece *piece = dg_pieces_get (pieces, i);
      activation_of_piece[i] = jumps_between_parts (&assembly, piece)
                                   ? piece->symbol
                                   : find_activation (&assembly, piece->symbol, piece->scope);
      const DgRealCall call = { activation_of_piece[i], piece->callee };
      if (call.callee != DG_NO_ID)
        g_array_append_val (calls, call);
    }
  find_real_functions (&assembly);
  dg_id_map_clear (&assembly.activation_of_key);
  dg_id_map_clear (&assembly.function_of_key);
  dg_activations_find_nesting (activations, profile->n_symbols, real_symbols->len, calls);
  dg_activations_estimate_entries (activations, pieces, activation_of_piece);

  for (DgId id = 0; id < activations->len; id++)
    get_activation (&assembly, id)->new_symbol = add_symbol (&assembly, id);
  add_costs (&assembly, activation_of_piece);
  return dg_profile_builder_finish (builder, error);
}
