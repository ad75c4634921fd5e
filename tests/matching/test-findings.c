/* The rule behind findings, on small profiles that each show one case. */
#include <string.h>

#include "profile-text.h"
#include "report/findings/fact-sentences.h"
#include "report/findings/findings-text.h"
#include "support.h"

static const DgFindingsText *
get_text (const DgDiff *diff)
{
  DgFindingsText *text = dg_findings_text_new (diff, DG_TEXT_COMPACT);
  g_test_queue_destroy ((GDestroyNotify) dg_findings_text_free, text);
  return text;
}

/* @expected lists the findings as "title delta", with "; " between them. */
static DgDiff *
check (const char *before, const char *after, const char *expected)
{
  DgDiff *diff = dg_test_diff_texts (before, after, NULL);
  const DgFindingsText *text = get_text (diff);
  g_autoptr (GString) found = g_string_new (NULL);
  for (guint32 i = 0; i < text->n_items; i++)
    g_string_append_printf (found, "%s%s %" G_GINT64_FORMAT, i > 0 ? "; " : "",
                            text->items[i].title, text->items[i].finding->delta);
  g_assert_cmpstr (found->str, ==, expected);
  return diff;
}

static void
test_new_calls_belong_to_the_caller (void)
{
  g_autoptr (DgDiff) diff =
      check (HEADER BODY ("main", 10) CALL ("f", 1, 100) BODY ("f", 100),
             HEADER BODY ("main", 10) CALL ("f", 1, 900) BODY ("f", 100) CALL ("a", 20, 500)
                 CALL ("b", 20, 300) BODY ("a", 500) BODY ("b", 300),
             "f 800");
  g_assert_cmpstr (get_text (diff)->items[0].text, ==,
                   "f: +800 (100%). Still called once. It now makes 20 calls each to a and b. "
                   "(a.c:1; exact counts)");
  g_assert_cmpuint (dg_findings_get (diff->findings, 0)->path->len, ==, 2);
}

static void
test_many_cheap_calls_invent_nothing (void)
{
  g_autoptr (DgDiff) diff =
      check (HEADER BODY ("main", 10) CALL ("f", 1, 1000) BODY ("f", 1000),
             HEADER BODY ("main", 10) CALL ("f", 500, 1300) BODY ("f", 1300), "main 300");
}

static void
test_a_few_more_calls_do_not_hide_the_callee (void)
{
  g_autoptr (DgDiff) diff =
      check (HEADER BODY ("main", 10) CALL ("f", 100, 1000) BODY ("f", 1000),
             HEADER BODY ("main", 10) CALL ("f", 101, 9000) BODY ("f", 9000), "f 7911");
  g_assert_cmpint (diff->findings->remainder, ==, 89);
}

static void
test_inlined_calls_have_no_count (void)
{
  g_autoptr (DgDiff) diff = check (HEADER BODY ("f", 10) CALL ("std::find(int) [inlined]", 5, 100)
                                       BODY ("std::find(int) [inlined]", 100),
                                   HEADER BODY ("f", 10) CALL ("std::find(int) [inlined]", 5, 700)
                                       BODY ("std::find(int) [inlined]", 700),
                                   "f 600");
  const DgFact *fact = dg_finding_get_fact (dg_findings_get (diff->findings, 0), 0);
  g_assert_cmpuint (fact->call, !=, DG_NO_ID);
  g_autofree char *counts = dg_fact_dup_counts (fact, diff->comparison);
  g_assert_cmpstr (counts, ==, "");
}

static void
test_library_code_hands_up (void)
{
  g_autoptr (DgDiff) diff = check (
      HEADER BODY ("f", 10) CALL ("std::find(int)", 5, 100) BODY ("std::find(int)", 100),
      HEADER BODY ("f", 10) CALL ("std::find(int)", 5, 700) BODY ("std::find(int)", 700), "f 600");
  g_assert_cmpstr (get_text (diff)->items[0].detail, ==,
                   "Its calls to std::find cost 700 instead of 100.");
}

