#include "analysis/noise/noise.h"
#include "writers/json-members.h"
#include "writers/json-writer.h"
#include "writers/long-list.h"

#define FORMAT_VERSION 1

static void
write_events (DgJson *json, const DgComparison *comparison)
{
  dg_json_begin_array (json, "events");
  for (guint32 i = 0; i < comparison->n_events; i++)
    {
      const DgSharedEvent *event = &comparison->events[i];
      dg_json_begin_object (json, NULL);
      dg_json_string (json, "name", event->name);
      dg_json_bool (json, "derived", event->derived);
      if (comparison->single)
        dg_json_int (json, "total", event->total[DG_BEFORE]);
      for (DgSide side = 0; side < DG_N_SIDES && !comparison->single; side++)
        dg_json_int_or_null (json, dg_side_get_id (side), dg_shared_event_is_on (event, side),
                             event->total[side]);
      dg_json_end_object (json);
    }
  dg_json_end_array (json);
}

static void
write_profile (DgJson *json, const char *key, const DgProfile *profile)
{
  dg_json_begin_object (json, key);
  dg_json_string (json, "title", profile->title);
  dg_json_string (json, "command", profile->command);
  dg_json_string (json, "creator", profile->creator);
  dg_json_int (json, "runs", MAX (profile->n_runs, 1));
  dg_json_bool (json, "damaged", profile->damaged);
  dg_json_end_object (json);
}

static void
write_inputs (DgJson *json, const DgDeltas *deltas)
{
  dg_json_begin_object (json, "profiles");
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    write_profile (json, dg_side_get_id (side),
                   dg_comparison_get_profile (deltas->comparison, side));
  dg_json_end_object (json);

  if (!dg_json_begin_object_or_null (json, "normalised",
                                     deltas->measure.normalise != DG_NORMALISE_NONE ||
                                         deltas->compares_shares))
    return;
  dg_json_string (json, "after_event", deltas->sides[DG_AFTER].event->name);
  dg_json_double (json, "after_factor", deltas->sides[DG_AFTER].factor);
  dg_json_end_object (json);
}

/* @row is DG_NO_ID for the total. */
static void
write_noise (DgJson *json, const char *key, const DgDeltas *deltas, DgId row, DgMetric metric)
{
  dg_json_begin_object (json, key);
  dg_json_int (json, "margin", dg_deltas_get_margin (deltas, row, metric));
  dg_json_bool (json, "within", dg_deltas_is_noise (deltas, row, metric));
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    {
      DgCost least, most;
      if (!dg_deltas_get_spread (deltas, row, metric, side, &least, &most))
        continue;
      dg_json_begin_object (json, dg_side_get_id (side));
      dg_json_int (json, "least", least);
      dg_json_int (json, "most", most);
      dg_json_end_object (json);
    }
  dg_json_end_object (json);
}

static void
write_total (DgJson *json, const DgDeltas *deltas)
{
  dg_json_begin_object (json, "total");
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    dg_json_int (json, dg_side_get_id (side), deltas->sides[side].total);
  dg_json_int (json, "delta", dg_deltas_get_total_delta (deltas));
  if (deltas->noise != NULL)
    write_noise (json, "noise", deltas, DG_NO_ID, DG_SELF);
  dg_json_end_object (json);
}

static void
write_symbols (DgJson *json, const DgDeltas *deltas, DgId row, DgSide side)
{
  const DgProfile *profile = dg_comparison_get_profile (deltas->comparison, side);
  const DgIdList symbols = dg_comparison_get_symbols (deltas->comparison, row, side);
  /* Normalising rounds each symbol, and the costliest takes what that leaves of the row's cost. */
  const DgId costliest = dg_comparison_get_costliest_symbol (deltas->comparison, row, side);
  DgCost rest = dg_deltas_get_cost (deltas, row, DG_SELF, side);
  for (guint32 i = 0; i < symbols.n; i++)
    if (symbols.ids[i] != costliest)
      rest = dg_cost_add (
          rest, -dg_deltas_read_cost (deltas, side, profile->symbol_costs, symbols.ids[i]));

  dg_json_begin_array (json, "symbols");
  for (guint32 i = 0; i < symbols.n; i++)
    {
      const DgSymbol *symbol = &profile->symbols[symbols.ids[i]];
      dg_json_begin_object (json, NULL);
      dg_json_string (json, "name", dg_profile_string (profile, symbol->name));
      dg_json_string (json, "file", dg_profile_string (profile, symbol->file));
      dg_json_string (json, "object", dg_profile_string (profile, symbol->object));
      dg_json_int (json, "self",
                   symbols.ids[i] == costliest
                       ? rest
                       : dg_deltas_read_cost (deltas, side, profile->symbol_costs, symbols.ids[i]));
      dg_json_end_object (json);
    }
  dg_json_end_array (json);
}

