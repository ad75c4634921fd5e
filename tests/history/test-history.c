/* Series of profiles: how functions are followed, and what the job keeps from one run to the next.
 */
#include <glib/gstdio.h>

#include "analysis/history/history-order.h"
#include "jobs/history/history-job.h"
#include "layout/history/curve.h"
#include "support/support.h"

#define HEAD "events: Ir\nfl=a.c\n"
#define ABSENT G_MININT64

static void
add_text (DgHistoryState *state, const char *text)
{
  g_autofree char *name = g_strdup_printf ("run%u.out", state->entries->len);
  g_autofree char *path = dg_test_write_file (name, text, -1);
  dg_history_state_append (state, DG_INPUT_OF (path), NULL);
}

static DgHistoryResult *
run (const DgHistoryState *state, const DgHistoryOptions *options)
{
  g_autoptr (GError) error = NULL;
  DgHistoryResult *result = dg_history_job_run (state, options, NULL, NULL, &error);
  g_assert_no_error (error);
  return result;
}

static DgHistoryResult *
run_texts (const char *const *texts)
{
  g_autoptr (DgHistoryState) state = dg_history_state_new ();
  for (const char *const *text = texts; *text != NULL; text++)
    add_text (state, *text);
  return run (state, NULL);
}

#define RUN_TEXTS(...) run_texts ((const char *const[]){ __VA_ARGS__, NULL })

static DgId
find (const DgHistoryResult *result, const char *name)
{
  g_autoptr (GError) error = NULL;
  const DgId function = dg_history_find_function (result->history, name, &error);
  g_assert_no_error (error);
  return function;
}

static void
assert_costs (const DgHistoryResult *result, DgId function, const DgCost *costs, guint32 n_costs)
{
  g_assert_cmpuint (result->history->n_points, ==, n_costs);
  for (guint32 point = 0; point < n_costs; point++)
    {
      const DgCost cost = dg_history_is_present (result->history, function, point)
                              ? dg_history_get_cost (result->history, function, DG_SELF, point)
                              : ABSENT;
      g_assert_cmpint (cost, ==, costs[point]);
    }
}

#define ASSERT_COSTS(result, function, ...)                                                        \
  assert_costs (result, function, (const DgCost[]){ __VA_ARGS__ },                                 \
                G_N_ELEMENTS (((const DgCost[]){ __VA_ARGS__ })))

static void
test_clones (void)
{
  g_autoptr (DgHistoryResult) result =
      RUN_TEXTS (HEAD "fn=f\n1 5\n", HEAD "fn=f.isra.0\n1 6\nfn=f.cold\n1 1\n",
                 HEAD "fn=f.constprop.2\n1 90\n");
  g_assert_cmpuint (result->history->n_functions, ==, 1);
  ASSERT_COSTS (result, 0, 5, 7, 90);
  const DgStep step = dg_history_get_largest_step (result->history, 0, DG_SELF);
  g_assert_cmpuint (step.point, ==, 2);
  g_assert_cmpint (dg_step_get_delta (step), ==, 83);
}

#define CALLING(name)                                                                              \
  HEAD "fn=main\n1 3\ncfn=" name "\ncalls=77 1\n1 5400\nfn=" name                                  \
       "\n1 5000\ncfn=leaf\ncalls=31 1\n1 400\nfn=leaf\n1 400\n"

static void
test_rename (void)
{
  g_autoptr (DgHistoryResult) result =
      RUN_TEXTS (CALLING ("checksum"), CALLING ("checksum"), CALLING ("sku_hash"));
  const DgId function = find (result, "checksum");
  g_assert_cmpuint (find (result, "sku_hash"), ==, function);
  ASSERT_COSTS (result, function, 5000, 5000, 5000);
  g_auto (GStrv) former = dg_history_list_former_names (result->history, function);
  g_assert_cmpstrv (former, ((const char *[]){ "checksum", NULL }));
}

