/* The scratch folder into which one run's processes write their dumps, named PID or PID.SUFFIX. */
#pragma once

#include <gio/gio.h>

/* The paths of the dumps that are not empty, those of @main_pid first. */
GPtrArray *dg_dump_folder_list (const char *folder, GPid main_pid, gboolean main_only);
/* Whether the dump ends in totals that are not zero. */
gboolean dg_dump_has_costs (const char *path);
/* Writes the dumps one after another to @path, which makes each a part of one profile. */
gboolean dg_dumps_join (const GPtrArray *dumps, const char *path, GCancellable *cancellable,
                        GError **error);