static void
write_function_costs (DgJson *json, const DgDeltas *deltas, DgId row, DgSide side)
{
  const DgComparisonSide *mapping = &deltas->comparison->sides[side];
  for (DgMetric metric = 0; metric < DG_N_METRICS; metric++)
    dg_json_int (json, dg_metric_get_id (metric), dg_deltas_get_cost (deltas, row, metric, side));
  if (deltas->sides[side].approximate[row])
    dg_json_bool (json, "approximate", TRUE);
  if (mapping->is_inlined[row])
    dg_json_bool (json, "inlined", TRUE);
  dg_json_int_or_null (json, "calls", dg_comparison_counts_row (deltas->comparison, row, side),
                       mapping->call_counts[row]);
  write_symbols (json, deltas, row, side);
}

static void
write_call_costs (DgJson *json, const DgDeltas *deltas, DgId call, DgSide side)
{
  const DgComparison *comparison = deltas->comparison;
  dg_json_int_or_null (json, "count", dg_comparison_counts_call (comparison, call, side),
                       comparison->calls[call].count[side]);
  dg_json_int (json, "cost", deltas->sides[side].call_costs[call]);
}

typedef void (*CostsFunc) (DgJson *json, const DgDeltas *deltas, DgId id, DgSide side);

/* The costs of one profile alone stand in the item itself. */
static void
write_sides (DgJson *json, const DgDeltas *deltas, DgId id, const gboolean *present,
             CostsFunc write_costs)
{
  if (deltas->comparison->single)
    {
      write_costs (json, deltas, id, DG_BEFORE);
      return;
    }
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    if (dg_json_begin_object_or_null (json, dg_side_get_id (side), present[side]))
      {
        write_costs (json, deltas, id, side);
        dg_json_end_object (json);
      }
}

static void
write_computed (DgJson *json, const DgDeltas *deltas, const DgReportOptions *options, DgId row,
                DgQuantity quantity)
{
  const DgFigures figures = dg_figures_of_row (deltas, row, quantity);
  dg_json_begin_object (json, dg_quantity_get_info (quantity, DG_TABLE_FUNCTIONS)->id);
  for (DgAspect aspect = 0; aspect < DG_N_ASPECTS; aspect++)
    {
      if ((options->compute >> aspect & 1) == 0)
        continue;
      const DgValue value = dg_figures_get_value (&figures, aspect, options->weights);
      if (value.is_integer || !value.known)
        dg_json_int_or_null (json, dg_aspect_get_info (aspect)->id, value.known, value.exact);
      else
        dg_json_double (json, dg_aspect_get_info (aspect)->id, value.number);
    }
  dg_json_end_object (json);
}

static void
write_gates (DgJson *json, const GPtrArray *gates)
{
  dg_json_begin_array (json, "gates");
  for (guint i = 0; gates != NULL && i < gates->len; i++)
    {
      const DgGate *gate = g_ptr_array_index (gates, i);
      dg_json_begin_object (json, NULL);
      dg_json_int_or_null (json, "function", gate->row != DG_NO_ID, gate->row);
      dg_json_string (json, "limit", gate->limit_text);
      dg_json_int (json, "delta", dg_cost_delta (gate->costs[DG_BEFORE], gate->costs[DG_AFTER]));
      dg_json_string (json, "outcome", dg_gate_outcome_get_id (gate->outcome));
      dg_json_end_object (json);
    }
  dg_json_end_array (json);
}

