#include "state/output-file.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "model/errors.h"
#include "model/plain-text.h"
#include "model/word-list.h"
#include "readers/input/file-stamp.h"
#include "tools/paths.h"

#define BUFFER_SIZE ((gsize) 1 << 20)

struct DgOutputFile
{
  char *name;
  FILE *stream;
  /* The stream's, unless that is the standard output. */
  int fd;
  char *buffer;
  /* NULL when it is written directly. */
  char *target;
  /* NULL while the file has no name. */
  char *temporary;
};

G_LOCK_DEFINE_STATIC (protected_paths);
/* From an owner to its GStrv. */
static GHashTable *protected_paths;

void
dg_output_protect (gconstpointer owner, char *const *paths)
{
  G_LOCK (protected_paths);
  if (protected_paths == NULL)
    protected_paths = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_strfreev);
  if (paths != NULL)
    g_hash_table_insert (protected_paths, (gpointer) owner, g_strdupv ((char **) paths));
  else
    g_hash_table_remove (protected_paths, owner);
  G_UNLOCK (protected_paths);
}

static void
add_paths (gpointer owner G_GNUC_UNUSED, gpointer paths, gpointer all)
{
  dg_word_list_extend (all, paths);
}

/* It looks at the files without the lock, which the window takes. */
static gboolean
is_protected (const char *path)
{
  g_auto (GStrv) all = g_new0 (char *, 1);
  G_LOCK (protected_paths);
  if (protected_paths != NULL)
    g_hash_table_foreach (protected_paths, add_paths, (gpointer) &all);
  G_UNLOCK (protected_paths);
  for (char **other = all; *other != NULL; other++)
    if (dg_paths_are_one_file (*other, path))
      return TRUE;
  return FALSE;
}

static gboolean
fail (const DgOutputFile *file, int code, GError **error)
{
  g_set_error (error, G_IO_ERROR, g_io_error_from_errno (code), _ ("%s: cannot write: %s"),
               file->name, g_strerror (code));
  return FALSE;
}

/* As it was when it was read, or as whatever has its path by now. */
static gboolean
is_file_of (const DgComparison *comparison, const struct stat *target)
{
  for (DgSide side = DG_BEFORE; comparison != NULL && side < DG_N_SIDES; side++)
    {
      const DgProfile *profile = dg_comparison_get_profile (comparison, side);
      for (guint32 i = 0; i < profile->n_files; i++)
        {
          const DgProfileFile *input = &profile->files[i];
          struct stat now;
          if (input->device == target->st_dev && input->inode == target->st_ino &&
              input->size == (guint64) target->st_size)
            return TRUE;
          if (input->regular && stat (input->path, &now) == 0 && now.st_dev == target->st_dev &&
              now.st_ino == target->st_ino)
            return TRUE;
        }
    }
  return FALSE;
}

/* The disk starts on each piece at once, so that little is left for fsync() to wait for. */
static ssize_t
write_bytes (void *data, const char *bytes, size_t length)
{
  const DgOutputFile *file = data;
  size_t done = 0;
  while (done < length)
    {
      const ssize_t n = write (file->fd, bytes + done, length - done);
      if (n < 0 && errno != EINTR)
        return (ssize_t) done;
      done += (size_t) MAX (n, 0);
    }
  if (file->target != NULL)
    sync_file_range (file->fd, 0, 0, SYNC_FILE_RANGE_WRITE);
  return (ssize_t) done;
}

static int
close_descriptor (void *file)
{
  return close (((const DgOutputFile *) file)->fd);
}

static gboolean
open_stream (DgOutputFile *file, int fd, GError **error)
{
  const cookie_io_functions_t functions = { .write = write_bytes, .close = close_descriptor };
  file->fd = fd;
  file->stream = fd >= 0 ? fopencookie (file, "w", functions) : NULL;
  const int code = errno;
  if (file->stream == NULL && fd >= 0)
    close (fd);
  if (file->stream == NULL)
    return fail (file, code, error);
  setvbuf (file->stream, file->buffer = g_malloc (BUFFER_SIZE), _IOFBF, BUFFER_SIZE);
  return TRUE;
}

static char *
dup_temporary_path (const DgOutputFile *file)
{
  g_autofree char *folder = g_path_get_dirname (file->target);
  g_autofree char *unique = g_uuid_string_random ();
  return g_strconcat (folder, "/.deltagrind-", unique, NULL);
}

/* A file without a name leaves nothing behind if the process is killed. Not every file system has
 * them, and it takes /proc to name one. */
static int
create_temporary (DgOutputFile *file)
{
  g_autofree char *folder = g_path_get_dirname (file->target);
  int fd = access ("/proc/self/fd", X_OK) == 0
               ? open (folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666)
               : -1;
  if (fd >= 0)
    return fd;
  g_autofree char *temporary = dup_temporary_path (file);
  fd = open (temporary, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0666);
  if (fd >= 0)
    file->temporary = g_steal_pointer (&temporary);
  return fd;
}

static gboolean
name_temporary (DgOutputFile *file)
{
  if (file->temporary != NULL)
    return TRUE;
  g_autofree char *descriptor = g_strdup_printf ("/proc/self/fd/%d", file->fd);
  file->temporary = dup_temporary_path (file);
  return linkat (AT_FDCWD, descriptor, AT_FDCWD, file->temporary, AT_SYMLINK_FOLLOW) == 0;
}

