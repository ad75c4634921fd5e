#include "analysis/matching/qualified-name.h"

#include <string.h>

/* Brackets are read again for each level of "<<A as B>::C as D>", so the levels are limited. */
#define MAX_LEVELS 4

typedef struct
{
  const char *start;
  const char *end;
} Span;

static gboolean append_path (GString *out, Span text, int level);

static gboolean
is_word_char (char c)
{
  return g_ascii_isalnum (c) || c == '_';
}

static gboolean
is_at (const char *c, const char *end, const char *prefix)
{
  const gsize length = strlen (prefix);
  return (gsize) (end - c) >= length && memcmp (c, prefix, length) == 0;
}

/* +1 where a bracket opens, -1 where one closes. @c is not the first of its text. */
static int
bracket_step (const char *c)
{
  if (*c == '(' || *c == '<' || *c == '{' || *c == '[')
    return 1;
  return *c == ')' || *c == '}' || *c == ']' || (*c == '>' && c[-1] != '-') ? -1 : 0;
}

/* Just past the bracket that closes the one at @open. */
static const char *
skip_brackets (const char *open, const char *end)
{
  const char *c = open + 1;
  for (int depth = 1; c < end && depth > 0; c++)
    depth += bracket_step (c);
  return c;
}

static const char *
find_outside_brackets (Span text, const char *word)
{
  for (const char *c = text.start; c < text.end;)
    if (is_at (c, text.end, word))
      return c;
    else
      c = bracket_step (c) > 0 ? skip_brackets (c, text.end) : c + 1;
  return NULL;
}

/* Rust's "<Type as Trait>", "<impl Trait for Type>" and "<Type>" all stand for the type. */
static gboolean
append_rust_type (GString *out, Span inside, int level)
{
  const char *as = find_outside_brackets (inside, " as ");
  const char *for_type = find_outside_brackets (inside, " for ");
  if (as != NULL)
    inside.end = as;
  else if (for_type != NULL)
    inside.start = for_type + strlen (" for ");
  while (inside.start < inside.end && (*inside.start == '&' || *inside.start == '*'))
    inside.start++;
  g_string_truncate (out, 0);
  return append_path (out, inside, level + 1);
}

static void
append_closure_argument (GString *out, Span arguments, int level)
{
  static const char *const marks[] = { "::{lambda", "::$_", "::{closure" };
  const char *mark = NULL;
  for (gsize i = 0; i < G_N_ELEMENTS (marks) && mark == NULL; i++)
    mark = memmem (arguments.start, (gsize) (arguments.end - arguments.start), marks[i],
                   strlen (marks[i]));
  if (mark == NULL)
    return;

  Span closure = { mark, mark + strlen ("::$_") };
  if (mark[2] == '{')
    closure.end = skip_brackets (mark + 2, arguments.end);
  else
    while (closure.end < arguments.end && g_ascii_isdigit (*closure.end))
      closure.end++;
  for (int depth = 0; closure.start > arguments.start; closure.start--)
    {
      const char *previous = closure.start - 1;
      depth -= bracket_step (previous);
      if (depth < 0 || (depth == 0 && *previous == ' ' && !is_at (previous, mark, " const::")))
        break;
    }

  g_autoptr (GString) name = g_string_new (NULL);
  append_path (name, closure, MAX (level + 1, MAX_LEVELS - 1));
  g_string_append_printf (out, "<%s>", name->str);
}

/* Appends the operator at @c, whose own brackets and spaces are no syntax. Returns its end. */
static const char *
append_operator (GString *out, const char *c, const char *end)
{
  const char *stop = c + strlen ("operator");
  if (is_at (stop, end, "()") || is_at (stop, end, "[]"))
    stop += 2;
  else if (stop < end && *stop == ' ')
    while (stop < end && *stop != '(' && *stop != '<')
      stop++;
  else
    /* After any other sign, "<" starts the template arguments. */
    for (const char *sign = stop; stop < end && strchr ("+-*/%^&|~!=<>,", *stop) != NULL; stop++)
      if (*stop == '<' && stop > sign && (stop > sign + 1 || *sign != '<'))
        break;
  g_string_append_len (out, c, stop - c);
  return is_at (stop, end, " <") ? stop + 1 : stop;
}

