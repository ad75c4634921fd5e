#include "tools/git.h"

#include <glib/gi18n.h>
#include <string.h>

#include "model/errors.h"
#include "model/plain-text.h"
#include "tools/answers.h"
#include "tools/paths.h"
#include "tools/process.h"

#define MAX_BYTES ((gsize) 512 << 20)

char *
dg_git_find_checkout (const char *path)
{
  g_autofree char *folder = dg_path_make_absolute (path, NULL);
  for (;;)
    {
      g_autofree char *mark = g_build_filename (folder, ".git", NULL);
      if (g_file_test (mark, G_FILE_TEST_EXISTS))
        return g_steal_pointer (&folder);
      char *slash = strrchr (folder, '/');
      if (slash == NULL || slash == folder)
        return NULL;
      *slash = '\0';
    }
}

static DgProcess *
start_git (const char *checkout, const char *const *arguments, GBytes *input, GError **error)
{
  /* A profile decides which files git sees, and must not make it fetch them. The other variables
   * are set inside git's hooks, where they would override -C. */
  const char *const environment[] = { "GIT_ALLOW_PROTOCOL=", "GIT_DIR", "GIT_WORK_TREE",
                                      "GIT_INDEX_FILE", NULL };
  g_auto (GStrv) argv = g_strdupv ((GStrv) DG_WORDS ("git", "-C", checkout));
  dg_word_list_extend (&argv, arguments);
  const DgCommand command = { .argv = (const char *const *) argv,
                              .environment = environment,
                              .input = input };
  return dg_process_start (&command, error);
}

static GBytes *
run_git (const char *checkout, const char *const *arguments, GBytes *input,
         GCancellable *cancellable, GError **error)
{
  g_autoptr (GString) question = dg_answers_question_new ("git");
  dg_answers_question_add (question, checkout, -1);
  for (const char *const *argument = arguments; *argument != NULL; argument++)
    dg_answers_question_add (question, *argument, -1);
  if (input != NULL)
    dg_answers_question_add (question, g_bytes_get_data (input, NULL),
                             (gssize) g_bytes_get_size (input));
  GBytes *known = dg_answers_find (question);
  if (known != NULL)
    return g_bytes_ref (known);

  g_autoptr (DgProcess) git = start_git (checkout, arguments, input, error);
  g_autoptr (GBytes) output =
      git != NULL ? dg_process_read_all (git, MAX_BYTES, cancellable, error) : NULL;
  if (output == NULL || !dg_process_finish (git, cancellable, error))
    return NULL;
  dg_answers_keep (question, output, g_bytes_get_size (output), (GBoxedCopyFunc) g_bytes_ref,
                   (GDestroyNotify) g_bytes_unref);
  return g_steal_pointer (&output);
}

char *
dg_git_ask (const char *checkout, const char *const *arguments, GCancellable *cancellable,
            GError **error)
{
  g_autoptr (GBytes) output = run_git (checkout, arguments, NULL, cancellable, error);
  return output != NULL ? g_strdup (g_bytes_get_data (output, NULL)) : NULL;
}

/* NULL without an error when there is no such object. */
static char *
find_object (const char *checkout, const char *name, GCancellable *cancellable, GError **error)
{
  const char *const arguments[] = { "rev-parse",        "--verify", "--quiet",
                                    "--end-of-options", name,       NULL };
  g_autoptr (DgProcess) git = start_git (checkout, arguments, NULL, error);
  g_autoptr (GBytes) output =
      git != NULL ? dg_process_read_all (git, MAX_BYTES, cancellable, error) : NULL;
  if (output == NULL)
    return NULL;
  const char *id = g_bytes_get_data (output, NULL);
  if (g_ascii_isxdigit (id[0]) && strchr (id, '\n') == strrchr (id, '\n'))
    return g_strchomp (g_strdup (id));
  /* git dies only of other things than the name, such as a checkout of another owner. */
  g_autofree char *complaint = dg_process_get_complaint (git);
  if (strstr (complaint, "fatal: ") != NULL)
    dg_process_finish (git, cancellable, error);
  return NULL;
}

char *
dg_git_resolve (const char *checkout, const char *revision, GCancellable *cancellable,
                GError **error)
{
  g_autoptr (GString) question = dg_answers_question_new ("revision");
  dg_answers_question_add (question, checkout, -1);
  dg_answers_question_add (question, revision, -1);
  const char *known = dg_answers_find (question);
  if (known != NULL)
    return g_strdup (known);

  /* In two steps, since ":/text" would take the suffix for more text. */
  g_autoptr (GError) cause = NULL;
  g_autofree char *object = find_object (checkout, revision, cancellable, &cause);
  g_autofree char *peeled = g_strconcat (object, "^{commit}", NULL);
  char *commit = object != NULL ? find_object (checkout, peeled, cancellable, &cause) : NULL;
  if (cause != NULL)
    g_propagate_error (error, g_steal_pointer (&cause));
  else if (commit == NULL)
    {
      g_autofree char *plain_revision = dg_plain_text (revision, DG_QUOTED_CHARS);
      g_autofree char *plain_checkout = dg_plain_text (checkout, 0);
      g_set_error (error, DG_ERROR, DG_ERROR_BAD_OPTION, _ ("git finds no revision “%s” in %s."),
                   plain_revision, plain_checkout);
    }
  dg_answers_keep (question, commit, 0, (GBoxedCopyFunc) g_strdup, g_free);
  return commit;
}

GStrv
dg_git_list_files (const char *checkout, const char *commit, GCancellable *cancellable,
                   GError **error)
{
  return dg_output_split_at_nuls (run_git (
      checkout, DG_WORDS ("ls-tree", "-rz", "--name-only", commit), NULL, cancellable, error));
}

gboolean
dg_git_read_files (const char *checkout, const char *commit, const GPtrArray *paths,
                   GHashTable *contents, GCancellable *cancellable, GError **error)
{
  GString *names = g_string_new (NULL);
  for (guint i = 0; i < paths->len; i++)
    g_string_append_printf (names, "%s:%s\n", commit, (const char *) g_ptr_array_index (paths, i));
  g_autoptr (GBytes) input = g_string_free_to_bytes (names);
  const char *const arguments[] = { "cat-file", "--batch=%(objectsize)", NULL };
  g_autoptr (GBytes) output = run_git (checkout, arguments, input, cancellable, error);
  if (output == NULL)
    return FALSE;

  /* Each answer is a line with the size and then the content, or a line "NAME missing". */
  gsize size = 0;
  const char *start = g_bytes_get_data (output, &size);
  const char *at = start;
  for (guint i = 0; i < paths->len && at < start + size; i++)
    {
      char *end = NULL;
      const gsize length = g_ascii_strtoull (at, &end, 10);
      const gsize offset = (gsize) (end - start) + 1;
      const gboolean is_there = *end == '\n' && length < size - offset;
      if (is_there)
        g_hash_table_insert (contents, g_strdup (g_ptr_array_index (paths, i)),
                             g_bytes_new_from_bytes (output, offset, length));
      at = is_there ? start + offset + length + 1 : at + strcspn (at, "\n") + 1;
    }
  return TRUE;
}
