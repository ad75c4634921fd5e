#include "model/key-sort.h"

#include <string.h>

#define SHORT_RUN 48
#define DIGIT_BITS 8
#define N_DIGITS (1U << DIGIT_BITS)
#define SIGN_BIT (G_GUINT64_CONSTANT (1) << 63)
#define EACH_BYTE(byte) (G_GUINT64_CONSTANT (0x0101010101010101) * (byte))

/* Gathered first: finding each text anew at every depth would be one cache miss after another. */
typedef struct
{
  const char *start;
  guint32 length;
  DgId id;
} Text;

typedef struct
{
  const Text *texts;
  guint64 flip;
} TextSort;

typedef struct
{
  guint64 key;
  DgId id;
  gboolean more;
} Entry;

/* Entries that tie at all depths below @depth. */
typedef struct
{
  guint32 start;
  guint32 length;
  gsize depth;
} Run;

static void
sort_by_insertion (Entry *entries, guint32 n)
{
  for (guint32 i = 1; i < n; i++)
    {
      const Entry entry = entries[i];
      guint32 place = i;
      for (; place > 0 && entries[place - 1].key > entry.key; place--)
        entries[place] = entries[place - 1];
      entries[place] = entry;
    }
}

static void
distribute (const Entry *from, Entry *to, guint32 n, guint shift)
{
  guint32 places[N_DIGITS + 1] = { 0 };
  for (guint32 i = 0; i < n; i++)
    places[(from[i].key >> shift) % N_DIGITS + 1]++;
  for (guint digit = 1; digit < N_DIGITS; digit++)
    places[digit] += places[digit - 1];
  for (guint32 i = 0; i < n; i++)
    to[places[(from[i].key >> shift) % N_DIGITS]++] = from[i];
}

static void
sort_by_radix (Entry *entries, Entry *spare, guint32 n)
{
  guint64 varying = 0;
  for (guint32 i = 1; i < n; i++)
    varying |= entries[i].key ^ entries[0].key;

  Entry *from = entries;
  Entry *to = spare;
  for (guint shift = 0; shift < 64; shift += DIGIT_BITS)
    {
      if ((varying >> shift) % N_DIGITS == 0)
        continue;
      distribute (from, to, n, shift);
      Entry *sorted = to;
      to = from;
      from = sorted;
    }
  if (from != entries)
    memcpy (entries, from, n * sizeof (Entry));
}

static void
queue_ties (const Entry *entries, Run run, GArray *runs)
{
  const guint32 run_end = run.start + run.length;
  guint32 end = 0;
  for (guint32 start = run.start; start < run_end; start = end)
    {
      end = start + 1;
      while (end < run_end && entries[end].key == entries[start].key)
        end++;
      const Run tie = { start, end - start, run.depth + 1 };
      if (tie.length > 1 && entries[start].more)
        g_array_append_val (runs, tie);
    }
}

void
dg_sort_by_key (DgId *ids, guint32 n_ids, DgSortKeyFunc get_key, gconstpointer data)
{
  if (n_ids < 2)
    return;
  g_autofree Entry *entries = g_new0 (Entry, n_ids);
  g_autofree Entry *spare = g_new0 (Entry, n_ids);
  g_autoptr (GArray) runs = g_array_new (FALSE, FALSE, sizeof (Run));
  Run run = { 0, n_ids, 0 };
  g_array_append_val (runs, run);

  while (runs->len > 0)
    {
      run = g_array_index (runs, Run, runs->len - 1);
      g_array_set_size (runs, runs->len - 1);
      for (guint32 i = run.start; i < run.start + run.length; i++)
        {
          entries[i].id = ids[i];
          entries[i].key = get_key (ids[i], run.depth, &entries[i].more, data);
        }
      if (run.length <= SHORT_RUN)
        sort_by_insertion (entries + run.start, run.length);
      else
        sort_by_radix (entries + run.start, spare, run.length);
      for (guint32 i = run.start; i < run.start + run.length; i++)
        ids[i] = entries[i].id;
      queue_ties (entries, run, runs);
    }
}

guint64
dg_key_from_number (double number)
{
  const union
  {
    double number;
    guint64 bits;
  } value = { number == 0 ? 0.0 : number };
  return (value.bits & SIGN_BIT) != 0 ? ~value.bits + 1 : value.bits | SIGN_BIT;
}

/* Lowers the ASCII letters among eight bytes at once. */
static guint64
to_lower (guint64 bytes)
{
  const guint64 ascii = bytes & EACH_BYTE (0x7f);
  const guint64 capitals =
      (ascii + EACH_BYTE (0x80 - 'A')) & ~(ascii + EACH_BYTE (0x7f - 'Z')) & ~bytes;
  return bytes | (capitals & EACH_BYTE (0x80)) >> 2;
}

static guint64
get_text_key (DgId place, gsize depth, gboolean *more, gconstpointer data)
{
  const TextSort *sort = data;
  const Text *text = &sort->texts[place];
  const gsize rest = text->length - depth * sizeof (guint64);
  guint64 bytes = 0;
  *more = rest >= sizeof bytes;
  if (*more)
    memcpy (&bytes, text->start + depth * sizeof bytes, sizeof bytes);
  else
    memcpy (&bytes, text->start + depth * sizeof bytes, rest);
  return text->length == 0 ? G_MAXUINT64 : to_lower (GUINT64_FROM_BE (bytes)) ^ sort->flip;
}

void
dg_sort_by_text (DgId *ids, guint32 n_ids, DgTextFunc get_text, gboolean descending,
                 gconstpointer data)
{
  g_autofree Text *texts = g_new (Text, n_ids);
  g_autofree DgId *places = g_new (DgId, n_ids);
  for (guint32 i = 0; i < n_ids; i++)
    {
      const char *text = get_text (ids[i], data);
      texts[i] = (Text){ text, (guint32) strlen (text), ids[i] };
      places[i] = i;
    }
  dg_sort_by_key (places, n_ids, get_text_key, &(TextSort){ texts, descending ? G_MAXUINT64 : 0 });
  for (guint32 i = 0; i < n_ids; i++)
    ids[i] = texts[places[i]].id;
}
