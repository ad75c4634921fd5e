#include "analysis/machine/instruction-alignment.h"

#include <glib/gi18n.h>
#include <string.h>

#include "analysis/machine/loop-pairing.h"
#include "analysis/machine/loops.h"
#include "analysis/source/sequence-match.h"
#include "model/string-pool.h"

#define RESHAPED_RATIO 1.5

/* What is compared of one instruction. */
typedef struct
{
  const DgFlowStep *step;
  /* Ids of texts, or DG_NO_ID without a binary. */
  DgId key;
  DgId mnemonic;
  /* Into the file's loops, or DG_NO_ID. */
  DgId loop;
  /* 0 if it never ran. Where two loops changed places, the busier one gets to stand side by side.
   */
  guint32 weight;
  gboolean is_reshaped;
} Item;

static void
find_sources (DgFlow *flow, const DgAnnotation *source, DgSide side)
{
  g_auto (DgIdMap) file_of_path = { 0 };
  g_auto (DgIdMap) lines = { 0 };
  for (DgId f = 0; f < source->files->len; f++)
    {
      const DgAnnotatedFile *file = dg_annotation_get_file (source, f);
      dg_id_map_set (&file_of_path, (guintptr) file->sides[side].recorded_path, f);
      for (DgId i = 0; i < file->lines->len; i++)
        if (dg_annotated_line_ran (dg_annotated_file_get_line (file, i), side))
          dg_id_map_set (
              &lines,
              dg_id_pair (f, (DgId) dg_annotated_file_get_line (file, i)->sides[side]->position),
              i);
    }
  for (DgId i = 0; i < flow->n; i++)
    {
      const DgCostRecord *record = flow->code[i].records;
      if (flow->code[i].n_records == 0 || record->source_line == 0)
        continue;
      const DgId file = dg_id_map_get (&file_of_path, (guintptr) record->source_path);
      const DgId line = dg_id_map_get (&lines, dg_id_pair (file, record->source_line));
      if (line == DG_NO_ID)
        continue;
      flow->steps[i].source_file = dg_annotation_get_file (source, file);
      flow->steps[i].source = dg_annotated_file_get_line (flow->steps[i].source_file, line);
    }
}

/* Where one side does in one iteration what the other does in several, as after unrolling, no
 * instruction has one counterpart. */
static gboolean
is_reshaped (const DgLoopPair *pair)
{
  const DgLoop *a = pair->sides[DG_BEFORE];
  const DgLoop *b = pair->sides[DG_AFTER];
  if (a == NULL || b == NULL)
    return FALSE;
  const double fewer = (double) a->iterations / (double) b->iterations;
  const double longer = dg_loop_get_length (b) / dg_loop_get_length (a);
  return MIN (fewer, longer) >= RESHAPED_RATIO || MAX (fewer, longer) <= 1 / RESHAPED_RATIO;
}

static Item *
list_items (const DgAnnotatedFile *file, DgSide side, DgStringPool *pool)
{
  const DgFlow *flow = file->sides[side].flow;
  Item *items = g_new0 (Item, (gsize) flow->n + 1);
  for (DgId i = 0; i < flow->n; i++)
    {
      const DgFlowStep *step = &flow->steps[i];
      const char *key = flow->code[i].key;
      items[i] = (Item){
        .step = step,
        .key = key != NULL ? dg_string_pool_intern (pool, key, strlen (key)) : DG_NO_ID,
        .mnemonic = key != NULL ? dg_string_pool_intern (pool, key, strcspn (key, " ")) : DG_NO_ID,
        .loop = step->loop != DG_NO_ID ? dg_flow_get_loop (flow, step->loop)->pair : DG_NO_ID,
        .weight = flow->code[i].n_records > 0 ? g_bit_storage ((gulong) step->times) : 0,
      };
      items[i].is_reshaped = items[i].loop != DG_NO_ID &&
                             is_reshaped (dg_annotated_file_get_loop (file, items[i].loop));
      if (items[i].is_reshaped)
        items[i].weight = g_bit_storage ((gulong) dg_flow_get_loop (flow, step->loop)->iterations);
    }
  return items;
}

