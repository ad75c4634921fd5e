#include <math.h>

#include "model/key-sort.h"
#include "support.h"

#define N_ITEMS 3000

static guint64
get_number_key (DgId id, gsize depth G_GNUC_UNUSED, gboolean *more, gconstpointer numbers)
{
  *more = FALSE;
  return dg_key_from_number (((const double *) numbers)[id]);
}

static const char *
get_text (DgId id, gconstpointer texts)
{
  return ((const char *const *) texts)[id];
}

static DgId *
count_up (void)
{
  DgId *ids = g_new (DgId, N_ITEMS);
  for (DgId id = 0; id < N_ITEMS; id++)
    ids[id] = id;
  return ids;
}

static void
test_numbers (void)
{
  static const double odd[] = { 0.0, -0.0, INFINITY, -INFINITY, 1e-300, -1e300 };
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  double numbers[N_ITEMS];
  for (guint i = 0; i < N_ITEMS; i++)
    numbers[i] = i % 9 == 0 ? odd[g_rand_int (rand) % G_N_ELEMENTS (odd)]
                            : g_rand_int_range (rand, -500, 500) / 7.0;
  g_autofree DgId *ids = count_up ();
  dg_sort_by_key (ids, N_ITEMS, get_number_key, numbers);
  for (guint i = 1; i < N_ITEMS; i++)
    g_assert_true (numbers[ids[i - 1]] < numbers[ids[i]] ||
                   (numbers[ids[i - 1]] == numbers[ids[i]] && ids[i - 1] < ids[i]));
}

static void
test_texts (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (2);
  g_auto (GStrv) texts = g_new0 (char *, N_ITEMS + 1);
  for (guint i = 0; i < N_ITEMS; i++)
    {
      const int prefix = g_rand_int_range (rand, 0, 25);
      texts[i] = g_strdup_printf ("%.*s%.*d", prefix,
                                  i % 2 == 0 ? "az@[é::vector<int>::iterator"
                                             : "AZ@[é::Vector{int}::iterator",
                                  (int) i % 2, g_rand_int_range (rand, 1, 30));
    }
  g_autofree DgId *ids = count_up ();
  dg_sort_by_text (ids, N_ITEMS, get_text, FALSE, texts);
  for (guint i = 1; i < N_ITEMS; i++)
    {
      const int order = g_ascii_strcasecmp (texts[ids[i - 1]], texts[ids[i]]);
      g_assert_true (order < 0 || (order == 0 && ids[i - 1] < ids[i]));
    }
}

int
main (int argc, char **argv)
{
  dg_test_init (&argc, &argv);
  g_test_add_func ("/key-sort/numbers", test_numbers);
  g_test_add_func ("/key-sort/texts", test_texts);
  return g_test_run ();
}
