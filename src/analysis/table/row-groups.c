#include "analysis/table/row-groups.h"

#include <string.h>

#include "analysis/noise/noise.h"
#include "model/id-map.h"

/* The After name that most functions of one Before file or object have, by Boyer and Moore's vote.
 */
typedef struct
{
  const char *name;
  guint32 lead;
} Successor;

/* The id of @row's file or object among Before's strings, or DG_NO_ID where it is unknown. */
static DgId
get_before_string (const DgComparison *comparison, DgGrouping grouping, DgId row)
{
  const DgProfile *before = dg_comparison_get_profile (comparison, DG_BEFORE);
  const DgIdList symbols = dg_comparison_get_symbols (comparison, row, DG_BEFORE);
  if (symbols.n == 0 || grouping == DG_GROUP_CLASS)
    return DG_NO_ID;
  const DgSymbol *symbol = &before->symbols[symbols.ids[0]];
  const DgId string = grouping == DG_GROUP_FILE ? symbol->file : symbol->object;
  return dg_name_is_unknown (dg_profile_string (before, string)) ? DG_NO_ID : string;
}

const char **
dg_name_groups_of_rows (const DgComparison *comparison, DgGrouping grouping)
{
  const DgProfile *before = dg_comparison_get_profile (comparison, DG_BEFORE);
  g_autofree Successor *successors = g_new0 (Successor, dg_string_pool_get_size (before->strings));
  const char **names = g_new (const char *, (gsize) comparison->n_rows + 1);
  for (DgId id = 0; id < comparison->n_rows; id++)
    {
      const DgRow *row = &comparison->rows[id];
      const DgId string = get_before_string (comparison, grouping, id);
      names[id] = grouping == DG_GROUP_CLASS  ? row->scope
                  : grouping == DG_GROUP_FILE ? row->file
                                              : row->object;
      if (string == DG_NO_ID || !row->present[DG_AFTER])
        continue;
      Successor *successor = &successors[string];
      if (successor->lead == 0)
        successor->name = names[id];
      if (successor->name == names[id])
        successor->lead++;
      else
        successor->lead--;
    }
  for (DgId id = 0; id < comparison->n_rows; id++)
    {
      const DgId string = comparison->rows[id].present[DG_AFTER]
                              ? DG_NO_ID
                              : get_before_string (comparison, grouping, id);
      if (string != DG_NO_ID && successors[string].name != NULL)
        names[id] = successors[string].name;
    }
  return names;
}

GArray *
dg_group_rows (const DgDeltas *deltas, DgGrouping grouping, DgIdList rows, DgId *group_of_row)
{
  GArray *groups = g_array_new (FALSE, FALSE, sizeof (DgRowGroup));
  g_autofree const char **names = dg_name_groups_of_rows (deltas->comparison, grouping);
  g_autoptr (DgStringPool) texts = dg_string_pool_new ();
  g_auto (DgIdMap) group_of_text = { 0 };
  for (guint32 i = 0; i < rows.n; i++)
    {
      const DgId row = rows.ids[i];
      const DgRowGroup fresh = { .name = dg_name_is_unknown (names[row]) ? "" : names[row] };
      /* Rows of one file mostly follow each other. */
      group_of_row[row] =
          i > 0 && names[row] == names[rows.ids[i - 1]]
              ? group_of_row[rows.ids[i - 1]]
              : dg_id_map_add (&group_of_text,
                               dg_string_pool_intern (texts, fresh.name, strlen (fresh.name)),
                               groups->len);
      if (group_of_row[row] == groups->len)
        g_array_append_val (groups, fresh);

      DgRowGroup *group = &g_array_index (groups, DgRowGroup, group_of_row[row]);
      group->n_rows++;
      group->clears_noise =
          group->clears_noise || (dg_deltas_get_delta (deltas, row, DG_SELF) != 0 &&
                                  !dg_deltas_is_noise (deltas, row, DG_SELF));
      for (DgSide side = DG_BEFORE; side < DG_N_SIDES; side++)
        {
          group->present[side] |= deltas->comparison->rows[row].present[side];
          group->self[side] =
              dg_cost_add (group->self[side], dg_deltas_get_cost (deltas, row, DG_SELF, side));
        }
    }
  return groups;
}