static guint32
score_neighbours (guint32 before, guint32 after, gconstpointer data)
{
  const Item *a = &((const Item *const *) data)[DG_BEFORE][before];
  const Item *b = &((const Item *const *) data)[DG_AFTER][after];
  return a->loop == b->loop
             ? MIN (a->weight, b->weight) * (1U + (a->step->source == b->step->source))
             : 0;
}

/* Counterparts ran in the same loop, and are the same instruction or do the same for one line. */
static guint32
score_counterparts (guint32 before, guint32 after, gconstpointer data)
{
  const Item *a = &((const Item *const *) data)[DG_BEFORE][before];
  const Item *b = &((const Item *const *) data)[DG_AFTER][after];
  if (a->is_reshaped)
    return a->loop == b->loop ? 4 * MIN (a->weight, b->weight) : 0;
  const gboolean same_line = a->step->source == b->step->source;
  const gboolean same_count = a->step->times == b->step->times;
  const gboolean has_texts = a->key != DG_NO_ID && b->key != DG_NO_ID;
  const guint32 likeness = !has_texts         ? (guint32) same_line
                           : a->key == b->key ? 3
                                              : same_line && a->mnemonic == b->mnemonic;
  return likeness > 0 ? score_neighbours (before, after, data) * (likeness + (same_count != 0)) : 0;
}

static void
pair_in_gaps (DgSequenceMatch *match, DgScoreFunc score, const Item *const *items)
{
  g_autoptr (GArray) gaps = dg_sequence_match_list_gaps (match);
  for (guint i = 0; i < gaps->len; i++)
    dg_sequence_match_by_score (match, g_array_index (gaps, DgStretch, i), score, items);
}

/* Splits a function that is too long to score, at instructions that are alike in every way. */
static void
pair_by_keys (DgSequenceMatch *match, const Item *const *items)
{
  g_auto (DgIdMap) ids = { 0 };
  DgId *keys[DG_N_SIDES];
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    {
      keys[side] = g_new0 (DgId, (gsize) match->n[side] + 1);
      for (DgId i = 0; i < match->n[side]; i++)
        {
          const Item *item = &items[side][i];
          const DgId line = dg_id_map_add (&ids, (guintptr) item->step->source, (DgId) ids.size);
          const DgId text = dg_id_map_add (&ids, dg_id_pair (~line, item->key), (DgId) ids.size);
          keys[side][i] = dg_id_map_add (&ids, dg_id_pair (~text, item->loop), (DgId) ids.size);
        }
    }
  dg_sequence_match_by_keys (match, keys[DG_BEFORE], keys[DG_AFTER], (guint32) ids.size);
  g_free (keys[DG_BEFORE]);
  g_free (keys[DG_AFTER]);
}

/* Where the two texts simply go on alike it is the same code, whichever side ran it. */
static void
extend_pairs (DgSequenceMatch *match, const Item *const *items, int direction)
{
  for (guint32 i = 0; i < match->n[DG_BEFORE]; i++)
    {
      const DgId paired = direction > 0 ? i : match->n[DG_BEFORE] - 1 - i;
      const DgId partner = match->partner[DG_BEFORE][paired];
      const DgId b = paired + (DgId) direction;
      const DgId a = partner + (DgId) direction;
      if (partner != DG_NO_ID && b < match->n[DG_BEFORE] && a < match->n[DG_AFTER] &&
          match->partner[DG_BEFORE][b] == DG_NO_ID && match->partner[DG_AFTER][a] == DG_NO_ID &&
          items[DG_BEFORE][b].key != DG_NO_ID && items[DG_BEFORE][b].key == items[DG_AFTER][a].key)
        dg_sequence_match_pair (match, b, a);
    }
}

