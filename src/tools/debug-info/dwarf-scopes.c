#include "tools/debug-info/dwarf-scopes.h"

#include <dwarf.h>
#include <glib/gi18n.h>

#include "model/errors.h"
#include "tools/debug-info/dwarf-names.h"

/* Of entries within each other. Compilers stay far below it. */
#define MOST_DEPTH 1000

typedef struct
{
  DgCodeAddress *addresses;
  guint n_addresses;
  DgScopes *scopes;
  DgDwarfNames *names;
  /* By the place of a function's entry. */
  DgIdMap functions;
  /* From a file as libdw names it to its path. */
  GHashTable *paths;
  /* Static: what has gone wrong, or NULL. */
  const char *problem;
} Reading;

static void
check (Reading *reading, gboolean is_well)
{
  if (!is_well && reading->problem == NULL)
    reading->problem = dwarf_errmsg (-1);
}

/* Goes through the addresses in the ranges of an entry. */
typedef struct
{
  Dwarf_Die *die;
  ptrdiff_t offset;
  Dwarf_Addr base;
  Dwarf_Addr end;
  guint next;
} Cursor;

static DgCodeAddress *
take_address (Reading *reading, Cursor *cursor)
{
  while (cursor->next == reading->n_addresses ||
         reading->addresses[cursor->next].address >= cursor->end)
    {
      Dwarf_Addr start;
      cursor->offset =
          dwarf_ranges (cursor->die, cursor->offset, &cursor->base, &start, &cursor->end);
      check (reading, cursor->offset >= 0);
      if (cursor->offset <= 0)
        return NULL;
      /* Linkers move the code that they drop to address 0 or 1. */
      cursor->next = start <= 1 ? reading->n_addresses : 0;
      for (guint high = reading->n_addresses; cursor->next < high;)
        {
          const guint middle = cursor->next + (high - cursor->next) / 2;
          if (reading->addresses[middle].address < start)
            cursor->next = middle + 1;
          else
            high = middle;
        }
    }
  return &reading->addresses[cursor->next++];
}

/* As Valgrind spells it. */
static const char *
get_path (Reading *reading, Dwarf_Die *unit, const char *file)
{
  const char *path = file != NULL ? g_hash_table_lookup (reading->paths, file) : NULL;
  if (file == NULL || path != NULL)
    return path;
  Dwarf_Attribute attribute;
  const char *folder = dwarf_formstring (dwarf_attr_integrate (unit, DW_AT_comp_dir, &attribute));
  g_autofree char *joined =
      folder != NULL && file[0] != '/' ? g_strconcat (folder, "/", file, NULL) : NULL;
  path = dg_scopes_keep (reading->scopes, joined != NULL ? joined : file);
  g_hash_table_insert (reading->paths, (gpointer) file, (gpointer) path);
  return path;
}

/* With link-time optimisation, the attribute may be of another unit than @die. */
static const char *
read_file (Reading *reading, Dwarf_Die *die, unsigned name)
{
  Dwarf_Attribute attribute;
  Dwarf_Word index;
  Dwarf_Die unit;
  Dwarf_Files *files;
  if (dwarf_formudata (dwarf_attr_integrate (die, name, &attribute), &index) != 0 ||
      dwarf_cu_die (attribute.cu, &unit, NULL, NULL, NULL, NULL, NULL, NULL) == NULL ||
      dwarf_getsrcfiles (&unit, &files, NULL) != 0)
    return NULL;
  return get_path (reading, &unit, dwarf_filesrc (files, index, NULL, NULL));
}

static guint32
read_line (Dwarf_Die *die, unsigned name)
{
  Dwarf_Attribute attribute;
  Dwarf_Word line = 0;
  dwarf_formudata (dwarf_attr_integrate (die, name, &attribute), &line);
  return line <= G_MAXINT32 ? (guint32) line : 0;
}