static void
write_function (FILE *stream, DgId id, gconstpointer data)
{
  const DgWriting *writing = data;
  const DgDeltas *deltas = writing->diff->deltas;
  const DgReportOptions *options = writing->options;
  DgJson element = dg_json_at_element (stream, id);
  DgJson *json = &element;
  const DgRow *row = &deltas->comparison->rows[id];
  const gboolean single = deltas->comparison->single;
  dg_json_begin_object (json, NULL);
  dg_json_int (json, "id", id);
  dg_json_string (json, "name", row->name);
  if (!single)
    {
      dg_json_string (json, "status", dg_status_get_id (dg_deltas_get_status (deltas, id)));
      dg_json_string (json, "match", dg_pairing_get_id (row->pairing));
    }
  if (row->inlined_into != DG_NO_ID)
    dg_json_int (json, "inlined_into", row->inlined_into);
  write_sides (json, deltas, id, row->present, write_function_costs);
  if (options->compute != 0)
    {
      dg_json_begin_object (json, "computed");
      write_computed (json, deltas, options, id, DG_QUANTITY_SELF);
      write_computed (json, deltas, options, id, DG_QUANTITY_INCLUSIVE);
      dg_json_end_object (json);
    }
  dg_json_write_events_of_row (json, deltas, options, id);
  if (deltas->noise != NULL && !single)
    {
      dg_json_begin_object (json, "noise");
      for (DgMetric metric = 0; metric < DG_N_METRICS; metric++)
        write_noise (json, dg_metric_get_id (metric), deltas, id, metric);
      dg_json_end_object (json);
    }
  dg_json_end_object (json);
}

static void
write_call (FILE *stream, DgId id, gconstpointer data)
{
  const DgDeltas *deltas = ((const DgWriting *) data)->diff->deltas;
  DgJson element = dg_json_at_element (stream, id);
  DgJson *json = &element;
  const DgCall *call = &deltas->comparison->calls[id];
  dg_json_begin_object (json, NULL);
  dg_json_int (json, "caller", call->caller);
  dg_json_int (json, "callee", call->callee);
  write_sides (json, deltas, id, call->present, write_call_costs);
  dg_json_end_object (json);
}

static void
write_list (DgJson *json, const char *key, const DgWriting *writing, guint32 n_items,
            DgItemFunc write_item)
{
  dg_json_begin_array (json, key);
  dg_write_long_list (writing, n_items, write_item, writing);
  *json = dg_json_at_element (writing->stream, n_items);
  dg_json_end_array (json);
}

gboolean
dg_json_write (const DgWriting *writing, GError **error G_GNUC_UNUSED)
{
  const DgDiff *diff = writing->diff;
  const DgReportOptions *options = writing->options;
  const DgComparison *comparison = diff->comparison;
  DgJson json = dg_json_begin (writing->stream, FORMAT_VERSION);
  dg_json_string (&json, "event", dg_deltas_get_event (diff->deltas)->name);
  if (options->preface != NULL && options->preface->write_json != NULL)
    options->preface->write_json (&json, options->preface->data);
  write_events (&json, comparison);
  if (comparison->single)
    {
      write_profile (&json, "profile", dg_comparison_get_profile (comparison, DG_BEFORE));
      dg_json_int (&json, "total", diff->deltas->sides[DG_BEFORE].total);
    }
  else
    {
      write_inputs (&json, diff->deltas);
      write_total (&json, diff->deltas);
      write_gates (&json, options->gates);
      const guint32 dissenting = diff->dissenting_event;
      dg_json_string (&json, "dissenting_event",
                      dissenting != DG_NO_ID ? comparison->events[dissenting].name : NULL);
      g_autoptr (DgFindingsText) findings =
          dg_findings_text_new (diff, dg_report_get_style (options));
      dg_json_findings_write (&json, diff, findings);
    }

  dg_json_write_rates (&json, diff->deltas, DG_NO_ID);
  dg_json_write_tree (&json, diff->deltas, options);
  write_list (&json, "functions", writing, comparison->n_rows, write_function);
  write_list (&json, "calls", writing, comparison->n_calls, write_call);
  dg_json_strings (&json, "warnings", comparison->warnings.messages);
  dg_json_end (&json);
  return TRUE;
}
