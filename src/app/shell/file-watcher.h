/* Notices when the files of a comparison have been written anew.
 *
 * Signals:
 *   changed ()   dg_file_watcher_is_outdated() gives something new */
#pragma once

#include "analysis/comparison.h"
#include "state/request.h"

#define DG_TYPE_FILE_WATCHER (dg_file_watcher_get_type ())
G_DECLARE_FINAL_TYPE (DgFileWatcher, dg_file_watcher, DG, FILE_WATCHER, GObject)

DgFileWatcher *dg_file_watcher_new (void);
/* @comparison is the result of @request. A profile that was outdated stays so. */
void dg_file_watcher_watch (DgFileWatcher *self, const DgRequest *request,
                            const DgComparison *comparison);
gboolean dg_file_watcher_is_outdated (DgFileWatcher *self, DgSide side);
/* Nothing is outdated until it changes again. */
void dg_file_watcher_dismiss (DgFileWatcher *self);
