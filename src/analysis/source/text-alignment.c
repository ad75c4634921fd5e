#include "analysis/source/text-alignment.h"

#include "model/string-pool.h"

#define SKETCH_WORDS 8
/* Likeness runs from 0 to 100. */
#define LIKENESS_OF_AN_EDIT 50
#define LIKENESS_OF_A_MOVE 70
/* A shorter line, such as a brace, says nothing about where it came from. */
#define MIN_MOVED_LENGTH 4

/* The pairs of neighbouring characters in a line, hashed into a set. */
typedef struct
{
  guint64 bits[SKETCH_WORDS];
  guint32 size;
} Sketch;

typedef struct
{
  GArray *const *lines;
  DgStringPool *pool;
  DgId *keys[DG_N_SIDES];
} Texts;

/* Some lines of each side, to be paired by likeness. */
typedef struct
{
  Sketch *sketches[DG_N_SIDES];
  guint32 first[DG_N_SIDES];
  guint32 threshold;
} Candidates;

static const DgCodeLine *
get_line (const Texts *texts, DgSide side, guint32 i)
{
  return &g_array_index (texts->lines[side], DgCodeLine, i);
}

static void
intern_keys (Texts *texts, DgSide side)
{
  g_autoptr (GString) key = g_string_new (NULL);
  texts->keys[side] = g_new0 (DgId, (gsize) texts->lines[side]->len + 1);
  for (guint32 i = 0; i < texts->lines[side]->len; i++)
    {
      const DgCodeLine *line = get_line (texts, side, i);
      g_string_truncate (key, 0);
      /* No other key has a space, so a line without text equals only its own position. */
      if (line->key == NULL)
        g_string_printf (key, " %" G_GUINT64_FORMAT, line->position);
      else
        for (const char *c = line->key; *c != '\0'; c++)
          if (*c != ' ')
            g_string_append_c (key, *c);
      texts->keys[side][i] = dg_string_pool_intern (texts->pool, key->str, key->len);
    }
}

static Sketch
sketch_line (const Texts *texts, DgSide side, guint32 i)
{
  Sketch sketch = { 0 };
  if (get_line (texts, side, i)->key == NULL)
    return sketch;
  guint32 previous = 0;
  for (const char *c = dg_string_pool_get (texts->pool, texts->keys[side][i]); *c != '\0'; c++)
    {
      const guint32 bit = ((previous << 8 | (guchar) *c) * 2654435761U) >> 23;
      const guint64 mask = (guint64) 1 << (bit % 64);
      sketch.size += (sketch.bits[bit / 64] & mask) == 0;
      sketch.bits[bit / 64] |= mask;
      previous = (guchar) *c;
    }
  return sketch;
}

static guint32
score_likeness (guint32 before, guint32 after, gconstpointer data)
{
  const Candidates *candidates = data;
  const Sketch *a = &candidates->sketches[DG_BEFORE][before - candidates->first[DG_BEFORE]];
  const Sketch *b = &candidates->sketches[DG_AFTER][after - candidates->first[DG_AFTER]];
  guint32 shared = 0;
  for (guint i = 0; i < SKETCH_WORDS; i++)
    shared += (guint32) __builtin_popcountll (a->bits[i] & b->bits[i]);
  const guint32 likeness = shared > 0 ? 200 * shared / (a->size + b->size) : 0;
  return likeness >= candidates->threshold ? likeness : 0;
}

/* @chosen maps the items of @match to lines; NULL when they are the lines. */
static void
pair_alike (const Texts *texts, DgSequenceMatch *match, DgStretch stretch, GArray *const *chosen,
            guint32 threshold)
{
  Candidates candidates = { .threshold = threshold };
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    {
      candidates.first[side] = stretch.start[side];
      candidates.sketches[side] =
          g_new0 (Sketch, (gsize) dg_stretch_get_length (stretch, side) + 1);
      for (guint32 i = stretch.start[side]; i < stretch.end[side]; i++)
        candidates.sketches[side][i - stretch.start[side]] =
            sketch_line (texts, side, chosen != NULL ? g_array_index (chosen[side], DgId, i) : i);
    }
  dg_sequence_match_by_score (match, stretch, score_likeness, &candidates);
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    g_free (candidates.sketches[side]);
}

static void
diff (const Texts *texts, DgSequenceMatch *match)
{
  dg_sequence_match_by_keys (match, texts->keys[DG_BEFORE], texts->keys[DG_AFTER],
                             dg_string_pool_get_size (texts->pool));
  g_autoptr (GArray) gaps = dg_sequence_match_list_gaps (match);
  for (guint i = 0; i < gaps->len; i++)
    pair_alike (texts, match, g_array_index (gaps, DgStretch, i), NULL, LIKENESS_OF_AN_EDIT);
}

