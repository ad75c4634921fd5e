/* Guesses stacks from calls. Each function's self cost is shared among its callers as they entered
 * it, so it is counted once and the estimate adds up to the total. Recursion folds into the
 * outermost activation. */
#pragma once

#include "analysis/trees/portion.h"

typedef struct DgCallShares DgCallShares;

/* Borrows both. The calls that end @start_up, which may be NULL, are cut: their callees are roots.
 * With @keeps_self, no measured cost of a call replaces its share, so that the parts of each
 * function's self cost add up to it. */
DgCallShares *dg_call_shares_new (const DgDeltas *deltas, const guint8 *start_up,
                                  gboolean keeps_self);
void dg_call_shares_free (DgCallShares *shares);

/* Callers come before their callees, as far as cycles allow. */
guint32 dg_call_shares_get_place (const DgCallShares *shares, DgId row);
/* What of @row has no caller. */
DgPortion dg_call_shares_get_root (const DgCallShares *shares, DgId row);

/* These divide @part, and append the DgPortion of each callee or caller to @parts. Rows for which
 * @is_on_path is set get nothing. The first returns the self cost. */
DgPortion dg_call_shares_split_down (const DgCallShares *shares, const DgPortion *part,
                                     const guint8 *is_on_path, GArray *parts);
void dg_call_shares_split_up (const DgCallShares *shares, const DgPortion *part,
                              const guint8 *is_on_path, GArray *parts);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DgCallShares, dg_call_shares_free)
