/* Runs a plan's commands under Callgrind, and keeps a profile of each run. */
#pragma once

#include "jobs/record/record-plan.h"
#include "state/request.h"

/* One run of one side. The sides take turns, so that a drift of the machine falls on both. */
typedef struct
{
  DgSide side;
  /* From 0, over both sides. */
  guint index;
  guint n_steps;
} DgRecordStep;

/* Both functions run in the job's thread. */
typedef struct
{
  void (*on_step) (DgRecordStep step, const char *command, gpointer user_data);
  void (*on_output) (const char *bytes, gsize length, gpointer user_data);
  gpointer user_data;
} DgRecordObserver;

/* The path of Valgrind, or an error that says how to get it. */
char *dg_record_find_valgrind (GError **error);
/* "Before", or "Before, run 2 of 5". */
char *dg_record_step_describe (DgRecordStep step);

/* Blocks, and gives the request that compares the profiles. It overwrites no file. When it fails or
 * is cancelled, the profiles of the runs that had ended stay. */
DgRequest *dg_record_job_run (const DgRecordPlan *plan, const DgRecordObserver *observer,
                              GCancellable *cancellable, GError **error);
