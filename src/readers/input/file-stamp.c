#include "readers/input/file-stamp.h"

void
dg_file_stamp (DgProfileFile *file, const struct stat *status)
{
  file->regular = S_ISREG (status->st_mode);
  file->size = status->st_size;
  file->modified_usec = dg_cost_add (dg_cost_multiply (status->st_mtim.tv_sec, G_USEC_PER_SEC),
                                     status->st_mtim.tv_nsec / 1000);
  file->device = status->st_dev;
  file->inode = status->st_ino;
}

gboolean
dg_file_stamp_matches (const DgProfileFile *file, const struct stat *status)
{
  DgProfileFile now;
  dg_file_stamp (&now, status);
  return now.size == file->size && now.modified_usec == file->modified_usec &&
         now.device == file->device && now.inode == file->inode;
}

gint64
dg_path_get_modified_usec (const char *path)
{
  struct stat status;
  DgProfileFile file = { 0 };
  if (stat (path, &status) == 0)
    dg_file_stamp (&file, &status);
  return file.modified_usec;
}

gboolean
dg_paths_are_one_file (const char *a, const char *b)
{
  struct stat first, second;
  return stat (a, &first) == 0 && stat (b, &second) == 0 && first.st_dev == second.st_dev &&
         first.st_ino == second.st_ino;
}
