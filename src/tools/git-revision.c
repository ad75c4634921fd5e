#include "tools/git-revision.h"

#include <glib/gi18n.h>
#include <string.h>

#include "model/errors.h"
#include "model/plain-text.h"
#include "tools/tool-output.h"

#define MAX_LIST_BYTES ((gsize) 128 << 20)

char *
dg_git_find_checkout (const char *path)
{
  g_autofree char *folder = g_canonicalize_filename (path, NULL);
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

static char *
resolve (const char *checkout, const char *revision, GCancellable *cancellable, GError **error)
{
  g_autofree char *commit = g_strconcat (revision, "^{commit}", NULL);
  const char *const argv[] = { "git",  "-C", checkout, "rev-parse", "--verify", "--end-of-options",
                               commit, NULL };
  g_autoptr (GError) cause = NULL;
  g_autoptr (GBytes) output = dg_read_tool_output (argv, 256, cancellable, &cause);
  if (output != NULL && g_ascii_isxdigit (*(const char *) g_bytes_get_data (output, NULL)))
    return g_strchomp (g_strdup (g_bytes_get_data (output, NULL)));
  if (cause != NULL && cause->domain != DG_ERROR)
    {
      g_propagate_error (error, g_steal_pointer (&cause));
      return NULL;
    }
  g_autofree char *plain_revision = dg_plain_text (revision, DG_QUOTED_CHARS);
  g_autofree char *plain_checkout = dg_plain_text (checkout, 0);
  g_set_error (error, DG_ERROR, DG_ERROR_BAD_OPTION, _ ("git finds no revision “%s” in %s."),
               plain_revision, plain_checkout);
  return NULL;
}

DgGitRevision *
dg_git_revision_open (const char *checkout, const char *revision, GCancellable *cancellable,
                      GError **error)
{
  g_autofree char *commit = resolve (checkout, revision, cancellable, error);
  if (commit == NULL)
    return NULL;
  const char *const argv[] = {
    "git", "-C", checkout, "ls-tree", "-rz", "--name-only", commit, NULL
  };
  g_autoptr (GBytes) output = dg_read_tool_output (argv, MAX_LIST_BYTES, cancellable, error);
  if (output == NULL)
    return NULL;

  DgGitRevision *opened = g_new0 (DgGitRevision, 1);
  *opened = (DgGitRevision){ g_strdup (checkout), g_steal_pointer (&commit), dg_path_index_new () };
  gsize size = 0;
  const char *paths = g_bytes_get_data (output, &size);
  for (gsize at = 0; at < size; at += strlen (paths + at) + 1)
    dg_path_index_add (opened->files, paths + at);
  return opened;
}

void
dg_git_revision_free (DgGitRevision *revision)
{
  g_free (revision->checkout);
  g_free (revision->commit);
  dg_path_index_free (revision->files);
  g_free (revision);
}

GBytes *
dg_git_revision_read (const DgGitRevision *revision, const char *path, gsize max_bytes,
                      GCancellable *cancellable, GError **error)
{
  g_autofree char *object = g_strconcat (revision->commit, ":", path, NULL);
  const char *const argv[] = { "git", "-C", revision->checkout, "cat-file", "blob", object, NULL };
  return dg_read_tool_output (argv, max_bytes, cancellable, error);
}
