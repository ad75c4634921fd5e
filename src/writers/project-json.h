/* What a project adds to the JSON of a diff or a history. docs/command-line.md lists the fields. */
#pragma once

#include "analysis/history/bisection.h"
#include "writers/json-writer.h"

/* As members of the open object. A snapshot has no id that the user's git knows. */
void dg_json_commit (DgJson *json, const DgCommit *commit);
void dg_json_bisection (DgJson *json, const DgBisection *bisection);
