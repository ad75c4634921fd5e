/* Gives inlined functions symbols of their own, and names to the addresses of stripped code. */
#pragma once

#include "state/request.h"

/* Blocks. Replaces each of @profiles, which are those of @request's inputs or NULL, with a variant.
 * Both sides get the same treatment, or all that one of them knows better would look like a change.
 * What stands in the way is a warning of the variant or, where there can be none, one of @notices.
 */
gboolean dg_inlined_job_run (const DgRequest *request, DgProfile **profiles, DgWarnings *notices,
                             GCancellable *cancellable, GError **error);
