#include "tools/git-blame.h"

#include <string.h>

#include "model/plain-text.h"
#include "tools/git.h"
#include "tools/scratch-clone.h"

/* The id that git's output starts with. With @is_inside, NULL for one at the range's start. */
static char *
ask_for_commit (const char *checkout, const char *const *arguments, gboolean is_inside,
                GCancellable *cancellable)
{
  g_autofree char *text = dg_git_ask (checkout, arguments, cancellable, NULL);
  const gsize length = text != NULL ? strspn (text, "0123456789abcdef") : 0;
  /* A line that is not committed yet has an id of zeros. */
  if (text == NULL || strspn (text, "0") == length ||
      (is_inside && strstr (text, "\nboundary\n") != NULL))
    return NULL;
  return g_strndup (text, length);
}

static char *
find_addition (const char *checkout, const char *commit, const char *older, const char *path,
               const char *lines, GCancellable *cancellable)
{
  /* Without an end, the range goes on into the working tree. */
  g_autofree char *range =
      commit != NULL ? g_strconcat (older, "..", commit, NULL) : g_strconcat ("^", older, NULL);
  const char *const arguments[] = { "blame", "--porcelain", "-w", "-M10", "-C10",
                                    lines,   range,         "--", path,   NULL };
  return ask_for_commit (checkout, arguments, TRUE, cancellable);
}

/* Blame names the last commit that still has the line. The next to touch the file removed it. */
static char *
find_removal (const char *checkout, const char *commit, const char *newer, const char *path,
              const char *lines, GCancellable *cancellable)
{
  g_autofree char *range = g_strconcat (commit, "..", newer, NULL);
  const char *const blame[] = { "blame", "--porcelain", "-w", "--reverse", lines,
                                range,   "--",          path, NULL };
  g_autofree char *last = ask_for_commit (checkout, blame, FALSE, cancellable);
  g_autofree char *rest = last != NULL ? g_strconcat (last, "..", newer, NULL) : NULL;
  const char *const *list = DG_WORDS ("--literal-pathspecs", "rev-list", "--reverse",
                                      "--topo-order", "--ancestry-path", rest, "--", path);
  return rest != NULL ? ask_for_commit (checkout, list, FALSE, cancellable) : NULL;
}

/* The commit that gave the file the text that it has at @commit. Unlike a snapshot, or the tip of
 * another branch, it may well be an ancestor of the other side. */
static char *
find_last_change (const char *checkout, const char *commit, const char *path,
                  GCancellable *cancellable)
{
  return ask_for_commit (checkout,
                         DG_WORDS ("--literal-pathspecs", "rev-list", "-1", commit, "--", path),
                         FALSE, cancellable);
}

char *
dg_git_blame (const char *checkout, const char *commit, const char *other, const char *path,
              guint32 line, char **subject, GCancellable *cancellable)
{
  g_autofree char *lines = g_strdup_printf ("-L%u,%u", line, line);
  g_autofree char *id =
      other != NULL ? find_addition (checkout, commit, other, path, lines, cancellable) : NULL;
  g_autofree char *start =
      id == NULL && commit != NULL ? find_last_change (checkout, commit, path, cancellable) : NULL;
  if (start != NULL)
    id = find_removal (checkout, start, other != NULL ? other : "HEAD", path, lines, cancellable);
  const char *const *arguments =
      DG_WORDS ("rev-list", "-1", "--encoding=UTF-8", "--format=%an%n%s", id);
  g_autofree char *output = id != NULL ? dg_git_ask (checkout, arguments, cancellable, NULL) : NULL;
  g_auto (GStrv) parts = output != NULL ? g_strsplit (output, "\n", 4) : NULL;
  /* What a snapshot changed is not committed yet. */
  const gboolean is_known =
      parts != NULL && g_strv_length (parts) > 2 && !g_str_equal (parts[1], DG_SNAPSHOT_AUTHOR);
  *subject = is_known ? dg_plain_text (parts[2], 0) : NULL;
  return is_known ? g_steal_pointer (&id) : NULL;
}
