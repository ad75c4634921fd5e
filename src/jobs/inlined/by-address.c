/* A profile does not say which build it is of. But its functions have to start where a binary's do,
 * and its instructions have to have the binary's lines. */
#include <glib/gi18n.h>
#include <string.h>

#include "analysis/matching/code-role.h"
#include "analysis/matching/demangle.h"
#include "jobs/inlined/side.h"
#include "model/plain-text.h"
#include "model/recorded-path.h"
#include "tools/debug-info/dwarf-scopes.h"

/* An object with less of the cost is not worth a notice. */
#define LEAST_SHARE 0.01
/* Valgrind can take lines from code that the linker dropped, and can see a function start where a
 * jump lands. Any edit moves far more. */
#define MOST_LINES_ASTRAY 0.002
#define MOST_STARTS_ASTRAY 0.05

typedef struct
{
  DgPieces *run;
  DgId symbol;
  /* Where it starts; G_MAXUINT64 if that is unknown. */
  guint64 address;
  gboolean is_nameless;
} Symbol;

typedef struct
{
  DgPieces *run;
  DgPiece *piece;
} Instruction;

/* What the runs of a side have in one object. */
typedef struct
{
  const char *path;
  double cost;
  /* Of Symbol and Instruction. */
  GArray *symbols;
  GArray *instructions;
  gboolean has_lines;
} Object;

static void
free_object (gpointer data)
{
  Object *object = data;
  g_array_unref (object->symbols);
  g_array_unref (object->instructions);
  g_free (object);
}

static Object *
find_object (GPtrArray *objects, GHashTable *by_path, const char *path)
{
  Object *object = g_hash_table_lookup (by_path, path);
  if (object != NULL || dg_name_is_unknown (path) || dg_role_of_place ("", path) != DG_ROLE_PROGRAM)
    return object;
  object = g_new (Object, 1);
  *object = (Object){ path, 0, g_array_new (FALSE, FALSE, sizeof (Symbol)),
                      g_array_new (FALSE, FALSE, sizeof (Instruction)), FALSE };
  g_hash_table_insert (by_path, (gpointer) path, object);
  g_ptr_array_add (objects, object);
  return object;
}

static void
add_run (GPtrArray *objects, GHashTable *by_path, DgPieces *run)
{
  const DgProfile *profile = run->profile;
  g_autofree Object **object_of_symbol = g_new (Object *, (gsize) profile->n_symbols + 1);
  g_autofree guint *index_of_symbol = g_new (guint, (gsize) profile->n_symbols + 1);
  for (DgId id = 0; id < profile->n_symbols; id++)
    {
      Object *object = object_of_symbol[id] =
          find_object (objects, by_path, dg_profile_string (profile, profile->symbols[id].object));
      const char *name = dg_profile_string (profile, profile->symbols[id].base_name);
      Symbol symbol = { run, id, G_MAXUINT64, FALSE };
      if (object == NULL)
        continue;
      symbol.is_nameless =
          g_str_has_prefix (name, "0x") &&
          g_ascii_string_to_unsigned (name + 2, 16, 0, G_MAXUINT64, &symbol.address, NULL);
      index_of_symbol[id] = g_array_append_val (object->symbols, symbol)->len - 1;
      object->cost += (double) *dg_profile_costs (profile, profile->symbol_costs, id);
    }
  for (guint i = 0; i < run->pieces->len; i++)
    {
      const Instruction instruction = { run, dg_pieces_get (run, i) };
      Object *object = object_of_symbol[instruction.piece->symbol];
      if (object == NULL || instruction.piece->address == 0)
        continue;
      Symbol *symbol =
          &g_array_index (object->symbols, Symbol, index_of_symbol[instruction.piece->symbol]);
      /* A nested activation may have been entered by a jump from a cold part. */
      if (!symbol->is_nameless && !profile->symbols[symbol->symbol].nested)
        symbol->address = MIN (symbol->address, instruction.piece->address);
      object->has_lines |= instruction.piece->line != 0;
      g_array_append_val (object->instructions, instruction);
    }
}

static gboolean
check_starts (const Object *object, const GArray *functions)
{
  guint n = 0;
  guint n_astray = 0;
  for (guint i = 0; i < object->symbols->len; i++)
    {
      const guint64 address = g_array_index (object->symbols, Symbol, i).address;
      const DgElfFunction *function = dg_elf_functions_find (functions, address);
      n += address != G_MAXUINT64;
      n_astray += address != G_MAXUINT64 && (function == NULL || function->address != address);
    }
  return n_astray <= MOST_STARTS_ASTRAY * n;
}

