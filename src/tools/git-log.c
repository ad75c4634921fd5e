#include "tools/git-log.h"

#include <glib/gi18n.h>
#include <string.h>

#include "model/errors.h"
#include "tools/git.h"

enum
{
  ID,
  TREE,
  TIME,
  PARENTS,
  SUBJECT,
  N_FIELDS
};

/* Of DgCommit. @arguments are those of git rev-list, and must not come from the user. */
static GPtrArray *
list_commits (const char *checkout, const char *const *arguments, GCancellable *cancellable,
              GError **error)
{
  g_auto (GStrv) argv = g_strdupv (
      (GStrv) DG_WORDS ("rev-list", "--encoding=UTF-8", "--format=%H%x09%T%x09%ct%x09%P%x09%s"));
  dg_word_list_extend (&argv, arguments);
  dg_word_list_extend (&argv, DG_WORDS ("--"));
  g_autofree char *output = dg_git_ask (checkout, (const char *const *) argv, cancellable, error);
  if (output == NULL)
    return NULL;

  GPtrArray *commits = dg_commit_list_new ();
  g_auto (GStrv) lines = g_strsplit_set (output, "\n", -1);
  for (char **line = lines; *line != NULL; line++)
    {
      g_auto (GStrv) fields = g_strsplit (*line, "\t", N_FIELDS);
      if (g_strv_length (fields) < N_FIELDS)
        continue;
      g_auto (GStrv) parents = g_strsplit (fields[PARENTS], " ", -1);
      const DgCommit values = { fields[ID], fields[TREE], parents, fields[SUBJECT],
                                .time = g_ascii_strtoll (fields[TIME], NULL, 10) };
      g_ptr_array_add (commits, dg_commit_new (&values));
    }
  return commits;
}

/* Takes @cause. */
static void
blame_shallow_clone (const char *checkout, GError *cause, GError **error)
{
  g_autofree char *answer =
      dg_git_ask (checkout, DG_WORDS ("rev-parse", "--is-shallow-repository"), NULL, NULL);
  if (g_error_matches (cause, DG_ERROR, DG_ERROR_BAD_OPTION) && g_strcmp0 (answer, "true\n") == 0)
    {
      g_autofree char *message = cause->message;
      cause->message = g_strjoin (
          " ", message, _ ("This clone is shallow; run “git fetch --unshallow --tags”."), NULL);
    }
  g_propagate_error (error, cause);
}

DgCommit *
dg_git_find_commit (const char *checkout, const char *revision, GCancellable *cancellable,
                    GError **error)
{
  GError *cause = NULL;
  g_autofree char *id = dg_git_resolve (checkout, revision, cancellable, &cause);
  if (id == NULL)
    {
      blame_shallow_clone (checkout, cause, error);
      return NULL;
    }
  g_autoptr (GPtrArray) commits = list_commits (checkout, DG_WORDS ("-1", id), cancellable, error);
  return commits != NULL ? g_ptr_array_steal_index (commits, 0) : NULL;
}

DgCommit *
dg_git_find_merge_base (const char *checkout, const DgCommit *one, const DgCommit *other,
                        GCancellable *cancellable, GError **error)
{
  g_autofree char *id =
      dg_git_ask (checkout, DG_WORDS ("merge-base", one->id, other->id), cancellable, NULL);
  if (id != NULL)
    return dg_git_find_commit (checkout, g_strchomp (id), cancellable, error);
  if (!g_cancellable_set_error_if_cancelled (cancellable, error))
    blame_shallow_clone (checkout,
                         g_error_new (DG_ERROR, DG_ERROR_BAD_OPTION,
                                      _ ("%.8s and %.8s have no common ancestor."), one->id,
                                      other->id),
                         error);
  return NULL;
}

