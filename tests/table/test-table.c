#include <math.h>

#include "report/table/columns.h"
#include "shop.h"

static const DgTableQuery by_change = { .sort = { DG_QUANTITY_INCLUSIVE, DG_ASPECT_DELTA },
                                        .order = DG_ORDER_MAGNITUDE };

static void
expect_lines (const DgDiff *diff, const DgTableQuery *query, const char *expected)
{
  g_autoptr (DgTable) table = dg_table_new (diff->deltas, query);
  g_autoptr (GString) names = g_string_new (NULL);
  for (guint32 i = 0; i < table->n_lines; i++)
    {
      const DgRowGroup *group = dg_table_get_group (table, table->lines[i]);
      g_string_append_printf (names, group != NULL ? "[%s] " : "%s ",
                              group != NULL ? group->name
                                            : diff->comparison->rows[table->lines[i].row].name);
    }
  g_assert_cmpstr (g_strchomp (names->str), ==, expected);
}

static void
test_orders (void)
{
  g_autoptr (DgDiff) diff = diff_shop ();
  DgTableQuery query = by_change;
  expect_lines (diff, &query, "hash parse main log cache");
  dg_table_query_sort_by (&query, query.sort);
  expect_lines (diff, &query, "parse cache log main hash");
  dg_table_query_sort_by (&query, query.sort);
  expect_lines (diff, &query, "hash main log cache parse");
  dg_table_query_sort_by (&query, query.sort);
  query.relative = TRUE;
  expect_lines (diff, &query, "cache parse log hash main");
}

static void
test_empty_cells_come_last (void)
{
  g_autoptr (DgDiff) diff = diff_shop ();
  DgTableQuery query = by_change;
  dg_table_query_sort_by (&query, (DgColumn){ DG_QUANTITY_NAME, DG_ASPECT_BEFORE, NULL });
  expect_lines (diff, &query, "hash log main parse cache");
  dg_table_query_sort_by (&query, query.sort);
  expect_lines (diff, &query, "parse main log hash cache");
  dg_table_query_sort_by (&query, (DgColumn){ DG_QUANTITY_SELF, DG_ASPECT_AFTER, NULL });
  dg_table_query_sort_by (&query, query.sort);
  expect_lines (diff, &query, "cache main hash parse log");
}

static void
test_filters (void)
{
  static const char *const expected[DG_N_FILTERS] = { "hash parse main log cache", "parse cache",
                                                      "hash main log", "cache", "log" };
  g_autoptr (DgDiff) diff = diff_shop ();
  DgTableQuery query = by_change;
  for (query.filter = DG_FILTER_ALL; query.filter < DG_N_FILTERS; query.filter++)
    expect_lines (diff, &query, expected[query.filter]);
  query.filter = DG_FILTER_FASTER;
  query.sort.quantity = DG_QUANTITY_SELF;
  expect_lines (diff, &query, "hash log");
}

static void
test_search (void)
{
  static const char *const cases[][2] = {
    { "AS", "hash" },
    { "a -sh", "parse main cache" },
    { "file:text e", "parse cache" },
    { "object:nothing", "" },
    { " - file: ", "hash parse main log cache" },
  };
  g_autoptr (DgDiff) diff = diff_shop ();
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_auto (DgTableQuery) query = by_change;
      query.search = g_strdup (cases[i][0]);
      expect_lines (diff, &query, cases[i][1]);
    }
}

static void
test_groups (void)
{
  g_autoptr (DgDiff) diff = diff_shop ();
  g_auto (DgTableQuery) query = by_change;
  query.grouping = DG_GROUP_FILE;
  expect_lines (diff, &query, "[v2/text.c] [v2/main.c]");
  /* log was in v1/main.c, which became v2/main.c. */
  dg_table_query_toggle_group (&query, "v2/main.c");
  expect_lines (diff, &query, "[v2/text.c] [v2/main.c] main log");

  g_autoptr (DgTable) table = dg_table_new (diff->deltas, &query);
  g_assert_cmpuint (dg_table_find_row (table, dg_test_find_row (diff, "hash")), ==, 0);
  g_assert_cmpuint (dg_table_find_row (table, dg_test_find_row (diff, "log")), ==, 3);
  query.search = g_strdup ("hash");
  expect_lines (diff, &query, "[v2/text.c] hash");
}

