/* The names, files and objects of both sides, each rewritten and taken apart once. Equal text has
 * one key, so the passes compare integers. */
#pragma once

#include "analysis/matching/match-options.h"
#include "analysis/matching/name-keys.h"
#include "analysis/matching/short-name.h"
#include "model/profile.h"

typedef struct
{
  /* Rewritten and demangled. It belongs to a profile or to the matching. */
  const char *full;
  /* Keys: see name-keys.h. @closure is DG_EMPTY_STRING without one. */
  DgId identity;
  DgId shape;
  DgId closure;
  DgNameTraits traits;
  gboolean is_rewritten;

  /* Set by dg_match_names_shorten(). The strings live as long as @full. */
  const char *short_name;
  const char *scope;
  /* Set by dg_match_names_find_stem(): see short-name.h. */
  DgId stem;
  gboolean is_generic;
  /* Of a generic name: the key of its identity without the return type. */
  DgId instance;
} DgName;

typedef struct
{
  /* Rewritten; "" when unknown. It belongs to a profile or to the matching. */
  const char *text;
  DgId key;
} DgPlace;

typedef struct DgMatchNames DgMatchNames;

/* New strings that rows will need go into @kept. Fails on a rule that does not parse. */
DgMatchNames *dg_match_names_new (const DgProfile *const profiles[DG_N_SIDES],
                                  const DgMatchOptions *options, GStringChunk *kept,
                                  GError **error);
void dg_match_names_free (DgMatchNames *table);

/* Names that are spelt alike are one DgName. @spelling has to outlive the matching. */
DgName *dg_match_names_get_name (DgMatchNames *table, const char *spelling);
/* Says that the name @string of that side will soon be asked for. */
void dg_match_names_expect (const DgMatchNames *table, DgSide side, DgId string);
/* @string is an id in that side's profile. */
DgPlace dg_match_names_get_place (DgMatchNames *table, DgSide side, DgId string);
/* The key of the name @string after the rules alone. */
DgId dg_match_names_get_exact_key (DgMatchNames *table, DgSide side, DgId string);

void dg_match_names_shorten (DgMatchNames *table, DgName *name);

void dg_match_names_find_stem (DgMatchNames *table, DgName *name);
DgId dg_match_names_get_key (DgMatchNames *table, const char *text);
/* Keys so far count from 0 up to this. */
guint32 dg_match_names_get_n_keys (const DgMatchNames *table);
/* A copy of @text that lives as long as the matching. */
const char *dg_match_names_keep (DgMatchNames *table, const char *text);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DgMatchNames, dg_match_names_free)
