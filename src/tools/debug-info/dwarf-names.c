/* NOLINTBEGIN(misc-no-recursion): a name has a budget of steps. */
#include "tools/debug-info/dwarf-names.h"

#include <dwarf.h>
#include <string.h>

/* Entries can refer to each other in circles. */
#define MOST_STEPS 500

struct DgDwarfNames
{
  char *(*demangle) (const char *name);
  /* From the place of an entry to a GArray of its children. */
  GHashTable *children;
  GString *text;
  int steps_left;
};

static void append_name (DgDwarfNames *names, Dwarf_Die *entry);
static void append_parameters (DgDwarfNames *names, Dwarf_Die *function);

DgDwarfNames *
dg_dwarf_names_new (char *(*demangle) (const char *name))
{
  DgDwarfNames *names = g_new0 (DgDwarfNames, 1);
  names->demangle = demangle;
  names->children = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_array_unref);
  return names;
}

void
dg_dwarf_names_free (DgDwarfNames *names)
{
  g_hash_table_unref (names->children);
  g_free (names);
}

static gboolean
follow (Dwarf_Die *die, unsigned name, Dwarf_Die *target)
{
  Dwarf_Attribute attribute;
  return dwarf_formref_die (dwarf_attr (die, name, &attribute), target) != NULL;
}

static const GArray *
get_children (DgDwarfNames *names, Dwarf_Die *parent)
{
  GArray *children = g_hash_table_lookup (names->children, parent->addr);
  if (children != NULL)
    return children;
  children = g_array_new (FALSE, FALSE, sizeof (Dwarf_Die));
  Dwarf_Die die;
  for (int status = dwarf_child (parent, &die); status == 0; status = dwarf_siblingof (&die, &die))
    g_array_append_val (children, die);
  g_hash_table_insert (names->children, parent->addr, children);
  return children;
}

gboolean
dg_dwarf_names_find_parent (DgDwarfNames *names, Dwarf_Die *die, Dwarf_Die *parent)
{
  Dwarf_Die inner;
  gboolean is_found = FALSE;
  for (gboolean goes_on = dwarf_diecu (die, &inner, NULL, NULL) != NULL; goes_on;)
    {
      const GArray *children = get_children (names, &inner);
      guint end = 0;
      for (guint high = children->len; end < high;)
        if (g_array_index (children, Dwarf_Die, (end + high) / 2).addr <= die->addr)
          end = (end + high) / 2 + 1;
        else
          high = (end + high) / 2;
      goes_on = end > 0 && g_array_index (children, Dwarf_Die, end - 1).addr != die->addr;
      if (goes_on)
        inner = g_array_index (children, Dwarf_Die, end - 1);
      if (goes_on && dwarf_tag (&inner) != DW_TAG_lexical_block)
        {
          *parent = inner;
          is_found = TRUE;
        }
    }
  return is_found;
}

/* The operator() of @type, if that is a lambda. */
static Dwarf_Die *
find_lambda_body (DgDwarfNames *names, Dwarf_Die *type)
{
  if (dwarf_tag (type) != DW_TAG_structure_type || dwarf_diename (type) != NULL)
    return NULL;
  const GArray *children = get_children (names, type);
  for (guint i = 0; i < children->len; i++)
    {
      const char *name = dwarf_diename (&g_array_index (children, Dwarf_Die, i));
      if (name != NULL && g_str_has_prefix (name, "operator()"))
        return &g_array_index (children, Dwarf_Die, i);
    }
  return NULL;
}

static gint64
get_position (Dwarf_Die *die)
{
  int line = 0, column = 0;
  dwarf_decl_line (die, &line);
  dwarf_decl_column (die, &column);
  return (gint64) line * G_MAXINT32 + column;
}

