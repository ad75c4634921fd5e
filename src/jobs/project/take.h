/* One benchmark at one tree: its build in the scratch clone, and its runs. */
#pragma once

#include "jobs/project/observer.h"
#include "tools/scratch-clone.h"

/* Borrows all that it points to. */
typedef struct
{
  const DgProject *project;
  const DgProjectObserver *observer;
  /* Its cancellable is that of the take. */
  const DgScratchClone *clone;
  const DgBenchmark *benchmark;
  const DgCommit *commit;
  /* What is built for it. */
  const DgCommit *built;
  /* Where its runs go. The folder above has all trees under the same conditions. */
  const char *folder;
} DgTake;

/* Blocks. Builds and runs, unless the folder is complete. The caller holds the project's lock. */
gboolean dg_take_ensure (const DgTake *take, GError **error);
/* The names of the profiles in the folder, which is complete. */
GStrv dg_take_list_runs (const DgTake *take);
