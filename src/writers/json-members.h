/* The members that JSON reports share, or have files of their own for. */
#pragma once

#include "report/findings/findings-text.h"
#include "report/report.h"
#include "writers/json-writer.h"

/* The members "summary", "findings" and "remainder" of a JSON report. */
void dg_json_findings_write (DgJson *json, const DgDiff *diff, const DgFindingsText *text);
/* The member "location". @location may be NULL. */
void dg_json_location (DgJson *json, const DgLocation *location);

/* "tree", if @options ask for one. */
void dg_json_write_tree (DgJson *json, const DgDeltas *deltas, const DgReportOptions *options);
/* "rates": those of the inclusive costs of @row, or for DG_NO_ID of the totals. */
void dg_json_write_rates (DgJson *json, const DgDeltas *deltas, DgId row);
/* "events": those of the columns; all of them and the rates for the function of @options. */
void dg_json_write_events_of_row (DgJson *json, const DgDeltas *deltas,
                                  const DgReportOptions *options, DgId row);
