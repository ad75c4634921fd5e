/* The format as its producers write it. */
#include <string.h>

#include "readers/read-profile.h"
#include "support.h"

#define NATIVE "creator: callgrind-3.19.0\n"

typedef struct
{
  const char *name;
  const char *text;
  /* See describe(). */
  const char *expected;
} Case;

static void
append_symbol (GString *text, const DgProfile *profile, DgId id)
{
  const DgSymbol *symbol = &profile->symbols[id];
  g_string_append_printf (text, "%s|%s|%s", dg_profile_string (profile, symbol->object),
                          dg_profile_string (profile, symbol->file),
                          dg_profile_string (profile, symbol->name));
}

static void
append_costs (GString *text, const DgProfile *profile, const DgCost *table, DgId id)
{
  for (guint32 i = 0; i < profile->n_events; i++)
    g_string_append_printf (text, " %" G_GINT64_FORMAT, dg_profile_costs (profile, table, id)[i]);
  g_string_append (text, "; ");
}

/* "object|file|name file:line costs; " per line, then "caller>callee xcount :line costs; ". */
static char *
describe (const DgProfile *profile)
{
  GString *text = g_string_new (NULL);
  for (DgId id = 0; id < profile->n_lines; id++)
    {
      const DgLine *line = &profile->lines[id];
      append_symbol (text, profile, line->symbol);
      g_string_append_printf (text, " %s:%u", dg_profile_string (profile, line->file), line->line);
      append_costs (text, profile, profile->line_costs, id);
    }
  for (DgId id = 0; id < profile->n_call_sites; id++)
    {
      const DgCallSite *site = &profile->call_sites[id];
      g_string_append_printf (text, "%s>",
                              dg_profile_string (profile, profile->symbols[site->caller].name));
      append_symbol (text, profile, site->callee);
      g_string_append_printf (text, " x%" G_GINT64_FORMAT " :%u", site->count, site->line);
      append_costs (text, profile, profile->call_site_costs, id);
    }
  return g_strchomp (g_string_free (text, FALSE));
}

static const Case cases[] = {
  { "header-alone", "events: A\n", "" },
  { "numbers", "events: A B C\nfn=f\n1 0x1F . -3\n2\n3 123456789012\n",
    "||f :1 31 0 -3; ||f :2 0 0 0; ||f :3 123456789012 0 0;" },
  { "relative-lines", "events: A\nfn=f\n10 1\n+2 2\n* 3\nfn=g\n-5 4\n",
    "||f :10 1; ||f :12 5; ||g :7 4;" },
  { "three-positions", "positions: instr bb line\nevents: A\nfn=f\n0x10 0x10 5 1\n+1 * +1 2\n",
    "||f :5 1; ||f :6 2;" },
  { "no-line-column", "positions: instr\nevents: A\nfn=f\n0x10 1\n+4 2\n", "||f :0 3;" },
  { "header-in-the-body", "events: A\nfn=f\nsummary: 9\narch: x\nrec=1\n1 2\n", "||f :1 2;" },
  { "names", "events: A\nfn=(below main)\n1 1\nfn=(0) a#b \n1 2\nfn=(0) c\n1 3\nfn=(0)\n1 4\n",
    "||(below main) :1 1; ||a#b :1 2; ||c :1 7;" },
  { "huge-ids", "events: A\nfn=(9223372036854775807) f\nfn=(5) g\nfn=(9223372036854775807)\n1 1\n",
    "||f :1 1;" },
  { "mangled-names", NATIVE "events: A\nfn=(1) f\nfn=(2) g\nfn=(3) (1)'2'(2)\n1 1\ntotals: 1\n",
    "||f'2'g :1 1;" },
  { "name-from-a-jump",
    NATIVE "events: A\nfn=f\n1 1\njfi=(2) b.c\njfn=(7) g\njump=1 9\n+1\n+2 1\nfl=(2)\nfn=(7)\n9 "
           "1\ntotals: 3\n",
    "||f :1 1; ||f :3 1; |b.c|g b.c:9 1;" },
  { "inlined-file", "events: A\nfl=a.c\nfn=f\nfi=i.h\n1 1\ncfn=g\ncalls=1 1\n1 5\nfn=h\n2 2\n",
    "|a.c|f i.h:1 1; |a.c|h a.c:2 2; f>|i.h|g x1 :1 5;" },
  { "callee-lasts",
    NATIVE
    "events: A\nob=o\nfn=f\ncob=l\ncfi=l.c\ncfn=g\ncalls=1 1\n1 5\ncalls=2 1\n2 6\ntotals: 0\n",
    "f>l|l.c|g x1 :1 5; f>o||g x2 :2 6;" },
  { "file-after-callee", "events: A\nfn=f\ncfn=g\ncfl=b\ncalls=0\n1 5\nfl=b\nfn=g\n1 5\n",
    "|b|g b:1 5; f>|b|g x0 :1 5;" },
  { "callee-without-file",
    "events: A\nfl=a\nfn=f\ncfn=g [1/2]\ncalls=-1 -1\n1 5\nfl=b\nfn=g\n1 5\n",
    "|b|g b:1 5; f>|b|g x0 :1 5;" },
  { "call-moves-base", "events: A\nfn=f\n20 3\ncfn=f\ncalls=1 -15\n+6 0\n+1 4\n",
    "||f :20 3; ||f :27 4; f>||f x1 :26 0;" },
  { "native-call-keeps-base",
    NATIVE "events: A\nfn=f\n20 3\ncfn=f\ncalls=1 -15\n+6 0\n+1 4\ntotals: 7\n",
    "||f :20 3; ||f :21 4; f>||f x1 :26 0;" },
  { "events-by-part",
    "part: 1\nevents: A B\nfn=(1) f\n1 1 2\ntotals: 1 2\npart: 2\nevents: C B A\nfn=(1)\n1 5 20 "
    "10\ntotals: 5 20 10\n",
    "||f :1 11 22 5;" },
  { "valgrind-log", "==7== Callgrind\n42 results\nevents: A\nfn=f\n1 1\n--7-- dumped\n==7== done\n",
    "||f :1 1;" },
  { "latin-1", "events: A\nfn=caf\xe9\n1 1\n", "||café :1 1;" },
};

