/* Decides which symbols of two profiles are one function. Each such function is a row. */
#pragma once

#include <gio/gio.h>

#include "analysis/matching/match-options.h"
#include "analysis/matching/row.h"
#include "analysis/shared-events.h"

/* @event weighs functions for the structural pass; NULL when the sides share none.
 * Fails only on a rule that does not parse, or when cancelled. */
DgMatching *dg_matching_new (const DgProfile *before, const DgProfile *after,
                             const DgSharedEvent *event, const DgMatchOptions *options,
                             GCancellable *cancellable, GError **error);
void dg_matching_free (DgMatching *matching);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DgMatching, dg_matching_free)
