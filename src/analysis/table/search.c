#include "analysis/table/search.h"

#include <string.h>

typedef enum
{
  FIELD_NAME,
  FIELD_FILE,
  FIELD_OBJECT,
} Field;

typedef struct
{
  Field field;
  gboolean excluded;
  /* In lower case, and never empty. */
  const char *text;
  /* Its first byte in both cases. */
  char initials[3];
} Word;

struct DgSearch
{
  /* Holds the words' text. */
  char *text;
  GArray *words;
};

static gboolean
skip_prefix (const char **text, const char *prefix)
{
  if (!g_str_has_prefix (*text, prefix))
    return FALSE;
  *text += strlen (prefix);
  return TRUE;
}

static void
add_word (DgSearch *search, const char *text)
{
  Word word = { 0 };
  word.excluded = skip_prefix (&text, "-");
  /* "file::open" is a name. */
  if (!g_str_has_prefix (text, "file::") && skip_prefix (&text, "file:"))
    word.field = FIELD_FILE;
  else if (!g_str_has_prefix (text, "object::") && skip_prefix (&text, "object:"))
    word.field = FIELD_OBJECT;
  if (text[0] == '\0')
    return;
  word.text = text;
  word.initials[0] = text[0];
  word.initials[1] = g_ascii_toupper (text[0]);
  g_array_append_val (search->words, word);
}

DgSearch *
dg_search_new (const char *text)
{
  g_autoptr (DgSearch) search = g_new0 (DgSearch, 1);
  search->text = g_ascii_strdown (text != NULL ? text : "", -1);
  search->words = g_array_new (FALSE, FALSE, sizeof (Word));
  for (char *rest = search->text; rest != NULL;)
    add_word (search, strsep (&rest, " \t\n"));
  return search->words->len > 0 ? g_steal_pointer (&search) : NULL;
}

void
dg_search_free (DgSearch *search)
{
  if (search == NULL)
    return;
  g_array_unref (search->words);
  g_free (search->text);
  g_free (search);
}

static inline char
to_lower (char c)
{
  return (char) (c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

/* Unlike strcasestr(), this does not depend on the locale, and skips ahead a vector at a time. */
static gboolean
holds (const char *text, const Word *word)
{
  for (; (text = strpbrk (text, word->initials)) != NULL; text++)
    {
      gsize i = 1;
      while (word->text[i] != '\0' && to_lower (text[i]) == word->text[i])
        i++;
      if (word->text[i] == '\0')
        return TRUE;
      if (text[i] == '\0')
        break;
    }
  return FALSE;
}

static gboolean
either_holds (const char *const names[DG_N_SIDES], const Word *word)
{
  const char *before = names[DG_BEFORE];
  const char *after = names[DG_AFTER];
  return holds (after, word) ||
         (before != after && strcmp (before, after) != 0 && holds (before, word));
}

static gboolean
row_holds (const DgRow *row, const Word *word)
{
  if (word->field != FIELD_NAME)
    return holds (word->field == FIELD_FILE ? row->file : row->object, word);
  return either_holds (row->side_name, word) || either_holds (row->full_name, word);
}

gboolean
dg_search_matches (const DgSearch *search, const DgRow *row)
{
  for (guint i = 0; search != NULL && i < search->words->len; i++)
    {
      const Word *word = &g_array_index (search->words, Word, i);
      if (row_holds (row, word) == word->excluded)
        return FALSE;
    }
  return TRUE;
}