static void
test_gap (void)
{
  g_autoptr (DgHistoryResult) result = RUN_TEXTS (
      HEAD "fn=main\n1 1\nfn=rare\n1 70\nfn=0x0000000000401000\n1 9\n", HEAD "fn=main\n1 1\n",
      HEAD "fn=main\n1 1\n", HEAD "fn=main\n1 1\nfn=rare\n1 20\nfn=0x0000000000401000\n1 300\n");
  const DgId rare = find (result, "rare");
  ASSERT_COSTS (result, rare, 70, ABSENT, ABSENT, 20);
  g_assert_cmpint (dg_step_get_delta (dg_history_get_largest_step (result->history, rare, DG_SELF)),
                   ==, -70);
  /* An equal address in another build is no evidence. */
  g_assert_cmpuint (result->history->n_functions, ==, 4);
}

static void
test_namesakes (void)
{
  g_autoptr (DgHistoryResult) result =
      RUN_TEXTS (HEAD "fn=helper\n1 1\nfl=b.c\nfn=helper\n1 10\n",
                 "events: Ir\nfl=b.c\nfn=helper\n1 20\nfl=a.c\nfn=helper\n1 2\n");
  const DgId second = find (result, "b.c:helper");
  ASSERT_COSTS (result, find (result, "a.c:helper"), 1, 2);
  ASSERT_COSTS (result, second, 10, 20);
  g_autofree char *name = dg_history_name_function (result->history, second, 1);
  g_assert_cmpuint (find (result, name), ==, second);
}

static void
test_events (void)
{
  g_autoptr (DgHistoryState) state = dg_history_state_new ();
  add_text (state, "events: Dr Ir\nfn=f\n1 1 10\n");
  add_text (state, "events: Ir\nfn=f\n1 20\n");
  add_text (state, "events: Ir Dr\nfn=f\n1 30 3\n");
  g_autoptr (DgHistoryResult) common = run (state, NULL);
  ASSERT_COSTS (common, DG_TOTAL, 10, 20, 30);

  state->event = g_strdup ("Dr");
  g_autoptr (DgHistoryResult) partial = run (state, NULL);
  ASSERT_COSTS (partial, DG_TOTAL, 1, 3);
  g_assert_nonnull (partial->members[1].problem);
  g_assert_cmpstr (partial->point_labels[1], ==, "run2");
}

static void
test_units (void)
{
  g_autoptr (DgHistoryResult) result =
      RUN_TEXTS ("creator: xdebug 2.9.8 (PHP 7.4)\nevents: Time\nfn=f\n1 5\n",
                 "creator: xdebug 3.2.0 (PHP 8.2)\nevents: Time_(10ns)\nfn=f\n1 600\n");
  ASSERT_COSTS (result, DG_TOTAL, 500, 600);

  g_autoptr (DgRequest) request = dg_history_result_make_request (result, 1, 0);
  g_autoptr (DgDiff) diff = dg_diff_job_run (request, NULL, NULL, NULL, NULL);
  g_assert_cmpint (dg_deltas_get_total_delta (diff->deltas), ==, -100);
}

static void
test_random_series (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (6);
  g_autoptr (DgHistoryState) state = dg_history_state_new ();
  for (int i = 0; i < 30; i++)
    {
      g_autofree char *text = dg_test_random_profile (rand, 40);
      add_text (state, text);
    }
  g_autoptr (DgHistoryResult) result = run (state, NULL);
  const DgHistory *history = result->history;
  g_assert_cmpuint (history->n_points, ==, 30);
  for (guint32 point = 0; point < history->n_points; point++)
    {
      DgCost sum = 0;
      for (DgId function = 0; function < history->n_functions; function++)
        {
          const DgCost cost = dg_history_get_cost (history, function, DG_SELF, point);
          const DgCost delta =
              cost - dg_history_get_cost (history, function, DG_SELF, MAX (point, 1) - 1);
          g_assert_cmpint (
              ABS (delta), <=,
              ABS (dg_step_get_delta (dg_history_get_largest_step (history, function, DG_SELF))));
          sum += cost;
        }
      g_assert_cmpint (
          sum, ==, dg_comparison_get_profile (history->points[point].alone, DG_BEFORE)->totals[0]);
    }
}

