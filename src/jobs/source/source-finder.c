#include "jobs/source/source-finder.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "jobs/source/path-index.h"
#include "model/errors.h"
#include "model/plain-text.h"
#include "model/recorded-path.h"
#include "readers/input/file-stamp.h"
#include "state/project/recording-note.h"
#include "tools/answers.h"
#include "tools/build-flags.h"
#include "tools/git-blame.h"
#include "tools/git.h"
#include "tools/paths.h"

struct DgSourceFinder
{
  const DgSourceLocation *location;
  /* What the note beside a project's profile says. It stands in for an empty location. */
  DgSourceLocation noted;
  GCancellable *cancellable;
  /* Absolute. Both are NULL for a profile from a pipe; the second, when there is no such folder. */
  char *profile_folder;
  char *namesake_folder;
  /* Where a recording has put its binaries, or NULL. */
  char *kept_folder;
  /* Made on first use. */
  DgPathIndex *chosen_files;
  char *checkout;
  char *commit;
  DgPathIndex *committed_files;
  /* From a path in the commit to its GBytes. */
  GHashTable *blobs;
  GError *error;
};

/* "before-source", "before-src" or "before" next to "before.callgrind". */
static char *
find_namesake_folder (const char *profile_path)
{
  static const char *const endings[] = { "-source", "-src", "" };
  g_autofree char *stem = g_strdup (profile_path);
  for (char *dot = stem + strlen (stem); dot != NULL; dot = strrchr (strrchr (stem, '/'), '.'))
    {
      *dot = '\0';
      for (gsize i = 0; i < G_N_ELEMENTS (endings); i++)
        {
          g_autofree char *folder = g_strconcat (stem, endings[i], NULL);
          if (!g_str_has_suffix (folder, "/") && g_file_test (folder, G_FILE_TEST_IS_DIR))
            return g_steal_pointer (&folder);
        }
    }
  return NULL;
}

DgSourceFinder *
dg_source_finder_new (const DgProfile *profile, const DgSourceLocation *location,
                      GCancellable *cancellable)
{
  DgSourceFinder *finder = g_new0 (DgSourceFinder, 1);
  finder->location = location;
  finder->cancellable = cancellable;
  finder->blobs =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_bytes_unref);
  if (profile->n_files > 0 && profile->files[0].regular)
    {
      g_autofree char *path = dg_path_make_absolute (profile->files[0].path, NULL);
      finder->profile_folder = g_path_get_dirname (path);
      finder->namesake_folder = find_namesake_folder (path);
      finder->kept_folder = g_strconcat (path, "." DG_KEPT_BINARIES, NULL);
      if (dg_recording_note_find_sources (finder->profile_folder, &finder->noted) &&
          dg_source_location_is_empty (location))
        finder->location = &finder->noted;
    }
  if (location->folder != NULL && !g_file_test (location->folder, G_FILE_TEST_IS_DIR))
    {
      g_autofree char *folder = dg_plain_text (location->folder, 0);
      g_set_error (&finder->error, DG_ERROR, DG_ERROR_BAD_OPTION,
                   _ ("%s: There is no such folder."), folder);
    }
  return finder;
}

void
dg_source_finder_free (DgSourceFinder *finder)
{
  dg_source_location_clear (&finder->noted);
  g_free (finder->profile_folder);
  g_free (finder->namesake_folder);
  g_free (finder->kept_folder);
  g_clear_pointer (&finder->chosen_files, dg_path_index_free);
  g_free (finder->checkout);
  g_free (finder->commit);
  g_clear_pointer (&finder->committed_files, dg_path_index_free);
  g_hash_table_unref (finder->blobs);
  g_clear_error (&finder->error);
  g_free (finder);
}

const GError *
dg_source_finder_get_error (const DgSourceFinder *finder)
{
  return finder->error;
}

gboolean
dg_source_finder_is_directed (const DgSourceFinder *finder)
{
  return !dg_source_location_is_empty (finder->location);
}

/* A NULL @folder is the current one. */
static char *
try_path (const char *folder, const char *path)
{
  g_autofree char *joined = g_path_is_absolute (path) || folder == NULL
                                ? g_strdup (path)
                                : g_build_filename (folder, path, NULL);
  char resolved[PATH_MAX];
  if (realpath (joined, resolved) == NULL || !g_file_test (resolved, G_FILE_TEST_IS_REGULAR))
    return NULL;
  return g_strdup (resolved);
}

