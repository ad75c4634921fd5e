/* The user's folder of files that several running Deltagrinds share. These functions block. */
#pragma once

#include <glib.h>

char *dg_state_folder_dup_path (const char *name);

/* Makes the folder, and keeps other threads and processes from changing its files between reading
 * and writing one. Declare the lock with g_auto(). */
typedef int DgStateLock;
DgStateLock dg_state_folder_lock (void);
void dg_state_folder_unlock (DgStateLock lock);

G_DEFINE_AUTO_CLEANUP_FREE_FUNC (DgStateLock, dg_state_folder_unlock, -1)