static void
give_names (DgInlinedSide *side, const Object *object, const GArray *functions)
{
  for (guint i = 0; i < object->symbols->len; i++)
    {
      const Symbol *symbol = &g_array_index (object->symbols, Symbol, i);
      const DgElfFunction *function = dg_elf_functions_find (functions, symbol->address);
      if (!symbol->is_nameless || function == NULL || function->address != symbol->address)
        continue;
      g_autofree char *demangled = dg_demangle (function->name);
      symbol->run->sources[symbol->symbol].name =
          dg_scopes_keep (&side->scopes, demangled != NULL ? demangled : function->name);
    }
}

static int
compare_addresses (gconstpointer first, gconstpointer second)
{
  const guint64 a = ((const DgCodeAddress *) first)->address;
  const guint64 b = ((const DgCodeAddress *) second)->address;
  return (a > b) - (a < b);
}

static GArray *
list_addresses (const Object *object)
{
  GArray *addresses = g_array_new (FALSE, FALSE, sizeof (DgCodeAddress));
  g_auto (DgIdMap) seen = { 0 };
  for (guint i = 0; i < object->instructions->len; i++)
    {
      const DgPiece *piece = g_array_index (object->instructions, Instruction, i).piece;
      const DgCodeAddress address = { .address = piece->address, .line = piece->line };
      if (dg_id_map_add (&seen, piece->address, i) == i)
        g_array_append_val (addresses, address);
    }
  g_array_sort (addresses, compare_addresses);
  return addresses;
}

static const DgCodeAddress *
find_address (const GArray *addresses, guint64 address)
{
  return bsearch (&(DgCodeAddress){ .address = address }, addresses->data, addresses->len,
                  sizeof (DgCodeAddress), compare_addresses);
}

static void
give_scopes (const DgInlinedSide *side, const Object *object, const GArray *addresses)
{
  for (guint i = 0; i < object->instructions->len; i++)
    {
      const Instruction *instruction = &g_array_index (object->instructions, Instruction, i);
      DgPiece *piece = instruction->piece;
      const DgCodeAddress *found = find_address (addresses, piece->address);
      piece->scope = found->scope;
      if (found->file != NULL)
        {
          piece->file = found->file;
          piece->line = found->line;
        }
      DgId *function = &instruction->run->sources[piece->symbol].function;
      if (*function == DG_NO_ID)
        *function = dg_scopes_get_real_function (&side->scopes, found->scope);
    }
  /* The code under an address may go on in other functions. */
  for (guint i = 0; i < object->symbols->len; i++)
    {
      const Symbol *symbol = &g_array_index (object->symbols, Symbol, i);
      const DgCodeAddress *start = find_address (addresses, symbol->address);
      if (start != NULL)
        symbol->run->sources[symbol->symbol].function =
            dg_scopes_get_real_function (&side->scopes, start->scope);
    }
}

/* A library that was linked in can have debug information where the program has none. */
static gboolean
covers_most (const Object *object, const GArray *addresses)
{
  double covered = 0;
  for (guint i = 0; i < object->instructions->len; i++)
    {
      const Instruction *at = &g_array_index (object->instructions, Instruction, i);
      if (at->piece->callee == DG_NO_ID &&
          find_address (addresses, at->piece->address)->scope != DG_NO_ID)
        covered += (double) *dg_pieces_get_costs (at->run,
                                                  (guint) (at->piece - dg_pieces_get (at->run, 0)));
    }
  return 2 * covered >= object->cost;
}

/* Returns a sentence on what is wrong with @file, or NULL. Without @is_trusted, it has to prove by
 * its lines that it is the build that ran. */
static char *
use_file (DgInlinedSide *side, const Object *object, const DgElfFile *file, gboolean is_trusted,
          gboolean wants_scopes)
{
  g_autofree char *name = dg_plain_text (dg_recorded_path_get_name (file->path), DG_QUOTED_CHARS);
  g_autofree char *other_build =
      g_strdup_printf (_ ("%s is not the build that was profiled."), name);
  g_autoptr (GArray) functions = dg_elf_file_list_functions (file);
  g_autoptr (GArray) addresses = list_addresses (object);
  if (!object->has_lines && file->has_symbols)
    {
      if (!is_trusted)
        return g_strdup_printf (_ ("%s is newer than its profile, and may be another build."),
                                name);
      if (!check_starts (object, functions))
        return g_steal_pointer (&other_build);
      give_names (side, object, functions);
    }
  if (!file->has_symbols || (wants_scopes && !file->has_dwarf))
    return g_strdup_printf (_ ("%s has no debug information."), name);
  if (!wants_scopes)
    {
      /* Stripped code still gets its lines. */
      if (!object->has_lines && file->has_dwarf && addresses->len > 0 &&
          dg_dwarf_find_scopes (file, addresses, &side->scopes, dg_demangle, side->cancellable,
                                NULL))
        give_scopes (side, object, addresses);
      return NULL;
    }

  g_autoptr (GError) error = NULL;
  if (!dg_dwarf_find_scopes (file, addresses, &side->scopes, dg_demangle, side->cancellable,
                             &error))
    /* Translators: a file, and a reason such as “invalid DWARF”. */
    return g_strdup_printf (_ ("The debug information of %s is damaged, or compressed in an "
                               "unknown way (%s)."),
                            name, error->message);
  guint n_astray = 0;
  for (guint i = 0; i < addresses->len; i++)
    n_astray += g_array_index (addresses, DgCodeAddress, i).is_astray;
  if (n_astray > (is_trusted ? MOST_LINES_ASTRAY * addresses->len : 0))
    return g_steal_pointer (&other_build);
  if (!covers_most (object, addresses))
    return g_strdup_printf (_ ("%s has no debug information for most of the code that ran."), name);
  give_scopes (side, object, addresses);
  return NULL;
}

