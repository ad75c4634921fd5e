#include "tools/ctags.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <string.h>

#include "model/plain-text.h"
#include "model/recorded-path.h"
#include "tools/answers.h"
#include "tools/host.h"
#include "tools/process.h"

#define MAX_OUTPUT_BYTES ((gsize) 256 << 20)

enum
{
  FIELD_FILE,
  FIELD_FIRST,
  FIELD_LAST,
  FIELD_KIND,
  FIELD_LANGUAGE,
  FIELD_SCOPE,
  FIELD_NAME,
  N_FIELDS
};

static gboolean
is_function (char *const *fields)
{
  static const char *const kinds[] = { "function", "method", "func", "subroutine", NULL };
  return g_strv_contains (kinds, fields[FIELD_KIND]) ||
         (g_str_equal (fields[FIELD_KIND], "member") &&
          g_str_equal (fields[FIELD_LANGUAGE], "Python"));
}

static void
add_definition (GPtrArray *files, char *const *fields)
{
  static const char *const other_kinds[] = { "macro",   "variable", "constant", "const",
                                             "struct",  "class",    "union",    "enum",
                                             "typedef", "type",     NULL };
  const guint64 index = g_ascii_strtoull (fields[FIELD_FILE], NULL, 10);
  /* Lambdas and unnamed types are told by what holds them. */
  if (index >= files->len || g_str_has_prefix (fields[FIELD_NAME], "__anon") ||
      g_str_has_prefix (fields[FIELD_NAME], "AnonymousFunction") ||
      !(is_function (fields) || g_strv_contains (other_kinds, fields[FIELD_KIND])))
    return;
  /* The innermost scope is enough to tell namesakes apart. */
  const char *scope = fields[FIELD_SCOPE] + strlen (fields[FIELD_SCOPE]);
  while (scope > fields[FIELD_SCOPE] && strchr (":.\\", scope[-1]) == NULL)
    scope--;
  g_autofree char *name = *scope == '\0' || g_str_has_prefix (scope, "__anon")
                              ? g_strdup (fields[FIELD_NAME])
                              : g_strconcat (scope, "::", fields[FIELD_NAME], NULL);
  /* As demanglers spell "operator []". */
  char *space = strstr (name, "operator ");
  if (space != NULL && !g_ascii_isalpha (space[strlen ("operator ")]))
    memmove (space + strlen ("operator"), space + strlen ("operator "),
             strlen (space + strlen ("operator")));
  const DgDefinition definition = { dg_plain_text (name, 0), is_function (fields),
                                    (guint32) g_ascii_strtoull (fields[FIELD_FIRST], NULL, 10),
                                    (guint32) g_ascii_strtoull (fields[FIELD_LAST], NULL, 10) };
  g_array_append_val (g_ptr_array_index (files, index), definition);
}

static void
clear_definition (gpointer definition)
{
  g_free (((DgDefinition *) definition)->name);
}

static int
compare_definitions (gconstpointer first, gconstpointer second)
{
  const DgDefinition *a = first;
  const DgDefinition *b = second;
  return (a->first_line > b->first_line) - (a->first_line < b->first_line);
}

static GPtrArray *
parse (const char *output, guint n)
{
  GPtrArray *files = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  for (guint i = 0; i < n; i++)
    {
      g_ptr_array_add (files, g_array_new (FALSE, FALSE, sizeof (DgDefinition)));
      g_array_set_clear_func (g_ptr_array_index (files, i), clear_definition);
    }
  for (const char *line = output, *end; (end = strchr (line, '\n')) != NULL; line = end + 1)
    {
      g_autofree char *copy = g_strndup (line, (gsize) (end - line));
      g_auto (GStrv) fields = g_strsplit (copy, "\t", N_FIELDS);
      if (g_strv_length (fields) == N_FIELDS)
        add_definition (files, fields);
    }
  for (guint i = 0; i < n; i++)
    g_array_sort (g_ptr_array_index (files, i), compare_definitions);
  return files;
}

/* Writes each text as NUMBER.EXTENSION, so that no name from a profile reaches the command. */
static gboolean
write_inputs (const char *folder, const DgCtagsInput *inputs, guint n, GError **error)
{
  for (guint i = 0; i < n; i++)
    {
      const char *extension = strrchr (dg_recorded_path_get_name (inputs[i].path), '.');
      g_autofree char *name = g_strdup_printf ("%u%.10s", i, extension != NULL ? extension : ".h");
      g_autofree char *path = g_build_filename (
          folder, g_strcanon (name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS ".+", '_'), NULL);
      gsize size = 0;
      const char *text = g_bytes_get_data (inputs[i].text, &size);
      if (!g_file_set_contents_full (path, text, (gssize) size, G_FILE_SET_CONTENTS_NONE, 0600,
                                     error))
        return FALSE;
    }
  return TRUE;
}

GPtrArray *
dg_ctags_list_definitions (const DgCtagsInput *inputs, guint n, GCancellable *cancellable,
                           GError **error)
{
  g_autoptr (GString) question = dg_answers_question_new ("ctags");
  for (guint i = 0; i < n; i++)
    {
      dg_answers_question_add (question, inputs[i].path, -1);
      dg_answers_question_add (question, g_bytes_get_data (inputs[i].text, NULL),
                               (gssize) g_bytes_get_size (inputs[i].text));
    }
  GBytes *known = dg_answers_find (question);
  if (known != NULL)
    return parse (g_bytes_get_data (known, NULL), n);

  g_autofree char *folder = g_dir_make_tmp ("deltagrind-XXXXXX", error);
  if (folder == NULL)
    return NULL;
  g_autoptr (GError) cause = NULL;
  write_inputs (folder, inputs, n, &cause);
  /* Debian's "ctags" may be that of Emacs. */
  g_autofree char *universal = dg_host_find_program ("ctags-universal", NULL);
  const char *const *argv =
      DG_WORDS (universal != NULL ? universal : "ctags", "--quiet", "--options=NONE", "--sort=no",
                "--map-C++=+.inc", "--map-C++=+.ipp", "--map-C++=+.tcc", "--if0=yes", "-x",
                "--_xformat=%F\t%n\t%e\t%K\t%l\t%s\t%N", "-R");
  const DgCommand command = {
    .argv = argv,
    .folder = folder,
    .scratch = folder,
    .name = "ctags",
    .if_missing = _ ("Install Universal Ctags to see which functions were edited."),
  };
  /* It runs even after a failure, since that is what deletes the folder. */
  g_autoptr (GBytes) output =
      dg_process_run (&command, MAX_OUTPUT_BYTES, cancellable, cause == NULL ? &cause : NULL);
  if (cause != NULL)
    {
      g_propagate_error (error, g_steal_pointer (&cause));
      return NULL;
    }
  dg_answers_keep (question, output, g_bytes_get_size (output), (GBoxedCopyFunc) g_bytes_ref,
                   (GDestroyNotify) g_bytes_unref);
  return parse (g_bytes_get_data (output, NULL), n);
}
