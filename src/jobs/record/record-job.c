#include "jobs/record/record-job.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "jobs/load-job.h"
#include "jobs/record/kept-binaries.h"
#include "jobs/record/perf-run.h"
#include "jobs/record/valgrind-run.h"
#include "model/errors.h"
#include "model/plain-text.h"
#include "state/project/recording-note.h"
#include "tools/host.h"
#include "tools/paths.h"

static gboolean
fail_on_path (const char *path, const char *reason, GError **error)
{
  g_autofree char *shown = dg_plain_text (path, 0);
  g_set_error (error, DG_ERROR, DG_ERROR_BAD_OPTION, "%s: %s", shown, reason);
  return FALSE;
}

static gboolean
prepare_folders (const DgRecordPlan *plan, GError **error)
{
  if (plan->working_folder != NULL && !g_file_test (plan->working_folder, G_FILE_TEST_IS_DIR))
    return fail_on_path (plan->working_folder, _ ("there is no such folder to run in"), error);
  for (guint i = 0; i < plan->runs->len; i++)
    {
      g_autofree char *path = dg_record_plan_dup_path (plan, dg_record_plan_get_run (plan, i));
      if (g_file_test (path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK))
        return fail_on_path (path, _ ("it exists already; keep the profiles in another folder"),
                             error);
    }
  return g_mkdir_with_parents (plan->profile_folder, 0777) == 0 ||
         fail_on_path (plan->profile_folder, g_strerror (errno), error);
}

/* The shell gives way to the @recorder. */
static char *
make_script (const DgRecordPlan *plan, const DgRecordRun *run, const char *recorder,
             const char *scratch)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_strv_builder_add (builder, recorder);
  (plan->recorder == DG_RECORDER_PERF ? dg_perf_add_options
                                      : dg_valgrind_add_options) (builder, plan, scratch);
  g_auto (GStrv) words = g_strv_builder_end (builder);

  const char *program = dg_command_find_program (run->command);
  GString *script = g_string_new_len (run->command, program - run->command);
  g_string_append (script, "exec");
  for (char **word = words; *word != NULL; word++)
    {
      g_autofree char *quoted = g_shell_quote (*word);
      g_string_append_printf (script, " %s", quoted);
    }
  g_string_append_printf (script, " -- %s", program);
  return g_string_free (script, FALSE);
}

/* Writes the profile of the run, or nothing. */
static gboolean
record_run (const DgRecordPlan *plan, guint index, const char *recorder,
            const DgRecordObserver *observer, GCancellable *cancellable, GError **error)
{
  observer->on_run (index, observer->user_data);
  /* Absolute, because the program may change its folder. It is deleted whatever happens. */
  g_autofree char *scratch = dg_path_make_absolute (".recording-XXXXXX", plan->profile_folder);
  if (g_mkdtemp (scratch) == NULL)
    return fail_on_path (plan->profile_folder, g_strerror (errno), error);

  const DgRecordRun *run = dg_record_plan_get_run (plan, index);
  g_autofree char *script = make_script (plan, run, recorder, scratch);
  const DgCommand command = { .folder = plan->working_folder,
                              .environment = (const char *const *) plan->environment,
                              .scratch = scratch };
  g_auto (DgShell) shell = { .on_output = observer->on_output, .user_data = observer->user_data };
  if (!dg_shell_run (&shell, script, command, cancellable, error))
    return FALSE;

  g_autoptr (GFile) profile =
      (plan->recorder == DG_RECORDER_PERF ? dg_perf_collect : dg_valgrind_collect) (
          plan, run, &shell, scratch, cancellable, error);
  g_autofree char *path = dg_record_plan_dup_path (plan, run);
  g_autofree char *absolute = dg_path_make_absolute (path, NULL);
  g_autoptr (GFile) target = g_file_new_for_path (absolute);
  return profile != NULL &&
         g_file_move (profile, target, G_FILE_COPY_NONE, cancellable, NULL, NULL, error);
}

/* A profile that cannot be read gets its error when it is opened. */
static gboolean
keep_binaries (const DgRecordPlan *plan, guint index, GCancellable *cancellable, GError **error)
{
  const DgRecordRun *run = dg_record_plan_get_run (plan, index);
  gboolean is_needed = plan->dump_instructions && !plan->leaves_binaries;
  for (guint i = 0; i < index; i++)
    is_needed &= dg_record_plan_get_run (plan, i)->group != run->group;
  g_autofree char *path = dg_record_plan_dup_path (plan, run);
  g_autofree char *folder = g_strconcat (path, "." DG_KEPT_BINARIES, NULL);
  g_autoptr (GString) paths = g_string_new (NULL);
  g_autoptr (DgProfile) profile = NULL;
  return !is_needed || !dg_load_inputs (DG_INPUT_OF (path), 1, &profile, NULL, cancellable, NULL) ||
         dg_binaries_keep (profile, "/", folder, paths, error);
}

char *
dg_record_find_program (DgRecorder recorder, GError **error)
{
  const gboolean is_perf = recorder == DG_RECORDER_PERF;
  g_autofree char *path = dg_host_find_program (is_perf ? "perf" : "valgrind", NULL);
  if (path != NULL)
    return dg_path_make_absolute (path, NULL);
  g_set_error_literal (
      error, DG_ERROR, DG_ERROR_TOOL,
      is_perf ? _ ("Sampling needs perf, which is not installed. Install the package "
                   "“linux-perf” or “perf” and try again.")
              : _ ("Recording needs Valgrind, which is not installed. Install the package "
                   "“valgrind” and try again."));
  return NULL;
}

char *
dg_record_find_recorder (const DgRecordPlan *plan, GError **error)
{
  if (plan->recorder != DG_RECORDER_CALLGRIND &&
      (plan->simulate_cache || plan->dump_instructions ||
       (plan->function != NULL && plan->function[0] != '\0')))
    g_set_error_literal (
        error, DG_ERROR, DG_ERROR_BAD_OPTION,
        _ ("Only Callgrind simulates caches, records machine code and collects inside a function"));
  else if (plan->recorder == DG_RECORDER_PERF && plan->valgrind_options != NULL)
    g_set_error_literal (error, DG_ERROR, DG_ERROR_BAD_OPTION,
                         _ ("perf does not take Valgrind’s options"));
  else
    return dg_record_find_program (plan->recorder, error);
  return NULL;
}

gboolean
dg_record_job_run (const DgRecordPlan *plan, const DgRecordObserver *observer,
                   GCancellable *cancellable, GError **error)
{
  const gboolean had_folder = g_file_test (plan->profile_folder, G_FILE_TEST_EXISTS);
  g_autofree char *recorder = dg_record_find_recorder (plan, error);
  gboolean is_well = recorder != NULL && prepare_folders (plan, error);
  for (guint i = 0; is_well && i < plan->runs->len; i++)
    is_well = record_run (plan, i, recorder, observer, cancellable, error) &&
              keep_binaries (plan, i, cancellable, error);
  /* This only takes a folder that is still empty. */
  if (!is_well && !had_folder)
    g_rmdir (plan->profile_folder);
  return is_well;
}