static DgId
find_function (Reading *reading, Dwarf_Die *die)
{
  Dwarf_Attribute attribute;
  Dwarf_Die origin;
  if (dwarf_formref_die (dwarf_attr (die, DW_AT_abstract_origin, &attribute), &origin) == NULL)
    origin = *die;
  DgId id = dg_id_map_get (&reading->functions, (guintptr) origin.addr);
  if (id != DG_NO_ID)
    return id;
  gboolean is_guessed = FALSE;
  g_autofree char *name = dg_dwarf_names_dup (reading->names, &origin, &is_guessed);
  const char *file = read_file (reading, &origin, DW_AT_decl_file);
  if (name == NULL)
    return DG_NO_ID;
  /* What the compiler defines, such as a lambda's operator, is where its class is. */
  Dwarf_Die declaration = origin, type;
  dwarf_formref_die (dwarf_attr_integrate (&origin, DW_AT_specification, &attribute), &declaration);
  if (file == NULL && dg_dwarf_names_find_parent (reading->names, &declaration, &type))
    file = read_file (reading, &type, DW_AT_decl_file);
  id = dg_scopes_add_function (reading->scopes, name, file != NULL ? file : "???", is_guessed);
  dg_id_map_set (&reading->functions, (guintptr) origin.addr, id);
  return id;
}

static DgId
add_scope (Reading *reading, Dwarf_Die *die, DgId parent)
{
  DgScope scope = { parent, find_function (reading, die), 0, NULL };
  if (parent == DG_NO_ID)
    return dg_scopes_add (reading->scopes, scope);
  scope.call_line = read_line (die, DW_AT_call_line);
  scope.call_file = read_file (reading, die, DW_AT_call_file);
  /* GCC splits a function, and says that the second part is inlined at its first line. */
  const gboolean goes_on = scope.function == dg_scopes_get (reading->scopes, parent)->function &&
                           scope.call_line == read_line (die, DW_AT_decl_line);
  return goes_on || scope.function == DG_NO_ID ? parent : dg_scopes_add (reading->scopes, scope);
}

/* The scope of a function or an inlined call, or DG_NO_ID if it holds no address. */
static DgId
claim_addresses (Reading *reading, Dwarf_Die *die, DgId parent)
{
  DgId scope = DG_NO_ID;
  Cursor cursor = { .die = die };
  for (DgCodeAddress *address; (address = take_address (reading, &cursor)) != NULL;)
    {
      /* Of functions that the linker has folded into one, the first stands. */
      if (parent == DG_NO_ID ? address->scope != DG_NO_ID : address->scope == DG_NO_ID)
        continue;
      if (scope == DG_NO_ID)
        scope = add_scope (reading, die, parent);
      address->scope = scope;
    }
  return scope;
}

/* A function that did not run may still define one that did, such as a lambda. */
static void
walk (Reading *reading, Dwarf_Die *parent, DgId scope, guint depth) /* NOLINT(misc-no-recursion) */
{
  Dwarf_Die die;
  int status = depth < MOST_DEPTH ? dwarf_child (parent, &die) : 1;
  for (; status == 0 && reading->problem == NULL; status = dwarf_siblingof (&die, &die))
    switch (dwarf_tag (&die))
      {
      case DW_TAG_subprogram:
        walk (reading, &die, claim_addresses (reading, &die, DG_NO_ID), depth + 1);
        break;
      case DW_TAG_inlined_subroutine:
        {
          const DgId inner = scope != DG_NO_ID ? claim_addresses (reading, &die, scope) : DG_NO_ID;
          if (inner != DG_NO_ID)
            walk (reading, &die, inner, depth + 1);
          break;
        }
      case DW_TAG_lexical_block:
      case DW_TAG_try_block:
      case DW_TAG_catch_block:
      case DW_TAG_namespace:
      case DW_TAG_module:
      case DW_TAG_class_type:
      case DW_TAG_structure_type:
      case DW_TAG_union_type:
      case DW_TAG_enumeration_type:
        walk (reading, &die, scope, depth + 1);
        break;
      default:
        break;
      }
  check (reading, status >= 0);
}

