/* Decides which symbols of one side are one function. */
#include <string.h>

#include "analysis/matching/matcher.h"
#include "model/huge-pages.h"
#include "model/id-map.h"
#include "model/recorded-path.h"

/* How well a symbol stands for its function. */
typedef enum
{
  RANK_NESTED,
  RANK_FRAGMENT,
  RANK_CLONE,
  RANK_IN_HEADER,
  RANK_WHOLE,
} Rank;

typedef struct
{
  DgMatcher *matcher;
  DgSide side;
  /* Where one side cannot tell namesakes apart, neither side may. */
  gboolean ignores_files;
  gboolean ignores_objects;
  GArray *functions;
  /* Of guint8: the rank of each function's main symbol. */
  GArray *ranks;
  /* Per key of an identity: the first function that has it, plus one. Only the few that share one
   * need the maps. */
  GArray *first_of_identity;
  DgIdMap function_of_key;
  /* Of DgId: the functions that share their identity. */
  GArray *namesakes;
  /* Not NULL where the other side has one name for all code without symbols. */
  DgName *nameless;
} Folding;

/* A function's file is that of its first instruction, which may have been inlined from here. */
static gboolean
is_header_or_unknown (const char *file)
{
  const char *extension = strrchr (dg_recorded_path_get_name (file), '.');
  return extension == NULL || extension[1] == 'h' || extension[1] == 'i' ||
         strcmp (extension, ".tcc") == 0 || strcmp (extension, ".tpp") == 0 ||
         g_str_has_prefix (file, "/rustc/");
}

static DgFunction
describe_symbol (DgMatcher *matcher, DgSide side, DgId id)
{
  const DgSymbol *symbol = &matcher->sides[side].profile->symbols[id];
  return (DgFunction){
    .name = dg_match_names_get_name (
        matcher->names, dg_profile_string (matcher->sides[side].profile, symbol->base_name)),
    .file = dg_match_names_get_place (matcher->names, side, symbol->file),
    .object = dg_match_names_get_place (matcher->names, side, symbol->object),
    .main_symbol = id,
    .partner = DG_NO_ID,
    .inlined_into = DG_NO_ID,
  };
}

static Rank
rank_symbol (const DgSymbol *symbol, const DgFunction *function)
{
  if (symbol->nested)
    return RANK_NESTED;
  if (function->name->traits.is_clone)
    return function->name->traits.is_fragment ? RANK_FRAGMENT : RANK_CLONE;
  return is_header_or_unknown (function->file.text) ? RANK_IN_HEADER : RANK_WHOLE;
}

static guint64
key_in_object (const Folding *folding, const DgFunction *function)
{
  const gboolean ignores_object =
      folding->ignores_objects && function->name->traits.kind != DG_NAME_ADDRESS;
  return dg_id_pair (ignores_object ? 0 : function->object.key, function->name->identity);
}

static guint64
key_in_file (const Folding *folding, const DgFunction *function)
{
  return dg_matcher_mix_key (key_in_object (folding, function),
                             folding->ignores_files ? 0 : function->file.key);
}

/* The function with that identity and place, or else the next free id. */
static DgId
claim_function (Folding *folding, const DgFunction *function)
{
  const DgId next = folding->functions->len;
  const DgId identity = function->name->identity;
  if (identity >= folding->first_of_identity->len)
    g_array_set_size (folding->first_of_identity, identity + identity / 2 + 1);
  DgId *first_plus_one = &g_array_index (folding->first_of_identity, DgId, identity);
  if (*first_plus_one == 0)
    {
      *first_plus_one = next + 1;
      return next;
    }

  const DgId first = *first_plus_one - 1;
  const guint64 first_key =
      key_in_file (folding, &g_array_index (folding->functions, DgFunction, first));
  const guint64 key = key_in_file (folding, function);
  if (key == first_key)
    return first;
  if (dg_id_map_get (&folding->function_of_key, first_key) == DG_NO_ID)
    {
      dg_id_map_set (&folding->function_of_key, first_key, first);
      g_array_append_val (folding->namesakes, first);
    }
  const DgId found = dg_id_map_add (&folding->function_of_key, key, next);
  if (found == next)
    g_array_append_val (folding->namesakes, next);
  return found;
}

static DgId
add_symbol (Folding *folding, DgId id)
{
  const DgSymbol *symbol = &folding->matcher->sides[folding->side].profile->symbols[id];
  DgFunction function = describe_symbol (folding->matcher, folding->side, id);
  if (folding->nameless != NULL && function.name->traits.kind == DG_NAME_ADDRESS)
    function.name = folding->nameless;
  const guint8 rank = (guint8) rank_symbol (symbol, &function);
  const DgId found = claim_function (folding, &function);
  if (found == folding->functions->len)
    {
      g_array_append_val (folding->functions, function);
      g_array_append_val (folding->ranks, rank);
    }
  else if (rank > g_array_index (folding->ranks, guint8, found))
    {
      g_array_index (folding->functions, DgFunction, found) = function;
      g_array_index (folding->ranks, guint8, found) = rank;
    }
  return found;
}

static void
group_by_place (Folding *folding)
{
  DgMatcherSide *side = &folding->matcher->sides[folding->side];
  const DgProfile *profile = side->profile;
  /* With contexts, most symbols repeat an earlier one's name and place. It is stored plus one. */
  g_autofree DgId *last_with_name =
      dg_dense_new0 (DgId, dg_string_pool_get_size (profile->strings));
  for (DgId id = 0; id < profile->n_symbols; id++)
    {
      const DgSymbol *symbol = &profile->symbols[id];
      if (id + DG_STRINGS_AHEAD < profile->n_symbols)
        dg_match_names_expect (folding->matcher->names, folding->side,
                               symbol[DG_STRINGS_AHEAD].base_name);
      const DgId last = last_with_name[symbol->base_name] - 1;
      if (last != DG_NO_ID && profile->symbols[last].file == symbol->file &&
          profile->symbols[last].object == symbol->object &&
          profile->symbols[last].nested <= symbol->nested)
        side->function_of_symbol[id] = side->function_of_symbol[last];
      else
        {
          side->function_of_symbol[id] = add_symbol (folding, id);
          last_with_name[symbol->base_name] = id + 1;
        }
    }
}

