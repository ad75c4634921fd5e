#include "analysis/matching/matching.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "model/id-map.h"

static DgId
intern (DgMatching *matching, const char *text)
{
  return dg_string_pool_intern (matching->strings, text, strlen (text));
}

/* @name without parameters and template arguments. */
static const char *
short_name (DgMatching *matching, const char *name)
{
  g_autoptr (GString) text = g_string_new (NULL);
  int depth = 0;
  for (const char *c = name; *c != '\0'; c++)
    if (*c == '<' || *c == '(')
      depth++;
    else if ((*c == '>' || *c == ')') && depth > 0)
      depth--;
    else if (depth == 0)
      g_string_append_c (text, *c);
  return text->len > 0 ? dg_string_pool_get (matching->strings, intern (matching, text->str))
                       : name;
}

static void
add_side (DgMatching *matching, GArray *rows, DgIdMap *row_of_key, DgSide side,
          const DgProfile *profile, const DgMatchOptions *options)
{
  const gboolean exact = options->mode == DG_MATCH_EXACT;
  matching->row_of_symbol[side] = g_new (DgId, profile->n_symbols);
  for (DgId i = 0; i < profile->n_symbols; i++)
    {
      const DgSymbol *symbol = &profile->symbols[i];
      const gboolean whole = exact || (options->keep_contexts && symbol->has_context);
      const char *name = dg_profile_string (profile, whole ? symbol->name : symbol->base_name);
      const char *file = dg_profile_string (profile, symbol->file);
      const char *object = dg_profile_string (profile, symbol->object);
      g_autofree char *place = exact ? g_strconcat (object, "\n", file, NULL) : g_strdup ("");
      const DgId id = dg_id_map_add (
          row_of_key, dg_id_pair (intern (matching, place), intern (matching, name)), rows->len);
      if (id == rows->len)
        {
          const DgRow blank = {
            .side_name = { "", "" }, .full_name = { "", "" }, .scope = "", .inlined_into = DG_NO_ID
          };
          g_array_append_val (rows, blank);
        }
      matching->row_of_symbol[side][i] = id;
      DgRow *row = &g_array_index (rows, DgRow, id);
      if (row->present[side])
        continue;
      row->present[side] = TRUE;
      row->name = row->side_name[side] = short_name (matching, name);
      row->full_name[side] = name;
      row->file = file;
      row->object = object;
      row->pairing = row->present[dg_side_other (side)] ? DG_PAIRED_BY_NAME : DG_PAIRED_NOT;
    }
}

DgMatching *
dg_matching_new (const DgProfile *before, const DgProfile *after,
                 const DgSharedEvent *event G_GNUC_UNUSED, const DgMatchOptions *options,
                 GError **error G_GNUC_UNUSED)
{
  const DgMatchOptions defaults = { 0 };
  g_auto (DgIdMap) row_of_key = { 0 };
  DgMatching *matching = g_new0 (DgMatching, 1);
  GArray *rows = g_array_new (FALSE, FALSE, sizeof (DgRow));
  matching->strings = dg_string_pool_new ();
  add_side (matching, rows, &row_of_key, DG_BEFORE, before, options != NULL ? options : &defaults);
  add_side (matching, rows, &row_of_key, DG_AFTER, after, options != NULL ? options : &defaults);
  matching->n_rows = rows->len;
  matching->rows = (DgRow *) (void *) g_array_free (rows, FALSE);
  return matching;
}

void
dg_matching_free (DgMatching *matching)
{
  if (matching == NULL)
    return;
  for (int side = 0; side < DG_N_SIDES; side++)
    g_free (matching->row_of_symbol[side]);
  g_clear_pointer (&matching->strings, dg_string_pool_free);
  dg_warnings_clear (&matching->warnings);
  g_free (matching->rows);
  g_free (matching);
}

const char *
dg_pairing_get_id (DgPairing pairing)
{
  static const char *const ids[] = { NULL, "name", "normalised-name", "structure", "user" };
  return ids[pairing];
}

char *
dg_matching_explain (const DgMatching *matching, DgId row)
{
  return g_strdup (matching->rows[row].pairing == DG_PAIRED_NOT
                   ? _("It is on one side only.")
                   : _("It has the same name on both sides."));
}
