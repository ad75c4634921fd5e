#include "analysis/matching/short-name.h"

#include <string.h>

#include "analysis/matching/name-keys.h"
#include "analysis/matching/qualified-name.h"
#include "model/recorded-path.h"

/* A longer name loses outer namespaces, down to its class and itself. */
#define COMFORTABLE_LENGTH 40

static void
set_scope_before (DgShortName *short_name, const char *separator)
{
  if (separator != NULL)
    g_string_append_len (short_name->scope, short_name->name->str,
                         separator - short_name->name->str);
}

/* "camlStdlib__List__map_12" is "Stdlib.List.map". Only an anonymous function keeps its stamp. */
static void
parse_ocaml (DgShortName *short_name, const char *identity)
{
  GString *name = short_name->name;
  const char *end = identity + strlen (identity);
  const char *stamp = strrchr (identity, '_');
  if (stamp != NULL && stamp[1] != '\0' && stamp[1 + strspn (stamp + 1, "0123456789")] == '\0')
    end = stamp;

  gsize scope_length = 0;
  for (const char *c = identity + strlen ("caml"); c < end; c++)
    if (c[0] == '$' && c[1] >= '2' && c[1] <= '7' && g_ascii_isxdigit (c[2]))
      {
        g_string_append_c (name, (char) ((c[1] - '0') * 16 + g_ascii_xdigit_value (c[2])));
        c += 2;
      }
    else if (c[0] == '.' || c[0] == '$' || (c[0] == '_' && c[1] == '_' && c + 2 < end))
      {
        scope_length = name->len;
        g_string_append_c (name, '.');
        c += c[0] == '_';
      }
    else
      g_string_append_c (name, *c);
  set_scope_before (short_name, name->str + scope_length);
  g_string_assign (short_name->stem, name->str);
  if (g_str_has_suffix (name->str, ".fun"))
    g_string_append (name, end);
}

/* "<method 'get' of 'dict' objects>" is "dict.get", and "<built-in method time.time>" is
 * "time.time". */
static gboolean
parse_python_builtin (DgShortName *short_name, const char *identity)
{
  if (g_str_has_prefix (identity, "<built-in method "))
    {
      const char *name = identity + strlen ("<built-in method ");
      g_string_append_len (short_name->name, name, (gssize) strcspn (name, " >"));
    }
  else if (g_str_has_prefix (identity, "<method '"))
    {
      g_auto (GStrv) pieces = g_strsplit (identity, "'", 5);
      if (g_strv_length (pieces) == 5)
        g_string_printf (short_name->name, "%s.%s", pieces[3], pieces[1]);
    }
  set_scope_before (short_name, strrchr (short_name->name->str, '.'));
  return short_name->name->len > 0;
}

/* Names of PHP, Python and the like keep all but the folders of a path. */
static void
parse_script (DgShortName *short_name, const char *identity)
{
  GString *name = short_name->name;
  const char *slash = strchr (identity, '/');
  const char *drive = strstr (identity, ":\\");
  const char *path =
      drive != NULL && drive > identity && g_ascii_isalpha (drive[-1]) ? drive - 1 : slash;
  if (path != NULL && path > identity && strchr (" :{(", path[-1]) != NULL &&
      *dg_recorded_path_get_name (path) != '\0')
    g_string_append (g_string_append_len (name, identity, path - identity),
                     dg_recorded_path_get_name (path));
  else
    g_string_append (name, identity);

  const char *separator = NULL;
  for (const char *c = name->str; *c != '\0' && *c != ' ' && *c != '{'; c++)
    if ((c[0] == '-' && c[1] == '>') || (c[0] == ':' && c[1] == ':'))
      {
        separator = c;
        break;
      }
    else if ((*c == '.' && !g_ascii_isdigit (c[1])) || *c == '\\' || *c == '#')
      separator = c;
  set_scope_before (short_name, separator);
}

static gboolean
is_closure (const char *component)
{
  return component[0] == '{' || component[0] == '$';
}

