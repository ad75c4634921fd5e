#include <signal.h>
#include <sys/stat.h>

#include "analysis/noise/noise.h"
#include "readers/read-profile.h"
#include "report/notes.h"
#include "support/support.h"

#define MAIN "\t            1100 main+0x10 (/bin/app)\n"
#define WORK "\t            1200 work+0x20 (/bin/app)\n"
#define COPY "\t            7300 memcpy+0x3 (/lib/libc.so.6)\n"

static const char recording[] =
    "app 10 1.000100: 100 cpu-clock:pppH: \n" COPY WORK MAIN "\n"
    "Web Content 10/11 [002] 1.000200: 20 cpu-clock:pppH: \n" WORK WORK MAIN "\n"
    "app 10 1.000300: 3 cpu-clock:pppH: \n" MAIN "\n"
    "app 10 1.000400: 7 page-faults:u: \n" WORK MAIN "\n";

static DgProfile *
try_read (const char *text, gssize length, const DgReadFilter *filter, GError **error)
{
  g_autofree char *path = dg_test_write_file ("samples", text, length);
  const DgReadOptions options = { .filter = filter };
  return dg_read_profile (path, &options, error);
}

static DgCost
cost_of (const char *text, const char *name, DgMetric metric)
{
  g_autoptr (DgDiff) diff = dg_test_diff_texts (text, text, NULL);
  return dg_deltas_get_cost (diff->deltas, dg_test_find_row (diff, name), metric, DG_BEFORE);
}

static void
test_stacks (void)
{
  g_autoptr (DgProfile) profile = dg_test_read_text (recording);
  g_assert_false (profile->has_call_counts);
  g_assert_cmpuint (profile->warnings.n_messages, ==, 0);
  g_assert_cmpint (profile->totals[dg_profile_find_event (profile, "cpu-clock")], ==, 123);
  g_assert_cmpint (profile->totals[dg_profile_find_event (profile, "page-faults")], ==, 7);
  g_assert_cmpuint (profile->n_parts, ==, 2);
  g_assert_cmpstr (profile->parts[1].command, ==, "Web Content");
  g_assert_cmpint (profile->parts[1].thread, ==, 11);
  g_assert_cmpint (cost_of (recording, "work", DG_SELF), ==, 20);
  g_assert_cmpint (cost_of (recording, "work", DG_INCLUSIVE), ==, 120);
  g_assert_cmpint (cost_of (recording, "main", DG_INCLUSIVE), ==, 123);
}

static void
test_spellings (void)
{
  static const struct
  {
    const char *text;
    const char *symbol;
    const char *object;
    const char *event;
    DgCost total;
  } cases[] = {
    { "     app 1 2.5: 9 cycles:P:  ffffffff81000010 down+0x2 ([kernel.kallsyms])\n", "down",
      "[kernel.kallsyms]", "cycles", 9 },
    { "a 1 2.5: 9 cycles:\r\n\t10 f<a (*)(int), b>::run+0x1 (/my dir/a (deleted))\r\n\r\n",
      "f<a (*)(int), b>::run", "/my dir/a (deleted)", "cycles", 9 },
    { "a 1 2.5: 9 cycles:\n\t10 [unknown] ([unknown])\n\t11 [unknown] ([unknown])\n\n", "[unknown]",
      "", "cycles", 9 },
    { "a 1 2.5: 9 cycles:\n\na 1 2.6: 9 cycles:\n\t10 [unknown] ([unknown])\n\n", "[unknown]", "",
      "cycles", 18 },
    { "# captured on : today\n#\na 1 2.5: cycles:\n\t10 f (/a)\n\n", "f", "/a", "samples", 1 },
    { "a 1 [0] 2.5: sched:sched_switch: prev_comm=a prev_pid=1\n\t10 f+0x1 (/a)\n\n", "f", "/a",
      "sched:sched_switch", 1 },
    { "a 1 2.5: 9 cycles:\n        10 f+0x1 (/a)\n\n", "f", "/a", "cycles", 9 },
    { "a 1 2.4: PERF_RECORD_COMM exec: a:1/1\na 1 2.5: 9 cycles:\n\t10 f+0x1 (/a)\n  a.c:3\n\n",
      "f", "/a", "cycles", 9 },
    { "f 12\n", "f", "", "samples", 12 },
    { "vfs_read_[k] 12\r\n", "vfs_read", "[kernel.kallsyms]", "samples", 12 },
  };
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_test_message ("case %" G_GSIZE_FORMAT, i);
      g_autoptr (DgProfile) profile = dg_test_read_text (cases[i].text);
      g_assert_cmpuint (profile->n_frames, ==, 1);
      g_assert_cmpstr (dg_profile_string (profile, profile->symbols->name), ==, cases[i].symbol);
      g_assert_cmpstr (dg_profile_string (profile, profile->symbols->object), ==, cases[i].object);
      g_assert_cmpstr (profile->events[0].name, ==, cases[i].event);
      g_assert_cmpint (profile->totals[0], ==, cases[i].total);
      g_assert_cmpuint (profile->warnings.n_messages, ==, 0);
    }
}