static char *
try_endings (const char *folder, const char *recorded)
{
  if (folder == NULL)
    return NULL;
  g_auto (GStrv) parts = dg_recorded_path_split (recorded);
  const guint n_parts = g_strv_length (parts);
  for (guint first = 0; first + dg_path_get_parts_to_share (recorded) <= n_parts; first++)
    {
      g_autofree char *ending = g_build_filenamev (parts + first);
      char *path = try_path (folder, ending);
      if (path != NULL)
        return path;
    }
  return NULL;
}

static char *
try_chosen_folder (DgSourceFinder *finder, const char *recorded)
{
  const char *folder = finder->location->folder;
  char *path = try_endings (folder, recorded);
  /* A scratch clone has each file where the profile says. */
  if (path != NULL || folder == NULL || g_strcmp0 (folder, finder->noted.folder) == 0)
    return path;
  if (finder->chosen_files == NULL)
    finder->chosen_files = dg_path_index_new_for_folder (folder, finder->cancellable);
  const char *deeper = dg_path_index_find (finder->chosen_files, recorded);
  return deeper != NULL ? try_path (folder, deeper) : NULL;
}

static gboolean
names_a_file (const char *recorded)
{
  return !dg_name_is_unknown (recorded) && strlen (recorded) < PATH_MAX;
}

/* The path in the scratch clone that a project's profile names, whatever is there by now. */
static char *
find_in_clone (const DgSourceFinder *finder, const char *recorded)
{
  if (finder->noted.folder == NULL || !g_path_is_absolute (recorded))
    return NULL;
  g_autoptr (GFile) clone = g_file_new_for_path (finder->noted.folder);
  g_autoptr (GFile) file = g_file_new_for_path (recorded);
  return g_file_get_relative_path (clone, file);
}

static char *
try_kept_binary (const DgSourceFinder *finder, const char *recorded)
{
  g_autofree char *relative = find_in_clone (finder, recorded);
  g_autofree char *kept = g_build_filename ("..", DG_KEPT_BINARIES, relative, NULL);
  if (relative != NULL)
    return try_path (finder->profile_folder, kept);
  return finder->kept_folder != NULL
             ? try_path (finder->kept_folder, recorded + strspn (recorded, "/"))
             : NULL;
}

char *
dg_source_finder_locate (DgSourceFinder *finder, const char *recorded)
{
  if (!names_a_file (recorded))
    return NULL;
  char *path = try_kept_binary (finder, recorded);
  if (path == NULL)
    path = try_chosen_folder (finder, recorded);
  if (path == NULL)
    path = try_endings (finder->namesake_folder, recorded);
  if (path == NULL)
    path = try_path (finder->profile_folder, recorded);
  if (path == NULL)
    path = try_path (NULL, recorded);
  return path != NULL ? path : try_endings (finder->profile_folder, recorded);
}

static GBytes *
read_opened (int fd, DgFoundSource *found, GError **error)
{
  struct stat status;
  if (fstat (fd, &status) != 0 || !S_ISREG (status.st_mode) ||
      (guint64) status.st_size > DG_MAX_SOURCE_BYTES)
    {
      g_set_error_literal (error, DG_ERROR, DG_ERROR_TOO_LARGE, _ ("It is too large to show."));
      return NULL;
    }
  dg_file_stamp (&found->file, &status);

  /* No further than its stated size: the files of /proc state none, and some never end. */
  const gsize size = (gsize) status.st_size;
  char *bytes = g_malloc (size + 1);
  gsize length = 0;
  for (gssize n = 1; length < size && (n > 0 || (n < 0 && errno == EINTR)); length += MAX (n, 0))
    n = read (fd, bytes + length, size - length);
  return g_bytes_new_take (bytes, length);
}

