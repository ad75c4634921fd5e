/* Random comparisons come back from a callgrind file as they went in. */
#include <stdlib.h>

#include "jobs/export/export-job.h"
#include "support.h"
#include "writers/writer.h"

#define N_ROUNDS 60
#define N_EDITS 600

static char *
dup_written (const DgDiff *diff, DgWriteFunc write, GCancellable *cancellable)
{
  char *text;
  size_t length;
  g_auto (DgWarnings) notes = { 0 };
  DgReportOptions options = DG_DEFAULT_REPORT_OPTIONS;
  options.max_rows = G_MAXUINT32;
  const DgWriting writing = { diff, &options, open_memstream (&text, &length), &notes,
                              cancellable };
  g_assert_true (write (&writing, NULL) || cancellable != NULL);
  fclose (writing.stream);
  return text;
}

static DgDiff *
reopen (const char *text, DgSide side, GError **error)
{
  static guint n_files;
  g_autofree char *name = g_strdup_printf ("diff-%u", n_files++);
  g_autofree char *path = dg_test_write_file (name, text, -1);
  g_autoptr (DgRequest) request =
      dg_request_new (side == DG_BEFORE ? path : NULL, side == DG_AFTER ? path : NULL);
  return dg_diff_job_run (request, NULL, NULL, NULL, error);
}

static DgDiff *
make_diff (GRand *rand, guint32 n_functions)
{
  g_autofree char *before = dg_test_random_profile (rand, n_functions);
  g_autofree char *after = dg_test_random_profile (rand, n_functions);
  const DgMatchOptions options = { .mode = g_rand_boolean (rand) ? DG_MATCH_EXACT : DG_MATCH_AUTO };
  return dg_test_diff_texts (before, after, &options);
}

static void
test_round_trip (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (399355);
  for (guint32 round = 0; round < N_ROUNDS; round++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (DgDiff) diff = make_diff (rand, 2 + round);
      g_autofree char *text = dup_written (diff, dg_callgrind_write, NULL);
      g_autoptr (DgDiff) reopened = reopen (text, DG_BEFORE, &error);
      g_assert_no_error (error);
      g_autofree char *expected = dup_written (diff, dg_json_write, NULL);
      g_autofree char *found = dup_written (reopened, dg_json_write, NULL);
      g_assert_cmpstr (found, ==, expected);

      g_autoptr (DgDiff) swapped = reopen (text, DG_AFTER, &error);
      g_assert_no_error (error);
      for (DgId row = 0; row < diff->comparison->n_rows; row++)
        g_assert_cmpint (dg_deltas_get_delta (swapped->deltas, row, DG_INCLUSIVE), ==,
                         -dg_deltas_get_delta (diff->deltas, row, DG_INCLUSIVE));
    }
}

static DgCost
sum_column (const DgProfile *profile, const DgCost *table, guint32 n_items, const char *event)
{
  DgCost sum = 0;
  for (DgId item = 0; item < n_items; item++)
    sum += dg_profile_costs (profile, table, item)[dg_profile_find_event (profile, event)];
  return sum;
}

/* What other tools see: the file read as a plain profile. */
static void
test_columns (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (2018);
  for (guint32 round = 0; round < N_ROUNDS; round++)
    {
      g_autoptr (DgDiff) diff = make_diff (rand, 2 + round);
      g_autofree char *text = dup_written (diff, dg_callgrind_write, NULL);
      g_autoptr (DgProfile) plain = dg_test_read_text (text);
      g_assert_false (plain->damaged);
      g_assert_cmpuint (plain->n_symbols, ==, diff->comparison->n_rows);
      g_assert_cmpuint (plain->n_call_sites, ==, diff->comparison->n_calls);
      DgCost self_increase = 0, call_decrease = 0;
      for (DgId row = 0; row < diff->comparison->n_rows; row++)
        self_increase += MAX (dg_deltas_get_delta (diff->deltas, row, DG_SELF), 0);
      for (DgId call = 0; call < diff->comparison->n_calls; call++)
        call_decrease += MAX (-dg_deltas_get_call_delta (diff->deltas, call), 0);
      g_assert_cmpint (sum_column (plain, plain->symbol_costs, plain->n_symbols, "IrInc"), ==,
                       self_increase);
      g_assert_cmpint (sum_column (plain, plain->call_site_costs, plain->n_call_sites, "IrDec"), ==,
                       call_decrease);
      g_assert_cmpint (
          sum_column (plain, plain->call_site_costs, plain->n_call_sites, "CallsInc") -
              sum_column (plain, plain->call_site_costs, plain->n_call_sites, "CallsDec"),
          ==,
          sum_column (plain, plain->symbol_costs, plain->n_symbols, "CallsAfter") -
              sum_column (plain, plain->symbol_costs, plain->n_symbols, "CallsBefore"));
    }
}

static void
test_edits_are_refused (void)
{
  static const char replacements[] = "0129- \n%x";
  g_autoptr (GRand) rand = g_rand_new_with_seed (5);
  g_autoptr (DgDiff) diff = make_diff (rand, 8);
  g_autofree char *text = dup_written (diff, dg_callgrind_write, NULL);
  const gint32 start = (gint32) (strstr (text, DG_SAVED_DIFF_PREFIX) - text);
  const gint32 end = (gint32) (strstr (text, "\n\ntotals:") - text);
  for (guint edit = 0; edit < N_EDITS; edit++)
    {
      g_autofree char *edited = g_strdup (text);
      edited[g_rand_int_range (rand, start, end)] =
          replacements[g_rand_int_range (rand, 0, sizeof replacements - 1)];
      g_autoptr (GError) error = NULL;
      g_autoptr (DgDiff) reopened = reopen (edited, DG_BEFORE, &error);
      g_assert_cmpint (reopened != NULL, ==, g_str_equal (edited, text));
    }
}

/* Each writer stops at its next row, and so writes far less than the whole. */
static void
test_cancelling (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (15);
  g_autoptr (DgDiff) diff = make_diff (rand, 200);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  static const DgWriteFunc writers[] = { dg_json_write, dg_csv_write, dg_markdown_write,
                                         dg_callgrind_write, dg_cachegrind_write };
  g_cancellable_cancel (cancellable);
  for (gsize i = 0; i < G_N_ELEMENTS (writers); i++)
    {
      g_autofree char *whole = dup_written (diff, writers[i], NULL);
      g_autofree char *part = dup_written (diff, writers[i], cancellable);
      g_assert_cmpuint (strlen (part), <, strlen (whole) / 2);
    }

  g_autofree char *path = dg_test_write_file ("kept", "old", -1);
  for (DgFormat format = 0; format < DG_N_FORMATS; format++)
    if (dg_export_job_supports (diff, format))
      {
        g_auto (DgWarnings) notes = { 0 };
        g_autoptr (GError) error = NULL;
        g_autofree char *text = NULL;
        dg_export_job_run (diff, format, &DG_DEFAULT_REPORT_OPTIONS, path, &notes, cancellable,
                           &error);
        g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
        g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
        g_assert_cmpstr (text, ==, "old");
      }
}

int
main (int argc, char **argv)
{
  dg_test_init (&argc, &argv);
  g_test_add_func ("/export/round-trip", test_round_trip);
  g_test_add_func ("/export/columns", test_columns);
  g_test_add_func ("/export/edits-are-refused", test_edits_are_refused);
  g_test_add_func ("/export/cancelling", test_cancelling);
  return g_test_run ();
}
