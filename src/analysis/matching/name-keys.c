#include "analysis/matching/name-keys.h"

#include <string.h>

#define DIGITS "0123456789"
#define HEX_DIGITS "0123456789abcdef"
#define RUST_HASH_DIGITS 16

static const char *const clone_words[] = {
  "constprop",   "isra",    "part",    "cold",   "lto_priv", "llvm",     "localalias", "clone",
  "specialized", "argprom", "argelim", "__uniq", "hot",      "unlikely", "__part",     NULL,
};
static const char *const fragment_words[] = { "part", "cold", "unlikely", "__part", NULL };

/* A variant's name ends in one of these, and then any of these or of the modifiers. */
static const char *const cpu_words[] = {
  "sse",     "sse2",     "ssse3",     "sse4",    "sse41", "sse42",  "avx",    "avx2",
  "avx512",  "avx512f",  "evex",      "evex512", "erms",  "fma",    "fma3",   "fma4",
  "ia32",    "generic",  "asimd",     "simd",    "neon",  "sve",    "mops",   "a64fx",
  "falkor",  "thunderx", "thunderx2", "kunpeng", "emag",  "power7", "power8", "power9",
  "power10", "xsave",    "xsavec",    "fxsave",  NULL,
};
static const char *const cpu_modifiers[] = {
  "unaligned", "movbe", "rtm", "back", "no", "bsf", "vzeroupper", "1", "2", NULL,
};

static gboolean
is_one_of (const char *const *words, const char *text, gsize length)
{
  for (; *words != NULL; words++)
    if ((*words)[0] == text[0] && strncmp (*words, text, length) == 0 && (*words)[length] == '\0')
      return TRUE;
  return FALSE;
}

static gboolean
starts_with (const char *text, const char *prefix)
{
  return text[0] == prefix[0] && strncmp (text, prefix, strlen (prefix)) == 0;
}

static gboolean
is_word_char (char c)
{
  return g_ascii_isalnum (c) || c == '_';
}

/* The length of the run of suffixes at @dot, such as ".isra.0.cold". A bare word needs a number
 * unless it is "cold", or the Python method "Tree.clone" would be a clone of "Tree". */
static gsize
measure_clone_suffixes (const char *dot, DgNameTraits *traits)
{
  const char *c = dot;
  while (*c == '.')
    {
      gsize length = 0;
      while (is_word_char (c[1 + length]))
        length++;
      const gboolean numbered = c[1 + length] == '.' && g_ascii_isdigit (c[2 + length]);
      const gboolean is_word = is_one_of (clone_words, c + 1, length) &&
                               (numbered || c > dot || starts_with (c, ".cold") ||
                                starts_with (c, ".localalias") || starts_with (c, ".arg"));
      if (!is_word && (c == dot || length == 0 || !g_ascii_isxdigit (c[1])))
        break;
      traits->is_clone = TRUE;
      traits->is_fragment |= is_one_of (fragment_words, c + 1, length);
      c += 1 + length;
    }
  return (gsize) (c - dot);
}

/* How many bytes at @c are decoration that says nothing about which function it is. */
static gsize
measure_decoration (const char *c, DgNameTraits *traits)
{
  switch (*c)
    {
    case '.':
      return measure_clone_suffixes (c, traits);
    case '@':
      if (c[1] == '@' || g_ascii_isupper (c[1]))
        return strspn (c, "@ABCDEFGHIJKLMNOPQRSTUVWXYZ_." DIGITS);
      return 0;
    case ':':
      if (c[1] != ':' || c[2] != 'h' || strspn (c + 3, HEX_DIGITS) != RUST_HASH_DIGITS)
        return 0;
      traits->is_clone = TRUE;
      return 3 + RUST_HASH_DIGITS;
    case '[':
      {
        /* An ABI tag, or the hash of a Rust crate. */
        gsize length = 1 + strspn (c + 1, HEX_DIGITS);
        if (starts_with (c, "[abi:"))
          for (length = 5; is_word_char (c[length]);)
            length++;
        else if (length < RUST_HASH_DIGITS / 2)
          return 0;
        return c[length] == ']' ? length + 1 : 0;
      }
    case ' ':
      if (starts_with (c, " [clone ."))
        {
          const gsize length = 8 + strcspn (c + 8, " ]");
          /* These are bodies of their own, not copies. */
          if (c[length] != ']' || starts_with (c + 8, "._omp_fn"))
            return 0;
          measure_clone_suffixes (c + 8, traits);
          traits->is_clone = TRUE;
          return length + 1;
        }
      /* Python prints where a type object lies. */
      return starts_with (c, " at 0x") ? 6 + strspn (c + 6, HEX_DIGITS) : 0;
    default:
      return 0;
    }
}