static void
test_inlined (void)
{
  const char *text = "a 1 2.5: 9 cycles:\n\t1200 step+0x20 (inlined)\n" WORK MAIN "\n";
  g_autoptr (DgDiff) diff = dg_test_diff_texts (text, text, NULL);
  g_assert_cmpstr (diff->comparison->rows[dg_test_find_row (diff, "step")].object, ==, "/bin/app");
  g_assert_cmpint (cost_of (text, "step", DG_SELF), ==, 9);
  g_assert_cmpint (cost_of (text, "work", DG_INCLUSIVE), ==, 9);
}

static void
test_source_lines (void)
{
  static const char *const texts[] = {
    "a 1 2.5: 9 cycles:\n" WORK "  work.c:3\n" MAIN "  main.c:8\n\n",
    "main (main.c:8);work (work.c:3) 9\n",
  };
  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_autoptr (DgProfile) profile = dg_test_read_text (texts[i]);
      g_assert_cmpuint (profile->n_lines, ==, 1);
      g_assert_cmpuint (profile->lines[0].line, ==, 3);
      g_assert_cmpstr (dg_profile_string (profile, profile->lines[0].file), ==, "work.c");
    }
}

static DgCost
filtered_total (DgReadFilter filter)
{
  g_auto (DgReadFilter) owned = filter;
  g_autoptr (GError) error = NULL;
  g_autoptr (DgProfile) profile = try_read (recording, -1, &owned, &error);
  g_assert_no_error (error);
  return profile->totals[0];
}

static void
test_filters (void)
{
  g_assert_cmpint (filtered_total ((DgReadFilter){ .commands = g_strsplit ("app", ",", 0) }), ==,
                   103);
  g_assert_cmpint (filtered_total ((DgReadFilter){ .threads = g_strsplit ("11", ",", 0) }), ==, 20);
  g_assert_cmpint (filtered_total ((DgReadFilter){ .threads = g_strsplit ("10/*", ",", 0) }), ==,
                   20);
  g_assert_cmpint (filtered_total ((DgReadFilter){ .objects = g_strsplit ("libc.so.6", ",", 0) }),
                   ==, 100);

  g_auto (DgReadFilter) filter = { .commands = g_strsplit ("typo", ",", 0) };
  g_autoptr (GError) error = NULL;
  g_assert_null (try_read (recording, -1, &filter, &error));
  g_assert_nonnull (strstr (error->message, "app, Web Content"));
}

/* A cut at the end of a line can leave a valid recording; any other has to be noticed. */
static void
test_cut_at_every_byte (void)
{
  for (gsize length = 1; length < strlen (recording); length++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (DgProfile) profile = try_read (recording, (gssize) length, NULL, &error);
      if (profile == NULL || profile->damaged)
        continue;
      const gboolean in_first_header = memchr (recording, '\n', length) == NULL;
      if (recording[length - 1] != '\n' && recording[length] != '\n' && !in_first_header)
        g_error ("a cut after %" G_GSIZE_FORMAT " bytes passes as whole", length);
    }
}

static void
test_folded (void)
{
  const char *text = "main (a.py:9);work (a.py:3) 5\nmain (a.py:9);work (a.py:4) 2\n"
                     "main (a.py:10) 1\nmain (a.py:9);work (a.py:4);work (a.py:3) 4";
  g_assert_cmpint (cost_of (text, "work", DG_SELF), ==, 11);
  g_assert_cmpint (cost_of (text, "work", DG_INCLUSIVE), ==, 11);
  g_assert_cmpint (cost_of (text, "main", DG_INCLUSIVE), ==, 12);

  g_autoptr (DgProfile) cut = dg_test_read_text ("a;b 1\na;c");
  g_assert_true (cut->damaged);
}

static void
test_folded_periods (void)
{
  const char *text = "a;b 250000\na;c 250000\na;d 250000\na;e 1000000\n";
  g_autoptr (DgDiff) diff = dg_test_diff_texts (text, text, NULL);
  g_autofree char *noise = dg_deltas_describe_noise (diff->deltas);
  g_assert_nonnull (strstr (noise, " 7 "));
}