GPtrArray *
dg_git_list_line (const char *checkout, const DgCommit *first, const DgCommit *last,
                  GCancellable *cancellable, GError **error)
{
  g_autoptr (DgCommit) base = dg_git_find_merge_base (checkout, first, last, cancellable, error);
  if (base == NULL)
    return NULL;
  const char *const arguments[] = { "--ancestry-path", last->id, "--not", base->id, NULL };
  g_autoptr (GPtrArray) between = list_commits (checkout, arguments, cancellable, error);
  if (between == NULL)
    return NULL;
  g_ptr_array_add (between, dg_commit_ref (base));
  g_autoptr (GHashTable) by_id = g_hash_table_new (g_str_hash, g_str_equal);
  for (guint i = 0; i < between->len; i++)
    g_hash_table_insert (by_id, ((DgCommit *) between->pdata[i])->id, between->pdata[i]);

  g_autoptr (GSList) oldest_first = NULL;
  for (const DgCommit *commit = last; commit != NULL;)
    {
      oldest_first = g_slist_prepend (oldest_first, dg_commit_ref (commit));
      char *const *parent = commit->parents;
      for (commit = NULL; commit == NULL && *parent != NULL; parent++)
        commit = g_hash_table_lookup (by_id, *parent);
    }
  GPtrArray *line = dg_commit_list_new ();
  for (const GSList *item = oldest_first; item != NULL; item = item->next)
    g_ptr_array_add (line, item->data);
  return line;
}

static void
clear_choice (gpointer data)
{
  DgRevisionChoice *choice = data;
  g_free (choice->name);
  dg_commit_unref (choice->commit);
}

GArray *
dg_git_list_choices (const char *checkout, guint most, GCancellable *cancellable, GError **error)
{
  /* A star asks the commit that an annotated tag points to. */
  static const char format[] =
      "--format=%(refname:short)%09%(if)%(*objectname)%(then)%(*objectname)%09"
      "%(*committerdate:unix)%09%(*subject)%(else)%(objectname)%09%(committerdate:unix)%09"
      "%(subject)%(end)";
  g_autofree char *count = g_strdup_printf ("--count=%u", most);
  g_autofree char *max_count = g_strdup_printf ("--max-count=%u", most);
  const char *const questions[][7] = {
    [DG_CHOICE_BRANCH] = { "for-each-ref", "--sort=-creatordate", format, count, "refs/heads",
                           "refs/remotes" },
    [DG_CHOICE_TAG] = { "for-each-ref", "--sort=-creatordate", format, count, "refs/tags" },
    [DG_CHOICE_COMMIT] = { "rev-list", "--encoding=UTF-8", "--format=%h%x09%H%x09%ct%x09%s",
                           max_count, "HEAD", "--" },
  };
  g_autoptr (GArray) choices = g_array_new (FALSE, FALSE, sizeof (DgRevisionChoice));
  g_array_set_clear_func (choices, clear_choice);
  for (DgChoiceKind kind = 0; kind < G_N_ELEMENTS (questions); kind++)
    {
      g_autofree char *output = dg_git_ask (checkout, questions[kind], cancellable, error);
      if (output == NULL)
        return NULL;
      g_auto (GStrv) lines = g_strsplit_set (output, "\n", -1);
      for (char **line = lines; *line != NULL; line++)
        {
          g_auto (GStrv) fields = g_strsplit (*line, "\t", 4);
          /* A tag of something else than a commit has no time. */
          if (g_strv_length (fields) < 4 || fields[2][0] == '\0')
            continue;
          const DgCommit values = { .id = fields[1],
                                    .time = g_ascii_strtoll (fields[2], NULL, 10),
                                    .subject = fields[3] };
          const DgRevisionChoice choice = { kind, g_strdup (fields[0]), dg_commit_new (&values) };
          g_array_append_val (choices, choice);
        }
    }
  return g_steal_pointer (&choices);
}

gboolean
dg_git_split_range (const char *text, char **first, char **last, gboolean *from_base)
{
  /* ":/text" searches the messages, in which dots are only text. */
  const char *dots = g_str_has_prefix (text, ":/") ? NULL : strstr (text, "..");
  if (dots == NULL)
    return FALSE;
  *from_base = dots[2] == '.';
  const char *rest = dots + (*from_base ? 3 : 2);
  *first = dots > text ? g_strndup (text, (gsize) (dots - text)) : NULL;
  *last = *rest != '\0' ? g_strdup (rest) : NULL;
  return TRUE;
}
