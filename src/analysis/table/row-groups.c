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

typedef struct
{
  const DgComparison *comparison;
  DgGrouping grouping;
  GArray *successors;
  /* From Before's string ids. */
  DgIdMap successor_of_string;

  GArray *groups;
  /* Names are interned, so most are found by their address. Two pools can still hold one name. */
  DgIdMap group_of_address;
  DgStringPool *names;
  DgIdMap group_of_name;
} Grouper;

static const char *
get_own_name (const Grouper *grouper, DgId row)
{
  const DgRow *names = &grouper->comparison->rows[row];
  if (grouper->grouping == DG_GROUP_CLASS)
    return names->scope;
  return grouper->grouping == DG_GROUP_FILE ? names->file : names->object;
}

/* The id of @row's file or object among Before's strings, or DG_NO_ID. */
static DgId
get_before_string (const Grouper *grouper, DgId row)
{
  const DgIdList symbols = dg_comparison_get_symbols (grouper->comparison, row, DG_BEFORE);
  if (symbols.n == 0)
    return DG_NO_ID;
  const DgSymbol *symbol =
      &dg_comparison_get_profile (grouper->comparison, DG_BEFORE)->symbols[symbols.ids[0]];
  return grouper->grouping == DG_GROUP_FILE ? symbol->file : symbol->object;
}

static void
elect_successors (Grouper *grouper)
{
  for (DgId row = 0; row < grouper->comparison->n_rows; row++)
    {
      const DgId string = get_before_string (grouper, row);
      if (string == DG_NO_ID || !grouper->comparison->rows[row].present[DG_AFTER])
        continue;
      const DgId index =
          dg_id_map_add (&grouper->successor_of_string, string, grouper->successors->len);
      if (index == grouper->successors->len)
        g_array_set_size (grouper->successors, index + 1);

      Successor *successor = &g_array_index (grouper->successors, Successor, index);
      if (successor->lead == 0)
        successor->name = get_own_name (grouper, row);
      if (successor->name == get_own_name (grouper, row))
        successor->lead++;
      else
        successor->lead--;
    }
}

static const char *
get_name (const Grouper *grouper, DgId row)
{
  if (grouper->comparison->rows[row].present[DG_AFTER])
    return get_own_name (grouper, row);
  const DgId index =
      dg_id_map_get (&grouper->successor_of_string, get_before_string (grouper, row));
  return index != DG_NO_ID ? g_array_index (grouper->successors, Successor, index).name
                           : get_own_name (grouper, row);
}

static DgId
find_group (Grouper *grouper, const char *name)
{
  const guint64 address = GPOINTER_TO_SIZE (name);
  const DgId known = dg_id_map_get (&grouper->group_of_address, address);
  if (known != DG_NO_ID)
    return known;

  const DgRowGroup group = { .name = dg_name_is_unknown (name) ? "" : name };
  const DgId text = dg_string_pool_intern (grouper->names, group.name, strlen (group.name));
  const DgId index = dg_id_map_add (&grouper->group_of_name, text, grouper->groups->len);
  if (index == grouper->groups->len)
    g_array_append_val (grouper->groups, group);
  return dg_id_map_add (&grouper->group_of_address, address, index);
}

GArray *
dg_group_rows (const DgDeltas *deltas, DgGrouping grouping, DgIdList rows, DgId *group_of_row)
{
  g_autoptr (GArray) successors = g_array_new (FALSE, TRUE, sizeof (Successor));
  g_autoptr (DgStringPool) names = dg_string_pool_new ();
  Grouper grouper = {
    .comparison = deltas->comparison,
    .grouping = grouping,
    .successors = successors,
    .groups = g_array_new (FALSE, FALSE, sizeof (DgRowGroup)),
    .names = names,
  };
  if (grouping != DG_GROUP_CLASS)
    elect_successors (&grouper);

  for (guint32 i = 0; i < rows.n; i++)
    {
      const DgId row = rows.ids[i];
      group_of_row[row] = find_group (&grouper, get_name (&grouper, row));
      DgRowGroup *group = &g_array_index (grouper.groups, DgRowGroup, group_of_row[row]);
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
  dg_id_map_clear (&grouper.successor_of_string);
  dg_id_map_clear (&grouper.group_of_address);
  dg_id_map_clear (&grouper.group_of_name);
  return grouper.groups;
}