/* The lambdas in @block that are written before @position. */
static guint
count_lambdas (DgDwarfNames *names, Dwarf_Die *block, gint64 position)
{
  const GArray *children = get_children (names, block);
  guint n = 0;
  for (guint i = 0; i < children->len; i++)
    {
      Dwarf_Die *child = &g_array_index (children, Dwarf_Die, i);
      if (dwarf_tag (child) == DW_TAG_lexical_block && names->steps_left-- > 0)
        n += count_lambdas (names, child, position);
      else
        n += find_lambda_body (names, child) != NULL && get_position (child) < position;
    }
  return n;
}

static void
append_type (DgDwarfNames *names, Dwarf_Die *user, gboolean is_parameter)
{
  Dwarf_Attribute attribute;
  Dwarf_Die type, target;
  if (names->steps_left-- <= 0 ||
      dwarf_formref_die (dwarf_attr_integrate (user, DW_AT_type, &attribute), &type) == NULL)
    {
      g_string_append (names->text, "void");
      return;
    }
  const char *ending = "";
  switch (dwarf_tag (&type))
    {
    case DW_TAG_pointer_type:
      ending = "*";
      break;
    case DW_TAG_reference_type:
      ending = "&";
      break;
    case DW_TAG_rvalue_reference_type:
      ending = "&&";
      break;
    case DW_TAG_const_type:
      ending = is_parameter ? "" : " const";
      break;
    case DW_TAG_volatile_type:
      ending = is_parameter ? "" : " volatile";
      break;
    case DW_TAG_typedef:
      /* It lends its name to a type that has none. */
      if (follow (&type, DW_AT_type, &target) && dwarf_diename (&target) == NULL &&
          !dwarf_hasattr (&target, DW_AT_type))
        {
          append_name (names, &type);
          return;
        }
      break;
    case DW_TAG_restrict_type:
    case DW_TAG_array_type:
      break;
    case DW_TAG_subroutine_type:
      append_type (names, &type, FALSE);
      g_string_append_c (names->text, ' ');
      append_parameters (names, &type);
      return;
    default:
      append_name (names, &type);
      return;
    }
  append_type (names, &type, is_parameter && *ending == '\0');
  g_string_append (names->text, ending);
}

static void
append_parameters (DgDwarfNames *names, Dwarf_Die *function)
{
  const GArray *children = get_children (names, function);
  const char *separator = "";
  g_string_append_c (names->text, '(');
  for (guint i = 0; i < children->len; i++)
    {
      Dwarf_Die *child = &g_array_index (children, Dwarf_Die, i);
      if (dwarf_tag (child) != DW_TAG_formal_parameter ||
          dwarf_hasattr_integrate (child, DW_AT_artificial))
        continue;
      g_string_append (names->text, separator);
      append_type (names, child, TRUE);
      separator = ", ";
    }
  g_string_append_c (names->text, ')');
}

/* By the type that "this" points to. */
static gboolean
is_const_method (DgDwarfNames *names, Dwarf_Die *function)
{
  const GArray *children = get_children (names, function);
  Dwarf_Die type;
  for (guint i = 0; i < children->len; i++)
    {
      Dwarf_Die *child = &g_array_index (children, Dwarf_Die, i);
      if (dwarf_tag (child) == DW_TAG_formal_parameter)
        return dwarf_hasattr (child, DW_AT_artificial) && follow (child, DW_AT_type, &type) &&
               dwarf_peel_type (&type, &type) == 0 && follow (&type, DW_AT_type, &type) &&
               dwarf_tag (&type) == DW_TAG_const_type;
    }
  return FALSE;
}

static const char *
get_linkage_name (Dwarf_Die *function)
{
  Dwarf_Attribute attribute;
  const char *name =
      dwarf_formstring (dwarf_attr_integrate (function, DW_AT_linkage_name, &attribute));
  return name != NULL ? name
                      : dwarf_formstring (
                            dwarf_attr_integrate (function, DW_AT_MIPS_linkage_name, &attribute));
}

