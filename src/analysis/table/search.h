/* What the text of a search box finds. Immutable, so threads may share it.
 *
 * A row must hold every word, in any ASCII case, in one of its short or full names. A word after
 * "file:" or "object:" is looked for there instead, and one after "-" must be absent. */
#pragma once

#include "analysis/matching/matching.h"

typedef struct DgSearch DgSearch;

/* NULL when @text is NULL or has no words. */
DgSearch *dg_search_new (const char *text);
void dg_search_free (DgSearch *search);
/* A NULL @search matches every row. */
gboolean dg_search_matches (const DgSearch *search, const DgRow *row);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DgSearch, dg_search_free)
