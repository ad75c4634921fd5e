#include "analysis/matching/code-role.h"

#include <gio/gio.h>
#include <pthread.h>
#include <string.h>

#include "model/profile.h"
#include "model/recorded-path.h"

#define N_STARTS 8192

/* From glib-compile-resources. Calling it is what links the data in. */
GResource *dg_code_roles_get_resource (void);

/* One key of one group of code-roles.ini. */
typedef struct
{
  DgRole role;
  /* NULL for "all". */
  GStrv names;
  /* Of GPatternSpec. An empty one is no limit. */
  GPtrArray *files;
  GPtrArray *objects;
  gboolean has_parameters;
} Rule;

typedef struct
{
  GArray *for_places;
  GArray *for_names;
  /* Most names are ruled out by their first three letters, which every pattern has. */
  guint8 starts_a_name[N_STARTS];
} Rules;

static const char *const role_ids[] = { "program",   "start",     "trampoline", "loader",
                                        "allocator", "collector", "library" };

static guint
hash_start (const char *name)
{
  guint hash = 0;
  for (int i = 0; i < 3 && name[i] != '\0'; i++)
    hash = hash * 67 + (guchar) name[i];
  return hash % N_STARTS;
}

static GPtrArray *
read_globs (GKeyFile *file, const char *group, const char *key)
{
  g_auto (GStrv) globs = g_key_file_get_string_list (file, group, key, NULL, NULL);
  GPtrArray *patterns = g_ptr_array_new ();
  for (GStrv glob = globs; glob != NULL && *glob != NULL; glob++)
    g_ptr_array_add (patterns, g_pattern_spec_new (*glob));
  return patterns;
}

static void
read_rule (Rules *rules, GKeyFile *file, const char *group, DgRole role)
{
  g_autofree char *all = g_key_file_get_string (file, group, "all", NULL);
  GStrv names = g_key_file_get_string_list (file, group, role_ids[role], NULL, NULL);
  if (names == NULL && g_strcmp0 (all, role_ids[role]) != 0)
    return;
  const Rule rule = { role, names, read_globs (file, group, "files"),
                      read_globs (file, group, "objects"),
                      !g_key_file_has_key (file, group, "parameters", NULL) ||
                          g_key_file_get_boolean (file, group, "parameters", NULL) };
  g_array_append_val (names != NULL ? rules->for_names : rules->for_places, rule);
  for (; names != NULL && *names != NULL; names++)
    rules->starts_a_name[hash_start (*names)] = TRUE;
}

static const Rules *all_rules;

static void
read_rules (void)
{
  g_autoptr (GBytes) text =
      g_resource_lookup_data (dg_code_roles_get_resource (), "/deltagrind/code-roles.ini", 0, NULL);
  g_autoptr (GKeyFile) file = g_key_file_new ();
  g_key_file_load_from_bytes (file, text, G_KEY_FILE_NONE, NULL);
  g_auto (GStrv) groups = g_key_file_get_groups (file, NULL);
  Rules *rules = g_new0 (Rules, 1);
  rules->for_places = g_array_new (FALSE, FALSE, sizeof (Rule));
  rules->for_names = g_array_new (FALSE, FALSE, sizeof (Rule));
  for (DgRole role = 0; role < G_N_ELEMENTS (role_ids); role++)
    for (GStrv group = groups; *group != NULL; group++)
      read_rule (rules, file, *group, role);
  all_rules = rules;
}

static const Rules *
get_rules (void)
{
  /* ThreadSanitizer does not see the lock inside g_once(). */
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once (&once, read_rules);
  return all_rules;
}

static gboolean
fits (const GPtrArray *patterns, const char *text, gboolean if_unknown)
{
  for (guint i = 0; i < patterns->len; i++)
    if (g_pattern_spec_match_string (g_ptr_array_index (patterns, i), text))
      return TRUE;
  return patterns->len == 0 || (if_unknown && dg_name_is_unknown (text));
}

static gboolean
holds_at (const Rule *rule, const char *file, const char *object)
{
  return fits (rule->files, file, rule->names != NULL) &&
         fits (rule->objects, dg_recorded_path_get_name (object), rule->names != NULL);
}

static gboolean
lists_name (const Rule *rule, const char *name)
{
  for (GStrv pattern = rule->names; *pattern != NULL; pattern++)
    {
      const char *p = *pattern;
      const char *c = name;
      while (*p == *c && *p != '\0' && *p != '*')
        p++, c++;
      if (*p == '*' || (*p == '\0' && strchr (".@(", *c) != NULL))
        return rule->has_parameters ||
               !(g_str_has_suffix (name, ")") || g_str_has_suffix (name, " const"));
    }
  return FALSE;
}

static DgRole
match_name (const char *name, const char *file, const char *object)
{
  const Rules *rules = get_rules ();
  for (guint i = 0; rules->starts_a_name[hash_start (name)] && i < rules->for_names->len; i++)
    {
      const Rule *rule = &g_array_index (rules->for_names, Rule, i);
      if (lists_name (rule, name) && holds_at (rule, file, object))
        return rule->role;
    }
  return DG_ROLE_PROGRAM;
}

const char *
dg_name_skip_to_namespace (const char *name)
{
  if (name[0] == '<' && strstr (name, "::") != NULL)
    return name + strspn (name, "<&");
  const char *start = name;
  int depth = 0;
  for (const char *c = name; *c != '\0' && (depth > 0 || *c != '('); c++)
    if (*c == '<')
      depth++;
    else if (*c == '>' && depth > 0)
      depth--;
    else if (depth == 0 && *c == 'o' && g_str_has_prefix (c, "operator"))
      break;
    else if (depth == 0 && *c == ' ')
      start = c + 1;
  return start;
}

/* std::function and std::thread usually have the body of the user's lambda inlined in these. */
static gboolean
holds_closure_body (const char *name)
{
  return (strstr (name, "::_M_invoke(") != NULL || strstr (name, "::_M_run(") != NULL ||
          strstr (name, "::__function::__func<") != NULL) &&
         (strstr (name, "{lambda") != NULL || strstr (name, "$_") != NULL);
}

DgRole
dg_role_of_place (const char *file, const char *object)
{
  const GArray *rules = get_rules ()->for_places;
  for (guint i = 0; i < rules->len; i++)
    if (holds_at (&g_array_index (rules, Rule, i), object[0] == '\0' ? file : "", object))
      return g_array_index (rules, Rule, i).role;
  return DG_ROLE_PROGRAM;
}

DgRole
dg_role_of_function (const char *name, const char *file, const char *object, DgRole of_place)
{
  /* Callgrind finds no object for the sections that hold the stubs. */
  if (object[0] == '\0' && name[0] == '0' && name[1] == 'x')
    return DG_ROLE_TRAMPOLINE;
  const char *mark = name + strcspn (name, " <@");
  if (*mark != '\0' && g_str_has_suffix (mark, "@plt"))
    return DG_ROLE_TRAMPOLINE;

  DgRole role = match_name (name, file, object);
  if (role == DG_ROLE_PROGRAM && *mark != '\0')
    role = match_name (dg_name_skip_to_namespace (name), file, object);
  if (role == DG_ROLE_LIBRARY && holds_closure_body (name))
    return DG_ROLE_PROGRAM;
  if (role == DG_ROLE_TRAMPOLINE || of_place == DG_ROLE_PROGRAM)
    return role;
  return of_place == DG_ROLE_LIBRARY && role != DG_ROLE_PROGRAM ? role : of_place;
}
