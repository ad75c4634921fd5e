/* Pairs the items of two sequences without changing their order. */
#pragma once

#include "model/basics.h"
#include "model/side.h"

/* For each item of a side, its index on the other side, or DG_NO_ID. */
typedef struct
{
  DgId *partner[DG_N_SIDES];
  guint32 n[DG_N_SIDES];
  /* Steps left. Once they are spent, what remains stays unpaired, which bounds the time. */
  guint64 budget;
} DgSequenceMatch;

/* Items from @start up to, but not including, @end. */
typedef struct
{
  guint32 start[DG_N_SIDES];
  guint32 end[DG_N_SIDES];
} DgStretch;

/* What pairing two items is worth, at most 1000; 0 forbids it. */
typedef guint32 (*DgScoreFunc) (guint32 before, guint32 after, gconstpointer data);

void dg_sequence_match_init (DgSequenceMatch *match, guint32 n_before, guint32 n_after);
void dg_sequence_match_clear (DgSequenceMatch *match);
void dg_sequence_match_pair (DgSequenceMatch *match, guint32 before, guint32 after);
void dg_sequence_match_unpair (DgSequenceMatch *match, DgSide side, guint32 item);

/* The DgStretch between each two pairs, where both sides have items. */
GArray *dg_sequence_match_list_gaps (const DgSequenceMatch *match);
/* Pairs equal keys in every gap, starting from those that are unique in it, as patience diff does.
 * Keys are below @n_keys. */
void dg_sequence_match_by_keys (DgSequenceMatch *match, const DgId *before, const DgId *after,
                                guint32 n_keys);
/* Makes the pairs with the highest total score. FALSE when @stretch is too large for that. */
gboolean dg_sequence_match_by_score (DgSequenceMatch *match, DgStretch stretch, DgScoreFunc score,
                                     gconstpointer data);

static inline guint32
dg_stretch_get_length (DgStretch stretch, DgSide side)
{
  return stretch.end[side] - stretch.start[side];
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DgSequenceMatch, dg_sequence_match_clear)
