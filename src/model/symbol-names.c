#include "model/symbol-names.h"

#include <string.h>

/* A Rust lifetime stands as in "Ref<'a>", "&'a T" or "T + 'a". A C++ name can end in "&" or "<"
 * too, but then a caller follows. */
static gboolean
starts_lifetime (const char *quote)
{
  if (strchr ("<&(+,", quote[-1]) == NULL)
    return FALSE;
  const char *end = quote + 1;
  while (g_ascii_isalnum (*end) || *end == '_')
    end++;
  return !g_ascii_isdigit (quote[1]) && *end != '\0' && strchr (" ,>)", *end) != NULL;
}

/* The quote that ends the first function in @name, or NULL. One after a space opens a quotation, as
 * in Python's "<method 'get' of 'dict' objects>". */
static const char *
find_separator (const char *name)
{
  if (name[0] == '\0')
    return NULL;
  for (const char *quote = strchr (name + 1, '\''); quote != NULL; quote = strchr (quote + 1, '\''))
    if (quote[1] != '\0' && quote[-1] != ' ' && !starts_lifetime (quote))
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

static gboolean
cut_mark (const char *name, gsize *length, const char *mark)
{
  const gsize size = strlen (mark);
  const gboolean has_mark = *length > size && memcmp (name + *length - size, mark, size) == 0;
  *length -= has_mark ? size : 0;
  return has_mark;
}

/* Leaves in base_name the name without its marks. */
static void
take_marks (DgProfile *profile, DgSymbol *symbol)
{
  const char *name = dg_profile_string (profile, symbol->name);
  gsize length = dg_string_pool_get_length (profile->strings, symbol->name);
  symbol->base_name = symbol->name;
  if (!profile->traits->is_exact || length == 0 || name[length - 1] != ']')
    return;
  symbol->may_nest = (guint8) cut_mark (name, &length, DG_MAY_NEST_MARK);
  symbol->inlined = (guint8) cut_mark (name, &length, DG_INLINED_MARK);
  symbol->nested = symbol->inlined && cut_mark (name, &length, "'2");
  symbol->base_name = dg_string_pool_intern (profile->strings, name, length);
  profile->marks_recursion |= symbol->inlined;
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
      take_marks (profile, symbol);
      const char *name = dg_profile_string (profile, symbol->base_name);
      const char *separator =
          may_be_marked && !is_sampled && !symbol->inlined ? find_separator (name) : NULL;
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