static void
find_identity (DgNameKeys *keys, const char *name)
{
  for (const char *c = name; *c != '\0';)
    {
      const gsize decoration = c > name ? measure_decoration (c, &keys->traits) : 0;
      const gsize kept = decoration > 0 ? 0 : 1 + strcspn (c + 1, ".@:[ ");
      g_string_append_len (keys->identity, c, (gssize) kept);
      c += decoration + kept;
    }
}

/* Where the CPU variant starts in a name like "__memcpy_avx_unaligned_erms", or 0. */
static gsize
find_cpu_variant (const char *name, gsize length)
{
  if (!starts_with (name, "__") && !starts_with (name, "_dl_"))
    return 0;
  gsize variant = 0;
  for (gsize end = length, start = length; start-- > 3;)
    if (name[start] == '_')
      {
        if (is_one_of (cpu_words, name + start + 1, end - start - 1))
          variant = start;
        else if (!is_one_of (cpu_modifiers, name + start + 1, end - start - 1))
          break;
        end = start;
      }
  return variant;
}

static gboolean
follows (const char *name, const char *c, const char *prefix)
{
  const gsize length = strlen (prefix);
  return (gsize) (c - name) >= length && memcmp (c - length, prefix, length) == 0;
}

/* Whether the digits from @c to @end number a closure. */
static gboolean
is_closure_number (const char *name, const char *c, const char *end)
{
  return (c[-1] == '#' && *end == '}') || follows (name, c, "$_") || follows (name, c, "'lambda");
}

/* Whether the digits from @c to @end are a line, a stamp or another running number. */
static gboolean
is_running_number (const char *name, const char *c, const char *end)
{
  if (c[-1] == ':')
    return !follows (name, c, "::") && (*end == '\0' || strchr ("})]$:> ", *end) != NULL);
  if (c[-1] == '_')
    return *end == '\0' && dg_name_is_ocaml (name);
  if (c[-1] == '.')
    return *end == '\0' || *end == ']';
  return follows (name, c, ".func");
}

/* Goes back from the number of a closure to the start of its qualified name. */
static void
note_closure (DgNameKeys *keys, const char *name, const char *end)
{
  const char *start = end;
  for (int depth = 0; start > name; start--)
    if (start[-1] == ')' || start[-1] == '>')
      depth++;
    else if (depth > 0 && (start[-1] == '(' || start[-1] == '<'))
      depth--;
    else if (depth == 0 && strchr ("(<, ", start[-1]) != NULL)
      break;
  g_string_append_len (keys->closure, start, end - start);
}

/* The length of the folders of a path that starts at @c, as in PHP's and Python's names. */
static gsize
measure_folders (const char *name, const char *c)
{
  const gboolean is_absolute =
      c[0] == '/' || (g_ascii_isalpha (c[0]) && c[1] == ':' && (c[2] == '\\' || c[2] == '/'));
  if (!is_absolute || c == name ||
      (strchr (" :{(", c[-1]) == NULL && !follows (name, c, "anonymous")))
    return 0;
  gsize folders = 0;
  for (gsize i = 0; c[i] != '\0' && c[i] != '}'; i++)
    if (c[i] == '/' || c[i] == '\\')
      folders = i + 1;
  /* A lone slash is a division. */
  return folders > 1 ? folders : 0;
}

