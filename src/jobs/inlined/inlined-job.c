#include "jobs/inlined/inlined-job.h"

#include <glib/gi18n.h>
#include <string.h>

#include "analysis/matching/name-keys.h"
#include "jobs/inlined/side.h"
#include "jobs/parallel.h"
#include "model/errors.h"
#include "model/plain-text.h"
#include "model/recorded-path.h"
#include "tools/debug-info/elf-file.h"

typedef struct
{
  DgInlinedSide sides[DG_N_SIDES];
  guint n_sides;
  gboolean has_addresses;
  DgProfile *variants[DG_N_SIDES];
  GError *errors[DG_N_SIDES];
} Work;

static void
clear_work (Work *work)
{
  for (guint i = 0; i < work->n_sides; i++)
    {
      DgInlinedSide *side = &work->sides[i];
      dg_source_finder_free (side->finder);
      g_hash_table_unref (side->objects);
      g_ptr_array_unref (side->runs);
      g_hash_table_unref (side->used_paths);
      g_ptr_array_unref (side->debug_files);
      dg_scopes_clear (&side->scopes);
      dg_warnings_clear (&side->notices);
      dg_profile_unref (work->variants[i]);
      g_clear_error (&work->errors[i]);
    }
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Work, clear_work)

static gboolean
add_side (Work *work, const DgProfile *profile, const DgInput *input, GCancellable *cancellable,
          GError **error)
{
  DgInlinedSide *side = &work->sides[work->n_sides++];
  *side = (DgInlinedSide){
    .profile = profile,
    .input = input,
    .finder = dg_source_finder_new (profile, &input->source, cancellable),
    .cancellable = cancellable,
    .runs = g_ptr_array_new_with_free_func ((GDestroyNotify) dg_pieces_free),
    .debug_files = g_ptr_array_new_with_free_func ((GDestroyNotify) dg_elf_file_free),
    .used_paths = g_hash_table_new (g_str_hash, g_str_equal),
    .objects = g_hash_table_new (g_str_hash, g_str_equal),
  };
  dg_scopes_init (&side->scopes);
  for (guint32 i = 0; i < MAX (profile->n_runs, 1); i++)
    g_ptr_array_add (side->runs,
                     dg_pieces_new (profile->n_runs > 0 ? profile->runs[i].profile : profile));
  for (GStrv path = input->debug_files; path != NULL && *path != NULL; path++)
    {
      DgElfFile *file = dg_elf_file_open (*path);
      if (file == NULL)
        {
          g_autofree char *name = dg_plain_text (*path, 0);
          g_set_error (error, DG_ERROR, DG_ERROR_BAD_OPTION,
                       g_file_test (*path, G_FILE_TEST_EXISTS)
                           ? _ ("%s: this is not an ELF program, library or debug file")
                           : _ ("%s: there is no such debug file"),
                       name);
          return FALSE;
        }
      g_ptr_array_add (side->debug_files, file);
    }
  return TRUE;
}

static void
read_side (guint32 index, gpointer data)
{
  Work *work = data;
  DgInlinedSide *side = &work->sides[index];
  const gboolean has_addresses = work->has_addresses && dg_inlined_side_read_instructions (side);
  if (work->has_addresses && !has_addresses)
    dg_warnings_add (&side->notices, _ ("%s: Its instructions cannot be read again."),
                     side->profile->title);
  /* A debug file has lines for them. */
  if (!work->has_addresses && side->debug_files->len > 0 && side->profile->has_instructions)
    dg_inlined_side_read_instructions (side);
  dg_inlined_side_read_binaries (side, has_addresses);
}

/* A file that was named for both sides need only belong to one. */
static void
warn_of_unused_files (DgInlinedSide *side, const DgInlinedSide *other)
{
  for (guint i = 0; i < side->debug_files->len; i++)
    {
      const DgElfFile *file = side->debug_files->pdata[i];
      g_autofree char *path = dg_plain_text (file->path, 0);
      if (!g_hash_table_contains (side->used_paths, file->path) &&
          !g_hash_table_contains (other->used_paths, file->path))
        dg_warnings_add (&side->notices,
                         _ ("%s: %s matches no profiled binary, so it was not used."),
                         side->profile->title, path);
    }
}

static GHashTable *
list_object_names (const DgInlinedSide *side)
{
  GHashTable *names = g_hash_table_new (g_str_hash, g_str_equal);
  GHashTableIter iter;
  g_hash_table_iter_init (&iter, side->objects);
  for (gpointer path; g_hash_table_iter_next (&iter, &path, NULL);)
    g_hash_table_add (names, (gpointer) dg_recorded_path_get_name (path));
  return names;
}

static void
forget_scopes (const DgInlinedSide *side)
{
  for (guint r = 0; r < side->runs->len; r++)
    {
      const DgPieces *run = side->runs->pdata[r];
      for (guint i = 0; i < run->pieces->len; i++)
        {
          DgPiece *piece = dg_pieces_get (run, i);
          if (piece->scope == DG_NO_ID ||
              dg_inlined_side_get_state (side, run, piece->symbol) == DG_OBJECT_WITH_SCOPES)
            continue;
          piece->scope = DG_NO_ID;
          run->sources[piece->symbol].function = DG_NO_ID;
        }
    }
}

