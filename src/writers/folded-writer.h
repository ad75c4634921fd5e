/* Writes a comparison as the two-column folded stacks that flamegraph.pl draws: "a;b;c 10 12". */
#pragma once

#include <gio/gio.h>
#include <stdio.h>

#include "analysis/stacks.h"

/* @stacks is a tree of DgStackNode: dg_stacks_merge()'s, or an estimate from calls. One profile
 * alone gets one column. Fails on a negative cost, which the format lacks, and when cancelled. */
gboolean dg_folded_write (const DgDeltas *deltas, const GArray *stacks, FILE *stream,
                          GCancellable *cancellable, GError **error);
