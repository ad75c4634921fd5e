#include <math.h>
#include <string.h>

#include "report/table/table-copy.h"
#include "report/table/table-text.h"
#include "shop.h"

static const DgColumnChoice all_columns = { .quantities = G_MAXUINT, .aspects = G_MAXUINT };
static const DgColumn self_change = { DG_QUANTITY_SELF, DG_ASPECT_DELTA, NULL };

static DgNumberCell
get_cell (const DgTable *table, const char *name, DgQuantity quantity, DgAspect aspect)
{
  return dg_table_get_number_cell (table, find_line (table, name),
                                   (DgColumn){ quantity, aspect, NULL }, DG_TEXT_EXACT);
}

#define assert_cell(table, name, quantity, aspect, expected)                                       \
  G_STMT_START                                                                                     \
  {                                                                                                \
    const DgNumberCell cell = get_cell (table, name, DG_QUANTITY_##quantity, DG_ASPECT_##aspect);  \
    g_assert_cmpstr (cell.text.text, ==, expected);                                                \
  }                                                                                                \
  G_STMT_END

static void
test_absolute (void)
{
  g_autoptr (DgDiff) diff = diff_shop ();
  g_autoptr (DgTable) table =
      dg_table_new (diff->deltas, &(DgTableQuery){ .weights = { { 1, 2 } } });
  assert_cell (table, "log", SELF, BEFORE, "900");
  assert_cell (table, "log", SELF, AFTER, "");
  assert_cell (table, "log", SELF, DELTA, "−900");
  assert_cell (table, "parse", CALLS, DELTA, "+2");
  assert_cell (table, "parse", PER_CALL, DELTA, "+250");
  assert_cell (table, "cache", PER_CALL, DELTA, "");
  assert_cell (table, "parse", INCLUSIVE, RATIO, "×3.000");
  assert_cell (table, "cache", INCLUSIVE, RATIO, "");
  assert_cell (table, "main", SELF, WEIGHTED, "+100");
  assert_cell (table, "log", SELF, SHARE_DELTA, "−12.86 pt");

  const DgNumberCell largest = get_cell (table, "hash", DG_QUANTITY_SELF, DG_ASPECT_DELTA);
  g_assert_cmpint (largest.tone, ==, DG_TONE_FASTER);
  g_assert_cmpfloat (largest.bar, ==, -1);
  g_assert_cmpint (get_cell (table, "main", DG_QUANTITY_SELF, DG_ASPECT_DELTA).tone, ==,
                   DG_TONE_FAINT);
}

static void
test_percent (void)
{
  g_autoptr (DgDiff) diff = diff_shop ();
  g_autoptr (DgTable) table = dg_table_new (diff->deltas, &(DgTableQuery){ .relative = TRUE });
  assert_cell (table, "hash", SELF, BEFORE, "71%");
  assert_cell (table, "hash", SELF, AFTER, "29%");
  assert_cell (table, "hash", SELF, DELTA, "−60%");
  assert_cell (table, "cache", SELF, DELTA, "new");
  assert_cell (table, "parse", PER_CALL, DELTA, "+50%");
  assert_cell (table, "parse", CALLS, AFTER, "4");
}

static void
test_noise (void)
{
  g_autoptr (DgDiff) diff = dg_test_diff_texts ("main;steady 100\nmain;grown 100\n",
                                                "main;steady 104\nmain;grown 400\n", NULL);
  g_autoptr (DgTable) table = dg_table_new (diff->deltas, &(DgTableQuery){ .sort = self_change });
  assert_cell (table, "steady", SELF, DELTA, "(+4)");
  assert_cell (table, "grown", SELF, DELTA, "+300");
  g_assert_cmpint (get_cell (table, "steady", DG_QUANTITY_SELF, DG_ASPECT_DELTA).tone, ==,
                   DG_TONE_FAINT);
  g_assert_cmpuint (table->n_passing[DG_FILTER_SLOWER], ==, 1);

  const DgColumns columns = dg_columns_new (DG_DEFAULT_COLUMNS, diff->deltas);
  g_assert_true (
      dg_columns_have (&columns, (DgColumn){ DG_QUANTITY_SELF, DG_ASPECT_MARGIN, NULL }));
  g_assert_false (
      dg_columns_have (&columns, (DgColumn){ DG_QUANTITY_CALLS, DG_ASPECT_AFTER, NULL }));
  g_autofree char *tooltip =
      dg_table_describe_cell (table, find_line (table, "steady"), self_change);
  g_assert_nonnull (strstr (tooltip, "Confidence interval: −"));
  g_assert_nonnull (strstr (tooltip, "within the noise"));
}

static void
test_zero_total (void)
{
  g_autoptr (DgDiff) diff =
      dg_test_diff_texts ("events: Ir\nfn=up\n1 5\nfn=down\n1 -5\nfn=idle\n1 0\n",
                          "events: Ir\nfn=up\n1 0\nfn=down\n1 0\nfn=idle\n1 0\n", NULL);
  const DgColumns columns = dg_columns_new (all_columns, diff->deltas);
  g_autoptr (DgTable) table =
      dg_table_new (diff->deltas, &(DgTableQuery){ .relative = TRUE, .weights = DG_EQUAL_WEIGHTS });
  g_assert_cmpuint (table->n_lines, >=, 2);
  for (guint32 line = 0; line < table->n_lines; line++)
    for (guint i = 0; i < columns.n_items; i++)
      {
        const DgNumberCell cell =
            dg_table_get_number_cell (table, table->lines[line], columns.items[i], DG_TEXT_COMPACT);
        g_assert_false (g_regex_match_simple ("nan|inf", cell.text.text, G_REGEX_CASELESS, 0));
        g_assert_cmpfloat (fabs (cell.bar), <=, 1);
      }
}

static void
test_copy (void)
{
  g_autoptr (DgDiff) diff =
      dg_test_diff_texts ("events: Ir\nfn==SUM\n1 9007199254740993\nfn=a\tb\n1 1\n",
                          "events: Ir\nfn==SUM\n1 9007199254740992\nfn=a\tb\n1 8\n",
                          &(DgMatchOptions){ .mode = DG_MATCH_EXACT });
  g_autoptr (DgTable) table = dg_table_new (diff->deltas, &(DgTableQuery){ .sort = self_change });
  const DgColumns columns = dg_columns_new (DG_DEFAULT_COLUMNS, diff->deltas);
  g_autofree char *text = dg_table_copy_lines (table, (DgIdList){ (DgId[]){ 0, 1 }, 2 }, &columns);
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
  g_assert_cmpstr (lines[0], ==,
                   "Function Before\tSelf Before\tFunction After\tSelf After\tSelf Change");
  g_assert_cmpstr (lines[1], ==, "'=SUM\t9007199254740993\t'=SUM\t9007199254740992\t-1");
  g_auto (GStrv) cells = g_strsplit (lines[2], "\t", -1);
  g_assert_cmpuint (g_strv_length (cells), ==, columns.n_items);
}

static void
test_namesakes (void)
{
  static const char *const expected[] = { "(int)",   "(char const*, void (*)(int))",
                                          "a.c",     "b.c",
                                          "libm.so", NULL };
  g_autoptr (DgDiff) diff = dg_test_diff_texts (
      "events: Ir\nob=/lib/libm.so\nfl=src/a.c\nfn=put(int)\n1 9\n"
      "fn=put(char const*, void (*)(int))\n1 8\nfn=helper\n1 7\nfl=src/b.c\nfn=helper\n1 6\n"
      "fn=0x0000000000001234\n1 5\nfn=alone(int)\n1 4\n",
      NULL, NULL);
  DgTableQuery query = { .sort = self_change };
  dg_table_query_fit (&query, diff->deltas);
  g_autoptr (DgTable) table = dg_table_new (diff->deltas, &query);
  g_assert_cmpuint (table->n_lines, ==, G_N_ELEMENTS (expected));
  for (guint32 i = 0; i < table->n_lines; i++)
    {
      g_auto (DgNameCell) cell = dg_table_get_name_cell (table, table->lines[i], DG_ASPECT_AFTER);
      g_assert_cmpstr (cell.note, ==, expected[i]);
    }
}

int
main (int argc, char **argv)
{
  dg_test_init (&argc, &argv);
  g_test_add_func ("/cells/absolute", test_absolute);
  g_test_add_func ("/cells/percent", test_percent);
  g_test_add_func ("/cells/noise", test_noise);
  g_test_add_func ("/cells/zero-total", test_zero_total);
  g_test_add_func ("/cells/copy", test_copy);
  g_test_add_func ("/cells/namesakes", test_namesakes);
  return g_test_run ();
}