/* An object keeps its scopes only if its partner has some too. Sets in @counts how many objects are
 * then in each state. */
static void
even_out (Work *work, guint *counts)
{
  g_autoptr (GHashTable) lacking = g_hash_table_new (g_str_hash, g_str_equal);
  for (guint pass = 0; pass < 2; pass++)
    for (guint i = 0; i < work->n_sides; i++)
      {
        g_autoptr (GHashTable) partners = list_object_names (&work->sides[work->n_sides - 1 - i]);
        GHashTableIter iter;
        g_hash_table_iter_init (&iter, work->sides[i].objects);
        for (gpointer path, value; g_hash_table_iter_next (&iter, &path, &value);)
          {
            /* Those without a namesake are one lot: two builds often differ in their names. */
            const char *key = g_hash_table_lookup (partners, dg_recorded_path_get_name (path));
            key = key != NULL ? key : "";
            DgObjectState state = GPOINTER_TO_UINT (value);
            if (state == DG_OBJECT_WITHOUT_SCOPES || (state == DG_OBJECT_MINOR && *key != '\0'))
              g_hash_table_add (lacking, (gpointer) key);
            else if (state == DG_OBJECT_WITH_SCOPES && g_hash_table_contains (lacking, key))
              state = DG_OBJECT_WITHOUT_SCOPES;
            g_hash_table_iter_replace (&iter, GUINT_TO_POINTER (state));
            counts[state] += pass;
          }
      }
  for (guint i = 0; i < work->n_sides; i++)
    forget_scopes (&work->sides[i]);
}

static void
fall_back_on_lines (Work *work)
{
  guint counts[DG_OBJECT_WITH_SCOPES + 1] = { 0 };
  even_out (work, counts);
  if (counts[DG_OBJECT_WITHOUT_SCOPES] == 0 && counts[DG_OBJECT_WITH_SCOPES] > 0)
    return;
  DgWarnings *notices = &work->sides[work->n_sides - 1].notices;
  if (dg_inlined_sides_read_sources (work->sides, work->n_sides))
    dg_warnings_add (
        notices, "%s",
        _ ("Inlined functions are known by their lines only. Each is shown as called by the real "
           "function around it, which also keeps the library code that was inlined. A recording "
           "with --dump-instr=yes and its binary give the exact calls."));
  else if (counts[DG_OBJECT_WITH_SCOPES] == 0)
    dg_warnings_add (notices, "%s",
                     _ ("Inlined functions are not shown. They need a recording with "
                        "--dump-instr=yes and its binary, or line numbers and the sources."));
}

static char *
make_name_key (const DgSourceFunction *function)
{
  return g_strconcat (dg_recorded_path_get_name (function->file), "\n", function->name, NULL);
}

/* Adds to @names what the profiler calls each function with a guessed name; "" if that varies. */
static void
collect_real_names (const DgInlinedSide *side, const DgPieces *run, GHashTable *names)
{
  g_auto (DgNameKeys) keys = { 0 };
  dg_name_keys_init (&keys);
  for (DgId id = 0; id < run->profile->n_symbols; id++)
    {
      const DgSymbolSource *source = &run->sources[id];
      if (source->function == DG_NO_ID ||
          !dg_scopes_get_function (&side->scopes, source->function)->is_guessed)
        continue;
      dg_name_keys_parse (&keys, dg_pieces_get_name (run, id));
      char *key = make_name_key (dg_scopes_get_function (&side->scopes, source->function));
      const char *known = g_hash_table_lookup (names, key);
      const gboolean agrees = known == NULL || g_str_equal (known, keys.identity->str);
      g_hash_table_insert (names, key, g_strdup (agrees ? keys.identity->str : ""));
    }
}

/* A function that is really called on either side gets that name on both. */
static void
correct_guesses (Work *work)
{
  g_autoptr (GHashTable) names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  for (const DgInlinedSide *side = work->sides; side < work->sides + work->n_sides; side++)
    for (guint r = 0; r < side->runs->len; r++)
      collect_real_names (side, side->runs->pdata[r], names);
  for (DgInlinedSide *side = work->sides; side < work->sides + work->n_sides; side++)
    for (DgId id = 0; id < side->scopes.functions->len; id++)
      {
        DgSourceFunction *function = dg_scopes_get_function (&side->scopes, id);
        g_autofree char *key = function->is_guessed ? make_name_key (function) : NULL;
        const char *name = key != NULL ? g_hash_table_lookup (names, key) : NULL;
        if (name != NULL && *name != '\0')
          function->name = dg_scopes_keep (&side->scopes, name);
      }
}

