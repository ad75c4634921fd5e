#include "layout/views/treemap-tree.h"

#include <math.h>

#include "analysis/table/row-groups.h"
#include "model/id-map.h"

typedef struct
{
  DgChangeTree *tree;
  DgStringPool *names;
  DgIdMap groups;
  const DgComparison *comparison;
  /* Per row. */
  const char **objects;
  const char **files;
} Builder;

static DgId
get_group (Builder *builder, DgId parent, DgNodeKind kind, const char *name)
{
  if (dg_name_is_unknown (name))
    name = "";
  const DgId name_id = dg_string_pool_intern (builder->names, name, strlen (name));
  const DgId fresh = builder->tree->nodes->len;
  const DgId group = dg_id_map_add (
      &builder->groups, dg_id_pair (parent, 2 * name_id + (kind == DG_NODE_CLASS)), fresh);
  if (group == fresh)
    dg_change_tree_add (builder->tree, parent, kind, name, DG_NO_ID);
  return group;
}

static DgId
get_parent (Builder *builder, DgId row, DgTreemapGrouping grouping)
{
  const DgId object = get_group (builder, DG_ROOT_NODE, DG_NODE_OBJECT, builder->objects[row]);
  const char *file = builder->files[row];
  const char *scope = builder->comparison->rows[row].scope;
  const gboolean has_file = !dg_name_is_unknown (file);
  /* Each stands in for the other: C has no classes, and a stripped library no files. */
  if (scope[0] != '\0' && (grouping == DG_TILES_BY_CLASS || !has_file))
    return get_group (builder, object, DG_NODE_CLASS, scope);
  return has_file ? get_group (builder, object, DG_NODE_FILE, file) : object;
}

/* Changes that clear the noise one by one can cancel in their group. */
static void
discount_noise_of_groups (DgChangeTree *tree, const DgDeltas *deltas)
{
  g_autofree double *squares = g_new0 (double, tree->nodes->len);
  for (DgId id = tree->nodes->len; id-- > 0;)
    {
      DgTreeNode *node = dg_change_tree_get (tree, id);
      const DgCost delta = dg_change_get_delta (node->change);
      if (node->row != DG_NO_ID)
        squares[id] = pow ((double) dg_deltas_get_margin (deltas, node->row, DG_SELF), 2);
      else if (id == DG_ROOT_NODE)
        node->change = dg_change_of_total (deltas);
      else
        node->change.signal = fabs ((double) delta) > sqrt (squares[id]) ? delta : 0;
      if (id != DG_ROOT_NODE)
        squares[node->parent] += squares[id];
    }
}

DgChangeTree *
dg_treemap_tree_new (const DgDeltas *deltas, const DgViewOptions *options)
{
  const DgComparison *comparison = deltas->comparison;
  const gboolean by_cost = options->area == DG_AREA_COST || comparison->single;
  g_autoptr (DgStringPool) names = dg_string_pool_new ();
  g_autofree const char **objects = dg_name_groups_of_rows (comparison, DG_GROUP_OBJECT);
  g_autofree const char **files = dg_name_groups_of_rows (comparison, DG_GROUP_FILE);
  Builder builder = { dg_change_tree_new (), names, { 0 }, comparison, objects, files };

  for (DgId row = 0; row < comparison->n_rows; row++)
    {
      const DgChange change = dg_change_of_row (deltas, row, DG_SELF);
      if (dg_change_get_extent (change) == 0)
        continue;
      const double weight =
          by_cost ? dg_change_get_extent (change) : fabs ((double) dg_change_get_delta (change));
      const DgId parent = get_parent (&builder, row, options->grouping);
      DgId id = dg_change_tree_add (builder.tree, parent, DG_NODE_FUNCTION,
                                    comparison->rows[row].name, row);
      while (id != DG_NO_ID)
        {
          DgTreeNode *node = dg_change_tree_get (builder.tree, id);
          dg_change_add (&node->change, change);
          node->weights[DG_LAYER_MAIN] += weight;
          id = node->parent;
        }
    }

  if (deltas->noise != NULL)
    discount_noise_of_groups (builder.tree, deltas);
  dg_id_map_clear (&builder.groups);
  dg_change_tree_finish (builder.tree);
  return builder.tree;
}
