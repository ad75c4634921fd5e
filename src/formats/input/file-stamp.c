#include "formats/input/file-stamp.h"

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
