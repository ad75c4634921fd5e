/* Finds a comparison's row from a name that a user gave. */
#include <glib/gi18n.h>
#include <string.h>

#include "analysis/comparison.h"
#include "model/errors.h"
#include "model/plain-text.h"
#include "model/recorded-path.h"

#define MOST_CANDIDATES 4U
#define MOST_QUOTED 100

/* The closest first. */
typedef enum
{
  LIKE_FULL_NAME,
  LIKE_SHORT_NAME,
  LIKE_LAST_WORD,
  LIKE_PART,
  LIKE_NOTHING,
} Likeness;

static gboolean
ends_with_component (const char *text, const char *tail, const char *separators)
{
  if (!g_str_has_suffix (text, tail))
    return FALSE;
  const char *start = text + strlen (text) - strlen (tail);
  return start == text || strchr (separators, start[-1]) != NULL;
}

static Likeness
compare_names (const DgRow *row, const char *name)
{
  Likeness best = LIKE_NOTHING;
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    {
      if (!row->present[side])
        continue;
      if (strcmp (row->full_name[side], name) == 0)
        return LIKE_FULL_NAME;
      if (strcmp (row->side_name[side], name) == 0 || strcmp (row->name, name) == 0)
        best = LIKE_SHORT_NAME;
      else if (best > LIKE_LAST_WORD && ends_with_component (row->side_name[side], name, ":.>"))
        best = LIKE_LAST_WORD;
      else if (best > LIKE_PART && strstr (row->side_name[side], name) != NULL)
        best = LIKE_PART;
    }
  return best;
}

static gboolean
is_in_place (const DgComparison *comparison, DgId row, const char *place)
{
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    {
      const DgProfile *profile = comparison->sides[side].profile;
      const DgIdList symbols = dg_comparison_get_symbols (comparison, row, side);
      for (guint32 i = 0; i < symbols.n; i++)
        {
          const DgSymbol *symbol = &profile->symbols[symbols.ids[i]];
          if (ends_with_component (dg_profile_string (profile, symbol->file), place, "/\\") ||
              ends_with_component (dg_profile_string (profile, symbol->object), place, "/\\"))
            return TRUE;
        }
    }
  return FALSE;
}

/* Fills @rows with those most like @name. @place, a file or an object, may be NULL. */
static Likeness
collect_rows (const DgComparison *comparison, const char *place, const char *name, GArray *rows)
{
  g_autofree guint8 *has_symbol = g_new0 (guint8, (gsize) comparison->n_rows + 1);
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    {
      const DgProfile *profile = comparison->sides[side].profile;
      const DgId wanted = dg_string_pool_find (profile->strings, name, strlen (name));
      for (DgId id = 0; wanted != DG_NO_ID && id < profile->n_symbols; id++)
        if (profile->symbols[id].name == wanted)
          has_symbol[comparison->sides[side].row_of_symbol[id]] = TRUE;
    }

  Likeness best = LIKE_NOTHING;
  for (DgId row = 0; row < comparison->n_rows; row++)
    {
      const Likeness likeness =
          has_symbol[row] ? LIKE_FULL_NAME : compare_names (&comparison->rows[row], name);
      if (likeness == LIKE_NOTHING || likeness > best ||
          (place != NULL && !is_in_place (comparison, row, place)))
        continue;
      if (likeness < best)
        g_array_set_size (rows, 0);
      best = likeness;
      g_array_append_val (rows, row);
    }
  return best;
}

/* The colon of "FILE:NAME", which is no part of a "::" or of a drive letter. */
static const char *
find_place_end (const char *name)
{
  for (const char *colon = strchr (name, ':'); colon != NULL; colon = strchr (colon + 1, ':'))
    if (colon > name && colon[-1] != ':' && strchr (":\\", colon[1]) == NULL)
      return colon;
  return NULL;
}