static void
test_inlining_does_not_take_the_blame (void)
{
  g_autoptr (DgDiff) diff =
      check (HEADER BODY ("main", 100) CALL ("wrap", 10, 1050) BODY ("wrap", 50)
                 CALL ("f", 10, 1000) BODY ("f", 1000),
             HEADER BODY ("main", 150) CALL ("f", 10, 4000) BODY ("f", 4000), "f 3000");
}

static void
test_recursion_counts_once (void)
{
  g_autoptr (DgDiff) diff =
      check (HEADER BODY ("main", 1) CALL ("f", 1, 100) BODY ("f", 10) CALL ("f'2", 2, 90)
                 BODY ("f'2", 90) CALL ("f'2", 7, 200),
             HEADER BODY ("main", 1) CALL ("f", 1, 9000) BODY ("f", 10) CALL ("f'2", 2, 8990)
                 BODY ("f'2", 8990) CALL ("f'2", 897, 70000),
             "f 8900");
  g_assert_nonnull (
      strstr (get_text (diff)->items[0].detail, "calls itself 899 times instead of 9"));
}

static void
test_changes_that_cancel (void)
{
  g_autoptr (DgDiff) diff = check (HEADER BODY ("f", 100) BODY ("g", 600),
                                   HEADER BODY ("f", 600) BODY ("g", 100), "f 500; g -500");
  g_assert_false (diff->findings->have_shares);
}

static void
test_the_collector_is_one_finding (void)
{
  g_autoptr (DgDiff) diff =
      check (HEADER BODY ("f", 900) CALL ("caml_call_gc", 1, 50) BODY ("g", 900)
                 CALL ("caml_call_gc", 1, 50) BODY ("caml_call_gc", 100),
             HEADER BODY ("f", 900) CALL ("caml_call_gc", 90, 2050) BODY ("g", 900)
                 CALL ("caml_call_gc", 40, 1050) BODY ("caml_call_gc", 3100),
             "Garbage collection 3000");
}

static void
test_the_largest_change_is_never_set_aside (void)
{
  g_autoptr (DgDiff) diff = check (HEADER BODY ("main", 10) CALL ("f", 100, 1000)
                                       CALL ("g", 7, 1000) BODY ("f", 1000) BODY ("g", 1000),
                                   HEADER BODY ("main", 10) CALL ("f", 90, 7000) CALL ("g", 7, 5000)
                                       BODY ("f", 7000) BODY ("g", 5000),
                                   "f 6000; g 4000");
}

static void
test_samples_without_counts (void)
{
  g_autoptr (DgDiff) diff = check ("main;f 5000\nmain;g 5000\n",
                                   "main;f 5000\nmain;f;copy 3000\nmain;g 5020\n", "f 3000");
  g_assert_nonnull (strstr (get_text (diff)->items[0].detail, "It now spends 3,000 in copy."));
  g_autoptr (DgDiff) noise = check ("main;f 50\nmain;g 50\n", "main;f 56\nmain;g 47\n", "");
  g_assert_nonnull (strstr (get_text (noise)->summary, "noise"));
}

#define FIVE_CALLEES(count, cost)                                                                  \
  CALL ("a", count, cost)                                                                          \
  CALL ("b", count, cost)                                                                          \
  CALL ("c", count, cost)                                                                          \
  CALL ("d", count, cost)                                                                          \
  CALL ("e", count, cost)                                                                          \
  BODY ("a", cost) BODY ("b", cost) BODY ("c", cost) BODY ("d", cost) BODY ("e", cost)

static void
test_start_up_does_not_outvote_the_workload (void)
{
#define SET_UP(name) BODY ("main", 0) CALL (name, 20, 100) BODY (name, 100)
#define START_UP SET_UP ("s") SET_UP ("t") SET_UP ("u") SET_UP ("v") SET_UP ("w") SET_UP ("x")
  g_autoptr (DgDiff) diff = check (HEADER START_UP BODY ("main", 0) CALL ("step", 6, 5000)
                                       BODY ("step", 0) FIVE_CALLEES (6, 1000),
                                   HEADER START_UP BODY ("main", 0) CALL ("step", 18, 15000)
                                       BODY ("step", 0) FIVE_CALLEES (18, 3000),
                                   "The workload grew 10000");
  g_assert_nonnull (strstr (get_text (diff)->items[0].detail,
                            "starts in main. It makes 18 calls to step instead of 6."));
}

