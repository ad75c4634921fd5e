/* What decides a project's costs besides its files: commands, environment and tools. */
#pragma once

#include "state/project/project.h"

/* As changes for a DgCommand. A build has the user's environment. */
GStrv dg_conditions_list_build_environment (const DgProject *project, const char *folder);
/* A run has only a few variables, in one order, since the rest would change its counts. */
GStrv dg_conditions_list_run_environment (const DgProject *project);

/* Blocks. A name that changes with them. With a NULL @benchmark, with those of the build alone. */
char *dg_conditions_hash (const DgProject *project, const DgBenchmark *benchmark);
