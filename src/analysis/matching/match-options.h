/* What the user can say about how functions are paired. A zeroed struct is the default. */
#pragma once

#include "model/basics.h"
#include "model/side.h"

typedef enum
{
  DG_MATCH_AUTO,
  /* Folds and guesses nothing: a row is one (object, file, name). */
  DG_MATCH_EXACT,
} DgMatchMode;

/* Names a function of one side by one of its symbols, so it outlives a reload.
 * All NULL where an override has no function on that side. */
typedef struct
{
  char *object;
  char *file;
  char *name;
} DgSymbolName;

typedef enum
{
  /* The two functions must not share a row. */
  DG_OVERRIDE_SPLIT,
  /* The two functions share a row, and leave any other partner. */
  DG_OVERRIDE_JOIN,
} DgOverrideKind;

typedef struct
{
  DgOverrideKind kind;
  DgSymbolName function[DG_N_SIDES];
} DgOverride;

typedef struct
{
  DgMatchMode mode;
  /* Keeps --separate-callers contexts (f'g'h) as rows of their own. */
  gboolean keep_contexts;
  /* Gives inlined functions rows of their own. That is done before the profiles are compared. */
  gboolean inlined;
  /* cg_diff's "s/A/B/gi" expressions, applied in order. NULL for none. */
  GStrv file_rules;
  GStrv function_rules;
  /* Oldest first; a later one wins. Undo drops the last. */
  DgOverride *overrides;
  guint32 n_overrides;
} DgMatchOptions;

/* @copy is overwritten, not cleared. */
void dg_match_options_copy (DgMatchOptions *copy, const DgMatchOptions *options);
void dg_match_options_clear (DgMatchOptions *options);
gboolean dg_match_options_equal (const DgMatchOptions *a, const DgMatchOptions *b);
/* Copies @override. */
void dg_match_options_push_override (DgMatchOptions *options, const DgOverride *override);
void dg_match_options_pop_override (DgMatchOptions *options);
void dg_match_options_swap_sides (DgMatchOptions *options);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DgMatchOptions, dg_match_options_clear)