static void
test_a_run_loop_is_no_sole_cause (void)
{
#define LOOP(script, imports, count, cost)                                                         \
  HEADER BODY ("main", 1) CALL ("run", 1, script) CALL ("import", 1, imports) BODY ("import", 0)   \
      CALL ("loop", 40, imports) BODY ("run", 0) CALL ("loop", 1, script) BODY ("loop", 100)       \
          FIVE_CALLEES (count, cost)
  g_autoptr (DgDiff) script =
      check (LOOP (5000, 100, 100, 1000), LOOP (15000, 100, 300, 3000), "The workload grew 10000");
  g_autoptr (DgDiff) every_call =
      check (LOOP (100, 5000, 100, 1000), LOOP (100, 15000, 300, 3000), "loop 10000");
}

static void
test_extra_turns_belong_to_their_source (void)
{
  const char *two_each = HEADER BODY ("main", 1) CALL ("eval", 1, 1000) BODY ("eval", 100)
      CALL ("mul", 1, 900) BODY ("mul", 100) CALL ("eval'2", 2, 800) BODY ("eval'2", 600)
          CALL ("mul'2", 2, 600) BODY ("mul'2", 200) CALL ("eval'2", 4, 400);
  const char *three_each = HEADER BODY ("main", 1) CALL ("eval", 1, 1700) BODY ("eval", 100)
      CALL ("mul", 1, 1600) BODY ("mul", 100) CALL ("eval'2", 3, 1500) BODY ("eval'2", 1200)
          CALL ("mul'2", 3, 1200) BODY ("mul'2", 300) CALL ("eval'2", 9, 900);
  g_autoptr (DgDiff) diff = check (two_each, three_each, "mul 700");
  g_assert_nonnull (strstr (get_text (diff)->items[0].detail, "12 calls to eval instead of 6"));
  g_autoptr (DgDiff) swapped = check (three_each, two_each, "mul -700");
}

static void
test_the_allocator_without_calls (void)
{
  g_autoptr (DgDiff) diff = check (HEADER BODY ("operator delete(void*)", 100)
                                       BODY ("operator delete(void*, unsigned long)", 100),
                                   HEADER BODY ("operator delete(void*)", 600)
                                       BODY ("operator delete(void*, unsigned long)", 400),
                                   "Memory allocation 800");
  g_assert_cmpstr (get_text (diff)->items[0].detail, ==,
                   "Without calls to compare, it is not known which caller causes this. It is "
                   "largest in operator delete.");
}

/* run calls sort, whose compare calls run again. @inner is what all of those cost. */
#define REENTRY(n, inner, under_sort, under_run)                                                   \
  HEADER BODY ("main", 10) CALL ("run", 1, under_run) BODY ("run", 9000)                           \
      CALL ("sort", 1, under_sort) BODY ("sort", 100) CALL ("compare", n, inner)                   \
          BODY ("compare", 0) CALL ("run'2", n, inner) BODY ("run'2", inner)

static void
test_extra_inner_activations_count_once (void)
{
  g_autoptr (DgDiff) diff =
      check (REENTRY (100, 10000, 10100, 19100), REENTRY (110, 11000, 11100, 20100), "sort 1000");
  g_assert_cmpint (diff->findings->remainder, ==, 0);
}

static void
test_what_damage_took_is_no_saving (void)
{
  g_autoptr (DgDiff) diff = check (HEADER BODY ("f", 100) BODY ("g", 900) "totals: 1000\n",
                                   HEADER BODY ("f", 400) "totals: 1300\n", "f 300");
  g_assert_false (diff->findings->have_shares);
  g_assert_nonnull (strstr (get_text (diff)->summary, "damaged"));
}