/* Whether @piece is part of @host although their files differ. One name in two files is two static
 * functions. */
static gboolean
belongs_to (const DgFunction *piece, Rank rank, const DgFunction *host)
{
  return rank <= RANK_FRAGMENT ||
         (piece->name != host->name &&
          (is_header_or_unknown (piece->file.text) || is_header_or_unknown (host->file.text)));
}

/* Moves the functions into the side, less the pieces that belong to another. */
static void
join_across_files (Folding *folding)
{
  DgMatcherSide *side = &folding->matcher->sides[folding->side];
  const guint32 n = folding->functions->len;
  const guint8 *ranks = (const guint8 *) folding->ranks->data;
  DgFunction *functions = (DgFunction *) (void *) g_array_free (folding->functions, FALSE);

  g_auto (DgIdMap) host_of_key = { 0 };
  for (guint i = 0; i < folding->namesakes->len; i++)
    {
      const DgId id = g_array_index (folding->namesakes, DgId, i);
      const guint64 key = key_in_object (folding, &functions[id]);
      if (ranks[id] > ranks[dg_id_map_add (&host_of_key, key, id)])
        dg_id_map_set (&host_of_key, key, id);
    }

  g_autofree DgId *hosts = g_new (DgId, n + 1);
  for (DgId id = 0; id < n; id++)
    hosts[id] = id;
  for (guint i = 0; i < folding->namesakes->len; i++)
    {
      const DgId id = g_array_index (folding->namesakes, DgId, i);
      const DgId host = dg_id_map_get (&host_of_key, key_in_object (folding, &functions[id]));
      if (belongs_to (&functions[id], ranks[id], &functions[host]))
        hosts[id] = host;
    }

  g_autofree DgId *new_ids = g_new (DgId, n + 1);
  for (DgId id = 0; id < n; id++)
    if (hosts[id] == id)
      {
        new_ids[id] = side->n_functions;
        functions[side->n_functions++] = functions[id];
      }
  side->functions = functions;
  for (DgId id = 0; id < side->profile->n_symbols; id++)
    side->function_of_symbol[id] = new_ids[hosts[side->function_of_symbol[id]]];
}

void
dg_matcher_add_up_costs (DgSide which, gpointer data)
{
  const DgMatcher *matcher = data;
  const DgMatcherSide *side = &matcher->sides[which];
  const DgProfile *profile = side->profile;
  for (DgId id = 0; id < profile->n_symbols; id++)
    {
      DgFunction *function = &side->functions[side->function_of_symbol[id]];
      function->self =
          dg_cost_add (function->self, dg_matcher_read_cost (side, profile->symbol_costs, id));
      function->is_inlined |= profile->symbols[id].inlined;
    }
  for (DgId id = 0; matcher->has_counts && id < profile->n_call_sites; id++)
    {
      const DgCallSite *site = &profile->call_sites[id];
      const DgId callee = side->function_of_symbol[site->callee];
      if (callee != side->function_of_symbol[site->caller] && !side->functions[callee].is_inlined)
        side->functions[callee].calls = dg_cost_add (side->functions[callee].calls, site->count);
    }
}

void
dg_matcher_fold_symbols (DgMatcher *matcher, DgSide side)
{
  const DgTraits *own = matcher->sides[side].profile->traits;
  const DgTraits *other = matcher->sides[dg_side_other (side)].profile->traits;
  Folding folding = {
    .matcher = matcher,
    .side = side,
    .ignores_files =
        (matcher->is_sampled && own != other) || own->splits_by_file || other->splits_by_file,
    .ignores_objects = own->lacks_objects || other->lacks_objects,
    .functions = g_array_sized_new (FALSE, FALSE, sizeof (DgFunction),
                                    matcher->sides[side].profile->n_symbols),
    .ranks = g_array_new (FALSE, FALSE, sizeof (guint8)),
    .first_of_identity = g_array_new (FALSE, TRUE, sizeof (DgId)),
    .namesakes = g_array_new (FALSE, FALSE, sizeof (DgId)),
  };
  dg_use_huge_pages (folding.functions->data);
  if (other->pools_unnamed_code)
    folding.nameless = dg_match_names_get_name (matcher->names, "???");
  group_by_place (&folding);
  dg_id_map_clear (&folding.function_of_key);
  join_across_files (&folding);
  g_array_unref (folding.ranks);
  g_array_unref (folding.first_of_identity);
  g_array_unref (folding.namesakes);
}

void
dg_matcher_list_symbols (DgMatcher *matcher, DgSide side)
{
  DgMatcherSide *own = &matcher->sides[side];
  g_auto (DgIdMap) function_of_key = { 0 };
  own->functions = g_new (DgFunction, own->profile->n_symbols);
  for (DgId id = 0; id < own->profile->n_symbols; id++)
    {
      /* Rules can make two symbols one. */
      const DgFunction function = describe_symbol (matcher, side, id);
      const guint64 key = dg_matcher_get_exact_key (matcher, side, &function, NULL);
      own->function_of_symbol[id] = dg_id_map_add (&function_of_key, key, own->n_functions);
      if (own->function_of_symbol[id] == own->n_functions)
        own->functions[own->n_functions++] = function;
    }
}
