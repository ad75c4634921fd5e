#include "state/state-folder.h"

#include <fcntl.h>
#include <sys/file.h>

char *
dg_state_folder_dup_path (const char *name)
{
  return g_build_filename (g_get_user_state_dir (), "deltagrind", name, NULL);
}

DgFileLock
dg_state_folder_lock (void)
{
  g_autofree char *folder = dg_state_folder_dup_path (NULL);
  g_mkdir_with_parents (folder, 0700);
  const int fd = open (folder, O_RDONLY | O_CLOEXEC);
  if (fd >= 0)
    flock (fd, LOCK_EX);
  return fd;
}