static void
test_calls (void)
{
  g_autoptr (DgDiff) diff = diff_shop ();
  DgTableQuery query = by_change;
  query.kind = DG_TABLE_CALLEES;
  query.row = dg_test_find_row (diff, "main");
  expect_lines (diff, &query, "hash parse log");
  query.kind = DG_TABLE_CALLERS;
  expect_lines (diff, &query, "");
  query.row = dg_test_find_row (diff, "cache");
  expect_lines (diff, &query, "parse");
  query.row = DG_NO_ID;
  expect_lines (diff, &query, "");
}

static void
check_order (const DgTable *table)
{
  const DgTableQuery *query = &table->query;
  double last = -INFINITY;
  gboolean seen_empty = FALSE;
  g_assert_cmpuint (table->n_lines, ==, table->deltas->comparison->n_rows);
  for (guint32 i = 0; i < table->n_lines; i++)
    {
      const DgFigures figures = dg_table_get_figures (table, table->lines[i], query->sort);
      const DgValue cell = dg_table_get_value (table, &figures, query->sort.aspect);
      double value = cell.number;
      seen_empty = seen_empty || !cell.known;
      if (!cell.known)
        continue;
      if (query->order != DG_ORDER_ASCENDING)
        value = query->order == DG_ORDER_MAGNITUDE ? -fabs (value) : -value;
      g_assert_false (seen_empty);
      g_assert_cmpfloat (value, >=, last);
      last = value;
    }
}

static void
check_groups (const DgTable *table)
{
  DgCost totals[DG_N_SIDES] = { 0, 0 };
  for (guint32 i = 0; i < table->n_lines; i++)
    for (DgSide side = DG_BEFORE; side < DG_N_SIDES; side++)
      totals[side] +=
          dg_table_get_figures (table, table->lines[i], (DgColumn){ .quantity = DG_QUANTITY_SELF })
              .exact[side];
  for (DgSide side = DG_BEFORE; side < DG_N_SIDES; side++)
    g_assert_cmpint (totals[side], ==, table->deltas->sides[side].total);
}

static void
test_random_profiles (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (3);
  for (guint round = 0; round < 10; round++)
    {
      g_autofree char *before = dg_test_random_profile (rand, 150);
      g_autofree char *after = dg_test_random_profile (rand, 150);
      g_autoptr (DgDiff) diff = dg_test_diff_texts (before, after, NULL);
      const DgColumns columns = dg_columns_new (
          (DgColumnChoice){ .quantities = G_MAXUINT, .aspects = G_MAXUINT }, diff->deltas);
      DgTableQuery query = { .relative = round % 2 == 0, .weights = { { 2, 3 } } };
      for (guint i = 0; i < columns.n_items * 3; i++)
        {
          dg_table_query_sort_by (&query, columns.items[i / 3]);
          g_autoptr (DgTable) table = dg_table_new (diff->deltas, &query);
          check_order (table);
        }
      for (query.grouping = DG_GROUP_OBJECT; query.grouping <= DG_GROUP_CLASS; query.grouping++)
        {
          g_autoptr (DgTable) table = dg_table_new (diff->deltas, &query);
          check_groups (table);
        }
    }
}

int
main (int argc, char **argv)
{
  dg_test_init (&argc, &argv);
  g_test_add_func ("/table/orders", test_orders);
  g_test_add_func ("/table/empty-cells-come-last", test_empty_cells_come_last);
  g_test_add_func ("/table/filters", test_filters);
  g_test_add_func ("/table/search", test_search);
  g_test_add_func ("/table/groups", test_groups);
  g_test_add_func ("/table/calls", test_calls);
  g_test_add_func ("/table/random-profiles", test_random_profiles);
  return g_test_run ();
}
