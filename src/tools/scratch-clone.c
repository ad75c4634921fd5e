#include "tools/scratch-clone.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <string.h>
#include <sys/stat.h>

#include "tools/build-products.h"
#include "tools/files.h"
#include "tools/git-log.h"
#include "tools/git.h"
#include "tools/paths.h"
#include "tools/process.h"

#define MAX_BYTES ((gsize) 1 << 30)
#define SUBMODULE_MODE "160000 commit "

/* All of it may be left out. */
typedef struct
{
  /* A checkout of the user's to run in, and not the clone. What git writes still goes there. */
  const char *checkout;
  /* It has an index that is thrown away. */
  gboolean is_draft;
  const GString *input;
  char *const *paths;
  /* That of a new commit. */
  gint64 time;
} Call;

static char *
dup_git_path (const DgScratchClone *clone, const char *name)
{
  return g_build_filename (clone->folder, ".git", name, NULL);
}

static GBytes *
run_git (const DgScratchClone *clone, Call call, const char *const *arguments, GError **error)
{
  /* A split index and a file monitor would each write into the user's repository. */
  g_auto (GStrv) argv = g_strdupv ((GStrv) DG_WORDS (
      "git", "--literal-pathspecs", "-c", "core.hooksPath=/dev/null", "-c", "core.splitIndex=false",
      "-c", "core.fsmonitor=", "-c", "checkout.workers=0"));
  /* Were the clone gone, git would look for a repository further up. */
  if (call.checkout == NULL)
    dg_word_list_extend (&argv, DG_WORDS ("--git-dir=.git", "--work-tree=."));
  dg_word_list_extend (&argv, arguments);
  dg_word_list_extend (&argv, call.paths);

  g_autofree char *objects =
      g_strdup_printf ("GIT_OBJECT_DIRECTORY=%s/.git/objects", clone->folder);
  g_autofree char *index = g_strdup_printf ("GIT_INDEX_FILE=%s/.git/%s", clone->folder,
                                            call.is_draft ? "draft" : "index");
  g_autofree char *written =
      g_strdup_printf ("GIT_AUTHOR_DATE=@%" G_GINT64_FORMAT " +0000", call.time);
  g_autofree char *committed =
      g_strdup_printf ("GIT_COMMITTER_DATE=@%" G_GINT64_FORMAT " +0000", call.time);
  const char *author = "GIT_AUTHOR_NAME=" DG_SNAPSHOT_AUTHOR;
  const char *committer = "GIT_COMMITTER_NAME=" DG_SNAPSHOT_AUTHOR;
  g_autoptr (GBytes) input =
      call.input != NULL ? g_bytes_new_static (call.input->str, call.input->len) : NULL;
  const DgCommand command = {
    .argv = (const char *const *) argv,
    .folder = call.checkout != NULL ? call.checkout : clone->folder,
    .environment = DG_WORDS (DG_UNSET_GIT_VARIABLES, objects, index, written, committed, author,
                             "GIT_AUTHOR_EMAIL=", committer,
                             "GIT_COMMITTER_EMAIL=", "GIT_ALLOW_PROTOCOL=", "GIT_OPTIONAL_LOCKS=0",
                             "GIT_DEFAULT_REF_FORMAT=files"),
    .input = input,
  };
  return dg_process_run (&command, MAX_BYTES, clone->cancellable, error);
}

/* The first line that git prints. */
static char *
ask_git (const DgScratchClone *clone, Call call, const char *const *arguments, GError **error)
{
  g_autoptr (GBytes) output = run_git (clone, call, arguments, error);
  const char *text = output != NULL ? g_bytes_get_data (output, NULL) : NULL;
  return text != NULL ? g_strndup (text, strcspn (text, "\n")) : NULL;
}

/* @arguments include -z. */
static GStrv
list_git (const DgScratchClone *clone, Call call, const char *const *arguments, GError **error)
{
  return dg_output_split_at_nuls (run_git (clone, call, arguments, error));
}

static gboolean
tell_git (const DgScratchClone *clone, Call call, const char *const *arguments, GError **error)
{
  g_autoptr (GBytes) output = run_git (clone, call, arguments, error);
  return output != NULL;
}

/* Where @checkout keeps the file @name of its repository. */
static char *
find_users_file (const DgScratchClone *clone, const char *checkout, const char *name,
                 GError **error)
{
  g_autofree char *path =
      dg_git_ask (checkout, DG_WORDS ("rev-parse", "--git-path", name), clone->cancellable, error);
  return path != NULL ? dg_path_make_absolute (g_strchomp (path), checkout) : NULL;
}

/* Where the user has no such file, the clone has none. The time is kept, since git trusts an index
 * only for the files that are older. */