/* Where no binary tells by its build id, the object has to be the main one, or have the name. */
static gboolean
is_meant_for (const DgElfFile *named, const Object *object, const DgElfFile *binary,
              gboolean is_main)
{
  if (binary != NULL && binary->build_id != NULL)
    return g_strcmp0 (binary->build_id, named->build_id) == 0;
  return is_main || g_str_has_prefix (dg_recorded_path_get_name (named->path),
                                      dg_recorded_path_get_name (object->path));
}

static char *
read_object (DgInlinedSide *side, const Object *object, gboolean is_main, gboolean wants_scopes)
{
  g_autofree char *path = dg_source_finder_locate (side->finder, object->path);
  g_autoptr (DgElfFile) binary = path != NULL ? dg_elf_file_open (path) : NULL;
  const gboolean is_old =
      binary != NULL && binary->modified_usec <= dg_profile_get_time (side->profile);
  g_autofree char *problem = NULL;
  for (guint i = 0; i < side->debug_files->len; i++)
    if (is_meant_for (side->debug_files->pdata[i], object, is_old ? binary : NULL, is_main))
      {
        g_free (problem);
        problem = use_file (side, object, side->debug_files->pdata[i], TRUE, wants_scopes);
        if (problem == NULL || is_old)
          g_hash_table_add (side->used_paths, ((DgElfFile *) side->debug_files->pdata[i])->path);
        if (problem == NULL)
          return NULL;
      }
  if (problem != NULL)
    return g_steal_pointer (&problem);

  g_autofree char *name = dg_plain_text (dg_recorded_path_get_name (object->path), DG_QUOTED_CHARS);
  if (binary == NULL)
    return g_strdup_printf (_ ("%s was not found."), name);
  g_autoptr (DgElfFile) separate = !binary->has_dwarf ? dg_elf_file_find_debug_file (binary) : NULL;
  return use_file (side, object, separate != NULL ? separate : binary, is_old, wants_scopes);
}

static int
compare_costs (gconstpointer first, gconstpointer second)
{
  const double a = (*(Object *const *) first)->cost;
  const double b = (*(Object *const *) second)->cost;
  return (a < b) - (a > b);
}

void
dg_inlined_side_read_binaries (DgInlinedSide *side, gboolean wants_scopes)
{
  g_autoptr (GPtrArray) objects = g_ptr_array_new_with_free_func (free_object);
  g_autoptr (GHashTable) by_path = g_hash_table_new (g_str_hash, g_str_equal);
  double total = 0;
  for (guint i = 0; i < side->runs->len; i++)
    {
      DgPieces *run = side->runs->pdata[i];
      add_run (objects, by_path, run);
      total += (double) run->profile->totals[0];
    }
  g_ptr_array_sort (objects, compare_costs);

  for (guint i = 0; i < objects->len && !g_cancellable_is_cancelled (side->cancellable); i++)
    {
      const Object *object = objects->pdata[i];
      const gboolean matters = i == 0 || object->cost >= LEAST_SHARE * total;
      g_autofree char *problem = read_object (side, object, i == 0, wants_scopes);
      const DgObjectState state = problem == NULL && wants_scopes ? DG_OBJECT_WITH_SCOPES
                                  : matters                       ? DG_OBJECT_WITHOUT_SCOPES
                                                                  : DG_OBJECT_MINOR;
      g_hash_table_insert (side->objects, (gpointer) object->path, GUINT_TO_POINTER (state));
      if (problem != NULL && matters && wants_scopes)
        dg_warnings_add (&side->notices, "%s: %s", side->profile->title, problem);
    }
}