static void
add_lines (DgAnnotatedFile *file, const DgSequenceMatch *match, const Item *const *items)
{
  DgId loop = DG_NO_ID;
  for (guint32 b = 0, a = 0; b < match->n[DG_BEFORE] || a < match->n[DG_AFTER];)
    {
      const Item *before = &items[DG_BEFORE][b];
      const Item *after = &items[DG_AFTER][a];
      const gboolean b_alone = b < match->n[DG_BEFORE] && match->partner[DG_BEFORE][b] == DG_NO_ID;
      const gboolean a_alone = a < match->n[DG_AFTER] && match->partner[DG_AFTER][a] == DG_NO_ID;
      /* What never ran comes together in one fold, and a loop is finished before the next. */
      const gboolean after_first =
          a_alone &&
          (!b_alone || (before->weight > 0 &&
                        (after->weight == 0 || (after->loop == loop && before->loop != loop))));
      const gboolean has_before = !after_first;
      const gboolean has_after = after_first || !b_alone;
      DgAnnotatedLine *line = dg_annotated_file_add_line (file, has_before ? b++ : DG_NO_ID,
                                                          has_after ? a++ : DG_NO_ID);
      line->loop = has_after && after->loop != DG_NO_ID ? after->loop
                   : has_before                         ? before->loop
                                                        : DG_NO_ID;
      line->is_apart = has_before && has_after && before->weight > 0 && after->weight > 0 &&
                       (before->is_reshaped || (line->change != DG_LINE_SAME &&
                                                score_counterparts (b - 1, a - 1, items) == 0));
      if (line->is_apart && line->change != DG_LINE_UNCOMPARED)
        line->change = DG_LINE_REPLACED;
      if ((has_before && before->weight > 0) || (has_after && after->weight > 0))
        loop = line->loop;
    }
}

void
dg_align_instructions (const DgAnnotation *annotation, DgAnnotatedFile *file)
{
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    {
      DgFileSide *own = &file->sides[side];
      own->lines = dg_code_lines_new (own->text, own->records);
      own->flow = dg_flow_new (
          own->lines, dg_comparison_get_profile (annotation->deltas->comparison, side)->n_runs);
      find_sources (own->flow, annotation->source, side);
      dg_flow_find_loops (own->flow);
      dg_flow_place_arrows (own->flow);
    }
  const DgFlow *const flows[] = { file->sides[DG_BEFORE].flow, file->sides[DG_AFTER].flow };
  if (flows[DG_BEFORE]->lacks_jumps || flows[DG_AFTER]->lacks_jumps)
    {
      /* The loops of one side alone would all seem new. */
      for (DgSide side = 0; side < DG_N_SIDES; side++)
        for (DgId i = 0; i < flows[side]->n; i++)
          flows[side]->steps[i].loop = DG_NO_ID;
      dg_warnings_add (&file->notices, "%s",
                       _ ("To see the loops of this function, record with --collect-jumps=yes."));
    }
  else
    dg_pair_loops (file);

  g_autoptr (DgStringPool) pool = dg_string_pool_new ();
  g_autofree Item *before = list_items (file, DG_BEFORE, pool);
  g_autofree Item *after = list_items (file, DG_AFTER, pool);
  const Item *const items[] = { before, after };
  g_auto (DgSequenceMatch) match = { 0 };
  dg_sequence_match_init (&match, flows[DG_BEFORE]->n, flows[DG_AFTER]->n);
  if (!dg_sequence_match_by_score (&match, (DgStretch){ .end = { match.n[0], match.n[1] } },
                                   score_counterparts, items))
    {
      const guint64 budget = match.budget;
      pair_by_keys (&match, items);
      match.budget = budget;
      pair_in_gaps (&match, score_counterparts, items);
    }
  extend_pairs (&match, items, 1);
  extend_pairs (&match, items, -1);
  pair_in_gaps (&match, score_neighbours, items);
  add_lines (file, &match, items);
}
