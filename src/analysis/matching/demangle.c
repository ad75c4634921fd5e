#include "analysis/matching/demangle.h"

#include <libiberty/demangle.h>
#include <setjmp.h>
#include <string.h>

/* libiberty recurses, and back-references let a short name expand exponentially. */
#define MAX_MANGLED_BYTES 4096
#define MAX_DEMANGLED_BYTES 65536

typedef struct
{
  GString *text;
  jmp_buf escape;
} Output;

typedef int (*Demangler) (const char *mangled, int options, demangle_callbackref callback,
                          void *data);

static void
append_output (const char *text, size_t length, void *data)
{
  Output *output = data;
  if (output->text->len <= MAX_DEMANGLED_BYTES)
    g_string_append_len (output->text, text, (gssize) length);
  else
    /* The callback has no other way to stop the demangler, which keeps its state on the stack. */
    longjmp (output->escape, 1);
}

static gboolean
run_demangler (Demangler demangler, const char *name, GString *text)
{
  Output output = { .text = g_string_truncate (text, 0) };
  if (setjmp (output.escape) != 0)
    return FALSE;
  return demangler (name, DMGL_PARAMS | DMGL_ANSI, append_output, &output) != 0 && text->len > 0 &&
         g_utf8_validate_len (text->str, text->len, NULL) && strchr (text->str, '\n') == NULL;
}

/* Old versions of Valgrind take a Rust name for C++ and leave its escapes: "_$LT$T$GT$::f". */
static char *
unescape_rust (const char *name)
{
  static const char *const escapes[][2] = {
    { "$LT$", "<" }, { "$GT$", ">" }, { "$LP$", "(" }, { "$RP$", ")" }, { "$C$", "," },
    { "$RF$", "&" }, { "$BP$", "*" }, { "$SP$", "@" }, { "..", "::" },
  };
  GString *text = g_string_new (NULL);
  for (const char *c = name; *c != '\0';)
    {
      gsize i = 0;
      while (i < G_N_ELEMENTS (escapes) && strncmp (c, escapes[i][0], strlen (escapes[i][0])) != 0)
        i++;
      if (i < G_N_ELEMENTS (escapes))
        {
          g_string_append (text, escapes[i][1]);
          c += strlen (escapes[i][0]);
        }
      else if (c[0] == '$' && c[1] == 'u' && c[2] >= '2' && c[2] <= '7' &&
               g_ascii_isxdigit (c[3]) && c[4] == '$')
        {
          g_string_append_c (text, (char) ((c[2] - '0') * 16 + g_ascii_xdigit_value (c[3])));
          c += 5;
        }
      else if (c[0] == '_' && c[1] == '$' && (c == name || c[-1] == ':'))
        c++;
      else
        g_string_append_c (text, *c++);
    }
  return g_string_free (text, FALSE);
}

char *
dg_demangle (const char *name)
{
  /* Mach-O puts an underscore before every name. */
  if (name[0] == '_' && name[1] == '_' && name[2] == 'Z')
    name++;
  if (name[0] != '_' || (name[1] != 'Z' && name[1] != 'R'))
    return strchr (name, '$') != NULL && (strstr (name, "$LT$") || strstr (name, "$u7b$"))
               ? unescape_rust (name)
               : NULL;

  gsize length = strcspn (name, "@");
  const char *version = name + length;
  const char *llvm_suffix = g_strstr_len (name, (gssize) length, ".llvm.");
  if (llvm_suffix != NULL)
    length = (gsize) (llvm_suffix - name);
  if (length > MAX_MANGLED_BYTES)
    return NULL;

  g_autofree char *mangled = g_strndup (name, length);
  g_autoptr (GString) text = g_string_new (NULL);
  if (!run_demangler (rust_demangle_callback, mangled, text) &&
      !run_demangler (cplus_demangle_v3_callback, mangled, text))
    return NULL;
  if (strcmp (version, "@plt") == 0)
    g_string_append (text, version);
  return g_string_free (g_steal_pointer (&text), FALSE);
}