static void
test_order (void)
{
  g_autoptr (DgHistoryResult) result =
      RUN_TEXTS (HEAD "fn=spike\n1 10\nfn=creep\n1 10\nfn=drop\n1 99\n",
                 HEAD "fn=spike\n1 80\nfn=creep\n1 30\nfn=drop\n1 69\n",
                 HEAD "fn=spike\n1 10\nfn=creep\n1 50\nfn=drop\n1 69\n");
  static const struct
  {
    DgHistoryOrder order;
    const char *names;
  } cases[] = {
    { { .key = DG_HISTORY_BY_STEP }, "spike drop creep " },
    { { .key = DG_HISTORY_BY_CHANGE }, "creep drop spike " },
    { { .key = DG_HISTORY_BY_NAME, .ascending = TRUE }, "creep drop spike " },
    { { .key = DG_HISTORY_BY_LAST, .search = "r" }, "drop creep " },
  };
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GArray) functions = dg_history_order_functions (result->history, &cases[i].order);
      g_autoptr (GString) names = g_string_new (NULL);
      for (guint row = 0; row < functions->len; row++)
        g_string_append_printf (
            names, "%s ",
            dg_history_get_row (result->history, g_array_index (functions, DgId, row))->name);
      g_assert_cmpstr (names->str, ==, cases[i].names);
    }
  g_assert_cmpuint (dg_history_find_main_mover (result->history, 0, 2), ==, find (result, "creep"));
}

static void
test_rewritten_file (void)
{
  g_autoptr (DgHistoryResult) first = RUN_TEXTS (HEAD "fn=f\n1 1\n", HEAD "fn=f\n1 2\n");
  g_free (dg_test_write_file ("run1.out", HEAD "fn=f\n1 222\n", -1));
  g_autoptr (DgHistoryResult) kept = run (first->state, &(DgHistoryOptions){ .earlier = first });
  g_assert_true (kept->stale);
  ASSERT_COSTS (kept, DG_TOTAL, 1, 2);

  g_autoptr (DgHistoryResult) reloaded =
      run (first->state, &(DgHistoryOptions){ .earlier = kept, .reload = TRUE });
  g_assert_false (reloaded->stale);
  ASSERT_COSTS (reloaded, DG_TOTAL, 1, 222);
  g_assert_true (reloaded->members[0].alone == first->members[0].alone);

  g_assert_cmpint (g_remove (dg_history_result_get_input (first, 0)->paths[0]), ==, 0);
  g_autoptr (DgHistoryResult) rest =
      run (first->state, &(DgHistoryOptions){ .earlier = reloaded, .reload = TRUE });
  g_assert_nonnull (rest->members[0].problem);
  ASSERT_COSTS (rest, DG_TOTAL, 222);
}

#define DUMP(part, trigger, cost)                                                                  \
  "# callgrind format\ncreator: callgrind-3.19.0\npid: 7\ncmd: app\npart: " part                   \
  "\ndesc: Trigger: " trigger "\n" HEAD "fn=f\n1 " cost "\ntotals: " cost "\n"

static void
test_watched_folder (void)
{
  g_autofree char *first = dg_test_write_file ("a", DUMP ("1", "Program termination", "1"), -1);
  g_autofree char *busy = dg_test_write_file ("c", HEAD "fn=f\n1 3\n", -1);
  g_free (dg_test_write_file ("b", "", 0));
  g_free (dg_test_write_file ("b.1", DUMP ("1", "Client Request", "20"), -1));
  g_autoptr (DgHistoryState) state = dg_history_state_new ();
  state->folder = g_path_get_dirname (first);
  g_autoptr (DgHistoryResult) running =
      run (state, &(DgHistoryOptions){ .busy = (char *[]){ busy, NULL } });
  ASSERT_COSTS (running, DG_TOTAL, 1);

  g_free (dg_test_write_file ("b", DUMP ("2", "Program termination", "2"), -1));
  g_autoptr (DgHistoryState) edited = dg_history_state_copy (running->state);
  dg_history_state_remove (edited, 0);
  g_autoptr (DgHistoryResult) ended = run (edited, &(DgHistoryOptions){ .earlier = running });
  ASSERT_COSTS (ended, DG_TOTAL, 22, 3);
  g_assert_cmpuint (ended->n_added, ==, 2);
}

