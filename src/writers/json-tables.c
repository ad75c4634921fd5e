#include "writers/json-members.h"

static void
write_value (DgJson *json, const char *key, const DgFigures *figures, DgSide side)
{
  if (figures->is_fraction && figures->known[side])
    dg_json_double (json, key, figures->value[side]);
  else
    dg_json_int_or_null (json, key, figures->known[side], figures->exact[side]);
}

/* One value for one profile, and else an object with both sides. */
static void
write_figures (DgJson *json, const char *key, DgFigures figures)
{
  if (figures.deltas->comparison->single)
    {
      write_value (json, key, &figures, DG_AFTER);
      return;
    }
  dg_json_begin_object (json, key);
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    write_value (json, dg_side_get_id (side), &figures, side);
  dg_json_end_object (json);
}

void
dg_json_write_tree (DgJson *json, const DgDeltas *deltas, const DgReportOptions *options)
{
  if (!dg_table_kind_is_tree (options->table))
    return;
  const DgTreeKind kind = dg_table_kind_get_tree (options->table);
  g_autoptr (DgTable) table = dg_report_list (deltas, options);
  dg_json_begin_array (json, "tree");
  for (guint32 i = 0; i < table->n_lines; i++)
    {
      const DgCallNode *node = dg_call_tree_get (table->tree, table->lines[i].item);
      dg_json_begin_object (json, NULL);
      dg_json_int (json, "depth", node->depth - 1);
      dg_json_int_or_null (json, "function", node->cost.row != DG_NO_ID, node->cost.row);
      write_figures (json, "cost", dg_figures_of_node (deltas, node, DG_QUANTITY_INCLUSIVE));
      if (!dg_tree_kind_goes_up (kind))
        write_figures (json, "self", dg_figures_of_node (deltas, node, DG_QUANTITY_SELF));
      write_figures (json, "calls", dg_figures_of_node (deltas, node, DG_QUANTITY_CALLS));
      dg_json_bool (json, "estimate", dg_portion_is_estimate (&node->cost));
      dg_json_end_object (json);
    }
  dg_json_end_array (json);
  dg_json_int (json, "tree_omitted", table->n_omitted);
}

void
dg_json_write_rates (DgJson *json, const DgDeltas *deltas, DgId row)
{
  const DgQuantity quantity = row == DG_NO_ID                                ? DG_QUANTITY_TOTAL
                              : dg_comparison_has_calls (deltas->comparison) ? DG_QUANTITY_INCLUSIVE
                                                                             : DG_QUANTITY_SELF;
  dg_json_begin_array (json, "rates");
  for (guint i = 0; dg_rate_get (i) != NULL; i++)
    if (dg_rate_exists (dg_rate_get (i), deltas->comparison))
      {
        dg_json_begin_object (json, NULL);
        dg_json_string (json, "name", dg_rate_get (i)->id);
        write_figures (json, "rate", dg_figures_of_rate (deltas, dg_rate_get (i), row, quantity));
        dg_json_end_object (json);
      }
  dg_json_end_array (json);
}

void
dg_json_write_events_of_row (DgJson *json, const DgDeltas *deltas, const DgReportOptions *options,
                             DgId row)
{
  const gboolean wants_all = row == options->function;
  if (!wants_all && options->column_events.names[0] == NULL)
    return;
  dg_json_begin_array (json, "events");
  for (guint32 i = 0; i < deltas->comparison->n_events; i++)
    {
      const DgSharedEvent *event = &deltas->comparison->events[i];
      if (wants_all ? !dg_shared_event_is_common (event)
                    : !g_strv_contains (options->column_events.names, event->name))
        continue;
      dg_json_begin_object (json, NULL);
      dg_json_string (json, "name", event->name);
      write_figures (json, "self", dg_figures_of_event (deltas, i, row, DG_QUANTITY_SELF));
      write_figures (json, "inclusive",
                     dg_figures_of_event (deltas, i, row, DG_QUANTITY_INCLUSIVE));
      dg_json_end_object (json);
    }
  dg_json_end_array (json);
  if (wants_all)
    dg_json_write_rates (json, deltas, row);
}