static gboolean
copy_users_file (const DgScratchClone *clone, const char *checkout, const char *name,
                 const char *own_name, GError **error)
{
  g_autofree char *path = find_users_file (clone, checkout, name, error);
  g_autofree char *own_path = dup_git_path (clone, own_name);
  if (path == NULL)
    return FALSE;
  g_remove (own_path);
  return !g_file_test (path, G_FILE_TEST_EXISTS) || dg_path_copy_file (path, own_path, error);
}

static gboolean
borrow_objects (const DgScratchClone *clone, const char *checkout, GError **error)
{
  g_autofree char *objects = find_users_file (clone, checkout, "objects", error);
  g_autofree char *path = dup_git_path (clone, "objects/info/alternates");
  g_autofree char *known = NULL;
  if (objects == NULL)
    return FALSE;
  g_file_get_contents (path, &known, NULL, NULL);
  g_auto (GStrv) lines = g_strsplit (known != NULL ? known : "", "\n", -1);
  g_autofree char *all = g_strconcat (objects, "\n", known, NULL);
  return g_strv_contains ((const char *const *) lines, objects) ||
         g_file_set_contents (path, all, -1, error);
}

/* A git that was killed leaves its lock. */
static void
remove_file (const DgScratchClone *clone, const char *name)
{
  g_autofree char *path = dup_git_path (clone, name);
  g_remove (path);
}

gboolean
dg_scratch_clone_prepare (const DgScratchClone *clone, GError **error)
{
  /* It is written last, and so marks a clone that is whole. */
  g_autofree char *alternates = dup_git_path (clone, "objects/info/alternates");
  if (!g_file_test (alternates, G_FILE_TEST_EXISTS))
    {
      g_autofree char *hash =
          dg_git_ask (clone->checkout, DG_WORDS ("rev-parse", "--show-object-format"),
                      clone->cancellable, error);
      if (hash == NULL || !dg_path_remove_all (clone->folder, error) ||
          !dg_path_make_folder (clone->folder, error) ||
          !tell_git (clone, (Call){ 0 },
                     DG_WORDS ("init", "--template=", "--object-format", g_strchomp (hash)), error))
        return FALSE;
    }
  return copy_users_file (clone, clone->checkout, "shallow", "shallow", error) &&
         borrow_objects (clone, clone->checkout, error);
}

static gboolean
add_untracked (const DgScratchClone *clone, Call listing, const char *option, GError **error)
{
  g_auto (GStrv) paths =
      list_git (clone, listing, DG_WORDS ("ls-files", "-z", "--others", option, "--"), error);
  if (paths == NULL)
    return FALSE;
  g_autoptr (GString) sources = dg_drop_build_products (listing.checkout, paths);
  return sources->len == 0 ||
         tell_git (clone, (Call){ listing.checkout, TRUE, .input = sources },
                   DG_WORDS ("update-index", "--add", "--replace", "-z", "--stdin"), error);
}

/* git never looks at a file that is marked "skip worktree". One that is there counts all the same.
 */
static gboolean
unmark_skipped_files (const DgScratchClone *clone, Call call, GError **error)
{
  g_auto (GStrv) entries = list_git (clone, call, DG_WORDS ("ls-files", "-z", "-t"), error);
  g_autoptr (GString) paths = g_string_new (NULL);
  for (GStrv entry = entries; entry != NULL && *entry != NULL; entry++)
    {
      g_autofree char *path =
          **entry == 'S' ? g_build_filename (call.checkout, *entry + 2, NULL) : NULL;
      if (path != NULL && g_file_test (path, G_FILE_TEST_IS_REGULAR))
        g_string_append_printf (paths, "%s%c", *entry + 2, 0);
    }
  call.input = paths;
  return entries != NULL &&
         (paths->len == 0 ||
          tell_git (clone, call, DG_WORDS ("update-index", "--no-skip-worktree", "-z", "--stdin"),
                    error));
}

/* Starting from the user's index spares git reading the files that have not changed. */
static char *
write_working_tree (const DgScratchClone *clone, const char *checkout, char *const *keep,
                    GError **error)
{
  const Call call = { checkout, .is_draft = TRUE };
  remove_file (clone, "draft.lock");
  if (!copy_users_file (clone, checkout, "index", "draft", error) ||
      !unmark_skipped_files (clone, call, error) ||
      /* This notices edits to files that are marked "assume unchanged". */
      !tell_git (clone, call, DG_WORDS ("update-index", "-q", "--unmerged", "--really-refresh"),
                 error) ||
      !tell_git (clone, call, DG_WORDS ("add", "--update"), error) ||
      !add_untracked (clone, call, "--exclude-standard", error) ||
      (keep != NULL &&
       !add_untracked (clone, (Call){ checkout, TRUE, .paths = keep }, "--full-name", error)))
    return NULL;
  return ask_git (clone, call, DG_WORDS ("write-tree"), error);
}

