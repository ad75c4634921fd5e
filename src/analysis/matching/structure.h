/* What the structural pass knows about the functions that names left open. */
#pragma once

#include "analysis/matching/call-graph.h"

/* Likeness is counted in thousandths. Integers make it independent of the order of a sum. */
#define DG_LIKENESS_UNIT 1000
#define DG_MAX_CANDIDATES 160
#define DG_MAX_KEYS 5

typedef struct
{
  /* The function before and the one after it, by address or number; DG_NO_ID at an end. */
  DgId adjacent[2];
  /* How many functions are in that order, and how far it is to the next one. */
  guint32 n_in_order;
  guint64 size;
  /* How many of its callers and callees are paired. */
  guint32 n_known;
  /* Of its name, which is seldom in the cache. */
  DgId shape;
  DgId stem;
  guint8 is_address;
  guint8 is_library;
  guint8 has_sorted_edges[DG_N_DIRECTIONS];
  /* The other side's small groups that share a key with it: their number plus one, once known. */
  guint8 n_groups_plus_one;
  DgCost inclusive;
  DgId groups[DG_MAX_KEYS];
} DgNode;

typedef struct
{
  DgCallGraph graph;
  DgNode *nodes;
  /* By function: it has no partner. The functions say so too, but this fits in the cache. */
  guint8 *is_open;
  /* From a closure's key to the one that it became; see likeness.c. */
  DgIdMap closure_partners;
  /* The open functions with an equal key; see candidates.c. */
  DgIdMap group_of_key;
  DgIdGroups groups;
} DgStructureSide;

typedef struct
{
  DgMatcher *matcher;
  DgStructureSide sides[DG_N_SIDES];
} DgStructure;

typedef struct
{
  DgId ids[DG_N_SIDES];
  DgEvidence evidence;
} DgNewPair;

/* Sorts by these fields in turn. */
typedef struct
{
  guint64 group;
  DgSide side;
  guint64 ordinal;
  DgId function;
} DgPosition;

/* structure.c */
int dg_position_compare (const void *a, const void *b);
void dg_structure_init (DgStructure *structure, DgMatcher *matcher);
void dg_structure_clear (DgStructure *structure);

/* candidates.c */
void dg_structure_index_functions (DgStructure *structure, DgSide side);
/* Fills @candidates with open functions of the other side, some more than once, and counts them. */
guint dg_structure_find_candidates (DgStructure *structure, DgSide side, DgId function,
                                    DgId candidates[DG_MAX_CANDIDATES]);

/* twins.c: of DgNewPair. Where both sides have equally many open functions that nothing tells
 * apart, the first goes with the first, and so on. */
GArray *dg_structure_find_twins (const DgStructure *structure);

/* likeness.c: 0 for two functions that must not be paired. @evidence may be NULL. */
int dg_structure_get_likeness (const DgStructure *structure, const DgId ids[DG_N_SIDES],
                               DgEvidence *evidence);
void dg_structure_note_closures (DgStructure *structure, const DgId pair[DG_N_SIDES]);
