/* Two small profiles: parse is slower, hash is faster, cache is added and log is removed. */
#pragma once

#include "report/table/table.h"
#include "support.h"

static inline DgDiff *
diff_shop (void)
{
  return dg_test_diff_texts ("events: Ir\nob=v1/shop\nfl=v1/main.c\nfn=main\n1 100\n"
                             "cfi=v1/text.c\ncfn=parse\ncalls=2 1\n1 1000\n"
                             "cfi=v1/text.c\ncfn=hash\ncalls=10 1\n1 5000\n"
                             "cfn=log\ncalls=3 1\n1 900\n"
                             "fn=log\n1 900\n"
                             "fl=v1/text.c\nfn=parse\n1 1000\nfn=hash\n1 5000\n",
                             "events: Ir\nob=v2/shop\nfl=v2/main.c\nfn=main\n1 100\n"
                             "cfi=v2/text.c\ncfn=parse\ncalls=4 1\n1 3000\n"
                             "cfi=v2/text.c\ncfn=hash\ncalls=10 1\n1 2000\n"
                             "fl=v2/text.c\nfn=parse\n1 2960\ncfn=cache\ncalls=77 1\n1 40\n"
                             "fn=hash\n1 2000\nfn=cache\n1 40\n",
                             NULL);
}

static inline DgTableLine
find_line (const DgTable *table, const char *name)
{
  const guint32 position =
      dg_table_find_row (table, dg_comparison_find_row (table->deltas->comparison, name, NULL));
  g_assert_cmpuint (position, <, table->n_lines);
  return table->lines[position];
}