static void
test_collections_are_counted (void)
{
  g_autoptr (DgDiff) diff =
      check (HEADER BODY ("f", 100) CALL ("caml_call_gc", 2, 50) BODY ("caml_call_gc", 50),
             HEADER BODY ("f", 100) CALL ("caml_call_gc", 30, 750) BODY ("caml_call_gc", 750),
             "Garbage collection 700");
  g_assert_nonnull (
      strstr (get_text (diff)->items[0].detail, "caml_call_gc runs 30 times instead of 2."));
}

static void
test_a_call_in_progress_is_no_fewer_calls (void)
{
  g_autoptr (DgDiff) diff = check (HEADER BODY ("main", 10) CALL ("run", 1, 110) BODY ("run", 10)
                                       CALL ("f", 5, 100) BODY ("f", 100),
                                   HEADER BODY ("main", 10) CALL ("run", 0, 910) BODY ("run", 10)
                                       CALL ("f", 5, 900) BODY ("f", 900),
                                   "f 800");
}

static void
test_moved_cost_is_a_remark (void)
{
  g_autoptr (DgDiff) diff =
      check (HEADER BODY ("f", 1000) CALL ("g", 10, 5000) BODY ("g", 5000),
             HEADER BODY ("f", 4000) CALL ("g", 10, 2000) BODY ("g", 2000), "");
  g_assert_cmpstr (get_text (diff)->summary, ==,
                   "The total hardly changed. 3,000 seems only to have moved from g to f.");
}

static void
test_slight_changes_that_cancel_are_none (void)
{
  g_autoptr (DgDiff) diff = check (HEADER BODY ("f", 500000) BODY ("g", 500000),
                                   HEADER BODY ("f", 503000) BODY ("g", 497100), "");
}

static void
test_a_replaced_function_is_named (void)
{
#define TWO_CALLERS(name, each, both)                                                              \
  HEADER BODY ("a", 10) CALL (name, 5, each) BODY ("b", 10) CALL (name, 5, each) BODY (name, both)
  const DgMatchOptions exact = { .mode = DG_MATCH_EXACT };
  g_autoptr (DgDiff) diff = dg_test_diff_texts (TWO_CALLERS ("copy_all", 4000, 8000),
                                                TWO_CALLERS ("append", 100, 200), &exact);
  g_assert_cmpuint (diff->findings->items->len, ==, 1);
  g_assert_cmpstr (get_text (diff)->items[0].title, ==, "copy_all");
  g_assert_cmpint (dg_findings_get (diff->findings, 0)->delta, ==, -7800);
  g_assert_nonnull (strstr (get_text (diff)->items[0].detail, "append is called instead."));
}

static void
test_a_wrapper_is_no_cause (void)
{
  g_autoptr (DgDiff) diff =
      check (HEADER BODY ("main", 10) CALL ("f", 100, 1000) CALL ("g", 1, 500) BODY ("g", 0)
                 CALL ("f", 50, 500) BODY ("f", 1500),
             HEADER BODY ("main", 10) CALL ("wrap", 100, 9000) CALL ("g", 1, 4590) BODY ("wrap", 0)
                 CALL ("f", 100, 9000) BODY ("g", 0) CALL ("f", 51, 4590) BODY ("f", 13590),
             "f 12000");
}

static void
test_a_callee_with_the_same_lines_is_a_symptom (void)
{
#define DROP(n, cost)                                                                              \
  HEADER BODY ("parse", 10) CALL ("drop", n, cost) "fn=drop\n10 0\n11 " #cost "\n12 0\n"
  g_autoptr (DgDiff) diff = check (DROP (100, 1000), DROP (150, 90000), "parse 89000");
}

static void
test_shifted_lines_cancel (void)
{
  g_autoptr (DgDiff) diff =
      check (HEADER "fn=f\n10 90000\n12 500\n15 70\n",
             HEADER "fn=f\n20 90000\n22 3500\n25 70\nfi=/usr/include/string.h\n7 4000\n", "f 7000");
  g_assert_cmpstr (get_text (diff)->items[0].place, ==, "a.c:22");
  g_autoptr (DgDiff) no_lines =
      check (HEADER "fn=f\n0 90570\n", HEADER "fn=f\n20 90000\n22 3500\n", "f 2930");
  g_assert_null (dg_findings_get (no_lines->findings, 0)->location);
}

