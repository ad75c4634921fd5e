#include "analysis/matching/matcher.h"

#include "model/hash.h"
#include "model/id-map.h"

void
dg_matcher_pair (DgMatcher *matcher, DgId before, DgId after, DgEvidence evidence)
{
  const DgId ids[DG_N_SIDES] = { before, after };
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    {
      DgFunction *function = dg_matcher_get (matcher, side, ids[side]);
      function->partner = ids[dg_side_other (side)];
      function->evidence = evidence;
    }
}

void
dg_matcher_update_open (DgMatcher *matcher)
{
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    {
      GArray *open = matcher->sides[side].open;
      guint n_open = 0;
      for (guint i = 0; i < open->len; i++)
        if (dg_matcher_get (matcher, side, g_array_index (open, DgId, i))->partner == DG_NO_ID)
          g_array_index (open, DgId, n_open++) = g_array_index (open, DgId, i);
      g_array_set_size (open, n_open);
    }
}

guint64
dg_matcher_mix_key (guint64 key, guint64 value)
{
  return dg_hash_mix (dg_hash_mix (dg_hash_seed (), key), value) | 1;
}

typedef struct
{
  guint32 count[DG_N_SIDES];
  DgId function[DG_N_SIDES];
} Bucket;

void
dg_matcher_find_unique (DgMatcher *matcher, DgKeyFunc get_key, DgPairFunc pair, gconstpointer data)
{
  g_auto (DgIdMap) bucket_of_key = { 0 };
  g_autofree Bucket *buckets = g_new0 (Bucket, matcher->sides[DG_BEFORE].open->len + 1);
  guint32 n_buckets = 0;
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    for (guint i = 0; i < matcher->sides[side].open->len; i++)
      {
        const DgId function = dg_matcher_get_open (matcher, side, i);
        const guint64 key = get_key (matcher, side, dg_matcher_get (matcher, side, function), data);
        if (key == 0)
          continue;
        const DgId id = side == DG_BEFORE ? dg_id_map_add (&bucket_of_key, key, n_buckets)
                                          : dg_id_map_get (&bucket_of_key, key);
        if (id == DG_NO_ID)
          continue;
        n_buckets += id == n_buckets;
        buckets[id].count[side]++;
        buckets[id].function[side] = function;
      }

  for (guint32 i = 0; i < n_buckets; i++)
    if (buckets[i].count[DG_BEFORE] == 1 && buckets[i].count[DG_AFTER] == 1)
      pair (matcher, buckets[i].function[DG_BEFORE], buckets[i].function[DG_AFTER], data);
  dg_matcher_update_open (matcher);
}
