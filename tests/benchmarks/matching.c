/* Times matching and findings alone: on the two profiles that are named, or else on generated
 * stripped programs in which one hub has ever more callers. */
#include <time.h>

#include "analysis/measuring.h"
#include "support.h"

#define N_REPEATS 7

static double
get_cpu_ms (void)
{
  return 1000.0 * (double) clock () / CLOCKS_PER_SEC;
}

static void
measure (const char *label, const DgProfile *before, const DgProfile *after)
{
  const DgMeasure defaults = { 0 };
  g_autoptr (DgComparison) comparison = dg_comparison_new (before, after, NULL, NULL, NULL);
  g_autoptr (DgDeltas) deltas = dg_deltas_new (comparison, &defaults, NULL);
  double matching_ms = G_MAXDOUBLE;
  double findings_ms = G_MAXDOUBLE;
  for (int i = 0; deltas != NULL && i < N_REPEATS; i++)
    {
      const double start = get_cpu_ms ();
      dg_matching_free (
          dg_matching_new (before, after, dg_deltas_get_event (deltas), NULL, NULL, NULL));
      const double middle = get_cpu_ms ();
      dg_findings_free (dg_findings_new (deltas, NULL, NULL));
      const double end = get_cpu_ms ();
      matching_ms = MIN (matching_ms, middle - start);
      findings_ms = MIN (findings_ms, end - middle);
    }
  g_print ("%s: %u rows, matching %.1f ms, findings %.1f ms\n", label, comparison->n_rows,
           matching_ms, findings_ms);
}

static DgProfile *
make_hub (guint n_callers, guint shift)
{
  g_autoptr (GString) text = g_string_new ("events: Ir\nob=app\nfn=hub\n");
  g_string_append_printf (text, "1 %u\n", n_callers);
  for (guint i = 0; i < n_callers; i++)
    g_string_append_printf (text, "fn=0x%x\n1 %u\ncfn=hub\ncalls=1 1\n1 1\n", 48 * i + shift,
                            5 + i % 400 + shift);
  return dg_test_read_text (text->str);
}

static void
measure_hubs (void)
{
  for (guint n_callers = 1000; n_callers <= 100000; n_callers *= 10)
    {
      g_autoptr (DgProfile) before = make_hub (n_callers, 0);
      g_autoptr (DgProfile) after = make_hub (n_callers, 16);
      measure ("hub", before, after);
    }
}

static DgProfile *
read_file (const char *path)
{
  g_autofree char *text = NULL;
  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  return dg_test_read_text (text);
}

static void
measure_files (gconstpointer data)
{
  char *const *paths = data;
  g_autoptr (DgProfile) before = read_file (paths[0]);
  g_autoptr (DgProfile) after = read_file (paths[1]);
  measure (paths[1], before, after);
}

int
main (int argc, char **argv)
{
  dg_test_init (&argc, &argv);
  if (argc == 3)
    g_test_add_data_func ("/files", argv + 1, measure_files);
  else
    g_test_add_func ("/hubs", measure_hubs);
  return g_test_run ();
}
