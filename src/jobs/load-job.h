/* Loads profiles, several at a time. A file that is already loaded and has not changed is shared,
 * and is freed with its last user. These functions block. */
#pragma once

#include "state/request.h"

/* Fills @profiles, one per input. On an error, which is that of the first input that has one,
 * all are NULL. @progress may be NULL. */
gboolean dg_load_inputs (const DgInput *inputs, guint32 n_inputs, DgProfile **profiles,
                         DgProgress *progress, GCancellable *cancellable, GError **error);

/* Whether reading it again would give something else: a file changed, went, or gained a sibling. */
gboolean dg_profile_is_stale (const DgProfile *profile);
