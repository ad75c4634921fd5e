/* Holds the scanner, with and without vectors and threads, to the plain parser's results, and the
 * shortcuts through JSON to yajl's. */
#include <string.h>

#include "readers/callgrind/scanner.h"
#include "readers/input/line-reader.h"
#include "readers/read-profile.h"
#include "support.h"

#define PICK(rand, choices) ((choices)[g_rand_int_range (rand, 0, G_N_ELEMENTS (choices))])

typedef struct
{
  GRand *rand;
  GString *text;
  guint32 n_positions;
  guint32 n_events;
  /* One line in this many is malformed; 0 for none. */
  gint32 fault_odds;
} Writer;

static gboolean
one_in (const Writer *writer, gint32 odds)
{
  return odds > 0 && g_rand_int_range (writer->rand, 0, odds) == 0;
}

static void
write_columns (Writer *writer)
{
  static const char *const layouts[] = { "line",       "instr",      "instr line",
                                         "instr line", "line instr", "instr bb line" };
  static const char *const events[] = { "A", "B A", "A B C", "A B C D E F G H I J K L M" };
  const char *layout = PICK (writer->rand, layouts);
  const char *names = PICK (writer->rand, events);
  g_auto (GStrv) positions = g_strsplit (layout, " ", -1);
  writer->n_positions = g_strv_length (positions);
  writer->n_events = (guint32) (strlen (names) + 1) / 2;
  g_string_append_printf (writer->text, "creator: %s\npositions: %s\nevents: %s\n",
                          one_in (writer, 3) ? "other" : "callgrind-3.19.0", layout, names);
}

static void
write_cost_line (Writer *writer, guint32 n_costs)
{
  static const char *const positions[] = { "*",  "*",   "0",  "7",    "7",        "+0",       "+1",
                                           "-1", "+12", "-3", "0x1f", "99999999", "123456789" };
  static const char *const costs[] = { "0",        "1",         "5", "42", "007", "1234",
                                       "99999999", "100000000", ".", "-2", "0x10" };
  static const char *const faults[] = { "x", "+", "*1", "1x", "99999999999999999999", "\xff" };
  static const char *const gaps[] = { " ", " ", " ", " ", " ", "  ", "\t" };
  static const char *const ends[] = { "\n", "\n", "\n", "\n", " \n", "\r\n", "\n\n" };
  const guint32 n_fields = writer->n_positions + n_costs - one_in (writer, writer->fault_odds);
  for (guint32 i = 0; i < n_fields; i++)
    {
      const char *field = i < writer->n_positions ? PICK (writer->rand, positions)
                          : one_in (writer, 8)    ? PICK (writer->rand, costs)
                                                  : costs[g_rand_int_range (writer->rand, 0, 7)];
      g_string_append (writer->text, i > 0 ? PICK (writer->rand, gaps) : "");
      g_string_append (writer->text,
                       one_in (writer, writer->fault_odds) ? PICK (writer->rand, faults) : field);
    }
  g_string_append (writer->text, PICK (writer->rand, ends));
}

/* Lines that differ only in their first field. */
static void
write_basic_block (Writer *writer, guint32 n_costs)
{
  static const char *const starts[] = { "+1", "+3", "+17", "+12345678", "-2", "*" };
  const gsize first = writer->text->len;
  write_cost_line (writer, n_costs);
  const char *line = writer->text->str + first;
  g_autofree char *tail = g_strdup (line + strcspn (line, " \t\r\n"));
  while (!one_in (writer, 3))
    g_string_append_printf (writer->text, "%s%s", PICK (writer->rand, starts), tail);
}

static void
write_record (Writer *writer)
{
  static const char *const others[] = { "fn=(1) f\n", "fn=g\n",      "fl=a.c\n",    "fi=b.h\n",
                                        "cfn=h\n",    "# 1 2\n",     "part: 1\n",   "calls=1 0\n",
                                        "jump=1 0\n", "totals: 1\n", "stray text\n" };
  static const char *const keys[] = { "ob",  "fl",  "fi",  "fe",   "fn", "cob", "cfi", "cfl",
                                      "cfn", "jfi", "jfn", "frfn", "xy", " fn", "f" };
  static const char *const names[] = { "(1)",       "(1)",        "(2)",   "(02)",  "(1) a",
                                       "(2) b",     "(1) ",       "(2)\r", "(300)", "(9999999) c",
                                       "(9999999)", "(12345678)", "(1",    "()" };
  const guint32 n_costs =
      (guint32) g_rand_int_range (writer->rand, 0, (gint32) writer->n_events + 1);
  if (one_in (writer, 5000))
    write_columns (writer);
  else if (one_in (writer, 10))
    g_string_append (writer->text, PICK (writer->rand, others));
  else if (one_in (writer, 10))
    g_string_append_printf (writer->text, "%s=%s\n", PICK (writer->rand, keys),
                            PICK (writer->rand, names));
  else if (one_in (writer, 8))
    write_basic_block (writer, n_costs);
  else if (one_in (writer, 8))
    {
      g_string_append (writer->text, "jcnd=1/2 +3 *\n");
      write_cost_line (writer, one_in (writer, 20));
    }
  else
    write_cost_line (writer, n_costs + one_in (writer, 200));
}

