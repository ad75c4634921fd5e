/* Replays the fuzzer's seeds and what it has found, and then seeded changes to their numbers. */
#include <string.h>

#include "support.h"
#include "targets.h"

#define N_VARIANTS 12

static gboolean
pick_number (const GMatchInfo *match, GString *result, gpointer rand)
{
  static const char *const odd[] = { "0",
                                     "1",
                                     "-1",
                                     "-70",
                                     "4294967295",
                                     "4611686018427387904",
                                     "9223372036854775807",
                                     "-9223372036854775807" };
  g_autofree char *number = g_match_info_fetch (match, 0);
  const gsize pick = (gsize) g_rand_int_range (rand, 0, 15 * G_N_ELEMENTS (odd));
  g_string_append (result, pick < G_N_ELEMENTS (odd) ? odd[pick] : number);
  return FALSE;
}

static void
run_variants (const DgFuzzTarget *target, const char *text, const char *folder)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (g_str_hash (text));
  g_autoptr (GRegex) number = g_regex_new ("(?<=[ =:,[])[0-9]+", G_REGEX_RAW, 0, NULL);
  for (int i = 0; i < N_VARIANTS; i++)
    {
      g_autofree char *variant =
          g_regex_replace_eval (number, text, -1, 0, 0, pick_number, rand, NULL);
      dg_fuzz_target_run (target, variant, strlen (variant), folder, FALSE);
    }
}

static void
test_target (gconstpointer data)
{
  const DgFuzzTarget *target = data;
  const char *folder = dg_test_get_folder ();
  g_autofree char *inputs =
      g_test_build_filename (G_TEST_DIST, "fixtures", "fuzz", target->name, NULL);
  g_autoptr (GDir) dir = g_dir_open (inputs, 0, NULL);
  guint n_seeds = 0;
  for (const char *name; (name = g_dir_read_name (dir)) != NULL;)
    {
      g_autofree char *path = g_build_filename (inputs, name, NULL);
      g_autofree char *text = NULL;
      gsize length;
      g_test_message ("%s", name);
      g_assert_true (g_file_get_contents (path, &text, &length, NULL));
      const gboolean is_seed = g_str_has_prefix (name, "seed-");
      const gboolean is_accepted = dg_fuzz_target_run (target, text, length, folder, TRUE);
      /* A seed that is refused would leave the fuzzer at the door. */
      g_assert_true (is_accepted || !is_seed);
      n_seeds += is_seed;
      if (is_seed)
        run_variants (target, text, folder);
    }
  g_assert_cmpuint (n_seeds, >, 0);
}

int
main (int argc, char **argv)
{
  dg_test_init (&argc, &argv);
  for (gsize i = 0; i < DG_N_FUZZ_TARGETS; i++)
    {
      g_autofree char *path = g_strconcat ("/fuzz-inputs/", dg_fuzz_targets[i].name, NULL);
      g_test_add_data_func (path, &dg_fuzz_targets[i], test_target);
    }
  return g_test_run ();
}