static GBytes *
read_from_disk (const char *path, DgFoundSource *found, GError **error)
{
  /* Without O_NONBLOCK, a pipe that has just taken the file's place would block the open. */
  const int fd = open (path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
  if (fd < 0)
    {
      g_set_error (error, G_IO_ERROR, g_io_error_from_errno (errno), "%s.", g_strerror (errno));
      return NULL;
    }
  GBytes *bytes = read_opened (fd, found, error);
  close (fd);
  return bytes;
}

static DgCodeText *
split_lines (const char *data, gsize size, gsize n_lines)
{
  g_autoptr (GString) question = dg_answers_question_new ("lines");
  dg_answers_question_add (question, data, (gssize) size);
  DgCodeText *text = dg_answers_find (question);
  if (text != NULL)
    return dg_code_text_ref (text);
  text = dg_code_text_new_from_source (data, size);
  dg_answers_keep (question, text, size + n_lines * sizeof (DgCodeLine),
                   (GBoxedCopyFunc) dg_code_text_ref, (GDestroyNotify) dg_code_text_unref);
  return text;
}

static DgCodeText *
parse (GBytes *bytes, GError **error)
{
  gsize size = 0;
  const char *data = g_bytes_get_data (bytes, &size);
  gsize n_lines = 0;
  for (gsize i = 0; i < size; i++)
    n_lines += data[i] == '\n';
  if (size > 0 && memchr (data, '\0', size) != NULL)
    g_set_error_literal (error, DG_ERROR, DG_ERROR_DAMAGED, _ ("It is not a text file."));
  else if (n_lines > DG_MAX_SOURCE_LINES || size > DG_MAX_SOURCE_BYTES)
    g_set_error_literal (error, DG_ERROR, DG_ERROR_TOO_LARGE, _ ("It is too large to show."));
  else
    return split_lines (data, size, n_lines);
  return NULL;
}

/* The checkout is that of the chosen folder, else of the first file asked for, else of the profile.
 */
static gboolean
open_revision (DgSourceFinder *finder, const char *path_on_disk)
{
  if (finder->committed_files != NULL || finder->error != NULL)
    return finder->committed_files != NULL;

  const char *folder = finder->location->folder;
  const char *const places[] = { folder, path_on_disk, finder->profile_folder, "." };
  g_autofree char *checkout = NULL;
  for (gsize i = 0; i < (folder != NULL ? 1 : G_N_ELEMENTS (places)) && checkout == NULL; i++)
    if (places[i] != NULL)
      checkout = dg_git_find_checkout (places[i]);
  if (checkout == NULL)
    g_set_error_literal (&finder->error, DG_ERROR, DG_ERROR_BAD_OPTION,
                         _ ("A revision needs a git checkout. Choose its folder."));
  else
    finder->commit =
        dg_git_resolve (checkout, finder->location->revision, finder->cancellable, &finder->error);
  g_auto (GStrv) files =
      finder->commit != NULL
          ? dg_git_list_files (checkout, finder->commit, finder->cancellable, &finder->error)
          : NULL;
  if (files == NULL)
    return FALSE;
  char resolved[PATH_MAX];
  finder->checkout = g_strdup (realpath (checkout, resolved) != NULL ? resolved : checkout);
  finder->committed_files = dg_path_index_new ();
  for (GStrv file = files; *file != NULL; file++)
    dg_path_index_add (finder->committed_files, *file);
  return TRUE;
}

/* What follows the checkout's own path in @path, or NULL when it lies elsewhere. */
static const char *
get_path_in_checkout (const DgSourceFinder *finder, const char *path)
{
  const gsize length = strlen (finder->checkout);
  return path != NULL && g_str_has_prefix (path, finder->checkout) && path[length] == '/'
             ? path + length + 1
             : NULL;
}

/* NULL without a revision, and when it lacks the file. */
static char *
find_in_revision (DgSourceFinder *finder, const char *recorded, const char *path_on_disk)
{
  if (finder->location->revision == NULL || !names_a_file (recorded) ||
      !open_revision (finder, path_on_disk))
    return NULL;
  g_autofree char *in_clone = find_in_clone (finder, recorded);
  if (in_clone != NULL && dg_path_index_contains (finder->committed_files, in_clone))
    return g_steal_pointer (&in_clone);
  const char *relative = get_path_in_checkout (finder, path_on_disk);
  if (relative != NULL)
    return dg_path_index_contains (finder->committed_files, relative) ? g_strdup (relative) : NULL;
  return g_strdup (dg_path_index_find (finder->committed_files, recorded));
}

void
dg_source_finder_prefetch (DgSourceFinder *finder, const GPtrArray *recorded)
{
  g_autoptr (GPtrArray) wanted = g_ptr_array_new_with_free_func (g_free);
  for (guint i = 0; i < recorded->len && finder->location->revision != NULL; i++)
    {
      g_autofree char *path = dg_source_finder_locate (finder, g_ptr_array_index (recorded, i));
      g_autofree char *tracked = find_in_revision (finder, g_ptr_array_index (recorded, i), path);
      if (tracked != NULL && strchr (tracked, '\n') == NULL &&
          !g_hash_table_contains (finder->blobs, tracked))
        g_ptr_array_add (wanted, g_strdup (tracked));
    }
  if (wanted->len > 0 && finder->error == NULL)
    dg_git_read_files (finder->checkout, finder->commit, wanted, finder->blobs, finder->cancellable,
                       &finder->error);
}

void
dg_source_finder_read (DgSourceFinder *finder, const char *recorded, DgFoundSource *found)
{
  *found = (DgFoundSource){ 0 };
  if (!names_a_file (recorded))
    return;
  g_autoptr (GPtrArray) one = g_ptr_array_new ();
  g_ptr_array_add (one, (gpointer) recorded);
  dg_source_finder_prefetch (finder, one);
  g_autofree char *path = dg_source_finder_locate (finder, recorded);
  g_autofree char *tracked = find_in_revision (finder, recorded, path);
  GBytes *blob = tracked != NULL ? g_hash_table_lookup (finder->blobs, tracked) : NULL;
  if (blob == NULL &&
      (path == NULL || (finder->location->revision != NULL && finder->error != NULL)))
    {
      found->problem = finder->error != NULL ? g_strdup (finder->error->message) : NULL;
      return;
    }

  g_autoptr (GError) error = NULL;
  g_autofree char *origin =
      blob != NULL ? g_strdup_printf ("%.8s:%s", finder->commit, tracked) : NULL;
  g_autofree char *in_folder =
      finder->location->revision == NULL ? try_chosen_folder (finder, recorded) : NULL;
  g_autoptr (GBytes) bytes =
      blob != NULL ? g_bytes_ref (blob) : read_from_disk (path, found, &error);
  found->origin = dg_plain_text (origin != NULL ? origin : path, 0);
  found->path = blob != NULL ? g_build_filename (finder->checkout, tracked, NULL) : g_strdup (path);
  found->is_chosen = blob != NULL || in_folder != NULL;
  if (bytes != NULL)
    found->text = parse (bytes, &error);
  if (error != NULL)
    {
      found->problem = g_strdup_printf ("%s: %s", found->origin, error->message);
      found->file.inode = 0;
    }
}

/* The finder with a revision, if both are states of one checkout. A folder of its own is none. */
static const DgSourceFinder *
choose_git (const DgSourceFinder *finder, const DgSourceFinder *other)
{
  const DgSourceFinder *with_git = finder->checkout != NULL ? finder : other;
  const gboolean has_folder = other->checkout == NULL && other->location->folder != NULL;
  g_autofree char *others_checkout =
      has_folder ? dg_git_find_checkout (other->location->folder) : NULL;
  return with_git->checkout != NULL && (!has_folder || others_checkout != NULL) ? with_git : NULL;
}

char *
dg_source_finder_find_commit (const DgSourceFinder *finder, const DgSourceFinder *other,
                              const char *path, guint32 line, char **subject)
{
  const DgSourceFinder *with_git = choose_git (finder, other);
  const char *tracked = with_git != NULL ? get_path_in_checkout (with_git, path) : NULL;
  return tracked != NULL ? dg_git_blame (with_git->checkout, finder->commit, other->commit, tracked,
                                         line, subject, finder->cancellable)
                         : NULL;
}

char *
dg_source_finder_describe_flags (const DgSourceFinder *before, const DgSourceFinder *after)
{
  const DgSourceFinder *with_git = choose_git (before, after);
  return with_git != NULL && choose_git (after, before) != NULL
             ? dg_build_flags_describe_change (with_git->checkout, before->commit, after->commit,
                                               before->cancellable)
             : NULL;
}