static GString *
write_profile (GRand *rand, gsize size, gint32 fault_odds)
{
  Writer writer = { .rand = rand, .text = g_string_new (NULL), .fault_odds = fault_odds };
  write_columns (&writer);
  while (writer.text->len < size)
    write_record (&writer);
  return g_string_truncate (writer.text, writer.text->len - one_in (&writer, 4));
}

static void
assert_same_profile (const DgProfile *a, const DgProfile *b)
{
  const gsize row = a->n_events * sizeof (DgCost);
  g_assert_cmpuint (a->n_events, ==, b->n_events);
  g_assert_cmpuint (a->n_symbols, ==, b->n_symbols);
  for (DgId id = 0; id < a->n_symbols; id++)
    g_assert_cmpmem (&a->symbols[id], offsetof (DgSymbol, nested), &b->symbols[id],
                     offsetof (DgSymbol, nested));
  g_assert_cmpmem (a->lines, a->n_lines * sizeof (DgLine), b->lines, b->n_lines * sizeof (DgLine));
  g_assert_cmpmem (a->line_costs, a->n_lines * row, b->line_costs, b->n_lines * row);
  g_assert_cmpmem (a->call_sites, a->n_call_sites * sizeof (DgCallSite), b->call_sites,
                   b->n_call_sites * sizeof (DgCallSite));
  g_assert_cmpmem (a->call_site_costs, a->n_call_sites * row, b->call_site_costs,
                   b->n_call_sites * row);
  g_assert_cmpmem (a->frames, a->n_frames * sizeof (DgFrame), b->frames,
                   b->n_frames * sizeof (DgFrame));
  g_assert_cmpmem (a->frame_costs, a->n_frames * row, b->frame_costs, b->n_frames * row);
  g_assert_cmpmem (a->part_costs, a->n_parts * row, b->part_costs, b->n_parts * row);
  g_assert_cmpint (a->damaged, ==, b->damaged);
  g_assert_cmpuint (a->warnings.n_messages, ==, b->warnings.n_messages);
  for (guint i = 0; i < a->warnings.n_messages; i++)
    g_assert_cmpstr (a->warnings.messages[i], ==, b->warnings.messages[i]);
}

/* yajl and the shortcuts may blame different bytes of one value. */
static const char *
get_cause (const GError *error)
{
  const char *place = error != NULL ? strstr (error->message, "at byte ") : NULL;
  return place != NULL ? strchr (place, ':') : error != NULL ? error->message : NULL;
}

/* Returns whether it was read. */
static gboolean
compare_readers (const GString *text, guint n_helpers)
{
  g_autofree char *path = dg_test_write_file ("profile", text->str, (gssize) text->len);
  const DgReadOptions plain_options = { .plain = TRUE };
  gint idle_cores = (gint) n_helpers;
  const DgReadOptions fast_options = { .idle_cores = &idle_cores };
  g_autoptr (GError) plain_error = NULL;
  g_autoptr (GError) fast_error = NULL;
  g_autoptr (DgProfile) plain = dg_read_profile (path, &plain_options, &plain_error);
  g_autoptr (DgProfile) fast = dg_read_profile (path, &fast_options, &fast_error);
  g_assert_cmpstr (get_cause (plain_error), ==, get_cause (fast_error));
  if (plain != NULL)
    assert_same_profile (plain, fast);
  return plain != NULL;
}

static void
test_small_files (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  guint n_read = 0;
  for (int round = 0; round < 600; round++)
    {
      g_autoptr (GString) text = write_profile (rand, 2000, round % 2 == 0 ? 0 : 300);
      n_read += compare_readers (text, 0);
    }
  g_assert_cmpuint (n_read, >=, 300);
  g_assert_cmpuint (n_read, <, 600);
}

