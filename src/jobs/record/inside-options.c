/* Callgrind spells a C++ function as "int Cart<long>::sum[abi:cxx11]<int>(int) const".
 *
 * It keeps patterns in a prefix tree, and loses one that agrees with an earlier one up to a
 * wildcard after text. So each pattern here parts from the others within text, or in its leading
 * wildcards. Its "?" also steps over the end of a name, and Valgrind may crash on what lies there,
 * so only a pattern's first character is one. */
#include "jobs/record/inside-options.h"

#include <string.h>

#define TOGGLE "--toggle-collect="
#define SKIP "--fn-skip="

static void
add (GStrvBuilder *options, const char *start, const char *name, const char *end)
{
  g_autofree char *option = g_strconcat (start, name, end, NULL);
  g_strv_builder_add (options, option);
}

/* Bytes outside ASCII index Callgrind's tree out of bounds, so the text does not start at one. */
static const char *
get_text_from (const char *name, gsize offset)
{
  name += MIN (strlen (name), offset);
  while (*name == '*' || *name == '?' || (guchar) *name > 0x7f)
    name++;
  return name;
}

static void
add_spellings (GStrvBuilder *options, const char *name)
{
  const gboolean starts_anywhere = name[0] == '*';
  if (strpbrk (name + strspn (name, "*"), "*?") != NULL)
    {
      add (options, starts_anywhere ? TOGGLE "?" : TOGGLE "*", name,
           g_str_has_suffix (name, "*") ? "<*>(*" : "(*");
      return;
    }
  add (options, TOGGLE, name, "(*");
  add (options, TOGGLE, name, "[abi:*");
  /* Only a template's name starts with its return type. */
  const char *typed = starts_anywhere ? TOGGLE : TOGGLE "* ";
  add (options, typed, name, g_str_has_suffix (name, ">") ? "(*" : "<*>(*");
  if (starts_anywhere)
    return;
  add (options, typed, name, "[abi:*]<*");

  const char *member = g_strrstr (name, "::");
  g_autofree char *owner = g_strndup (name, member != NULL ? (gsize) (member - name) : 0);
  g_autofree char *of_template = g_strconcat (owner, "<*>", member, NULL);
  if (member != NULL)
    add (options, TOGGLE, of_template, "(*");
}

void
dg_inside_options_add (GStrvBuilder *options, const char *function)
{
  add (options, TOGGLE, function, "");
  /* One that has its parameters is spelled out. */
  const char *bracket = strrchr (function, '(');
  if (bracket != NULL && !g_str_has_prefix (bracket, "(anonymous") &&
      !g_str_has_suffix (function, "operator()"))
    return;
  add_spellings (options, function);

  /* Entering a second function that matches would turn collection off. These hold the function's
   * name, so they are skipped, which counts them with their callers. */
  if (strchr (function, '{') != NULL)
    return;
  add (options, SKIP "?*", get_text_from (function, 2), "*::{lambda*}::*");
  add (options, SKIP "?*<* ", get_text_from (function, 0), "<*>(*::{lambda*");
  add (options, SKIP "?*", get_text_from (function, 4), "*[clone .part.*");
  add (options, SKIP "?*", "", "[clone .cold]");
}
