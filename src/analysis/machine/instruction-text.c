#include "analysis/machine/instruction-text.h"

#include <string.h>

#include "analysis/matching/short-name.h"

/* Whether the first word of @text is one of @words, each of which has a space on either side. */
static gboolean
starts_with_any (const char *text, const char *words)
{
  char word[16];
  g_snprintf (word, sizeof word, " %.*s ", (int) strcspn (text, " ,"), text);
  return strstr (words, word) != NULL;
}

DgInstructionExit
dg_instruction_get_exit (const char *text, guint64 *target)
{
  if (text == NULL)
    return DG_EXIT_GOES_ON;
  while (starts_with_any (text, " bnd notrack rep repz cs ds ") && strchr (text, ' ') != NULL)
    text = strchr (text, ' ') + strspn (strchr (text, ' '), " ");
  if (starts_with_any (text, " ret retq retl retaa retab "))
    return DG_EXIT_RETURNS;
  const gboolean always = starts_with_any (text, " jmp jmpq jmpl b br ");
  if (!always && !(text[0] == 'j' && !g_str_has_prefix (text, "jal")) &&
      !g_str_has_prefix (text, "b.") && !starts_with_any (text, " cbz cbnz tbz tbnz loop "))
    return DG_EXIT_GOES_ON;

  /* The address is the last word before the name. A stripped binary may have no name. */
  const char *end = strstr (text, " <");
  const char *word = g_strrstr_len (text, end != NULL ? end - text : -1, " ");
  if (target != NULL && word != NULL && strstr (text, " *") == NULL &&
      !g_str_has_prefix (text, "br"))
    *target = g_ascii_strtoull (word, NULL, 16);
  return always ? DG_EXIT_JUMPS : DG_EXIT_BRANCHES;
}

gboolean
dg_instruction_repeats (const char *text)
{
  return text != NULL && starts_with_any (text, " rep repz repnz repe repne ") &&
         dg_instruction_get_exit (text, NULL) == DG_EXIT_GOES_ON;
}

gboolean
dg_instruction_is_padding (const char *text)
{
  return text != NULL &&
         (starts_with_any (text, " nop nopl nopw data16 int3 ") ||
          g_str_has_prefix (text, "cs nop") || g_str_equal (text, "xchg   %ax,%ax"));
}

char *
dg_instruction_shorten (const char *text)
{
  const char *open = strstr (text, " <");
  if (open == NULL || !g_str_has_suffix (open, ">"))
    return g_strdup (text);
  g_autofree char *name = g_strndup (open + 2, strlen (open) - 3);
  const char *ending = g_strrstr (name, "+0x");
  if (ending == NULL)
    ending = strchr (name, '@');
  const gsize length = ending != NULL ? (gsize) (ending - name) : strlen (name);
  name[length] = '\0';

  g_auto (DgShortName) short_name = { 0 };
  dg_short_name_init (&short_name);
  dg_short_name_parse (&short_name, name);
  return g_strdup_printf ("%.*s <%s%s", (int) (open - text), text, short_name.name->str,
                          open + 2 + length);
}

char *
dg_instruction_dup_key (const char *text)
{
  static GRegex *placement;
  if (g_once_init_enter (&placement))
    g_once_init_leave (&placement, g_regex_new ("\\b(0x)?[0-9a-f]+ (<.*[+-]0x[0-9a-f]+>|(?=<))|"
                                                "-?(0x)?[0-9a-f]+(?=\\(%rip\\))",
                                                G_REGEX_RAW, G_REGEX_MATCH_DEFAULT, NULL));
  char *key = g_regex_replace_literal (placement, text, -1, 0, "", 0, NULL);
  return key != NULL ? key : g_strdup (text);
}
