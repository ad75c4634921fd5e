#include "report/suite/suite-text.h"
#include "writers/json-members.h"
#include "writers/suite/suite-writers.h"

#define FORMAT_VERSION 1

static void
write_findings (DgJson *json, const DgFindingsText *findings)
{
  dg_json_begin_array (json, "findings");
  for (guint32 i = 0; findings != NULL && i < findings->n_items; i++)
    {
      const DgFindingText *text = &findings->items[i];
      dg_json_begin_object (json, NULL);
      dg_json_string (json, "name", text->title);
      dg_json_int (json, "delta", text->finding->delta);
      dg_json_string (json, "text", text->text);
      dg_json_string (json, "kind", dg_finding_kind_get_id (text->finding->kind));
      dg_json_location (json, text->finding->location);
      dg_json_end_object (json);
    }
  dg_json_end_array (json);
}

static void
write_gates (DgJson *json, const GArray *gates)
{
  dg_json_begin_array (json, "gates");
  for (guint i = 0; i < gates->len; i++)
    {
      const DgGate *gate = g_array_index (gates, DgCheckedGate, i).gate;
      dg_json_begin_object (json, NULL);
      dg_json_string (json, "name", gate->function);
      dg_json_string (json, "limit", gate->limit_text);
      dg_json_int (json, "delta", dg_cost_delta (gate->costs[DG_BEFORE], gate->costs[DG_AFTER]));
      dg_json_string (json, "outcome", dg_gate_outcome_get_id (gate->outcome));
      dg_json_end_object (json);
    }
  dg_json_end_array (json);
}

static void
write_row (DgJson *json, const DgSuiteRow *row)
{
  dg_json_begin_object (json, NULL);
  dg_json_string (json, "name", row->name);
  dg_json_string (json, "status", dg_outcome_get_id (row->outcome));
  dg_json_string (json, "error", row->problem);
  dg_json_string (json, "event", row->event.name);
  dg_json_begin_object (json, "total");
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    dg_json_int_or_null (json, dg_side_get_id (side), dg_suite_row_has_side (row, side),
                         row->totals[side]);
  dg_json_int_or_null (json, "delta", dg_suite_row_is_compared (row),
                       dg_cost_delta (row->totals[DG_BEFORE], row->totals[DG_AFTER]));
  dg_json_end_object (json);
  write_gates (json, row->gates);
  write_findings (json, row->findings);
  dg_json_strings (json, "warnings", row->warnings.messages);
  dg_json_end_object (json);
}

static void
write_cause (DgJson *json, const DgSuiteCause *cause)
{
  const DgCauseEffect *largest = dg_suite_cause_get_effect (cause, 0);
  dg_json_begin_object (json, NULL);
  dg_json_string (json, "name", cause->name);
  dg_json_location (json, largest->finding->finding->location);
  dg_json_string (json, "event", largest->row->event.name);
  dg_json_int (json, "delta", dg_cost_add (cause->increase, cause->decrease));
  dg_json_int (json, "increase", cause->increase);
  dg_json_int (json, "decrease", cause->decrease);
  dg_json_begin_array (json, "benchmarks");
  for (guint i = 0; i < cause->effects->len; i++)
    dg_json_string (json, NULL, dg_suite_cause_get_effect (cause, i)->row->name);
  dg_json_end_array (json);
  dg_json_end_object (json);
}

void
dg_suite_json_write (const DgSuite *suite, const DgReportOptions *options, FILE *stream)
{
  g_autofree char *summary = dg_suite_describe (suite);
  DgJson json = dg_json_begin (stream, FORMAT_VERSION);
  if (options->preface != NULL && options->preface->write_json != NULL)
    options->preface->write_json (&json, options->preface->data);
  dg_json_string (&json, "event", suite->event != NULL ? suite->event->name : NULL);
  dg_json_string (&json, "summary", summary);
  dg_json_begin_array (&json, "benchmarks");
  for (guint i = 0; i < suite->rows->len; i++)
    write_row (&json, suite->rows->pdata[i]);
  dg_json_end_array (&json);
  dg_json_begin_array (&json, "causes");
  for (guint i = 0; i < suite->causes->len; i++)
    write_cause (&json, suite->causes->pdata[i]);
  dg_json_end_array (&json);
  dg_json_strings (&json, "warnings", suite->warnings.messages);
  dg_json_end (&json);
}
