/* Pairs functions whose names agree, once what varies between builds is taken out. */
#include "analysis/matching/matcher.h"

#include "model/huge-pages.h"
#include "model/recorded-path.h"

#define WHOLE_PATH G_MAXUINT

/* What has to agree besides the name: how many components at the end of each path. */
typedef struct
{
  guint file_depth;
  guint object_depth;
} TieBreak;

/* The strictest test comes first, and the last step pairs the two namesakes that are left over. */
static const TieBreak tie_breaks[] = {
  { WHOLE_PATH, WHOLE_PATH },
  { WHOLE_PATH, 1 },
  { WHOLE_PATH, 0 },
  { 4, 0 },
  { 3, 0 },
  { 2, 0 },
  { 1, 1 },
  { 1, 0 },
  { 0, 1 },
  { 0, 0 },
};

static DgId
get_tail_key (DgMatcher *matcher, DgPlace place, guint depth)
{
  if (depth == 0 || depth == WHOLE_PATH)
    return depth == 0 ? DG_EMPTY_STRING : place.key;
  return dg_match_names_get_key (matcher->names, dg_recorded_path_get_tail (place.text, depth));
}

static guint64
get_shape_key (DgMatcher *matcher, DgSide side G_GNUC_UNUSED, const DgFunction *function,
               gconstpointer data)
{
  const TieBreak *tie_break = data;
  const DgId file = get_tail_key (matcher, function->file, tie_break->file_depth);
  const DgId object = get_tail_key (matcher, function->object, tie_break->object_depth);
  return dg_matcher_mix_key (function->name->shape, ((guint64) file << 32) | object);
}

static DgReason
compare_names (const DgName *a, const DgName *b)
{
  if (a == b)
    return DG_REASON_SAME_NAME;
  if (a->is_rewritten || b->is_rewritten)
    return DG_REASON_RULE;
  if (a->identity == b->identity)
    return DG_REASON_DECORATION;
  if (a->traits.is_cpu_variant)
    return DG_REASON_CPU_VARIANT;
  const gboolean are_plain = a->traits.kind == DG_NAME_PLAIN && b->traits.kind == DG_NAME_PLAIN;
  return are_plain && strpbrk (a->full, "/\\") == NULL ? DG_REASON_DECORATION
                                                       : DG_REASON_NUMBER_OR_FOLDER;
}

static void
pair_namesakes (DgMatcher *matcher, DgId before, DgId after, gconstpointer data)
{
  const TieBreak *tie_break = data;
  const DgEvidence evidence = {
    .reason = (guint8) compare_names (dg_matcher_get (matcher, DG_BEFORE, before)->name,
                                      dg_matcher_get (matcher, DG_AFTER, after)->name),
    .by_place = tie_break != NULL && (tie_break->file_depth > 0 || tie_break->object_depth > 0),
  };
  dg_matcher_pair (matcher, before, after, evidence);
}

/* Pairs the shapes that each side has once, which is nearly all, without hashing. The
 * functions that need a tie-break go into @namesakes. */
static void
pair_unique_shapes (DgMatcher *matcher, GArray *namesakes[DG_N_SIDES])
{
  /* Per shape and side: 0, its one function plus one, or DG_NO_ID for several. */
  g_autofree DgId *holders =
      dg_dense_new0 (DgId, (gsize) DG_N_SIDES * dg_match_names_get_n_keys (matcher->names));
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    for (DgId id = 0; id < matcher->sides[side].n_functions; id++)
      {
        DgId *holder =
            &holders[DG_N_SIDES * dg_matcher_get (matcher, side, id)->name->shape + side];
        *holder = *holder == 0 ? id + 1 : DG_NO_ID;
      }

  for (DgSide side = 0; side < DG_N_SIDES; side++)
    for (DgId id = 0; id < matcher->sides[side].n_functions; id++)
      {
        const DgFunction *function = dg_matcher_get (matcher, side, id);
        if (function->partner != DG_NO_ID || function->name->traits.kind == DG_NAME_ADDRESS)
          continue;
        const DgId *holder = &holders[(gsize) DG_N_SIDES * function->name->shape];
        if (holder[dg_side_other (side)] == 0)
          continue;
        if (holder[DG_BEFORE] == DG_NO_ID || holder[DG_AFTER] == DG_NO_ID)
          g_array_append_val (namesakes[side], id);
        else
          pair_namesakes (matcher, holder[DG_BEFORE] - 1, holder[DG_AFTER] - 1, NULL);
      }
}

