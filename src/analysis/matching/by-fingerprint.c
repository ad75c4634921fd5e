/* Pairs that need no calls: exact counts make a function's cost a fingerprint. */
#include "analysis/matching/matcher.h"
#include "model/id-map.h"
#include "model/recorded-path.h"

/* Costs below these are too often equal by chance. A name that differs speaks against a pair. */
#define TELLING_COST 500
#define TELLING_COST_OF_NAMED 5000
#define TELLING_COST_PER_CALL 100
#define TELLING_CALLS 8

static guint64
get_fingerprint (DgMatcher *matcher G_GNUC_UNUSED, DgSide side G_GNUC_UNUSED,
                 const DgFunction *function, gconstpointer data G_GNUC_UNUSED)
{
  /* Many functions share a loop's round count, and short ones often cost the same per call. */
  if (function->calls > 0 && function->calls % 10 == 0 && function->self % function->calls == 0 &&
      function->self / function->calls < TELLING_COST_PER_CALL)
    return 0;
  return function->self >= TELLING_COST && function->gap == 0
             ? dg_matcher_mix_key ((guint64) function->self, (guint64) function->calls)
             : 0;
}

/* For a function that does the same on every call, however often it is called. */
static guint64
get_fingerprint_per_call (DgMatcher *matcher G_GNUC_UNUSED, DgSide side G_GNUC_UNUSED,
                          const DgFunction *function, gconstpointer data G_GNUC_UNUSED)
{
  if (function->calls < TELLING_CALLS || function->self % function->calls != 0 ||
      function->self / function->calls < TELLING_COST_PER_CALL || function->gap != 0)
    return 0;
  return dg_matcher_mix_key ((guint64) (function->self / function->calls), function->program);
}

static void
pair_twins (DgMatcher *matcher, DgId before, DgId after, gconstpointer data G_GNUC_UNUSED)
{
  const DgFunction *a = dg_matcher_get (matcher, DG_BEFORE, before);
  const DgFunction *b = dg_matcher_get (matcher, DG_AFTER, after);
  const gboolean is_nameless =
      a->name->traits.kind == DG_NAME_ADDRESS || b->name->traits.kind == DG_NAME_ADDRESS;
  /* Where there are calls, they are better evidence on named functions. */
  if (!is_nameless &&
      (matcher->has_calls || a->self < TELLING_COST_OF_NAMED || a->name->shape == b->name->shape))
    return;
  const DgEvidence evidence = { .reason = is_nameless ? DG_REASON_NAMELESS : DG_REASON_RENAMED,
                                .same_calls = a->calls > 0 && a->calls == b->calls,
                                .same_cost = a->self == b->self };
  dg_matcher_pair (matcher, before, after, evidence);
}

void
dg_matcher_pair_by_fingerprint (DgMatcher *matcher)
{
  if (matcher->is_sampled)
    return;
  dg_matcher_find_unique (matcher, get_fingerprint, pair_twins, NULL);
  dg_matcher_find_unique (matcher, get_fingerprint_per_call, pair_twins, NULL);
}

static guint64
get_fingerprint_in_file (DgMatcher *matcher, DgSide side G_GNUC_UNUSED, const DgFunction *function,
                         gconstpointer data G_GNUC_UNUSED)
{
  if (function->self < TELLING_COST_OF_NAMED || function->gap != 0 ||
      function->in_unchanged_object || dg_name_is_unknown (function->file.text))
    return 0;
  return dg_matcher_mix_key (
      dg_matcher_mix_key ((guint64) function->self, (guint64) function->calls),
      dg_match_names_get_key (matcher->names, dg_recorded_path_get_name (function->file.text)));
}

static void
pair_renamed (DgMatcher *matcher, DgId before, DgId after, gconstpointer data G_GNUC_UNUSED)
{
  dg_matcher_pair (
      matcher, before, after,
      (DgEvidence){ .reason = DG_REASON_RENAMED, .same_calls = TRUE, .same_cost = TRUE });
}

void
dg_matcher_pair_by_cost_in_file (DgMatcher *matcher)
{
  if (matcher->has_counts && !matcher->is_sampled)
    dg_matcher_find_unique (matcher, get_fingerprint_in_file, pair_renamed, NULL);
}

/* The open functions that share a shape. */
typedef struct
{
  DgIdMap family_of_shape;
  /* Per family: Before's hashes less After's, so 0 where the sides agree. */
  GArray *differences;
  gboolean by_whole_path;
} Families;

static guint64
get_member_key (DgMatcher *matcher, DgSide side G_GNUC_UNUSED, const DgFunction *function,
                gconstpointer data)
{
  const Families *families = data;
  const DgId family = dg_id_map_get (&families->family_of_shape, function->name->shape);
  if (family == DG_NO_ID || g_array_index (families->differences, guint64, family) != 0)
    return 0;
  return dg_matcher_mix_key (
      function->name->identity,
      families->by_whole_path ? dg_id_pair (function->file.key, function->object.key)
                              : dg_match_names_get_key (matcher->names, dg_recorded_path_get_name (
                                                                            function->file.text)));
}

static void
pair_members (DgMatcher *matcher, DgId before, DgId after, gconstpointer data G_GNUC_UNUSED)
{
  dg_matcher_pair (matcher, before, after, (DgEvidence){ .reason = DG_REASON_SAME_NUMBER });
}

void
dg_matcher_pair_unchanged_families (DgMatcher *matcher, gboolean needs_equal_costs)
{
  Families families = { .differences = g_array_new (FALSE, TRUE, sizeof (guint64)) };
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    for (guint i = 0; i < matcher->sides[side].open->len; i++)
      {
        const DgFunction *function =
            dg_matcher_get (matcher, side, dg_matcher_get_open (matcher, side, i));
        if (function->name->traits.kind == DG_NAME_ADDRESS)
          continue;
        const DgId family = dg_id_map_add (&families.family_of_shape, function->name->shape,
                                           families.differences->len);
        if (family == families.differences->len)
          g_array_set_size (families.differences, family + 1);
        const guint64 hash =
            dg_matcher_mix_key (function->name->identity,
                                needs_equal_costs ? dg_matcher_mix_key ((guint64) function->self,
                                                                        (guint64) function->calls)
                                                  : 0);
        g_array_index (families.differences, guint64, family) += side == DG_BEFORE ? hash : -hash;
      }

  for (families.by_whole_path = TRUE; families.by_whole_path >= FALSE; families.by_whole_path--)
    dg_matcher_find_unique (matcher, get_member_key, pair_members, &families);
  dg_id_map_clear (&families.family_of_shape);
  g_array_unref (families.differences);
}
