/* Pairs nameless functions by address, in each object whose code has not moved. */
#include "analysis/matching/matcher.h"
#include "model/id-map.h"

/* Below this, two functions easily cost the same by chance. */
#define TELLING_COST 100
/* With this many unmoved addresses, an object is taken to be the same file. */
#define SAME_FILE_ADDRESSES 32

typedef struct
{
  DgId program;
  guint64 address;
  /* DG_NO_ID on a side that has no function there. */
  DgId function[DG_N_SIDES];
} Slot;

typedef struct
{
  Slot *slots;
  guint n_slots;
} Slots;

static int
compare_slots (const void *a, const void *b)
{
  const Slot *x = a;
  const Slot *y = b;
  if (x->program != y->program)
    return x->program < y->program ? -1 : 1;
  return (x->address > y->address) - (x->address < y->address);
}

static gboolean
is_common (const Slot *slot)
{
  return slot->function[DG_BEFORE] != DG_NO_ID && slot->function[DG_AFTER] != DG_NO_ID;
}

/* Sorted by object and address. An address that one side has twice is left out. */
static GArray *
collect_slots (const DgMatcher *matcher)
{
  GArray *slots = g_array_new (FALSE, FALSE, sizeof (Slot));
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    for (guint i = 0; i < matcher->sides[side].open->len; i++)
      {
        const DgId id = dg_matcher_get_open (matcher, side, i);
        const DgFunction *function = dg_matcher_get (matcher, side, id);
        Slot slot = { function->program, function->name->traits.ordinal, { DG_NO_ID, DG_NO_ID } };
        slot.function[side] = id;
        if (function->name->traits.kind == DG_NAME_ADDRESS)
          g_array_append_val (slots, slot);
      }
  g_array_sort (slots, compare_slots);

  Slot *all = (Slot *) (void *) slots->data;
  guint n_kept = 0;
  for (guint start = 0, end = 0; start < slots->len; start = end)
    {
      Slot merged = all[start];
      for (end = start + 1; end < slots->len && compare_slots (&merged, &all[end]) == 0; end++)
        for (DgSide side = 0; side < DG_N_SIDES; side++)
          merged.function[side] = MIN (merged.function[side], all[end].function[side]);
      if (end - start == (is_common (&merged) ? 2U : 1U))
        all[n_kept++] = merged;
    }
  return g_array_set_size (slots, n_kept);
}

/* From where code has shifted to the end, the addresses of the two sides alternate and few agree.
 * Code that only one run reached lies among addresses that agree. */
static gboolean
has_shifted_tail (Slots object)
{
  guint run = 0;
  for (guint i = 1; i < object.n_slots; i++)
    {
      const Slot *slot = &object.slots[i];
      if (is_common (slot))
        run -= MIN (run, 1);
      else if (!is_common (slot - 1) && (slot->function[DG_BEFORE] == DG_NO_ID) !=
                                            (slot[-1].function[DG_BEFORE] == DG_NO_ID))
        run++;
    }
  return run >= MAX (2, g_bit_storage (object.n_slots) / 2);
}

/* Whether functions with a telling cost turn up at other addresses. */
static gboolean
has_moved_fingerprints (const DgMatcher *matcher, Slots object)
{
  const DgId ambiguous = DG_NO_ID - 1;
  DgIdMap slot_of_key[DG_N_SIDES] = { { 0 }, { 0 } };
  g_autoptr (GArray) keys = g_array_new (FALSE, FALSE, sizeof (guint64));
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    for (guint i = 0; i < object.n_slots; i++)
      {
        const DgId id = object.slots[i].function[side];
        const DgFunction *function = id != DG_NO_ID ? dg_matcher_get (matcher, side, id) : NULL;
        if (function == NULL || function->self < TELLING_COST)
          continue;
        const guint64 key =
            dg_matcher_mix_key ((guint64) function->self, (guint64) function->calls);
        if (dg_id_map_add (&slot_of_key[side], key, i) != i)
          dg_id_map_set (&slot_of_key[side], key, ambiguous);
        else if (side == DG_BEFORE)
          g_array_append_val (keys, key);
      }

  guint n_moved = 0;
  guint n_stayed = 0;
  for (guint i = 0; i < keys->len; i++)
    {
      const DgId before = dg_id_map_get (&slot_of_key[DG_BEFORE], g_array_index (keys, guint64, i));
      const DgId after = dg_id_map_get (&slot_of_key[DG_AFTER], g_array_index (keys, guint64, i));
      if (before < ambiguous && after < ambiguous)
        *(before == after ? &n_stayed : &n_moved) += 1;
    }
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    dg_id_map_clear (&slot_of_key[side]);
  /* One in a hundred addresses may find a twin by chance. */
  return n_moved > object.n_slots / 100 && n_moved * 20 > n_stayed;
}

/* The number of addresses that agree, or 0 if the code has moved. */
static guint
count_unmoved (const DgMatcher *matcher, Slots object)
{
  guint n_common = 0;
  guint n_on[DG_N_SIDES] = { 0, 0 };
  for (guint i = 0; i < object.n_slots; i++)
    {
      n_common += is_common (&object.slots[i]);
      for (DgSide side = 0; side < DG_N_SIDES; side++)
        n_on[side] += object.slots[i].function[side] != DG_NO_ID;
    }
  const guint n_fewer = MIN (n_on[DG_BEFORE], n_on[DG_AFTER]);
  /* A sampler hits only some of the addresses. */
  if (matcher->is_sampled)
    return n_common * 4 >= n_fewer ? n_common : 0;
  return n_common * 2 > n_fewer && !has_shifted_tail (object) &&
                 !has_moved_fingerprints (matcher, object)
             ? n_common
             : 0;
}

static void
pair_unmoved (DgMatcher *matcher, Slots object, guint32 *gap)
{
  *gap += 1;
  for (guint i = 0; i < object.n_slots; i++)
    {
      const DgId *ids = object.slots[i].function;
      const DgSide side = ids[DG_BEFORE] != DG_NO_ID ? DG_BEFORE : DG_AFTER;
      if (!is_common (&object.slots[i]))
        dg_matcher_get (matcher, side, ids[side])->gap = *gap;
      else
        {
          dg_matcher_pair (matcher, ids[DG_BEFORE], ids[DG_AFTER],
                           (DgEvidence){ .reason = DG_REASON_SAME_ADDRESS });
          *gap += 1;
        }
    }
}

void
dg_matcher_pair_by_address (DgMatcher *matcher)
{
  g_autoptr (GArray) slots = collect_slots (matcher);
  g_auto (DgIdMap) same_files = { 0 };
  guint32 gap = 0;
  for (guint start = 0, end = 0; start < slots->len; start = end)
    {
      Slot *first = &g_array_index (slots, Slot, start);
      while (end < slots->len && g_array_index (slots, Slot, end).program == first->program)
        end++;
      const Slots object = { first, end - start };
      const guint n_unmoved = count_unmoved (matcher, object);
      if (n_unmoved > 0)
        pair_unmoved (matcher, object, &gap);
      if (n_unmoved >= SAME_FILE_ADDRESSES)
        dg_id_map_set (&same_files, first->program, TRUE);
    }
  dg_matcher_update_open (matcher);

  for (DgSide side = 0; side < DG_N_SIDES; side++)
    for (guint i = 0; i < matcher->sides[side].open->len; i++)
      {
        DgFunction *function =
            dg_matcher_get (matcher, side, dg_matcher_get_open (matcher, side, i));
        function->in_unchanged_object |= dg_id_map_get (&same_files, function->program) != DG_NO_ID;
      }
}