static char *
make_symbol_key (const DgProfile *profile, DgId id, const char *name, gboolean with_file)
{
  const DgSymbol *symbol = &profile->symbols[id];
  const char *file = with_file ? dg_profile_string (profile, symbol->file) : "";
  return g_strjoin ("\n", dg_recorded_path_get_name (dg_profile_string (profile, symbol->object)),
                    file, name != NULL ? name : dg_profile_string (profile, symbol->base_name),
                    NULL);
}

/* By name, since the runs are merged anew. A symbol may have got a name, and a file. */
static DgId *
map_plain_symbols (const DgInlinedSide *side, const DgProfile *variant)
{
  g_autoptr (GHashTable) names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) symbols = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  for (guint r = 0; r < side->runs->len; r++)
    {
      const DgPieces *run = side->runs->pdata[r];
      for (DgId id = 0; id < run->profile->n_symbols; id++)
        if (run->sources[id].name != NULL)
          g_hash_table_insert (names, make_symbol_key (run->profile, id, NULL, FALSE),
                               (gpointer) run->sources[id].name);
    }
  for (DgId id = 0; id < variant->n_symbols; id++)
    for (int with_file = 0; with_file < 2 && !variant->symbols[id].inlined; with_file++)
      g_hash_table_insert (symbols, make_symbol_key (variant, id, NULL, with_file),
                           GUINT_TO_POINTER (id + 1));

  DgId *map = g_new0 (DgId, (gsize) side->profile->n_symbols + 1);
  for (DgId id = 0; id < side->profile->n_symbols; id++)
    for (int with_file = 0; with_file < 2; with_file++)
      {
        g_autofree char *old = make_symbol_key (side->profile, id, NULL, FALSE);
        g_autofree char *key =
            make_symbol_key (side->profile, id, g_hash_table_lookup (names, old), with_file);
        const DgId found = GPOINTER_TO_UINT (g_hash_table_lookup (symbols, key));
        map[id] = found > 0 ? found - 1 : map[id];
      }
  return map;
}

static void
assemble_side (guint32 index, gpointer data)
{
  Work *work = data;
  const DgInlinedSide *side = &work->sides[index];
  g_autoptr (GPtrArray) runs = g_ptr_array_new_with_free_func ((GDestroyNotify) dg_profile_unref);
  DgProfile *tables = NULL;
  for (guint i = 0; i < side->runs->len; i++)
    {
      const DgPieces *run = side->runs->pdata[i];
      tables = dg_pieces_assemble (run, &side->scopes, &work->errors[index]);
      if (tables == NULL)
        return;
      if (side->runs->len > 1)
        g_ptr_array_add (runs, dg_profile_new_variant (run->profile, tables, &side->notices));
    }
  if (runs->len > 0)
    tables = dg_profile_merge ((DgProfile *const *) runs->pdata, runs->len,
                               side->profile->n_runs > 0 ? DG_MERGE_MEAN : DG_MERGE_SUM,
                               &work->errors[index]);
  if (tables == NULL)
    return;
  work->variants[index] = dg_profile_new_variant (side->profile, tables, &side->notices);
  work->variants[index]->symbol_of_plain = map_plain_symbols (side, work->variants[index]);
}

gboolean
dg_inlined_job_run (const DgRequest *request, DgProfile **profiles, DgWarnings *notices,
                    GCancellable *cancellable, GError **error)
{
  g_auto (Work) work = { .has_addresses = request->match.inlined };
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    {
      const DgProfile *profile =
          profiles[side] != NULL ? dg_profile_get_plain (profiles[side]) : NULL;
      if (profile == NULL)
        continue;
      if (!profile->traits->is_exact || profile->n_frames > 0 || profile->n_events == 0)
        {
          dg_warnings_add (notices,
                           _ ("%s: Inlined functions and debug files are for profiles from "
                              "Callgrind and Cachegrind. Others have the functions that their "
                              "profiler saw."),
                           profile->title);
          return TRUE;
        }
      work.has_addresses &= profile->has_instructions;
      if (!add_side (&work, profile, &request->inputs[side], cancellable, error))
        return FALSE;
    }

  if (!dg_run_in_parallel (work.n_sides, DG_ALL_THREADS, read_side, &work, cancellable, error))
    return FALSE;
  for (guint i = 0; i < work.n_sides; i++)
    {
      warn_of_unused_files (&work.sides[i], &work.sides[work.n_sides - 1 - i]);
      if (!request->match.inlined)
        forget_scopes (&work.sides[i]);
    }
  if (request->match.inlined)
    fall_back_on_lines (&work);
  correct_guesses (&work);
  if (!dg_run_in_parallel (work.n_sides, DG_ALL_THREADS, assemble_side, &work, cancellable, error))
    return FALSE;
  for (guint i = 0, side = 0; i < work.n_sides; i++, side++)
    {
      if (work.errors[i] != NULL)
        {
          g_propagate_prefixed_error (error, g_steal_pointer (&work.errors[i]),
                                      "%s: ", work.sides[i].profile->title);
          return FALSE;
        }
      side += profiles[side] == NULL;
      dg_profile_unref (profiles[side]);
      profiles[side] = g_steal_pointer (&work.variants[i]);
    }
  return TRUE;
}
