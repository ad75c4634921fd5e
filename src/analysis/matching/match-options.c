#include "analysis/matching/match-options.h"

#include "model/word-list.h"

static void
copy_override (DgOverride *copy, const DgOverride *override)
{
  copy->kind = override->kind;
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    {
      const DgSymbolName *function = &override->function[side];
      copy->function[side] = (DgSymbolName){ g_strdup (function->object), g_strdup (function->file),
                                             g_strdup (function->name) };
    }
}

static gboolean
overrides_equal (const DgOverride *a, const DgOverride *b)
{
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    if (g_strcmp0 (a->function[side].object, b->function[side].object) != 0 ||
        g_strcmp0 (a->function[side].file, b->function[side].file) != 0 ||
        g_strcmp0 (a->function[side].name, b->function[side].name) != 0)
      return FALSE;
  return a->kind == b->kind;
}

void
dg_match_options_copy (DgMatchOptions *copy, const DgMatchOptions *options)
{
  *copy = *options;
  copy->file_rules = g_strdupv (options->file_rules);
  copy->function_rules = g_strdupv (options->function_rules);
  copy->overrides = g_new (DgOverride, options->n_overrides);
  for (guint32 i = 0; i < options->n_overrides; i++)
    copy_override (&copy->overrides[i], &options->overrides[i]);
}

void
dg_match_options_clear (DgMatchOptions *options)
{
  while (options->n_overrides > 0)
    dg_match_options_pop_override (options);
  g_free (options->overrides);
  g_strfreev (options->file_rules);
  g_strfreev (options->function_rules);
  *options = (DgMatchOptions){ 0 };
}

gboolean
dg_match_options_equal (const DgMatchOptions *a, const DgMatchOptions *b)
{
  if (a->mode != b->mode || !a->keep_contexts != !b->keep_contexts || !a->inlined != !b->inlined ||
      a->n_overrides != b->n_overrides)
    return FALSE;
  for (guint32 i = 0; i < a->n_overrides; i++)
    if (!overrides_equal (&a->overrides[i], &b->overrides[i]))
      return FALSE;
  return dg_word_lists_equal (a->file_rules, b->file_rules) &&
         dg_word_lists_equal (a->function_rules, b->function_rules);
}

void
dg_match_options_push_override (DgMatchOptions *options, const DgOverride *override)
{
  /* Copied first, because @override may lie in the array that is about to move. */
  DgOverride copy;
  copy_override (&copy, override);
  options->overrides = g_renew (DgOverride, options->overrides, options->n_overrides + 1);
  options->overrides[options->n_overrides++] = copy;
}

void
dg_match_options_pop_override (DgMatchOptions *options)
{
  if (options->n_overrides == 0)
    return;
  DgOverride *last = &options->overrides[--options->n_overrides];
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    {
      g_free (last->function[side].object);
      g_free (last->function[side].file);
      g_free (last->function[side].name);
    }
}

void
dg_match_options_swap_sides (DgMatchOptions *options)
{
  for (guint32 i = 0; i < options->n_overrides; i++)
    {
      DgSymbolName *function = options->overrides[i].function;
      const DgSymbolName before = function[DG_BEFORE];
      function[DG_BEFORE] = function[DG_AFTER];
      function[DG_AFTER] = before;
    }
}