static void
test_cancelled (void)
{
  g_autoptr (DgHistoryState) state = dg_history_state_new ();
  add_text (state, HEAD "fn=f\n1 1\n");
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;
  g_cancellable_cancel (cancellable);
  g_assert_null (dg_history_job_run (state, NULL, NULL, cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

static void
assert_labels (const DgHistoryState *state, const char *expected)
{
  g_auto (GStrv) labels = dg_history_state_make_labels (state);
  g_autofree char *joined = g_strjoinv (" ", labels);
  g_assert_cmpstr (joined, ==, expected);
}

static void
test_labels (void)
{
  g_autoptr (DgHistoryState) state = dg_history_state_new ();
  dg_history_state_append (state, DG_INPUT_OF ("/ci/1.10/callgrind.out"), NULL);
  dg_history_state_append (state, DG_INPUT_OF ("/ci/1.9/callgrind.out"), NULL);
  dg_history_state_append (state, DG_INPUT_OF ("/ci/2.0/callgrind.out"), "next");
  assert_labels (state, "1.10 1.9 next");
  dg_history_state_move (state, 2, 0);
  assert_labels (state, "next 1.10 1.9");

  dg_history_state_sort (state, NULL);
  assert_labels (state, "1.9 1.10 next");
  dg_history_state_sort (state, (const gint64[]){ 7, 5, 7 });
  assert_labels (state, "1.10 1.9 next");
}

static void
test_curve (void)
{
  g_autoptr (DgHistoryResult) result =
      RUN_TEXTS (HEAD "fn=f\n1 1000\n", HEAD "fn=f\n1 1001\n", HEAD "fn=f\n1 1000\n");
  g_autoptr (DgCurve) curve = dg_curve_new (result->history, DG_TOTAL, DG_SELF, 0.05);
  dg_curve_add_ticks (curve, 5);
  curve->width = 200;
  curve->height = 100;
  g_assert_cmpint (curve->ticks[0], <=, 1000);
  g_assert_cmpint (curve->ticks[curve->n_ticks - 1], >=, 1001);
  const double rise = dg_curve_get_y (curve, 1000) - dg_curve_get_y (curve, 1001);
  g_assert_true (rise > 0 && rise < 3);

  static const struct
  {
    double x;
    DgPointRange span;
  } hits[] = {
    { -50, { 0, 0 } }, { 40, { 0, 1 } }, { 95, { 1, 1 } }, { 160, { 1, 2 } }, { 900, { 2, 2 } }
  };
  for (gsize i = 0; i < G_N_ELEMENTS (hits); i++)
    {
      g_assert_cmpuint (dg_curve_hit (curve, hits[i].x).from, ==, hits[i].span.from);
      g_assert_cmpuint (dg_curve_hit (curve, hits[i].x).to, ==, hits[i].span.to);
    }
}

int
main (int argc, char **argv)
{
  dg_test_init (&argc, &argv);
  g_test_add_func ("/history/clones", test_clones);
  g_test_add_func ("/history/rename", test_rename);
  g_test_add_func ("/history/gap", test_gap);
  g_test_add_func ("/history/namesakes", test_namesakes);
  g_test_add_func ("/history/events", test_events);
  g_test_add_func ("/history/units", test_units);
  g_test_add_func ("/history/random-series", test_random_series);
  g_test_add_func ("/history/order", test_order);
  g_test_add_func ("/history/rewritten-file", test_rewritten_file);
  g_test_add_func ("/history/watched-folder", test_watched_folder);
  g_test_add_func ("/history/cancelled", test_cancelled);
  g_test_add_func ("/history/labels", test_labels);
  g_test_add_func ("/history/curve", test_curve);
  return g_test_run ();
}
