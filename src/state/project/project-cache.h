/* A project's folder in the user's cache: the clone in work/, logs/, attempts.ini, and under
 * recordings/CONDITIONS/TREE/ the profiles and binaries, with a folder of links and a note for each
 * commit of that tree. These functions block. */
#pragma once

#include <gio/gio.h>

#include "state/project/project.h"
#include "tools/files.h"

/* With a NULL @name, the folder itself. */
char *dg_project_cache_dup_path (const DgProject *project, const char *name);

/* Makes the folder, and keeps other threads and processes out of it. Negative on an error, which
 * without @waits is G_IO_ERROR_WOULD_BLOCK while another has it. */
DgFileLock dg_project_cache_lock (const DgProject *project, gboolean waits,
                                  GCancellable *cancellable, GError **error);

/* In bytes on disk. */
guint64 dg_project_cache_measure (const DgProject *project, GCancellable *cancellable);
/* Deletes builds, recordings and attempts. */
gboolean dg_project_cache_clear (const DgProject *project, GCancellable *cancellable,
                                 GError **error);

/* Whether the user has agreed to run the commands that the project has now. */
gboolean dg_project_is_trusted (const DgProject *project);
gboolean dg_project_trust (const DgProject *project, GError **error);