/* The last "::" before @end that is outside brackets and does not lead to a closure. */
static const char *
find_separator (const char *name, const char *end)
{
  const char *separator = NULL;
  int depth = 0;
  for (const char *c = name; c + 1 < end; c++)
    if (*c == '<' || *c == '{')
      depth++;
    else if ((*c == '>' || *c == '}') && depth > 0)
      depth--;
    else if (depth == 0 && c[0] == ':' && c[1] == ':' && !is_closure (c + 2))
      {
        separator = c++;
        if (g_str_has_prefix (c + 1, "operator"))
          break;
      }
  return separator;
}

/* Appends @length bytes of @name without the closures in angle brackets. */
static void
append_without_arguments (GString *out, const char *name, gsize length)
{
  const char *open = memchr (name, '<', length);
  const char *close = open != NULL ? memchr (open, '>', length - (gsize) (open - name)) : NULL;
  if (close == NULL || memchr (open, ':', (gsize) (close - open)) == NULL)
    g_string_append_len (out, name, (gssize) length);
  else
    g_string_append_len (g_string_append_len (out, name, open - name), close + 1,
                         name + length - close - 1);
}

/* GCC, Clang and Rust's two schemes each spell a closure in their own way. */
static void
set_stem (DgShortName *short_name)
{
  for (const char *c = short_name->name->str; *c != '\0';)
    {
      gsize length = 1 + strcspn (c + 1, "{$");
      if (c[0] == '{' || (c[0] == '$' && c[1] == '_'))
        {
          length = strcspn (c, ":>");
          g_string_append (short_name->stem, "{}");
        }
      else
        g_string_append_len (short_name->stem, c, (gssize) length);
      c += length;
    }
}

static void
parse_signature (DgShortName *short_name, const char *identity)
{
  GString *name = short_name->name;
  short_name->is_generic = dg_qualified_name_append (name, identity);
  set_stem (short_name);

  const char *separator = find_separator (name->str, name->str + name->len);
  if (separator == NULL)
    return;
  append_without_arguments (short_name->scope, name->str, (gsize) (separator - name->str));
  const char *outer = name->len > COMFORTABLE_LENGTH ? find_separator (name->str, separator) : NULL;
  if (outer != NULL)
    g_string_erase (name, 0, outer + 2 - name->str);
}

static gboolean
is_signature (const char *identity)
{
  const char *mark = strpbrk (identity, "(<:");
  if (mark == NULL || strstr (identity, ".php") != NULL || strstr (identity, ".py") != NULL)
    return FALSE;
  if (strstr (mark, "::") != NULL)
    return strstr (identity, "::/") == NULL && strchr (identity, '\\') == NULL;
  return g_str_has_prefix (identity, "operator") ||
         (mark > identity && *mark != ':' && mark[-1] != ' ' && mark[-1] != '.');
}

void
dg_short_name_parse (DgShortName *short_name, const char *identity)
{
  g_string_truncate (short_name->name, 0);
  g_string_truncate (short_name->scope, 0);
  g_string_truncate (short_name->stem, 0);
  short_name->is_generic = FALSE;

  if (dg_name_is_ocaml (identity))
    parse_ocaml (short_name, identity);
  else if (is_signature (identity))
    parse_signature (short_name, identity);
  else if (identity[0] != '<' || !parse_python_builtin (short_name, identity))
    parse_script (short_name, identity);

  if (short_name->name->len == 0)
    g_string_assign (short_name->name, identity);
  if (short_name->stem->len == 0)
    g_string_assign (short_name->stem, short_name->name->str);
}

void
dg_short_name_init (DgShortName *short_name)
{
  *short_name =
      (DgShortName){ g_string_new (NULL), g_string_new (NULL), g_string_new (NULL), FALSE };
}

void
dg_short_name_clear (DgShortName *short_name)
{
  g_string_free (short_name->name, TRUE);
  g_string_free (short_name->scope, TRUE);
  g_string_free (short_name->stem, TRUE);
}
