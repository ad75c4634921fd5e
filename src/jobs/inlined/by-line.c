/* Without addresses, cost goes to the source function that holds its line. Nothing tells which
 * inlined function called which, so each counts as called by the real one. */
#include <glib/gi18n.h>
#include <string.h>

#include "analysis/matching/name-keys.h"
#include "analysis/matching/short-name.h"
#include "jobs/inlined/side.h"
#include "jobs/source/source-reading.h"
#include "model/plain-text.h"
#include "model/recorded-path.h"

typedef struct
{
  DgInlinedSide *side;
  /* Each has only its first version. */
  DgSourceFiles files;
  /* Lines come in order, so most have the scope of the one before. */
  const DgSymbolSource *last_symbol;
  const DgDefinition *last_definition;
  DgId last_scope;
} Sources;

static gboolean
is_wanted (const DgInlinedSide *side, const DgPieces *run, const DgPiece *piece)
{
  return piece->line != 0 && !dg_name_is_unknown (piece->file) &&
         (run->profile->traits->lacks_objects ||
          dg_inlined_side_get_state (side, run, piece->symbol) == DG_OBJECT_WITHOUT_SCOPES) &&
         !dg_recorded_path_is_foreign (piece->file);
}

typedef void (*PieceFunc) (Sources *sources, DgPieces *run, DgPiece *piece,
                           DgSourceVersion *version);

/* It adds the files that are new. */
static void
visit_pieces (Sources *sources, PieceFunc func)
{
  for (guint r = 0; r < sources->side->runs->len; r++)
    {
      DgPieces *run = sources->side->runs->pdata[r];
      for (guint i = 0; i < run->pieces->len; i++)
        {
          DgPiece *piece = dg_pieces_get (run, i);
          if (!is_wanted (sources->side, run, piece))
            continue;
          DgSourceFile *file = dg_source_files_find (&sources->files, DG_BEFORE, piece->file);
          if (file == NULL)
            {
              file = dg_source_files_add (&sources->files, piece->file);
              g_hash_table_insert (sources->files.by_recorded[DG_BEFORE], (gpointer) piece->file,
                                   file);
            }
          if (file->sides->text != NULL)
            func (sources, run, piece, file->sides);
        }
    }
}

static void
note_that_it_ran (Sources *sources G_GNUC_UNUSED, DgPieces *run G_GNUC_UNUSED, DgPiece *piece,
                  DgSourceVersion *version)
{
  version->lines[MIN (piece->line - 1, dg_source_version_count_lines (version))].ran = TRUE;
}

/* One file cannot be both sides' if it was edited between their runs. */
static gboolean
is_outdated (const DgFoundSource *found, const char *recorded, const DgInlinedSide *side,
             const DgInlinedSide *other)
{
  const gint64 modified = found->file.modified_usec;
  g_autofree char *path = other != side ? dg_source_finder_locate (other->finder, recorded) : NULL;
  return (!found->is_chosen && dg_is_newer_than_profile (modified, side->profile)) ||
         (g_strcmp0 (path, found->path) == 0 && modified > dg_profile_get_time (side->profile) &&
          modified <= dg_profile_get_time (other->profile));
}

static void
read_files (Sources *sources, const DgInlinedSide *other)
{
  DgInlinedSide *side = sources->side;
  const GPtrArray *files = sources->files.files;
  g_autoptr (GPtrArray) paths = g_ptr_array_new ();
  visit_pieces (sources, note_that_it_ran);
  for (guint i = 0; i < MIN (files->len, DG_MAX_SOURCE_FILES); i++)
    g_ptr_array_add (paths, ((DgSourceFile *) files->pdata[i])->name);
  dg_source_finder_prefetch (side->finder, paths);
  for (guint i = 0; i < paths->len && !g_cancellable_is_cancelled (side->cancellable); i++)
    {
      DgFoundSource found;
      dg_source_finder_read (side->finder, paths->pdata[i], &found);
      if (found.text != NULL && !is_outdated (&found, paths->pdata[i], side, other) &&
          (found.is_chosen || !dg_source_finder_is_directed (side->finder)))
        dg_source_file_set_text (files->pdata[i], DG_BEFORE, found.text, found.path);
      dg_found_source_clear (&found);
    }
  visit_pieces (sources, note_that_it_ran);
}

/* Whether @name is that of @definition or, as a closure's is, of something inside it. */
static gboolean
is_named_after (const char *name, const DgDefinition *definition, gboolean *is_closure)
{
  g_auto (DgNameKeys) keys = { 0 };
  g_auto (DgShortName) parsed = { 0 };
  dg_name_keys_init (&keys);
  dg_short_name_init (&parsed);
  dg_name_keys_parse (&keys, name);
  dg_short_name_parse (&parsed, keys.identity->str);
  char *stem = g_string_prepend (parsed.stem, "::")->str;
  char *closure = strstr (stem, "::{}");
  *is_closure = closure != NULL;
  if (closure != NULL)
    *closure = '\0';

  const char *separator = strstr (definition->name, "::");
  g_autofree char *scope =
      g_strndup (definition->name, separator != NULL ? (gsize) (separator - definition->name) : 0);
  g_autofree char *ending =
      g_strconcat ("::", separator != NULL ? separator + 2 : definition->name, NULL);
  return g_str_has_suffix (stem, ending) && strstr (name, scope) != NULL;
}