/* glibc has several names for one function, and tools do not agree on which to show. */
static const char *
skip_alias_prefix (const char *name)
{
  static const char *const allocators[] = { "malloc", "calloc", "realloc", "free", NULL };
  if (starts_with (name, "__GI_") && name[strlen ("__GI_")] != '\0')
    name += strlen ("__GI_");
  const char *rest = name + strlen (starts_with (name, "__libc_") ? "__libc_" : "");
  if (rest > name && g_strv_contains (allocators, rest))
    return rest;
  return name[0] == 'c' && strcmp (name, "cfree") == 0 ? name + 1 : name;
}

static void
find_shape (DgNameKeys *keys)
{
  const char *name = skip_alias_prefix (keys->identity->str);
  const gsize length = keys->identity->len - (gsize) (name - keys->identity->str);
  const gsize variant = find_cpu_variant (name, length);
  keys->traits.is_cpu_variant = variant > 0;
  if (variant > 0)
    {
      g_string_append (g_string_append_len (keys->shape, name, (gssize) variant), "_*");
      return;
    }
  if (strpbrk (name, DIGITS "/\\") == NULL)
    {
      g_string_append_len (keys->shape, name, (gssize) length);
      return;
    }

  for (const char *c = name; *c != '\0';)
    {
      c += measure_folders (name, c);
      if (*c == '\0')
        break;
      if (c == name || !g_ascii_isdigit (*c))
        {
          g_string_append_c (keys->shape, *c++);
          continue;
        }
      const char *end = c + strspn (c, DIGITS);
      /* PHP gives a closure's first and last line. */
      if (c[-1] == ':' && end[0] == '-' && g_ascii_isdigit (end[1]))
        end += 1 + strspn (end + 1, DIGITS);
      const gboolean is_closure = is_closure_number (name, c, end);
      if (is_closure || is_running_number (name, c, end))
        {
          if (keys->traits.kind == DG_NAME_PLAIN)
            keys->traits.ordinal = g_ascii_strtoull (c, NULL, 10);
          keys->traits.kind = DG_NAME_NUMBERED;
          if (is_closure && keys->closure->len == 0)
            note_closure (keys, name, end);
          /* The first of several namesakes often has no suffix at all. */
          if ((c[-1] == ':' || c[-1] == '.') && keys->shape->len > 1)
            g_string_truncate (keys->shape, keys->shape->len - 1);
        }
      else
        g_string_append_len (keys->shape, c, end - c);
      c = end;
    }
}

/* With --skip-plt=no, Callgrind says which addresses are stubs. */
static gboolean
is_address (const char *name)
{
  const gsize n_digits = starts_with (name, "0x") ? strspn (name + 2, HEX_DIGITS "ABCDEF") : 0;
  return n_digits > 0 &&
         (name[2 + n_digits] == '\0' || g_str_equal (name + 2 + n_digits, " [PLT]"));
}

void
dg_name_keys_parse (DgNameKeys *keys, const char *name)
{
  keys->traits = (DgNameTraits){ DG_NAME_PLAIN };
  g_string_truncate (keys->identity, 0);
  g_string_truncate (keys->shape, 0);
  g_string_truncate (keys->closure, 0);

  if (is_address (name))
    {
      keys->traits.kind = DG_NAME_ADDRESS;
      keys->traits.ordinal = g_ascii_strtoull (name + 2, NULL, 16);
      g_string_append (keys->identity, name);
      g_string_append (keys->shape, DG_ADDRESS_SHAPE);
      return;
    }
  find_identity (keys, name);
  find_shape (keys);
}

void
dg_name_keys_init (DgNameKeys *keys)
{
  *keys = (DgNameKeys){ .identity = g_string_new (NULL),
                        .shape = g_string_new (NULL),
                        .closure = g_string_new (NULL) };
}

void
dg_name_keys_clear (DgNameKeys *keys)
{
  g_string_free (keys->identity, TRUE);
  g_string_free (keys->shape, TRUE);
  g_string_free (keys->closure, TRUE);
}
