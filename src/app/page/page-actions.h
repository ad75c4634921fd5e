/* The actions of a comparison page that change its document's request. */
#pragma once

#include "app/page/comparison-page.h"

/* "pairing.*": split, join, undo, rules, automatic and contexts. */
void dg_add_pairing_actions (DgComparisonPage *page);
/* "measure.*": normalise, per-call and reset. */
void dg_add_measure_actions (DgComparisonPage *page);