/* The length of what at @c adds nothing to a name: qualifiers and invisible namespaces. */
static gsize
measure_filler (const char *c, const char *end)
{
  static const char *const fillers[] = {
    "(anonymous namespace)::",
    "__cxx11::",
    "__1::",
    "__rustc::",
    " const",
    " volatile",
    " &&",
    " &",
  };
  for (gsize i = 0; i < G_N_ELEMENTS (fillers); i++)
    if (*c == fillers[i][0] && is_at (c, end, fillers[i]))
      {
        const gsize length = strlen (fillers[i]);
        if (*c != ' ' || c + length == end || !is_word_char (c[length]))
          return length;
      }
  return 0;
}

static gboolean
append_path (GString *out, Span text, int level)
{
  gboolean is_generic = FALSE;
  gboolean shows_closure = level >= MAX_LEVELS - 1;
  for (const char *c = text.start; c < text.end;)
    {
      const gsize filler = measure_filler (c, text.end);
      if (filler > 0)
        c += filler;
      else if (is_word_char (*c))
        {
          const char *word = c;
          while (c < text.end && is_word_char (*c))
            c++;
          if (c - word == (gssize) strlen ("operator") && is_at (word, c, "operator"))
            c = append_operator (out, word, text.end);
          else
            g_string_append_len (out, word, c - word);
        }
      else if (*c == '<')
        {
          const char *close = skip_brackets (c, text.end);
          const Span inside = { c + 1, MAX (c + 1, close - (close[-1] == '>')) };
          if (level < MAX_LEVELS && (c == text.start || is_at (c, text.end, "<impl ")))
            is_generic |= append_rust_type (out, inside, level);
          else
            {
              /* Rust writes "f::<T>". */
              if (out->len >= 2 && strcmp (out->str + out->len - 2, "::") == 0)
                g_string_truncate (out, out->len - 2);
              const gsize length = out->len;
              if (!shows_closure)
                append_closure_argument (out, inside, level);
              shows_closure |= out->len > length;
              is_generic = TRUE;
            }
          c = close;
        }
      else if (*c == '(' && c > text.start)
        c = skip_brackets (c, text.end);
      else if (*c == '(' || *c == '[' || (*c == '{' && !is_at (c, text.end, "{lambda")))
        {
          const char *close = skip_brackets (c, text.end);
          g_string_append_len (out, c, close - c);
          c = close;
        }
      else if (*c == ' ' && c + 1 < text.end && c[1] != '[')
        {
          /* What came before was the return type. */
          g_string_truncate (out, 0);
          shows_closure = level >= MAX_LEVELS - 1;
          c++;
        }
      else
        g_string_append_c (out, *c++);
    }
  return is_generic;
}

gboolean
dg_qualified_name_append (GString *out, const char *signature)
{
  const char *thunk = strstr (signature, " thunk to ");
  const char *start = thunk != NULL ? thunk + strlen (" thunk to ") : signature;
  const gboolean is_generic = append_path (out, (Span){ start, start + strlen (start) }, 0);

  /* A lambda is its call operator. */
  const gsize call_length = strlen ("::operator()");
  if (out->len > call_length && g_str_has_suffix (out->str, "::operator()"))
    {
      const char *last = out->str + out->len - call_length - 1;
      while (last > out->str && g_ascii_isdigit (*last))
        last--;
      if (*last == '}' || (last > out->str && last[-1] == '$'))
        g_string_truncate (out, out->len - call_length);
    }
  if (thunk != NULL)
    g_string_append (out, " [thunk]");
  return is_generic;
}
