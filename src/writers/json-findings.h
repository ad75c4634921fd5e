/* The members "summary", "findings" and "remainder" of a JSON report. */
#pragma once

#include "report/findings/findings-text.h"
#include "writers/json-writer.h"

void dg_json_findings_write (DgJson *json, const DgDiff *diff, const DgFindingsText *text);
/* The member "location". @location may be NULL. */
void dg_json_location (DgJson *json, const DgLocation *location);
