#include "model/memo.h"
#include "support.h"

/* Past its largest size, with keys that start one another. */
static void
test_right_or_forgotten (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  g_auto (DgMemo) memo = { 0 };
  guint n_remembered = 0;
  for (guint round = 0; round < 1000000; round++)
    {
      const guint32 number = (guint32) g_rand_int_range (rand, 1, round % 2 == 0 ? 100 : 1 << 24);
      const guint32 key[8] = { number / 8 };
      guint32 *value =
          dg_memo_get (&memo, key, sizeof *key + (gsize) number % 8 * 4, sizeof *value);
      g_assert_true (*value == 0 || *value == number);
      n_remembered += *value != 0;
      *value = number;
    }
  g_assert_cmpuint (n_remembered, >, 495000);
  g_assert_cmpuint (memo.n_records, <, 300000);
}

static void
test_empty_and_huge_keys (void)
{
  const gsize length = 1 << 20;
  g_autofree char *zeros = g_malloc0 (length);
  g_auto (DgMemo) memo = { 0 };
  *(int *) dg_memo_get (&memo, "", 0, sizeof (int)) = 1;
  *(int *) dg_memo_get (&memo, zeros, length, sizeof (int)) = 2;
  g_assert_cmpint (*(int *) dg_memo_get (&memo, zeros, 1, sizeof (int)), ==, 0);
  g_assert_cmpint (*(int *) dg_memo_get (&memo, zeros, length, sizeof (int)), ==, 0);
  g_assert_cmpint (*(int *) dg_memo_get (&memo, "", 0, sizeof (int)), ==, 1);
}

int
main (int argc, char **argv)
{
  dg_test_init (&argc, &argv);
  g_test_add_func ("/memo/right-or-forgotten", test_right_or_forgotten);
  g_test_add_func ("/memo/empty-and-huge-keys", test_empty_and_huge_keys);
  return g_test_run ();
}
