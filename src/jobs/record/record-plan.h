/* What to run under Callgrind, and how. */
#pragma once

#include <glib.h>

#include "model/side.h"

#define DG_MOST_RECORDED_RUNS 100

/* Owns its strings. NULL and "" are the same. */
typedef struct
{
  /* Each side's command, in the shell's syntax. With @shared_command, each side's options. */
  char *commands[DG_N_SIDES];
  /* Options replace its "{}", or else go at its end. */
  char *shared_command;
  /* Where the commands run; the current folder if absent. */
  char *working_folder;
  /* Where the profiles go. It is made if need be. */
  char *profile_folder;

  gboolean simulate_cache;
  /* Collect only inside this function. It may hold the wildcards * and ?. */
  char *function;
  gboolean skip_children;
  /* Keep the profile of a program whose exit status is not 0. */
  gboolean allow_failure;
  /* Per side. 0 is 1. */
  guint n_runs;
  GStrv valgrind_options;
} DgRecordPlan;

DgRecordPlan *dg_record_plan_copy (const DgRecordPlan *plan);
void dg_record_plan_free (DgRecordPlan *plan);

/* Sets the profile folder to a new one in @parent, named after the time. */
void dg_record_plan_name_folder (DgRecordPlan *plan, const char *parent, const char *prefix);
/* Whether both commands can be run. */
gboolean dg_record_plan_check (const DgRecordPlan *plan, GError **error);
/* That side's whole command. */
char *dg_record_plan_get_command (const DgRecordPlan *plan, DgSide side);
/* A script for sh that becomes @valgrind, which writes each process's profile into @folder under
 * its process id. The plan has passed its check. */
char *dg_record_plan_write_script (const DgRecordPlan *plan, DgSide side, const char *valgrind,
                                   const char *folder);

static inline gboolean
dg_record_plan_has_function (const DgRecordPlan *plan)
{
  return plan->function != NULL && plan->function[0] != '\0';
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DgRecordPlan, dg_record_plan_free)
