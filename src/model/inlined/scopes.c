#include "model/inlined/scopes.h"

#include <string.h>

void
dg_scopes_init (DgScopes *scopes)
{
  *scopes = (DgScopes){ .functions = g_array_new (FALSE, FALSE, sizeof (DgSourceFunction)),
                        .scopes = g_array_new (FALSE, FALSE, sizeof (DgScope)),
                        .strings = dg_string_pool_new () };
}

void
dg_scopes_clear (DgScopes *scopes)
{
  g_clear_pointer (&scopes->functions, g_array_unref);
  g_clear_pointer (&scopes->scopes, g_array_unref);
  g_clear_pointer (&scopes->strings, dg_string_pool_free);
  dg_id_map_clear (&scopes->function_of_key);
}

static DgId
intern (DgScopes *scopes, const char *text)
{
  return dg_string_pool_intern (scopes->strings, text, strcspn (text, "\r\n"));
}

const char *
dg_scopes_keep (DgScopes *scopes, const char *text)
{
  return dg_string_pool_get (scopes->strings, intern (scopes, text));
}

DgId
dg_scopes_add_function (DgScopes *scopes, const char *name, const char *file, gboolean is_guessed)
{
  /* Two units may reach one header by different ways. */
  g_autofree char *path = g_path_is_absolute (file) ? g_canonicalize_filename (file, NULL) : NULL;
  const DgId name_id = intern (scopes, name);
  const DgId file_id = intern (scopes, path != NULL ? path : file);
  const DgId id = dg_id_map_add (&scopes->function_of_key, dg_id_pair (name_id, file_id),
                                 scopes->functions->len);
  const DgSourceFunction function = { dg_string_pool_get (scopes->strings, name_id),
                                      dg_string_pool_get (scopes->strings, file_id), is_guessed };
  if (id == scopes->functions->len)
    g_array_append_val (scopes->functions, function);
  return id;
}

DgId
dg_scopes_add (DgScopes *scopes, DgScope scope)
{
  return g_array_append_val (scopes->scopes, scope)->len - 1;
}

DgId
dg_scopes_get_real_function (const DgScopes *scopes, DgId scope)
{
  DgId function = DG_NO_ID;
  for (; scope != DG_NO_ID; scope = dg_scopes_get (scopes, scope)->parent)
    function = dg_scopes_get (scopes, scope)->function;
  return function;
}
