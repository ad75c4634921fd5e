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

  /* Set by dg_name_table_shorten(). The strings live as long as @full. */
  const char *short_name;
  const char *scope;
  /* Set by dg_name_table_find_stem(): see short-name.h. */
  DgId stem;
  gboolean is_generic;
} DgName;

typedef struct
{
  /* Rewritten; "" when unknown. It belongs to a profile or to the matching. */
  const char *text;
  DgId key;
} DgPlace;

typedef struct DgNameTable DgNameTable;

/* New strings that rows will need go into @kept. Fails on a rule that does not parse. */
DgNameTable *dg_name_table_new (const DgProfile *const profiles[DG_N_SIDES],
                                const DgMatchOptions *options, DgStringPool *kept, GError **error);
void dg_name_table_free (DgNameTable *table);

/* @string is an id in that side's profile. Names that the files spell alike are one DgName. */
DgName *dg_name_table_get_name (DgNameTable *table, DgSide side, DgId string);
DgPlace dg_name_table_get_place (DgNameTable *table, DgSide side, DgId string);
/* The key of the name @string after the rules alone. */
DgId dg_name_table_get_exact_key (DgNameTable *table, DgSide side, DgId string);

void dg_name_table_shorten (DgNameTable *table, DgName *name);

void dg_name_table_find_stem (DgNameTable *table, DgName *name);
DgId dg_name_table_get_key (DgNameTable *table, const char *text);
/* A copy of @text that lives as long as the matching. */
const char *dg_name_table_keep (DgNameTable *table, const char *text);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DgNameTable, dg_name_table_free)