/* As many new lines as old ones, in one place, replace them one for one. */
static void
pair_replacements (const Texts *texts, DgSequenceMatch *match, const DgSequenceMatch *moved)
{
  g_autoptr (GArray) gaps = dg_sequence_match_list_gaps (match);
  for (guint i = 0; i < gaps->len; i++)
    {
      const DgStretch gap = g_array_index (gaps, DgStretch, i);
      if (dg_stretch_get_length (gap, DG_BEFORE) != dg_stretch_get_length (gap, DG_AFTER))
        continue;
      for (guint32 b = gap.start[DG_BEFORE], a = gap.start[DG_AFTER]; b < gap.end[DG_BEFORE];
           b++, a++)
        if (moved->partner[DG_BEFORE][b] == DG_NO_ID && moved->partner[DG_AFTER][a] == DG_NO_ID &&
            get_line (texts, DG_BEFORE, b)->key != NULL &&
            get_line (texts, DG_AFTER, a)->key != NULL)
          dg_sequence_match_pair (match, b, a);
    }
}

/* The function's lines that found neither their own text nor another line of the function. */
static GArray *
list_strays (const Texts *texts, const DgSequenceMatch *match, DgSide side)
{
  const DgSide other = dg_side_other (side);
  GArray *strays = g_array_new (FALSE, FALSE, sizeof (DgId));
  for (DgId i = 0; i < match->n[side]; i++)
    {
      const DgCodeLine *line = get_line (texts, side, i);
      const DgId partner = match->partner[side][i];
      if (line->n_records > 0 && line->key != NULL &&
          dg_string_pool_get_length (texts->pool, texts->keys[side][i]) >= MIN_MOVED_LENGTH &&
          (partner == DG_NO_ID || (texts->keys[other][partner] != texts->keys[side][i] &&
                                   get_line (texts, other, partner)->n_records == 0)))
        g_array_append_val (strays, i);
    }
  return strays;
}

/* Fills @moved with pairs of strays, which keep their order among themselves. Returns how many. */
static guint32
find_moves (const Texts *texts, const DgSequenceMatch *in_order, DgSequenceMatch *moved)
{
  g_autoptr (GArray) before = list_strays (texts, in_order, DG_BEFORE);
  g_autoptr (GArray) after = list_strays (texts, in_order, DG_AFTER);
  GArray *const strays[DG_N_SIDES] = { before, after };
  g_auto (DgSequenceMatch) match = { 0 };
  dg_sequence_match_init (&match, before->len, after->len);
  pair_alike (texts, &match, (DgStretch){ .end = { before->len, after->len } }, strays,
              LIKENESS_OF_A_MOVE);

  guint32 n = 0;
  dg_sequence_match_init (moved, in_order->n[DG_BEFORE], in_order->n[DG_AFTER]);
  for (guint32 i = 0; i < before->len; i++)
    if (match.partner[DG_BEFORE][i] != DG_NO_ID)
      {
        dg_sequence_match_pair (moved, g_array_index (before, DgId, i),
                                g_array_index (after, DgId, match.partner[DG_BEFORE][i]));
        n++;
      }
  return n;
}

static guint32
count_pairs_with_costs (const Texts *texts, const DgSequenceMatch *match)
{
  guint32 n = 0;
  for (guint32 i = 0; i < match->n[DG_BEFORE]; i++)
    {
      const DgId partner = match->partner[DG_BEFORE][i];
      n += partner != DG_NO_ID && get_line (texts, DG_BEFORE, i)->position != 0 &&
           get_line (texts, DG_BEFORE, i)->n_records > 0 &&
           get_line (texts, DG_AFTER, partner)->n_records > 0;
    }
  return n;
}

void
dg_align_by_text (GArray *const *lines, DgSequenceMatch *in_order, DgSequenceMatch *moved)
{
  g_autoptr (DgStringPool) pool = dg_string_pool_new ();
  Texts texts = { .lines = lines, .pool = pool };
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    intern_keys (&texts, side);

  dg_sequence_match_init (in_order, lines[DG_BEFORE]->len, lines[DG_AFTER]->len);
  diff (&texts, in_order);
  /* When the function itself is what moved, it becomes the fixed point of a second diff. */
  if (find_moves (&texts, in_order, moved) > count_pairs_with_costs (&texts, in_order))
    {
      dg_sequence_match_clear (in_order);
      *in_order = *moved;
      diff (&texts, in_order);
      find_moves (&texts, in_order, moved);
    }

  for (DgSide side = 0; side < DG_N_SIDES; side++)
    for (guint32 i = 0; i < moved->n[side]; i++)
      if (moved->partner[side][i] != DG_NO_ID)
        dg_sequence_match_unpair (in_order, side, i);
  pair_replacements (&texts, in_order, moved);

  for (DgSide side = 0; side < DG_N_SIDES; side++)
    g_free (texts.keys[side]);
}
