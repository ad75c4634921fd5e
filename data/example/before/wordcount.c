/* Counts the words of a generated text, and prints the most frequent ones. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define N_WORDS 40000
#define N_BUCKETS 4096
#define MAX_LENGTH 15

typedef struct Entry
{
  struct Entry *next;
  unsigned count;
  char word[MAX_LENGTH + 1];
} Entry;

static Entry *buckets[N_BUCKETS];
static size_t n_entries;

static unsigned
next_random (void)
{
  static unsigned state = 1;
  state = state * 1664525U + 1013904223U;
  return state >> 16;
}

static void
append_word (char **end)
{
  static const char *const syllables[] = { "ka", "Lo", "mi", "ne", "Ru", "sa", "ti", "vo" };
  for (unsigned n = 1 + next_random () % 4; n > 0; n--)
    for (const char *letter = syllables[next_random () % 8]; *letter != '\0'; letter++)
      *(*end)++ = *letter;
  *(*end)++ = ' ';
}

static void
generate_text (char *text)
{
  for (unsigned i = 0; i < N_WORDS; i++)
    append_word (&text);
  *text = '\0';
}

static int
lower_case (int letter)
{
  return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

static const char *
read_word (const char *text, char *word)
{
  while (*text != ' ')
    *word++ = (char) lower_case (*text++);
  *word = '\0';
  return text + 1;
}

static unsigned
hash_word (const char *word)
{
  unsigned hash = 0;
  for (; *word != '\0'; word++)
    hash = hash * 31 + (unsigned char) *word;
  return hash;
}

static int
same_word (const Entry *entry, const char *word)
{
  return strcmp (entry->word, word) == 0;
}

static Entry *
find_entry (Entry *first, const char *word)
{
  Entry *entry = first;
  while (entry != NULL && !same_word (entry, word))
    entry = entry->next;
  return entry;
}

static Entry *
add_entry (Entry **bucket, const char *word)
{
  Entry *entry = calloc (1, sizeof *entry);
  if (entry == NULL)
    exit (EXIT_FAILURE);
  memcpy (entry->word, word, strlen (word) + 1);
  entry->next = *bucket;
  n_entries++;
  return *bucket = entry;
}

static void
count_word (const char *word)
{
  Entry **bucket = &buckets[hash_word (word) % N_BUCKETS];
  Entry *entry = find_entry (*bucket, word);
  if (entry == NULL)
    entry = add_entry (bucket, word);
  entry->count++;
}

static void
count_words (const char *text)
{
  char word[MAX_LENGTH + 1] = "";
  while (*text != '\0')
    {
      text = read_word (text, word);
      count_word (word);
    }
}

static int
compare_entries (const void *left, const void *right)
{
  const Entry *a = left;
  const Entry *b = right;
  return a->count != b->count ? (int) b->count - (int) a->count : strcmp (a->word, b->word);
}

static void
print_report (void)
{
  static Entry sorted[N_WORDS];
  size_t n = 0;
  for (size_t i = 0; i < N_BUCKETS; i++)
    for (const Entry *entry = buckets[i]; entry != NULL; entry = entry->next)
      sorted[n++] = *entry;
  qsort (sorted, n, sizeof *sorted, compare_entries);
  printf ("%zu different words\n", n_entries);
  for (size_t i = 0; i < n && i < 10; i++)
    printf ("%6u %s\n", sorted[i].count, sorted[i].word);
}

int
main (void)
{
  static char text[N_WORDS * (MAX_LENGTH + 1)];
  generate_text (text);
  count_words (text);
  print_report ();
  return EXIT_SUCCESS;
}
