/* The files of a folder or a git revision, to be searched by the end of a recorded path. */
#pragma once

#include <gio/gio.h>

typedef struct DgPathIndex DgPathIndex;

DgPathIndex *dg_path_index_new (void);
/* Takes in the files nearest to @folder, up to a limit. It skips hidden folders and links to
 * folders. */
DgPathIndex *dg_path_index_new_for_folder (const char *folder, GCancellable *cancellable);
void dg_path_index_free (DgPathIndex *index);

/* @path is relative. */
void dg_path_index_add (DgPathIndex *index, const char *path);
gboolean dg_path_index_contains (const DgPathIndex *index, const char *path);
/* The path that shares the longest end with @recorded, or NULL when none is convincing. */
const char *dg_path_index_find (const DgPathIndex *index, const char *recorded);

/* How many parts a file's path must share with @recorded to be taken for it. */
guint dg_path_get_parts_to_share (const char *recorded);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DgPathIndex, dg_path_index_free)