/* One that is too long to quote is offered as "@shared_name#N", if the rows share a name. */
static char *
list_candidates (const DgComparison *comparison, const GArray *rows, const char *shared_name)
{
  GString *list = g_string_new (NULL);
  for (guint i = 0; i < MIN (rows->len, MOST_CANDIDATES); i++)
    {
      const DgRow *row = &comparison->rows[g_array_index (rows, DgId, i)];
      const char *place = dg_row_get_place (row);
      const char *name = dg_row_get_full_name (row);
      g_autofree char *whole =
          dg_name_is_unknown (place)
              ? g_strdup (name)
              : g_strconcat (dg_recorded_path_get_name (place), ":", name, NULL);
      g_autofree char *plain = dg_plain_text (whole, MOST_QUOTED);
      g_string_append (list, i > 0 ? ", " : "");
      if (shared_name != NULL && strcmp (plain, whole) != 0)
        g_string_append_printf (list, "“%s#%u” (%s)", shared_name, i + 1, plain);
      else
        g_string_append_printf (list, "“%s”", plain);
    }
  if (rows->len > MOST_CANDIDATES)
    g_string_append (list, ", …");
  return g_string_free (list, FALSE);
}

static DgId
find_numbered_row (const DgComparison *comparison, const char *name)
{
  const char *mark = strrchr (name, '#');
  guint64 number;
  if (mark == NULL || mark == name ||
      !g_ascii_string_to_unsigned (mark + 1, 10, 1, G_MAXUINT, &number, NULL))
    return DG_NO_ID;
  g_autofree char *shared_name = g_strndup (name, mark - name);
  g_autoptr (GArray) rows = g_array_new (FALSE, FALSE, sizeof (DgId));
  if (collect_rows (comparison, NULL, shared_name, rows) >= LIKE_PART || number > rows->len)
    return DG_NO_ID;
  return g_array_index (rows, DgId, number - 1);
}

static DgId
find_row (const DgComparison *comparison, const char *name, gboolean *is_ambiguous, GError **error)
{
  g_autoptr (GArray) rows = g_array_new (FALSE, FALSE, sizeof (DgId));
  Likeness likeness = name[0] != '\0' ? collect_rows (comparison, NULL, name, rows) : LIKE_NOTHING;
  const gboolean is_shared = likeness < LIKE_PART;
  const DgId numbered = is_shared ? DG_NO_ID : find_numbered_row (comparison, name);
  if (numbered != DG_NO_ID)
    return numbered;
  const char *colon = find_place_end (name);
  if (likeness >= LIKE_PART && colon != NULL)
    {
      g_autofree char *place = g_strndup (name, colon - name);
      g_array_set_size (rows, 0);
      likeness = collect_rows (comparison, place, colon + 1, rows);
    }
  if (likeness < LIKE_PART && rows->len == 1)
    return g_array_index (rows, DgId, 0);

  *is_ambiguous = likeness < LIKE_PART;
  g_autofree char *plain = dg_plain_text (name, MOST_QUOTED);
  g_autofree char *candidates = list_candidates (comparison, rows, is_shared ? plain : NULL);
  if (likeness == LIKE_NOTHING)
    g_set_error (error, DG_ERROR, DG_ERROR_BAD_OPTION, _ ("no function is called “%s”"), plain);
  else if (likeness == LIKE_PART)
    g_set_error (error, DG_ERROR, DG_ERROR_BAD_OPTION,
                 _ ("no function is called “%s”; the nearest: %s"), plain, candidates);
  else
    g_set_error (error, DG_ERROR, DG_ERROR_BAD_OPTION,
                 _ ("several functions are called “%s”; name one of %s"), plain, candidates);
  return DG_NO_ID;
}

DgId
dg_comparison_find_row (const DgComparison *comparison, const char *name, GError **error)
{
  gboolean is_ambiguous = FALSE;
  return find_row (comparison, name, &is_ambiguous, error);
}

gboolean
dg_comparison_has_function (const DgComparison *comparison, const char *name)
{
  gboolean is_ambiguous = FALSE;
  return find_row (comparison, name, &is_ambiguous, NULL) != DG_NO_ID || is_ambiguous;
}
