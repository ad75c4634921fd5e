/* The members of a JSON report that hold its tree and its other events. */
#pragma once

#include "report/report.h"
#include "writers/json-writer.h"

/* "tree", if @options ask for one. */
void dg_json_write_tree (DgJson *json, const DgDeltas *deltas, const DgReportOptions *options);
/* "rates": those of the inclusive costs of @row, or for DG_NO_ID of the totals. */
void dg_json_write_rates (DgJson *json, const DgDeltas *deltas, DgId row);
/* "events": those of the columns; all of them and the rates for the function of @options. */
void dg_json_write_events_of_row (DgJson *json, const DgDeltas *deltas,
                                  const DgReportOptions *options, DgId row);
