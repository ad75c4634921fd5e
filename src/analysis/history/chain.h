/* Follows functions through a series of profiles, one profile at a time. A function goes on where
 * neighbours match, and resumes after profiles that lack it: docs/commit.md gives the rule. */
#pragma once

#include "analysis/history/links.h"

typedef struct DgChain DgChain;

/* Borrows both; see dg_links_get(). */
DgChain *dg_chain_new (DgLinks *links, DgLinks *earlier);
void dg_chain_free (DgChain *chain);

/* Valid until the next profile. Functions count from 0 in the order in which they appear. */
typedef struct
{
  const DgId *function_of_row;
  guint32 n_functions;
  /* From the profile before. NULL for the first. */
  const DgLink *link;
} DgChainStep;

/* Appends a profile, as compared with nothing, and borrows it. */
DgChainStep dg_chain_append (DgChain *chain, const DgComparison *alone);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DgChain, dg_chain_free)
