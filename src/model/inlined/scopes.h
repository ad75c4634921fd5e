/* The functions of the source, and the places where the compiler put their code. */
#pragma once

#include "model/id-map.h"
#include "model/string-pool.h"

typedef struct
{
  const char *name;
  /* Where it is defined. */
  const char *file;
  /* The name may not be spelled as the profiler would spell it. */
  gboolean is_guessed;
} DgSourceFunction;

/* The body of a real function or, with a parent, one call that was inlined. Parents come first. */
typedef struct
{
  DgId parent;
  /* DG_NO_ID for a real function that is not known. */
  DgId function;
  /* The line of the parent that makes the call; 0 and NULL where that is unknown. */
  guint32 call_line;
  const char *call_file;
} DgScope;

typedef struct
{
  /* Of DgSourceFunction and DgScope. */
  GArray *functions;
  GArray *scopes;
  DgStringPool *strings;
  DgIdMap function_of_key;
} DgScopes;

void dg_scopes_init (DgScopes *scopes);
void dg_scopes_clear (DgScopes *scopes);

/* A copy of @text that is fit to be a string of a profile, and lives as long as @scopes. */
const char *dg_scopes_keep (DgScopes *scopes, const char *text);
/* One name in one file is one function. */
DgId dg_scopes_add_function (DgScopes *scopes, const char *name, const char *file,
                             gboolean is_guessed);
DgId dg_scopes_add (DgScopes *scopes, DgScope scope);
/* The function of the outermost scope around @scope. Either may be DG_NO_ID. */
DgId dg_scopes_get_real_function (const DgScopes *scopes, DgId scope);

static inline const DgScope *
dg_scopes_get (const DgScopes *scopes, DgId scope)
{
  return &g_array_index (scopes->scopes, DgScope, scope);
}

static inline DgSourceFunction *
dg_scopes_get_function (const DgScopes *scopes, DgId function)
{
  return &g_array_index (scopes->functions, DgSourceFunction, function);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DgScopes, dg_scopes_clear)