static void
test_helper_threads (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (2);
  for (guint n_helpers = 0; n_helpers < 4; n_helpers++)
    {
      g_autoptr (GString) text = write_profile (rand, 2200000, 0);
      g_assert_true (compare_readers (text, n_helpers));
      g_string_insert (text, strchr (text->str + text->len / 2, '\n') - text->str,
                       "\n1 1 1 x\n1 1 1 x");
      g_assert_false (compare_readers (text, n_helpers));
    }
}

static void
test_portable_scanner (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (3);
  g_auto (DgScan) native = { 0 };
  g_auto (DgScan) portable = { 0 };
  for (guint32 round = 0; round < 200; round++)
    {
      g_autoptr (GString) text = write_profile (rand, 3000, 100);
      const gsize length = g_string_append_c (text, '\n')->len;
      g_string_append_printf (text, "%*s", DG_BLOCK_PADDING, "");
      const DgCostColumns columns = { 1 + round % 3, round % 3, round % 3 > 0 ? 0 : DG_NO_ID,
                                      round % 5 == 0 ? 3 : 13, round % 2 == 0 };
      dg_scan_fill (&native, text->str, length, &columns);
      dg_scan_fill_portable (&portable, text->str, length, &columns);
      g_assert_cmpuint (native.n_spans, >, 0);
      g_assert_cmpmem (native.spans, native.n_spans * sizeof (DgScanSpan), portable.spans,
                       portable.n_spans * sizeof (DgScanSpan));
      g_assert_cmpmem (native.costs, native.n_costs * sizeof (DgCost), portable.costs,
                       portable.n_costs * sizeof (DgCost));
    }
}

static void
test_json (void)
{
  static const char *const files[] = {
    "{'dhatFileVersion':2,'mode':'heap','pps':[{'tb':10,'acc':[-4,1],'tbk':1,'fs':[1,2]}\n "
    ",{'tb':7\n ,'fs':[2],'x':'{[','tbk':2},{'fs':[1],'tb':123456789}],'ftbl':['r','a "
    "(b.c:1)','c']}",
    "{'profiles':[{'unit':'bytes','samples':[[0,1],[1], [],[1, "
    "0,1],[0]],'weights':[1,20,3,4.5,6]}],'shared':{'frames':[{'name':'a','line':3,'col':1},{'name'"
    ":'b','file':'c'}]}}",
    "{'profiles':[{'unit':'seconds','events':[{'type':'O','at':0,'frame':0},{'type':'O','at':1.5,'"
    "frame':1}, "
    "{'type':'C','at':2,'frame':1},{'type':'C','at':30,'frame':0}]}],'shared':{'frames':[{'name':'"
    "a'},{'name':'b'}]}}",
    "{'nodes':[{'id':1,'children':[2],'callFrame':{'functionName':'a','lineNumber':-1,'url':''},'"
    "hitCount':0},{'id':2,'children':[],'callFrame':{'functionName':'b','url':'c'},'x':{'y':1}},{'"
    "id':7,'callFrame':{'url':'d'}}],'samples':[1,2,2],'"
    "timeDeltas':[5,-1,9]}",
  };
  static const char *const pieces[] = { " ",    "\n",  "\t",  ",",        ":",  "[", "]", "{",
                                        "}",    "\"",  "\\",  "0",        "1",  "-", ".", "e",
                                        "null", "},{", "],[", "\"k\":1,", "1,", "" };
  g_autoptr (GRand) rand = g_rand_new_with_seed (4);
  guint n_read = 0;
  for (int round = 0; round < 4000; round++)
    {
      g_autoptr (GString) text = g_string_new (PICK (rand, files));
      g_strdelimit (text->str, "'", '"');
      for (int i = round % 3; i < 2; i++)
        {
          const gssize at = g_rand_int_range (rand, 0, (gint32) text->len);
          g_string_insert (g_string_erase (text, at, g_rand_boolean (rand)), at,
                           PICK (rand, pieces));
        }
      n_read += compare_readers (text, 0);
    }
  g_assert_cmpuint (n_read, >, 1500);
  g_assert_cmpuint (n_read, <, 3000);
}

int
main (int argc, char **argv)
{
  dg_test_init (&argc, &argv);
  g_test_add_func ("/fast-path/small-files", test_small_files);
  g_test_add_func ("/fast-path/helper-threads", test_helper_threads);
  g_test_add_func ("/fast-path/portable-scanner", test_portable_scanner);
  g_test_add_func ("/fast-path/json", test_json);
  return g_test_run ();
}