typedef struct
{
  const DgScratchClone *clone;
  /* Submodules are taken as they are on disk, and not at the commit that the tree names. */
  gboolean is_working_tree;
  /* As ls-tree prints them. */
  GString *entries;
  gboolean has_changed;
} Listing;

static gboolean
is_kept (const DgScratchClone *clone, const char *path)
{
  for (char *const *kept = clone->keep; kept != NULL && *kept != NULL; kept++)
    if (g_str_has_prefix (path, *kept) && strchr ("/", path[strlen (*kept)]) != NULL)
      return TRUE;
  return FALSE;
}

typedef enum
{
  ALL_PATHS,
  KEPT_PATHS,
  OTHER_PATHS,
} Paths;

/* Lists the tree @id, which is at @prefix. Submodules join @pending as a prefix and an id. */
static gboolean
list_tree (Listing *listing, const char *prefix, const char *id, Paths wanted, GPtrArray *pending,
           GError **error)
{
  const DgScratchClone *clone = listing->clone;
  g_autoptr (GBytes) output = run_git (clone, (Call){ 0 }, DG_WORDS ("ls-tree", "-rz", id), error);
  gsize size = 0;
  const char *entries = output != NULL ? g_bytes_get_data (output, &size) : "";
  for (const char *entry = entries; entry < entries + size; entry += strlen (entry) + 1)
    {
      const char *tab = strchr (entry, '\t');
      g_autofree char *path = g_strconcat (prefix, tab + 1, NULL);
      g_autofree char *mark = g_str_has_prefix (entry, SUBMODULE_MODE)
                                  ? g_build_filename (clone->checkout, path, ".git", NULL)
                                  : NULL;
      if (mark != NULL && g_file_test (mark, G_FILE_TEST_EXISTS))
        {
          const char *commit = entry + strlen (SUBMODULE_MODE);
          g_ptr_array_add (pending, g_strconcat (path, "/", NULL));
          g_ptr_array_add (pending, g_strndup (commit, (gsize) (tab - commit)));
          listing->has_changed = TRUE;
        }
      else if (wanted == ALL_PATHS || is_kept (clone, path) == (wanted == KEPT_PATHS))
        g_string_append_printf (listing->entries, "%.*s\t%s%c", (int) (tab - entry), entry, path,
                                0);
    }
  return output != NULL;
}

static gboolean
list_files (Listing *listing, const char *tree, Paths wanted, GError **error)
{
  const DgScratchClone *clone = listing->clone;
  g_autoptr (GPtrArray) pending = g_ptr_array_new_with_free_func (g_free);
  if (!list_tree (listing, "", tree, wanted, pending, error))
    return FALSE;
  for (guint i = 0; i < pending->len; i += 2)
    {
      const char *prefix = pending->pdata[i];
      g_autofree char *checkout = g_build_filename (clone->checkout, prefix, NULL);
      if (!borrow_objects (clone, checkout, error))
        return FALSE;
      g_autofree char *id =
          listing->is_working_tree
              ? write_working_tree (clone, checkout, NULL, error)
              : dg_git_resolve (checkout, pending->pdata[i + 1], clone->cancellable, error);
      if (id == NULL || !list_tree (listing, prefix, id, wanted, pending, error))
        return FALSE;
    }
  return TRUE;
}

static char *
write_listing (const Listing *listing, GError **error)
{
  const Call call = { .is_draft = TRUE, .input = listing->entries };
  remove_file (listing->clone, "draft");
  remove_file (listing->clone, "draft.lock");
  if (!tell_git (listing->clone, call, DG_WORDS ("update-index", "-z", "--index-info"), error))
    return NULL;
  return ask_git (listing->clone, call, DG_WORDS ("write-tree"), error);
}

/* With its parent's time, the same files always give the same commit. */
static DgCommit *
commit_tree (const DgScratchClone *clone, const char *tree, const DgCommit *parent,
             const char *name, GError **error)
{
  g_autofree char *id = ask_git (
      clone, (Call){ .time = parent->time },
      DG_WORDS ("commit-tree", "--no-gpg-sign", "-m", "Snapshot", "-p", parent->id, tree), error);
  const DgCommit values = {
    id, (char *) tree, (char *[]){ parent->id, NULL }, (char *) name, parent->time, TRUE
  };
  return id != NULL ? dg_commit_new (&values) : NULL;
}

