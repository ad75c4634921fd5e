#include "layout/views/treemap.h"
#include "model/id-map.h"

typedef struct
{
  DgChangeTree *tree;
  DgStringPool *names;
  DgIdMap groups;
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
get_parent (Builder *builder, const DgRow *row, DgTreemapGrouping grouping)
{
  const DgId object = get_group (builder, DG_ROOT_NODE, DG_NODE_OBJECT, row->object);
  const gboolean has_file = !dg_name_is_unknown (row->file);
  /* Each stands in for the other: C has no classes, and a stripped library no files. */
  if (row->scope[0] != '\0' && (grouping == DG_TILES_BY_CLASS || !has_file))
    return get_group (builder, object, DG_NODE_CLASS, row->scope);
  return has_file ? get_group (builder, object, DG_NODE_FILE, row->file) : object;
}

DgChangeTree *
dg_treemap_tree_new (const DgDeltas *deltas, const DgViewOptions *options)
{
  const DgComparison *comparison = deltas->comparison;
  const gboolean by_cost = options->area == DG_AREA_COST || comparison->single;
  Builder builder = { .tree = dg_change_tree_new (), .names = dg_string_pool_new () };

  for (DgId row = 0; row < comparison->n_rows; row++)
    {
      const DgChange change = dg_change_of_row (deltas, row, DG_SELF);
      if (dg_change_get_extent (change) == 0)
        continue;
      const double weight =
          by_cost ? dg_change_get_extent (change) : fabs ((double) dg_change_get_delta (change));
      const DgId parent = get_parent (&builder, &comparison->rows[row], options->grouping);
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

  dg_string_pool_free (builder.names);
  dg_id_map_clear (&builder.groups);
  dg_change_tree_finish (builder.tree);
  return builder.tree;
}