static void
test_refusals (void)
{
  static const char *const cases[][2] = {
    { "a;b 1 2\na;c 3 4\n", "folded diff" },
    { "a;b 99999999999999999999\n", "64 bits" },
    { "a;b 9223372036854775807\na;c 9\n", "64 bits" },
    { "a 1 2.5: 99999999999999999999 cycles:\n" MAIN "\n", "64 bits" },
    { "# captured on : today\n", "no samples" },
  };
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;
      g_assert_null (try_read (cases[i][0], -1, NULL, &error));
      g_test_message ("%s", error->message);
      g_assert_nonnull (strstr (error->message, cases[i][1]));
    }
}

static void
test_deep_stack (void)
{
  g_autoptr (GString) text = g_string_new ("");
  for (int depth = 0; depth < 100000; depth++)
    g_string_append (text, "even;odd;");
  g_string_append (text, "leaf 3\n");
  g_assert_cmpint (cost_of (text->str, "odd", DG_INCLUSIVE), ==, 3);
}

/* Gives the process id that the stand-in for perf writes to a pipe before it hangs. */
static gpointer
cancel_when_started (gpointer data)
{
  g_autofree char *signal_path = g_build_filename (g_getenv ("PATH"), "started", NULL);
  g_autofree char *said = NULL;
  g_assert_true (g_file_get_contents (signal_path, &said, NULL, NULL));
  g_cancellable_cancel (data);
  return g_steal_pointer (&said);
}

static void
test_cancel_perf (void)
{
  g_autofree char *data = dg_test_write_file ("perf.data", "PERFILE2", -1);
  g_autofree char *perf = dg_test_write_file (
      "perf", "#!/bin/sh\necho $$ >\"$PATH/started\"\nexec /bin/sleep 3600\n", -1);
  g_autofree char *folder = g_path_get_dirname (perf);
  g_autofree char *fifo = g_build_filename (folder, "started", NULL);
  g_assert_no_errno (chmod (perf, 0700));
  g_assert_no_errno (mkfifo (fifo, 0600));
  g_setenv ("PATH", folder, TRUE);

  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  GThread *thread = g_thread_new ("cancel", cancel_when_started, cancellable);
  const DgReadOptions options = { .cancellable = cancellable };
  g_autoptr (GError) error = NULL;
  g_assert_null (dg_read_profile (data, &options, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_autofree char *pid = g_thread_join (thread);
  g_assert_cmpint (kill ((pid_t) g_ascii_strtoll (pid, NULL, 10), 0), ==, -1);
}

/* Whatever a byte is changed to, the file is refused with a reason or its stacks add up. */
static void
test_mutations (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  for (int round = 0; round < 1000; round++)
    {
      g_autofree char *text = g_strdup (round % 2 ? recording : "a (b.py:1);c_[k] 12\nd;e 3.5\n");
      const gint32 length = (gint32) strlen (text);
      static const char bytes[] = "\t\n :;()[]/#0.-\xff";
      for (int i = 0; i < 4; i++)
        text[g_rand_int_range (rand, 0, length)] = bytes[g_rand_int_range (rand, 0, sizeof bytes)];
      g_autoptr (GError) error = NULL;
      g_autoptr (DgProfile) profile = try_read (text, length, NULL, &error);
      g_assert_true ((profile == NULL) == (error != NULL));
      DgCost sum = 0;
      for (DgId frame = 0; profile != NULL && frame < profile->n_frames; frame++)
        sum += dg_profile_costs (profile, profile->frame_costs, frame)[0];
      g_assert_cmpint (sum, ==, profile != NULL ? profile->totals[0] : 0);
    }
}

int
main (int argc, char **argv)
{
  dg_test_init (&argc, &argv);
  g_test_add_func ("/perf/stacks", test_stacks);
  g_test_add_func ("/perf/inlined", test_inlined);
  g_test_add_func ("/perf/filters", test_filters);
  g_test_add_func ("/perf/cut-at-every-byte", test_cut_at_every_byte);
  g_test_add_func ("/folded/lines", test_folded);
  g_test_add_func ("/folded/periods", test_folded_periods);
  g_test_add_func ("/folded/deep-stack", test_deep_stack);
  g_test_add_func ("/sampled/spellings", test_spellings);
  g_test_add_func ("/sampled/source-lines", test_source_lines);
  g_test_add_func ("/sampled/refusals", test_refusals);
  g_test_add_func ("/sampled/mutations", test_mutations);
  g_test_add_func ("/sampled/cancel-perf", test_cancel_perf);
  return g_test_run ();
}
