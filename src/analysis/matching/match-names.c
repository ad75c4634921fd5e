#include "analysis/matching/match-names.h"

#include <string.h>

#include "analysis/matching/code-role.h"
#include "analysis/matching/demangle.h"
#include "analysis/matching/rewrite-rules.h"

#define NAMES_PER_BLOCK 1024

struct DgMatchNames
{
  const DgProfile *profiles[DG_N_SIDES];
  GArray *file_rules;
  GArray *function_rules;
  GStringChunk *kept;
  DgStringPool *keys;
  DgId address_shape;

  /* Blocks of names, so that none moves. */
  GPtrArray *blocks;
  guint32 n_names;
  /* Of DgName, by the key of the file's spelling. */
  GPtrArray *name_of_key;

  GArray *places;
  /* Per string of each profile: its index in @places plus one, or 0. */
  guint32 *place_of_string[DG_N_SIDES];

  DgNameKeys name_keys;
  DgShortName short_name;
};

DgMatchNames *
dg_match_names_new (const DgProfile *const profiles[DG_N_SIDES], const DgMatchOptions *options,
                    GStringChunk *kept, GError **error)
{
  g_autoptr (GArray) file_rules =
      dg_rewrite_rules_new ((const char *const *) options->file_rules, error);
  if (file_rules == NULL)
    return NULL;
  GArray *function_rules =
      dg_rewrite_rules_new ((const char *const *) options->function_rules, error);
  if (function_rules == NULL)
    return NULL;

  DgMatchNames *table = g_new (DgMatchNames, 1);
  *table = (DgMatchNames){
    .profiles = { profiles[DG_BEFORE], profiles[DG_AFTER] },
    .file_rules = g_steal_pointer (&file_rules),
    .function_rules = function_rules,
    .kept = kept,
    .keys = dg_string_pool_new (),
    .blocks = g_ptr_array_new_with_free_func (g_free),
    .name_of_key = g_ptr_array_new (),
    .places = g_array_new (FALSE, FALSE, sizeof (DgPlace)),
  };
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    table->place_of_string[side] =
        g_new0 (guint32, dg_string_pool_get_size (profiles[side]->strings));
  table->address_shape = dg_match_names_get_key (table, DG_ADDRESS_SHAPE);
  dg_name_keys_init (&table->name_keys);
  dg_short_name_init (&table->short_name);
  return table;
}

void
dg_match_names_free (DgMatchNames *table)
{
  g_array_unref (table->file_rules);
  g_array_unref (table->function_rules);
  dg_string_pool_free (table->keys);
  g_ptr_array_unref (table->blocks);
  g_ptr_array_unref (table->name_of_key);
  g_array_unref (table->places);
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    g_free (table->place_of_string[side]);
  dg_name_keys_clear (&table->name_keys);
  dg_short_name_clear (&table->short_name);
  g_free (table);
}

DgId
dg_match_names_get_key (DgMatchNames *table, const char *text)
{
  return dg_string_pool_intern (table->keys, text, strlen (text));
}

const char *
dg_match_names_keep (DgMatchNames *table, const char *text)
{
  return g_string_chunk_insert (table->kept, text);
}

/* A rule is tried on the file's spelling, as cg_diff does, and then on what the user sees. */
static void
set_full_name (DgMatchNames *table, DgName *name, const char *spelling)
{
  g_autofree char *rewritten = dg_rewrite_rules_apply (table->function_rules, spelling);
  g_autofree char *demangled = dg_demangle (rewritten != NULL ? rewritten : spelling);
  const char *full = demangled != NULL ? demangled : rewritten;
  if (rewritten == NULL && demangled != NULL)
    {
      rewritten = dg_rewrite_rules_apply (table->function_rules, demangled);
      full = rewritten != NULL ? rewritten : demangled;
    }
  name->is_rewritten = rewritten != NULL;
  name->full = full != NULL ? dg_match_names_keep (table, full) : spelling;
}

