/* Follows functions through a series of profiles, one profile at a time. A function goes on where
 * neighbours match, and resumes after profiles that lack it: docs/history.md gives the rule. */
#pragma once

#include "analysis/history/links.h"

typedef struct DgChain DgChain;

/* Borrows both; see dg_links_get(). */
DgChain *dg_chain_new (DgLinks *links, DgLinks *earlier);
void dg_chain_free (DgChain *chain);

/* Appends a profile, as compared with nothing, and borrows it. Returns the function of each of its
 * rows, valid until the next call. Functions count from 0 in the order in which they appear. */
const DgId *dg_chain_append (DgChain *chain, const DgComparison *alone);
guint32 dg_chain_get_n_functions (const DgChain *chain);
/* From the profile before the one appended last to that one. NULL for the first. */
const DgLink *dg_chain_get_last_link (const DgChain *chain);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DgChain, dg_chain_free)