static void
test_case (gconstpointer data)
{
  const Case *test = data;
  g_autofree char *path = dg_test_write_file ("profile", test->text, -1);
  for (int plain = 0; plain < 2; plain++)
    {
      const DgReadOptions options = { .plain = plain };
      g_autoptr (GError) error = NULL;
      g_autoptr (DgProfile) profile = dg_read_profile (path, &options, &error);
      g_assert_no_error (error);
      g_autofree char *description = describe (profile);
      g_assert_cmpstr (description, ==, test->expected);
      g_assert_cmpuint (profile->warnings.n_messages, ==, 0);
      g_assert_false (profile->damaged);
    }
}

static void
test_undefined_name (void)
{
  g_autoptr (DgProfile) profile = dg_test_read_text ("events: A\nfn=(4)\n1 1\nfn=(5)\n1 2\n");
  g_assert_cmpuint (profile->n_symbols, ==, 2);
  g_assert_nonnull (
      strstr (profile->warnings.messages[0], "profile:2: the name (4) is never defined"));
}

static void
test_chosen_parts (void)
{
  g_autofree char *path = dg_test_write_file (
      "profile",
      "pid: 9\npart: 1\nthread: 1\ndesc: Trigger: Client Request\nevents: A\nfn=(1) f\n1 1\n"
      "part: 1\nthread: 2\nfn=(1)\n1 20\n",
      -1);
  guint32 second = 1;
  const DgReadFilter filter = { .parts = &second, .n_parts = 1 };
  const DgReadOptions options = { .filter = &filter };
  g_autoptr (DgProfile) profile = dg_read_profile (path, &options, NULL);
  g_assert_cmpint (profile->totals[0], ==, 20);
  g_assert_cmpuint (profile->n_parts, ==, 2);
  g_assert_cmpstr (profile->parts[0].trigger, ==, "Client Request");
  g_assert_cmpint (profile->part_costs[0], ==, 1);
  g_assert_cmpint (profile->parts[1].pid, ==, 9);
  g_assert_cmpint (profile->parts[1].thread, ==, 2);
}

static void
write_dump (const char *name, int pid, int part, const char *trigger, int cost)
{
  g_autofree char *text = g_strdup_printf (
      NATIVE
      "pid: %d\ncmd: ./a\npart: %d\ndesc: Trigger: %s\nevents: A\nfn=(1) f\n1 %d\ntotals: %d\n",
      pid, part, trigger, cost, cost);
  g_free (dg_test_write_file (name, text, -1));
}

static DgProfile *
read_named (const char *name)
{
  g_autofree char *path = g_build_filename (dg_test_get_folder (), name, NULL);
  return dg_read_profile (path, NULL, NULL);
}

static void
test_siblings (void)
{
  write_dump ("out.1", 7, 1, "Client Request", 1);
  write_dump ("out.2", 8, 2, "from another run", 1000);
  write_dump ("out.3", 7, 3, "from a longer run with this pid", 1000);
  write_dump ("out.123", 123, 1, "Program termination", 1000);
  write_dump ("out", 7, 3, "Program termination", 20);
  g_autoptr (DgProfile) run = read_named ("out");
  g_assert_cmpint (run->totals[0], ==, 21);
  g_assert_cmpuint (run->n_files, ==, 2);
  g_assert_nonnull (strstr (run->warnings.messages[0], "earlier dumps"));

  g_autoptr (DgProfile) dump = read_named ("out.1");
  g_assert_cmpint (dump->totals[0], ==, 1);
  g_assert_cmpuint (dump->warnings.n_messages, ==, 0);
}

static void
test_unfinished_run (void)
{
  write_dump ("out.1", 7, 1, "Client Request", 1);
  g_free (dg_test_write_file ("out", "", 0));
  g_autoptr (DgProfile) run = read_named ("out");
  g_assert_cmpint (run->totals[0], ==, 1);
  g_assert_true (run->damaged);
}

int
main (int argc, char **argv)
{
  dg_test_init (&argc, &argv);
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = g_strconcat ("/syntax/", cases[i].name, NULL);
      g_test_add_data_func (path, &cases[i], test_case);
    }
  g_test_add_func ("/syntax/undefined-name", test_undefined_name);
  g_test_add_func ("/parts/chosen", test_chosen_parts);
  g_test_add_func ("/parts/siblings", test_siblings);
  g_test_add_func ("/parts/unfinished-run", test_unfinished_run);
  return g_test_run ();
}
