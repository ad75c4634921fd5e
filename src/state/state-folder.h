/* The user's folder of files that several running Deltagrinds share. These functions block. */
#pragma once

#include "tools/files.h"

char *dg_state_folder_dup_path (const char *name);

/* Makes the folder, and keeps other threads and processes from changing its files between reading
 * and writing one. */
DgFileLock dg_state_folder_lock (void);