static void
test_a_nameless_function_is_described (void)
{
#define NAMELESS(cost, all)                                                                        \
  HEADER BODY ("_start", 1) CALL ("parse_args", 1, all) BODY ("parse_args", 0)                     \
      CALL ("0xf5ab00", 1, all) BODY ("0xf5ab00", cost) CALL ("qsort", 1, 50) BODY ("qsort", 50)
  g_autoptr (DgDiff) diff = check (NAMELESS (100, 150), NAMELESS (900, 950),
                                   "0xf5ab00, which calls qsort, under parse_args 800");
  g_assert_cmpstrv (get_text (diff)->items[0].path,
                    ((const char *[]){ "parse_args", "0xf5ab00", NULL }));
}

static void
test_what_only_the_allocator_calls_is_part_of_it (void)
{
#define ARENA(cost, all)                                                                           \
  HEADER BODY ("f", 900) CALL ("malloc", 5, cost) BODY ("g", 900) CALL ("malloc", 5, cost)         \
      BODY ("malloc", 0) CALL ("grow_arena", 10, all) BODY ("grow_arena", all)
  g_autoptr (DgDiff) diff = check (ARENA (50, 100), ARENA (500, 1000), "Memory allocation 900");
}

static void
test_cancelling (void)
{
  g_autoptr (DgDiff) diff = check (HEADER BODY ("f", 1), HEADER BODY ("f", 9), "f 8");
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;
  g_cancellable_cancel (cancellable);
  g_assert_null (dg_findings_new (diff->deltas, cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

int
main (int argc, char **argv)
{
  dg_test_init (&argc, &argv);
  g_test_add_func ("/findings/new-calls", test_new_calls_belong_to_the_caller);
  g_test_add_func ("/findings/cheap-calls", test_many_cheap_calls_invent_nothing);
  g_test_add_func ("/findings/few-more-calls", test_a_few_more_calls_do_not_hide_the_callee);
  g_test_add_func ("/findings/library", test_library_code_hands_up);
  g_test_add_func ("/findings/inlining", test_inlining_does_not_take_the_blame);
  g_test_add_func ("/findings/recursion", test_recursion_counts_once);
  g_test_add_func ("/findings/cancelling", test_changes_that_cancel);
  g_test_add_func ("/findings/collector", test_the_collector_is_one_finding);
  g_test_add_func ("/findings/largest", test_the_largest_change_is_never_set_aside);
  g_test_add_func ("/findings/samples", test_samples_without_counts);
  g_test_add_func ("/findings/start-up", test_start_up_does_not_outvote_the_workload);
  g_test_add_func ("/findings/run-loop", test_a_run_loop_is_no_sole_cause);
  g_test_add_func ("/findings/mutual-recursion", test_extra_turns_belong_to_their_source);
  g_test_add_func ("/findings/allocator-without-calls", test_the_allocator_without_calls);
  g_test_add_func ("/findings/extra-inner-activations", test_extra_inner_activations_count_once);
  g_test_add_func ("/findings/damage", test_what_damage_took_is_no_saving);
  g_test_add_func ("/findings/collections", test_collections_are_counted);
  g_test_add_func ("/findings/call-in-progress", test_a_call_in_progress_is_no_fewer_calls);
  g_test_add_func ("/findings/inlined-calls", test_inlined_calls_have_no_count);
  g_test_add_func ("/findings/moved", test_moved_cost_is_a_remark);
  g_test_add_func ("/findings/slight", test_slight_changes_that_cancel_are_none);
  g_test_add_func ("/findings/replaced", test_a_replaced_function_is_named);
  g_test_add_func ("/findings/wrapper", test_a_wrapper_is_no_cause);
  g_test_add_func ("/findings/symptom", test_a_callee_with_the_same_lines_is_a_symptom);
  g_test_add_func ("/findings/lines", test_shifted_lines_cancel);
  g_test_add_func ("/findings/nameless", test_a_nameless_function_is_described);
  g_test_add_func ("/findings/inherited-role", test_what_only_the_allocator_calls_is_part_of_it);
  g_test_add_func ("/findings/cancel", test_cancelling);
  return g_test_run ();
}