/* A link stays a link, and a file keeps its mode. @old is NULL when there is no file yet. */
static int
open_descriptor (DgOutputFile *file, const char *path, const struct stat *old)
{
  g_auto (GStrv) links = dg_path_follow_links (path);
  for (char **link = links; *link != NULL; link++)
    {
      /* To open it anew would lose its position, and that it appends. */
      g_autofree char *folder = g_path_get_dirname (*link);
      g_autofree char *name = g_path_get_basename (*link);
      if (old != NULL && dg_paths_are_one_file (folder, "/dev/fd"))
        return fcntl ((int) strtol (name, NULL, 10), F_DUPFD_CLOEXEC, 0);
    }
  if (old != NULL && !S_ISREG (old->st_mode))
    return open (path, O_WRONLY | O_CLOEXEC | O_NOCTTY);
  if (old != NULL && access (path, W_OK) != 0)
    return -1;

  file->target = g_strdup (links[g_strv_length (links) - 1]);
  const int fd = create_temporary (file);
  if (fd >= 0 && old != NULL)
    fchmod (fd, old->st_mode & 0777);
  return fd;
}

/* @comparison may be NULL. */
DgOutputFile *
dg_output_file_open_for_comparison (const char *path, const DgComparison *comparison,
                                    GError **error)
{
  g_autoptr (DgOutputFile) file = g_new0 (DgOutputFile, 1);
  const gboolean is_stdout =
      path == NULL || strcmp (path, "-") == 0 || strcmp (path, "/dev/stdout") == 0;
  file->name = is_stdout ? g_strdup (_ ("standard output")) : dg_plain_text (path, 0);
  if (is_stdout)
    {
      file->stream = stdout;
      return g_steal_pointer (&file);
    }

  struct stat old;
  const gboolean exists = stat (path, &old) == 0;
  if (!exists && errno != ENOENT)
    fail (file, errno, error);
  else if (exists && S_ISREG (old.st_mode) &&
           (is_file_of (comparison, &old) || is_protected (path)))
    g_set_error (
        error, DG_ERROR, DG_ERROR_BAD_OPTION,
        _ ("%s: this is one of the profiles, so it is not overwritten; choose another name"),
        file->name);
  else if (open_stream (file, open_descriptor (file, path, exists ? &old : NULL), error))
    return g_steal_pointer (&file);
  return NULL;
}

DgOutputFile *
dg_output_file_open (const char *path, GError **error)
{
  return dg_output_file_open_for_comparison (path, NULL, error);
}

static gboolean
is_source_of (const DgAnnotation *annotation, const char *path)
{
  for (guint32 i = 0; i < annotation->files->len; i++)
    for (DgSide side = 0; side < DG_N_SIDES; side++)
      {
        const DgFileSide *file = &dg_annotation_get_file (annotation, i)->sides[side];
        if ((file->origin != NULL && dg_paths_are_one_file (file->origin, path)) ||
            (file->recorded_path != NULL && dg_paths_are_one_file (file->recorded_path, path)))
          return TRUE;
      }
  return FALSE;
}

DgOutputFile *
dg_output_file_open_for_annotation (const char *path, const DgAnnotation *annotation,
                                    GError **error)
{
  if (path == NULL || !(is_source_of (annotation, path) ||
                        (annotation->source != NULL && is_source_of (annotation->source, path))))
    return dg_output_file_open_for_comparison (path, annotation->deltas->comparison, error);
  g_autofree char *name = dg_plain_text (path, 0);
  g_set_error (error, DG_ERROR, DG_ERROR_BAD_OPTION,
               _ ("%s: this is one of the sources, so it is not overwritten; choose another name"),
               name);
  return NULL;
}

FILE *
dg_output_file_get_stream (const DgOutputFile *file)
{
  return file->stream;
}

gboolean
dg_output_file_commit (DgOutputFile *file, GError **error)
{
  /* If a write has failed and nothing is left to flush, its reason is still the last one. */
  const int earlier = errno;
  if (fflush (file->stream) != 0)
    return fail (file, errno, error);
  if (ferror (file->stream))
    return fail (file,
                 earlier == ENOSPC || earlier == EDQUOT || earlier == EFBIG || earlier == EPIPE
                     ? earlier
                     : EIO,
                 error);
  if (file->stream == stdout)
    return TRUE;
  if (file->target != NULL &&
      ((fsync (file->fd) != 0 && errno != EINVAL) || !name_temporary (file)))
    return fail (file, errno, error);
  if (fclose (g_steal_pointer (&file->stream)) != 0)
    return fail (file, errno, error);
  if (file->temporary != NULL && rename (file->temporary, file->target) != 0)
    return fail (file, errno, error);
  g_clear_pointer (&file->temporary, g_free);
  return TRUE;
}

void
dg_output_file_free (DgOutputFile *file)
{
  if (file == NULL)
    return;
  if (file->stream != NULL && file->stream != stdout)
    fclose (file->stream);
  if (file->temporary != NULL)
    g_unlink (file->temporary);
  g_free (file->temporary);
  g_free (file->target);
  g_free (file->name);
  g_free (file->buffer);
  g_free (file);
}