/* Of a function, a type or a namespace, with what holds it. */
static void
append_name (DgDwarfNames *names, Dwarf_Die *entry)
{
  const gboolean is_function = dwarf_tag (entry) == DW_TAG_subprogram;
  const char *linkage_name = is_function ? get_linkage_name (entry) : NULL;
  g_autofree char *demangled = linkage_name != NULL ? names->demangle (linkage_name) : NULL;
  if (linkage_name != NULL)
    {
      g_string_append (names->text, demangled != NULL ? demangled : linkage_name);
      return;
    }

  Dwarf_Die die = *entry, parent;
  while (names->steps_left-- > 0 &&
         (follow (&die, DW_AT_abstract_origin, &die) || follow (&die, DW_AT_specification, &die)))
    ;
  const gboolean has_parent =
      names->steps_left > 0 && dg_dwarf_names_find_parent (names, &die, &parent);
  if (has_parent)
    {
      append_name (names, &parent);
      g_string_append (names->text, "::");
    }
  const char *name = dwarf_diename (&die);
  Dwarf_Die *body = find_lambda_body (names, &die);
  if (body != NULL)
    {
      g_string_append (names->text, "{lambda");
      append_parameters (names, body);
      g_string_append_printf (
          names->text, "#%u}",
          1 + (has_parent ? count_lambdas (names, &parent, get_position (&die)) : 0));
    }
  else if (name != NULL)
    g_string_append (names->text, name);
  else
    g_string_append (names->text, dwarf_tag (&die) == DW_TAG_namespace ? "(anonymous namespace)"
                                                                       : "{unnamed type}");
  /* What others can call and yet has no linker's name is extern "C". */
  if (!is_function || (!has_parent && dwarf_hasattr (&die, DW_AT_external) && name != NULL &&
                       strchr (name, '<') == NULL))
    return;
  append_parameters (names, &die);
  if (is_const_method (names, &die))
    g_string_append (names->text, " const");
}

static gboolean
is_cplusplus (Dwarf_Die *function)
{
  Dwarf_Attribute attribute;
  Dwarf_Die unit;
  /* Link-time optimisation mixes languages in one unit, and refers to the one that has the name. */
  if (dwarf_attr_integrate (function, DW_AT_name, &attribute) == NULL ||
      dwarf_cu_die (attribute.cu, &unit, NULL, NULL, NULL, NULL, NULL, NULL) == NULL)
    return FALSE;
  const int language = dwarf_srclang (&unit);
  return language == DW_LANG_C_plus_plus || language == DW_LANG_C_plus_plus_11 ||
         language == DW_LANG_C_plus_plus_14;
}

/* Among template arguments, GCC has "<lambda(int)>" for "{lambda(int)#1}". */
static void
respell_lambdas (char *name)
{
  for (char *start = name; (start = strstr (start, "<lambda(")) != NULL;)
    {
      char *end = start + 1;
      for (int depth = 1; *end != '\0' && (depth += (*end == '<') - (*end == '>')) > 0;)
        end++;
      *start = '{';
      if (*end == '>')
        *end = '}';
    }
}

char *
dg_dwarf_names_dup (DgDwarfNames *names, Dwarf_Die *function, gboolean *is_guessed)
{
  static const char *const spellings[][2] = {
    { "long long unsigned int", "unsigned long long" },
    { "long unsigned int", "unsigned long" },
    { "short unsigned int", "unsigned short" },
    { "long int", "long" },
    { "short int", "short" },
    { "main()::", "main::" },
  };
  const gboolean has_linkage_name = get_linkage_name (function) != NULL;
  *is_guessed = !has_linkage_name && is_cplusplus (function);
  if (!has_linkage_name && !*is_guessed)
    return g_strdup (dwarf_diename (function));
  names->text = g_string_new (NULL);
  names->steps_left = MOST_STEPS;
  append_name (names, function);
  for (gsize i = 0; *is_guessed && i < G_N_ELEMENTS (spellings); i++)
    g_string_replace (names->text, spellings[i][0], spellings[i][1], 0);
  respell_lambdas (names->text->str);
  return g_string_free (g_steal_pointer (&names->text), FALSE);
}
/* NOLINTEND(misc-no-recursion) */