static DgId
find_scope (Sources *sources, DgPieces *run, DgId symbol, const char *file,
            const DgDefinition *definition)
{
  DgScopes *scopes = &sources->side->scopes;
  const DgId function = dg_scopes_add_function (scopes, definition->name, file, TRUE);
  gboolean is_closure;
  if (!is_named_after (dg_pieces_get_name (run, symbol), definition, &is_closure))
    {
      const DgId real = dg_scopes_add (scopes, (DgScope){ DG_NO_ID, DG_NO_ID, 0, NULL });
      return dg_scopes_add (scopes, (DgScope){ real, function, 0, NULL });
    }
  if (!is_closure)
    run->sources[symbol].function = function;
  return DG_NO_ID;
}

static void
give_scope (Sources *sources, DgPieces *run, DgPiece *piece, DgSourceVersion *version)
{
  const DgSourceLine *line = dg_source_version_get_line (version, piece->line);
  if (line == NULL || line->definition == DG_NO_ID)
    return;
  const DgDefinition *definition =
      &g_array_index (version->definitions, DgDefinition, line->definition);
  if (!definition->is_function)
    return;
  if (&run->sources[piece->symbol] != sources->last_symbol ||
      definition != sources->last_definition)
    sources->last_scope = find_scope (sources, run, piece->symbol, piece->file, definition);
  sources->last_symbol = &run->sources[piece->symbol];
  sources->last_definition = definition;
  piece->scope = sources->last_scope;
}

/* Drops the texts that cannot be used, and adds @weight to their names in @missing. Returns whether
 * any is left. */
static gboolean
drop_misfits (const Sources *sources, GHashTable *missing, int weight)
{
  gboolean has_any = FALSE;
  for (guint i = 0; i < sources->files.files->len; i++)
    {
      DgSourceFile *file = sources->files.files->pdata[i];
      gpointer name = (gpointer) dg_recorded_path_get_name (file->name);
      if (file->sides->text != NULL && dg_source_version_fits (file->sides))
        {
          has_any = TRUE;
          continue;
        }
      g_clear_pointer (&file->sides->text, dg_code_text_unref);
      g_hash_table_insert (
          missing, name,
          GINT_TO_POINTER (GPOINTER_TO_INT (g_hash_table_lookup (missing, name)) + weight));
    }
  return has_any;
}

/* It leaves out a file whose name one side misses more often than the other. */
static gboolean
give_scopes (Sources *sources, GHashTable *missing)
{
  DgInlinedSide *side = sources->side;
  g_autoptr (GPtrArray) versions = g_ptr_array_new ();
  for (guint i = 0; i < sources->files.files->len; i++)
    {
      DgSourceFile *file = sources->files.files->pdata[i];
      if (g_hash_table_lookup (missing, dg_recorded_path_get_name (file->name)) != NULL)
        g_clear_pointer (&file->sides->text, dg_code_text_unref);
      else if (file->sides->text != NULL)
        g_ptr_array_add (versions, file->sides);
    }
  if (versions->len == 0 ||
      !dg_source_versions_define (versions, &side->notices, side->cancellable))
    return FALSE;
  visit_pieces (sources, give_scope);
  return TRUE;
}

static void
name_missing_files (DgInlinedSide *side, GHashTable *missing)
{
  const guint n = g_hash_table_size (missing);
  g_autoptr (GList) names = g_list_sort (g_hash_table_get_keys (missing), (GCompareFunc) strcmp);
  g_autofree char *first = n > 0 ? dg_plain_text (names->data, DG_QUOTED_CHARS) : NULL;
  if (n > 0)
    dg_warnings_add (&side->notices,
                     ngettext ("%u source file, %s, is missing or not as it was profiled, so its "
                               "inlined functions are not shown.",
                               "%u source files, such as %s, are missing or not as they were "
                               "profiled, so their inlined functions are not shown.",
                               n),
                     n, first);
}

gboolean
dg_inlined_sides_read_sources (DgInlinedSide *sides, guint n_sides)
{
  Sources sources[DG_N_SIDES] = { 0 };
  g_autoptr (GHashTable) missing = g_hash_table_new (g_str_hash, g_str_equal);
  gboolean is_known = TRUE;
  for (guint i = 0; i < n_sides; i++)
    {
      sources[i].side = &sides[i];
      dg_source_files_init (&sources[i].files, NULL);
      read_files (&sources[i], &sides[n_sides - 1 - i]);
      is_known &= drop_misfits (&sources[i], missing, n_sides == 1 ? 0 : 1 - 2 * (int) i);
    }
  for (guint i = 0; i < n_sides; i++)
    is_known = is_known && give_scopes (&sources[i], missing);
  if (is_known)
    name_missing_files (sides, missing);
  for (guint i = 0; i < n_sides; i++)
    dg_source_files_clear (&sources[i].files);
  return is_known;
}
