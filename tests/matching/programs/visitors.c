/* Counts the distinct visitors of a generated log. With CHANGED it finds repeats by comparing each
 * with all before it. */
#include <stdio.h>
#include <stdlib.h>

#define APART __attribute__ ((noinline))
#define N_IDS 65536

static APART void
write_line (char *line, size_t size, unsigned number)
{
  snprintf (line, size, "%u GET /page/%u", number * 2654435761U % N_IDS, number % 97);
}

static APART unsigned
read_visitor (const char *line)
{
  unsigned id = 0;
  for (; *line != ' '; line++)
    id = id * 10 + (unsigned) (*line - '0');
  return id;
}

static APART unsigned
hash_line (const char *line)
{
  unsigned hash = 0;
  for (; *line != '\0'; line++)
    hash = hash * 31 + (unsigned char) *line;
  return hash;
}

static APART unsigned
read_log (unsigned *ids, unsigned n)
{
  unsigned hash = 0;
  for (unsigned i = 0; i < n; i++)
    {
      char line[40];
      write_line (line, sizeof line, i);
      ids[i] = read_visitor (line);
      hash ^= hash_line (line);
    }
  return hash;
}

static APART unsigned
count_distinct (const unsigned *ids, unsigned n)
{
  unsigned count = 0;
  for (unsigned i = 0; i < n; i++)
    {
#ifdef CHANGED
      unsigned k = 0;
      while (ids[k] != ids[i])
        k++;
      count += k == i;
#else
      static char seen[N_IDS];
      count += !seen[ids[i]];
      seen[ids[i]] = 1;
#endif
    }
  return count;
}

static APART unsigned
sum_ids (const unsigned *ids, unsigned n)
{
  unsigned sum = 0;
  for (unsigned i = 0; i < n; i++)
    sum += ids[i] % (i + 1);
  return sum;
}

int
main (int argc, char **argv)
{
  const unsigned n = argc > 1 ? (unsigned) strtoul (argv[1], NULL, 10) : 1000;
  unsigned *ids = calloc (n, sizeof *ids);
  if (ids == NULL)
    return 1;
  const unsigned hash = read_log (ids, n);
  printf ("%u %u %u\n", hash, count_distinct (ids, n), sum_ids (ids, n));
  free (ids);
  return 0;
}
