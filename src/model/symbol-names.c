#include "model/symbol-names.h"

#include <string.h>

/* A Rust lifetime stands as in "Ref<'a>", "&'a T" or "T + 'a". A C++ name can end in "&" or "<"
 * too, but then a caller follows. */
static gboolean
starts_lifetime (const char *quote)
{
  if (strchr ("<&( +,", quote[-1]) == NULL)
    return FALSE;
  const char *end = quote + 1;
  while (g_ascii_isalnum (*end) || *end == '_')
    end++;
  return !g_ascii_isdigit (quote[1]) && *end != '\0' && strchr (" ,>)", *end) != NULL;
}

/* The quote that ends the first function in @name, or NULL. */
static const char *
find_separator (const char *name)
{
  if (name[0] == '\0')
    return NULL;
  for (const char *quote = strchr (name + 1, '\''); quote != NULL; quote = strchr (quote + 1, '\''))
    if (quote[1] != '\0' && !starts_lifetime (quote))
      return quote;
  return NULL;
}

/* Where the recursion level that starts at @text ends, or @text if there is none. */
static const char *
skip_level (const char *text)
{
  const char *end = text + strspn (text, "0123456789");
  return *end == '\0' || *end == '\'' ? end : text;
}

static gsize
first_name_length (const char *name)
{
  const char *separator = find_separator (name);
  return separator != NULL ? (gsize) (separator - name) : strlen (name);
}

/* Quotes are ordinary in the names of other producers, so there a caller has to be a function. */
static DgStringPool *
collect_first_names (const DgProfile *profile)
{
  DgStringPool *names = dg_string_pool_new ();
  for (DgId id = 0; id < profile->n_symbols; id++)
    {
      const char *name = dg_profile_string (profile, profile->symbols[id].name);
      dg_string_pool_intern (names, name, first_name_length (name));
    }
  return names;
}

void
dg_symbol_names_split (DgProfile *profile)
{
  const gboolean may_be_marked = profile->traits->marks_contexts || profile->creator[0] == '\0';
  const gboolean is_sampled = profile->n_frames > 0;
  g_autoptr (DgStringPool) first_names = NULL;

  for (DgId id = 0; id < profile->n_symbols; id++)
    {
      DgSymbol *symbol = &profile->symbols[id];
      symbol->base_name = symbol->name;
      const char *name = dg_profile_string (profile, symbol->name);
      const char *separator = may_be_marked && !is_sampled ? find_separator (name) : NULL;
      if (separator == NULL)
        continue;

      const char *rest = separator + 1;
      const char *after_level = skip_level (rest);
      const gboolean nested = after_level != rest;
      if (!nested && !profile->traits->marks_contexts)
        {
          if (first_names == NULL)
            first_names = collect_first_names (profile);
          if (dg_string_pool_find (first_names, rest, first_name_length (rest)) == DG_NO_ID)
            continue;
        }
      symbol->base_name = dg_string_pool_intern (profile->strings, name, separator - name);
      symbol->nested = (guint8) nested;
      symbol->has_context = *after_level != '\0';
      profile->marks_recursion |= nested;
    }
}
