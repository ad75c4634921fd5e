/* What to record: a list of runs, and the options that they share. */
#pragma once

#include "state/project/project.h"
#include "state/request.h"

typedef struct
{
  /* Unique in its plan. Its profile is ID.RECORDER. */
  char *id;
  /* For people: "Before, run 2 of 5". */
  char *title;
  /* One command in the shell's syntax. */
  char *command;
  /* Runs of one group repeat each other, and make up a side or a point of a history. */
  guint group;
} DgRecordRun;

/* Owns all that it points to. */
typedef struct
{
  /* Of DgRecordRun, in the order in which they run. */
  GArray *runs;
  /* Where the commands run, or NULL for the current folder. */
  char *working_folder;
  /* Where the profiles go. It is made if need be. */
  char *profile_folder;
  /* Changes to the commands' environment, as a DgCommand takes them. */
  GStrv environment;

  /* Only Callgrind takes the next three, and perf takes no @valgrind_options. */
  DgRecorder recorder;
  gboolean simulate_cache;
  gboolean dump_instructions;
  /* Collect only inside this function, unless it is NULL or "". It may hold * and ?. */
  char *function;
  /* With instructions, a group's binaries are copied beside its first profile, unless so. */
  gboolean leaves_binaries;
  gboolean skip_children;
  /* Keep the profile of a program whose exit status is not 0. */
  gboolean allow_failure;
  /* The user has no such option, so an error does not advise it. */
  gboolean must_succeed;
  GStrv valgrind_options;
} DgRecordPlan;

DgRecordPlan *dg_record_plan_new (void);
void dg_record_plan_free (DgRecordPlan *plan);

/* Adds @n_runs of each side's command, with the side as their group. With @shared_command,
 * @commands are options that replace its "{}" or go at its end. Any of them may be NULL. */
gboolean dg_record_plan_add_sides (DgRecordPlan *plan, const char *shared_command,
                                   char *const commands[DG_N_SIDES], guint n_runs, GError **error);
/* Adds one run of @script, which may be a list or a pipeline: the shell is then recorded too. */
void dg_record_plan_add_script (DgRecordPlan *plan, const char *id, const char *title,
                                const char *script);
/* Sets the profile folder to a new one in @parent, named after the time. */
void dg_record_plan_name_folder (DgRecordPlan *plan, const char *parent, const char *prefix);

char *dg_record_plan_dup_path (const DgRecordPlan *plan, const DgRecordRun *run);
/* Gives @input the profiles of @group as repeated runs. */
void dg_record_plan_fill_input (const DgRecordPlan *plan, guint group, DgInput *input);

/* What follows the settings, "NAME=value ", at the start of @command. */
const char *dg_command_find_program (const char *command);

static inline const DgRecordRun *
dg_record_plan_get_run (const DgRecordPlan *plan, guint index)
{
  return &g_array_index (plan->runs, DgRecordRun, index);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DgRecordPlan, dg_record_plan_free)