void
dg_matcher_pair_by_name (DgMatcher *matcher)
{
  GArray *open[DG_N_SIDES];
  GArray *namesakes[DG_N_SIDES];
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    {
      open[side] = matcher->sides[side].open;
      matcher->sides[side].open = namesakes[side] = g_array_new (FALSE, FALSE, sizeof (DgId));
    }
  pair_unique_shapes (matcher, namesakes);
  for (gsize i = 0; i < G_N_ELEMENTS (tie_breaks); i++)
    dg_matcher_find_unique (matcher, get_shape_key, pair_namesakes, &tie_breaks[i]);

  for (DgSide side = 0; side < DG_N_SIDES; side++)
    {
      g_array_unref (namesakes[side]);
      matcher->sides[side].open = open[side];
    }
  dg_matcher_update_open (matcher);
}

guint64
dg_matcher_get_exact_key (DgMatcher *matcher, DgSide side, const DgFunction *function,
                          gconstpointer data G_GNUC_UNUSED)
{
  const DgId name = matcher->sides[side].profile->symbols[function->main_symbol].name;
  return dg_matcher_mix_key (dg_match_names_get_exact_key (matcher->names, side, name),
                             ((guint64) function->file.key << 32) | function->object.key);
}

void
dg_matcher_pair_exactly (DgMatcher *matcher)
{
  dg_matcher_find_unique (matcher, dg_matcher_get_exact_key, pair_namesakes, NULL);
}

static guint64
get_stem_key (DgMatcher *matcher, DgSide side G_GNUC_UNUSED, const DgFunction *function,
              gconstpointer data G_GNUC_UNUSED)
{
  if (function->name->traits.kind != DG_NAME_PLAIN)
    return 0;
  dg_match_names_find_stem (matcher->names, function->name);
  return dg_matcher_mix_key (function->name->stem, 0);
}

/* Compilers mangle the return type of one template instance in different ways. */
static guint64
get_instance_key (DgMatcher *matcher, DgSide side, const DgFunction *function, gconstpointer data)
{
  return get_stem_key (matcher, side, function, data) != 0 && function->name->is_generic
             ? dg_matcher_mix_key (function->name->stem, function->name->instance)
             : 0;
}

/* GCC gives the linker's name for no inlined template of such a type, and another spelling. */
static gboolean
is_spelled_loosely (const DgFunction *function)
{
  return function->is_inlined && (strstr (function->name->full, "(anonymous namespace)") != NULL ||
                                  strstr (function->name->full, "{lambda") != NULL);
}

static void
pair_signatures (DgMatcher *matcher, DgId before, DgId after, gconstpointer data G_GNUC_UNUSED)
{
  const DgFunction *a = dg_matcher_get (matcher, DG_BEFORE, before);
  const DgFunction *b = dg_matcher_get (matcher, DG_AFTER, after);
  /* Two instances of a template, or two overloads in one library, are two functions. */
  const gboolean same_tool =
      matcher->sides[DG_BEFORE].profile->traits == matcher->sides[DG_AFTER].profile->traits;
  if (same_tool && ((a->name->is_generic && b->name->is_generic && !is_spelled_loosely (a) &&
                     !is_spelled_loosely (b)) ||
                    (a->in_unchanged_object && b->in_unchanged_object)))
    return;
  dg_matcher_pair (matcher, before, after, (DgEvidence){ .reason = DG_REASON_SIGNATURE });
}

static guint64
get_short_name_key (DgMatcher *matcher, DgSide side G_GNUC_UNUSED, const DgFunction *function,
                    gconstpointer data G_GNUC_UNUSED)
{
  if (function->name->traits.kind != DG_NAME_NUMBERED)
    return 0;
  dg_match_names_shorten (matcher->names, function->name);
  return dg_matcher_mix_key (dg_match_names_get_key (matcher->names, function->name->short_name),
                             0);
}

void
dg_matcher_pair_by_stem (DgMatcher *matcher)
{
  /* Calls and costs from a sampler and from Callgrind have too little in common to check a number,
   * and two tools are most often run on one build. */
  if ((matcher->sides[DG_BEFORE].profile->n_frames > 0) !=
      (matcher->sides[DG_AFTER].profile->n_frames > 0))
    dg_matcher_find_unique (matcher, get_short_name_key, pair_signatures, NULL);
  dg_matcher_find_unique (matcher, get_instance_key, pair_namesakes, NULL);
  dg_matcher_find_unique (matcher, get_stem_key, pair_signatures, NULL);
}
