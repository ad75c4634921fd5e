#include "analysis/matching/rewrite-rules.h"

#include <glib/gi18n.h>
#include <string.h>

#include "model/errors.h"
#include "model/plain-text.h"

/* Far more than any real name needs. It stops rules that multiply a name's length. */
#define MAX_GROWTH_BYTES 65536
#define MAX_QUOTED_CHARS 120

typedef struct
{
  GRegex *pattern;
  /* In GRegex's syntax. */
  char *replacement;
  gboolean global;
} Rule;

static void
clear_rule (gpointer data)
{
  Rule *rule = data;
  g_clear_pointer (&rule->pattern, g_regex_unref);
  g_free (rule->replacement);
}

/* The text up to the next unescaped @delimiter, which *@cursor moves past. NULL without one. */
static char *
take_field (const char **cursor, char delimiter)
{
  for (const char *c = *cursor; *c != '\0'; c++)
    if (*c == '\\' && c[1] != '\0')
      c++;
    else if (*c == delimiter)
      {
        char *field = g_strndup (*cursor, (gsize) (c - *cursor));
        *cursor = c + 1;
        return field;
      }
  return NULL;
}

/* cg_diff was Perl and is now Python, so both $1 and \1 name a group. */
static char *
translate_replacement (const char *text)
{
  GString *out = g_string_new (NULL);
  for (const char *c = text; *c != '\0'; c++)
    if (c[0] == '$' && (g_ascii_isdigit (c[1]) || c[1] == '&'))
      {
        c++;
        g_string_append_printf (out, "\\g<%c>", *c == '&' ? '0' : *c);
      }
    else if (c[0] == '$' && c[1] == '{' && g_ascii_isdigit (c[2]) && c[3] == '}')
      {
        g_string_append_printf (out, "\\g<%c>", c[2]);
        c += 3;
      }
    else if (c[0] == '\\' && g_ascii_ispunct (c[1]))
      {
        if (*++c == '\\')
          g_string_append_c (out, '\\');
        g_string_append_c (out, *c);
      }
    else
      g_string_append_c (out, *c);
  return g_string_free (out, FALSE);
}

/* Without a @reason, it is the form that is wrong. */
static gboolean
refuse (const char *expression, const char *reason, GError **error)
{
  g_autofree char *quoted = dg_plain_text (expression, MAX_QUOTED_CHARS);
  g_autofree char *plain_reason = reason != NULL ? dg_plain_text (reason, 0) : NULL;
  /* Translators: a rewrite rule, then what is wrong with it. */
  return dg_fail (error, DG_ERROR_BAD_OPTION, _ ("The rule “%s” is not valid: %s"), quoted,
                  reason != NULL ? plain_reason
                                 : _ ("write it as s/OLD/NEW/, optionally followed by g or i"));
}

static gboolean
parse_rule (Rule *rule, const char *expression, GError **error)
{
  if (!g_utf8_validate (expression, -1, NULL) || expression[0] != 's' ||
      !g_ascii_ispunct (expression[1]) || expression[1] == '\\')
    return refuse (expression, NULL, error);

  const char *flags = expression + 2;
  g_autofree char *pattern = take_field (&flags, expression[1]);
  g_autofree char *replacement = pattern != NULL ? take_field (&flags, expression[1]) : NULL;
  if (replacement == NULL || flags[strspn (flags, "gi")] != '\0')
    return refuse (expression, NULL, error);

  g_autoptr (GError) problem = NULL;
  rule->global = strchr (flags, 'g') != NULL;
  rule->replacement = translate_replacement (replacement);
  rule->pattern = g_regex_new (
      pattern, strchr (flags, 'i') != NULL ? G_REGEX_CASELESS : G_REGEX_DEFAULT, 0, &problem);
  if (rule->pattern == NULL || !g_regex_check_replacement (rule->replacement, NULL, &problem))
    return refuse (expression, problem->message, error);
  return TRUE;
}

GArray *
dg_rewrite_rules_new (const char *const *expressions, GError **error)
{
  g_autoptr (GArray) rules = g_array_new (FALSE, TRUE, sizeof (Rule));
  g_array_set_clear_func (rules, clear_rule);
  for (guint i = 0; expressions != NULL && expressions[i] != NULL; i++)
    {
      g_array_set_size (rules, i + 1);
      if (!parse_rule (&g_array_index (rules, Rule, i), expressions[i], error))
        return NULL;
    }
  return g_steal_pointer (&rules);
}

typedef struct
{
  const Rule *rule;
  gsize max_length;
} Replacing;

/* Returns TRUE to stop. */
static gboolean
replace_match (const GMatchInfo *match, GString *result, gpointer data)
{
  const Replacing *replacing = data;
  g_autofree char *text =
      g_match_info_expand_references (match, replacing->rule->replacement, NULL);
  if (text != NULL)
    g_string_append (result, text);
  return !replacing->rule->global || result->len > replacing->max_length;
}

char *
dg_rewrite_rules_apply (const GArray *rules, const char *text)
{
  g_autofree char *result = NULL;
  for (guint i = 0; i < rules->len; i++)
    {
      Replacing replacing = { &g_array_index (rules, Rule, i), strlen (text) + MAX_GROWTH_BYTES };
      g_autofree char *next =
          g_regex_replace_eval (replacing.rule->pattern, result != NULL ? result : text, -1, 0, 0,
                                replace_match, &replacing, NULL);
      if (next == NULL || strlen (next) > replacing.max_length || !g_utf8_validate (next, -1, NULL))
        continue;
      g_free (result);
      result = g_strdelimit (g_steal_pointer (&next), "\n", ' ');
    }
  return result != NULL && strcmp (result, text) != 0 ? g_steal_pointer (&result) : NULL;
}