static DgName *
add_name (DgMatchNames *table, const char *spelling, DgId key)
{
  if (table->n_names % NAMES_PER_BLOCK == 0)
    g_ptr_array_add (table->blocks, g_new0 (DgName, NAMES_PER_BLOCK));
  DgName *block = g_ptr_array_index (table->blocks, table->blocks->len - 1);
  DgName *name = &block[table->n_names++ % NAMES_PER_BLOCK];
  set_full_name (table, name, spelling);

  DgNameKeys *keys = &table->name_keys;
  dg_name_keys_parse (keys, name->full);
  name->traits = keys->traits;
  name->identity = strcmp (keys->identity->str, spelling) == 0
                       ? key
                       : dg_match_names_get_key (table, keys->identity->str);
  if (name->traits.kind == DG_NAME_ADDRESS)
    name->shape = table->address_shape;
  else
    name->shape = g_string_equal (keys->shape, keys->identity)
                      ? name->identity
                      : dg_match_names_get_key (table, keys->shape->str);
  if (keys->closure->len > 0)
    name->closure = dg_match_names_get_key (table, keys->closure->str);
  return name;
}

DgName *
dg_match_names_get_name (DgMatchNames *table, const char *spelling)
{
  const DgId key = dg_match_names_get_key (table, spelling);
  if (key >= table->name_of_key->len)
    g_ptr_array_set_size (table->name_of_key, (gint) (key + key / 2 + 1));
  if (table->name_of_key->pdata[key] == NULL)
    table->name_of_key->pdata[key] = add_name (table, spelling, key);
  return table->name_of_key->pdata[key];
}

void
dg_match_names_expect (const DgMatchNames *table, DgSide side, DgId string)
{
  dg_profile_announce_string (table->profiles[side], string, table->keys);
}

guint32
dg_match_names_get_n_keys (const DgMatchNames *table)
{
  return dg_string_pool_get_size (table->keys);
}

DgPlace
dg_match_names_get_place (DgMatchNames *table, DgSide side, DgId string)
{
  guint32 *known = &table->place_of_string[side][string];
  if (*known == 0)
    {
      const char *text = dg_profile_string (table->profiles[side], string);
      if (dg_name_is_unknown (text))
        text = "";
      g_autofree char *rewritten =
          text[0] != '\0' ? dg_rewrite_rules_apply (table->file_rules, text) : NULL;
      if (rewritten != NULL)
        text = dg_match_names_keep (table, rewritten);
      const DgPlace place = { text, dg_match_names_get_key (table, text) };
      *known = g_array_append_val (table->places, place)->len;
    }
  return g_array_index (table->places, DgPlace, *known - 1);
}

DgId
dg_match_names_get_exact_key (DgMatchNames *table, DgSide side, DgId string)
{
  const char *spelling = dg_profile_string (table->profiles[side], string);
  g_autofree char *rewritten = dg_rewrite_rules_apply (table->function_rules, spelling);
  return dg_match_names_get_key (table, rewritten != NULL ? rewritten : spelling);
}

void
dg_match_names_shorten (DgMatchNames *table, DgName *name)
{
  if (name->short_name != NULL)
    return;
  name->scope = "";
  if (name->traits.kind == DG_NAME_ADDRESS)
    {
      const char *digits = name->full + strlen ("0x");
      while (digits[0] == '0' && g_ascii_isxdigit (digits[1]))
        digits++;
      g_string_append (g_string_assign (table->short_name.name, "0x"), digits);
    }
  else
    {
      dg_short_name_parse (&table->short_name, dg_string_pool_get (table->keys, name->identity));
      if (table->short_name.scope->len > 0)
        name->scope = dg_match_names_keep (table, table->short_name.scope->str);
    }
  const char *text = table->short_name.name->str;
  name->short_name =
      strcmp (text, name->full) == 0 ? name->full : dg_match_names_keep (table, text);
}

void
dg_match_names_find_stem (DgMatchNames *table, DgName *name)
{
  if (name->stem != DG_EMPTY_STRING || name->traits.kind == DG_NAME_ADDRESS)
    return;
  const char *identity = dg_string_pool_get (table->keys, name->identity);
  dg_short_name_parse (&table->short_name, identity);
  name->is_generic = table->short_name.is_generic;
  if (name->is_generic)
    name->instance = dg_match_names_get_key (table, dg_name_skip_to_namespace (identity));
  name->stem = dg_match_names_get_key (table, table->short_name.stem->str);
}