static Dwarf_Addr
get_row_address (Dwarf_Lines *rows, size_t index)
{
  Dwarf_Addr address = 0;
  dwarf_lineaddr (dwarf_onesrcline (rows, index), &address);
  return address;
}

/* Several rows can start at one address, and Valgrind may have taken any of them. */
static void
look_up_line (Reading *reading, Dwarf_Die *unit, Dwarf_Lines *rows, size_t n_rows,
              DgCodeAddress *address)
{
  size_t end = 0;
  for (size_t high = n_rows; end < high;)
    {
      const size_t middle = end + (high - end) / 2;
      if (get_row_address (rows, middle) <= address->address)
        end = middle + 1;
      else
        high = middle;
    }
  for (size_t i = end; i-- > 0 && get_row_address (rows, i) == get_row_address (rows, end - 1);)
    {
      Dwarf_Line *row = dwarf_onesrcline (rows, i);
      int line = 0;
      dwarf_lineno (row, &line);
      if (address->line == 0 && i == end - 1 && line > 0)
        {
          address->line = (guint32) line;
          address->file = get_path (reading, unit, dwarf_linesrc (row, NULL, NULL));
        }
      address->is_astray &= address->line != (guint32) line;
    }
}

static void
read_unit (Reading *reading, Dwarf_Die *unit, Dwarf_Die *entries)
{
  Cursor cursor = { .die = unit };
  DgCodeAddress *address = take_address (reading, &cursor);
  Dwarf_Lines *rows = NULL;
  size_t n_rows = 0;
  if (dwarf_tag (unit) != DW_TAG_compile_unit && dwarf_tag (unit) != DW_TAG_skeleton_unit &&
      dwarf_tag (unit) != DW_TAG_partial_unit)
    reading->problem = _ ("a compilation unit cannot be read");
  if (address == NULL)
    return;
  check (reading, dwarf_getsrclines (unit, &rows, &n_rows) == 0);
  for (; address != NULL && reading->problem == NULL; address = take_address (reading, &cursor))
    look_up_line (reading, unit, rows, n_rows, address);
  if (entries->addr != NULL)
    walk (reading, entries, DG_NO_ID, 0);
  else if (reading->problem == NULL)
    reading->problem = _ ("a .dwo file is missing");
}

gboolean
dg_dwarf_find_scopes (const DgElfFile *file, GArray *addresses, DgScopes *scopes,
                      DgDemangleFunc demangle, GCancellable *cancellable, GError **error)
{
  g_autoptr (DgDwarfNames) names = dg_dwarf_names_new (demangle);
  g_autoptr (GHashTable) paths = g_hash_table_new (NULL, NULL);
  Reading reading = { (DgCodeAddress *) (void *) addresses->data, addresses->len, scopes, names,
                      .paths = paths };
  for (guint i = 0; i < addresses->len; i++)
    {
      reading.addresses[i].scope = DG_NO_ID;
      reading.addresses[i].is_astray = reading.addresses[i].line != 0;
    }

  Dwarf *dwarf = dwarf_begin_elf (file->elf, DWARF_C_READ, NULL);
  check (&reading, dwarf != NULL);
  Dwarf_CU *unit = NULL;
  while (reading.problem == NULL && !g_cancellable_is_cancelled (cancellable))
    {
      guint8 type;
      Dwarf_Die die, split;
      const int status = dwarf_get_units (dwarf, unit, &unit, NULL, &type, &die, &split);
      check (&reading, status >= 0);
      if (status != 0)
        break;
      if (type == DW_UT_compile || type == DW_UT_skeleton)
        read_unit (&reading, &die, type == DW_UT_skeleton ? &split : &die);
    }
  dwarf_end (dwarf);
  dg_id_map_clear (&reading.functions);
  if (reading.problem == NULL)
    return !g_cancellable_set_error_if_cancelled (cancellable, error);
  g_set_error_literal (error, DG_ERROR, DG_ERROR_DAMAGED, reading.problem);
  return FALSE;
}
