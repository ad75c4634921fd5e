/* Opens a line of a source file in the user's editor. */
#pragma once

#include <gio/gio.h>

#include "model/profile.h"
#include "state/source-locations.h"

/* Finds @file, as @profile or a finding names it. In @command, %f is the file and %l the line; an
 * empty one means the desktop's editor for such files. Finish it with dg_job_finish(), whose
 * result is only to be compared with NULL. */
void dg_editor_start (const DgProfile *profile, const DgSourceLocation *location, const char *file,
                      guint32 line, const char *command, GAsyncReadyCallback callback,
                      gpointer user_data);
