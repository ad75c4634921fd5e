/* Folded stacks repeat every frame above a cost, so their depth is bounded. No cost may get lost.
 */
#include "jobs/export/export-job.h"
#include "readers/read-profile.h"
#include "support.h"

#define DEPTH 2000

static void
test_chain (void)
{
  g_autoptr (GString) text = g_string_new ("events: Ir\nfn=f0\n1 3\n");
  for (int i = 1; i < DEPTH; i++)
    g_string_append_printf (text, "cfn=f%d\ncalls=1 1\n1 %d\nfn=f%d\n1 3\n", i, 3 * (DEPTH - i), i);
  g_autoptr (DgDiff) diff = dg_test_diff_texts (text->str, NULL, NULL);
  g_autofree char *path = g_build_filename (dg_test_get_folder (), "stacks", NULL);
  g_auto (DgWarnings) notes = { 0 };
  g_assert_true (dg_export_job_run (diff, DG_FORMAT_FOLDED, &DG_DEFAULT_REPORT_OPTIONS, path,
                                    &notes, NULL, NULL));
  g_assert_nonnull (strstr (notes.messages[notes.n_messages - 1], "after 512 frames"));

  g_autoptr (DgProfile) stacks = dg_read_profile (path, NULL, NULL);
  g_assert_cmpuint (stacks->n_frames, ==, 512);
  g_assert_cmpint (stacks->totals[0], ==, (DgCost) 3 * DEPTH);
}

int
main (int argc, char **argv)
{
  dg_test_init (&argc, &argv);
  g_test_add_func ("/folded-depth/chain", test_chain);
  return g_test_run ();
}