DgCommit *
dg_scratch_clone_snapshot (const DgScratchClone *clone, const char *name, GError **error)
{
  g_autoptr (DgCommit) head =
      dg_git_find_commit (clone->checkout, "HEAD", clone->cancellable, error);
  g_autofree char *tree =
      head != NULL ? write_working_tree (clone, clone->checkout, clone->keep, error) : NULL;
  g_autoptr (GString) entries = g_string_new (NULL);
  Listing listing = { clone, TRUE, entries, FALSE };
  if (tree == NULL || !list_files (&listing, tree, ALL_PATHS, error))
    return NULL;
  g_autofree char *whole = listing.has_changed ? write_listing (&listing, error) : g_strdup (tree);
  return whole != NULL ? commit_tree (clone, whole, head, name, error) : NULL;
}

DgCommit *
dg_scratch_clone_complete (const DgScratchClone *clone, const DgCommit *commit,
                           const DgCommit *working_tree, GError **error)
{
  const gboolean keeps = clone->keep != NULL;
  if (commit == working_tree)
    return dg_commit_ref (commit);
  g_autoptr (GString) entries = g_string_new (NULL);
  Listing listing = { clone, FALSE, entries, keeps };
  if (!list_files (&listing, commit->tree, OTHER_PATHS, error) ||
      (keeps && !list_files (&listing, working_tree->tree, KEPT_PATHS, error)))
    return NULL;
  g_autofree char *tree =
      listing.has_changed ? write_listing (&listing, error) : g_strdup (commit->tree);
  if (tree == NULL)
    return NULL;
  return g_str_equal (tree, commit->tree) ? dg_commit_ref (commit)
                                          : commit_tree (clone, tree, commit, "", error);
}

gboolean
dg_scratch_clone_can_build_on (const DgScratchClone *clone, const char *built_tree,
                               const DgCommit *commit)
{
  g_auto (GStrv) changed =
      list_git (clone, (Call){ 0 },
                DG_WORDS ("diff-tree", "-r", "-z", "--name-only", built_tree, commit->tree), NULL);
  if (changed == NULL || dg_paths_have_makefile (changed))
    return FALSE;
  if (!dg_paths_have_header (changed))
    return TRUE;
  g_auto (GStrv) products =
      list_git (clone, (Call){ 0 }, DG_WORDS ("ls-files", "-z", "--others"), NULL);
  return products != NULL && dg_paths_have_dependency_notes (products);
}

/* git counts in seconds, so it reads again all that it wrote in the second of its index: after a
 * first checkout, thousands of files. That is spared if none has changed since @stamp was made. */
static void
vouch_for_files (const DgScratchClone *clone, const char *stamp)
{
  struct stat then;
  g_auto (GStrv) entries = stat (stamp, &then) == 0
                               ? list_git (clone, (Call){ 0 }, DG_WORDS ("ls-files", "-z"), NULL)
                               : NULL;
  if (entries == NULL)
    return;
  for (GStrv entry = entries; *entry != NULL; entry++)
    {
      g_autofree char *path = g_build_filename (clone->folder, *entry, NULL);
      struct stat file;
      if (lstat (path, &file) != 0 || file.st_ctim.tv_sec > then.st_mtim.tv_sec ||
          (file.st_ctim.tv_sec == then.st_mtim.tv_sec &&
           file.st_ctim.tv_nsec >= then.st_mtim.tv_nsec))
        return;
    }
  g_autofree char *index = dup_git_path (clone, "index");
  const struct timespec later = { .tv_sec = then.st_mtim.tv_sec + 1 };
  utimensat (AT_FDCWD, index, (const struct timespec[]){ later, later }, 0);
}

gboolean
dg_scratch_clone_check_out (const DgScratchClone *clone, const DgCommit *commit, gboolean clean,
                            GError **error)
{
  /* Unlike git checkout, this needs nothing of the old HEAD, which the user may have pruned. */
  g_autofree char *head = dup_git_path (clone, "HEAD");
  g_autofree char *line = g_strconcat (commit->id, "\n", NULL);
  g_autofree char *stamp = dup_git_path (clone, "checked-out");
  remove_file (clone, "index.lock");
  vouch_for_files (clone, stamp);
  g_remove (stamp);
  return g_file_set_contents (head, line, -1, error) &&
         tell_git (clone, (Call){ 0 },
                   DG_WORDS ("read-tree", "--reset", "-u", "--no-recurse-submodules", commit->id),
                   error) &&
         (!clean || (tell_git (clone, (Call){ 0 }, DG_WORDS ("clean", "-xdffq"), error) &&
                     g_file_set_contents (stamp, "", 0, error)));
}
