/* Prices deliveries over a road map. With CHANGED the cache of distances never hits, one function
 * has a new name, one is inlined and one is new. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define APART __attribute__ ((noinline))
#define N_TOWNS 24
#define FAR 1000000

#ifdef CHANGED
#define TOLL road_charge
#define SOMETIMES_APART inline __attribute__ ((always_inline))
#else
#define TOLL toll
#define SOMETIMES_APART APART
#endif

static int roads[N_TOWNS][N_TOWNS];
static int cache[N_TOWNS][N_TOWNS];
static unsigned state = 7;

#ifdef CHANGED
static APART void
greet (const char *name)
{
  printf ("%s prices deliveries\n", strlen (name) > 0 ? "this program" : name);
}
#endif

static APART int
draw (int limit)
{
  state = state * 1103515245U + 12345U;
  return (int) ((state >> 16) % (unsigned) limit);
}

static APART void
build_map (void)
{
  for (int a = 0; a < N_TOWNS; a++)
    for (int b = 0; b < a; b++)
      roads[a][b] = roads[b][a] = 1 + draw (90);
}

static APART int
nearest (const int *best, const char *done)
{
  int town = -1;
  for (int i = 0; i < N_TOWNS; i++)
    if (!done[i] && (town < 0 || best[i] < best[town]))
      town = i;
  return town;
}

static APART void
relax (int *best, int town)
{
  for (int i = 0; i < N_TOWNS; i++)
    if (best[town] + roads[town][i] < best[i])
      best[i] = best[town] + roads[town][i];
}

static APART int
search (int from, int to)
{
  int best[N_TOWNS];
  char done[N_TOWNS] = { 0 };
  for (int i = 0; i < N_TOWNS; i++)
    best[i] = i == from ? 0 : FAR;
  for (int town = from; town >= 0; town = nearest (best, done))
    {
      done[town] = 1;
      relax (best, town);
    }
  return best[to] + 1;
}

static APART int
distance (int from, int to)
{
  if (cache[from][to] != 0)
    return cache[from][to];
  const int found = search (from, to);
#ifdef CHANGED
  cache[to][to] = found;
#else
  cache[from][to] = found;
#endif
  return found;
}

static APART int
TOLL (int length)
{
  int sum = 0;
  for (; length > 0; length /= 3)
    sum += length % 3;
  return sum;
}

static SOMETIMES_APART int
round_price (int price)
{
  for (int step = 2; step < 9; step += 3)
    price += (step - price % step) % step;
  return price;
}

int
main (int argc, char **argv)
{
  long total = 0;
#ifdef CHANGED
  greet (argv[0]);
#endif
  build_map ();
  for (long i = argc > 1 ? strtol (argv[1], NULL, 10) : 1500; i > 0; i--)
    {
      const int from = draw (N_TOWNS / 2);
      const int length = distance (from, N_TOWNS / 2 + draw (N_TOWNS / 2));
      total += round_price (length + TOLL (length));
    }
  printf ("%ld\n", total);
  return 0;
}
