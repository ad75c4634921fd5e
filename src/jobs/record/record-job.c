#include "jobs/record/record-job.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "jobs/load-job.h"
#include "jobs/record/kept-binaries.h"
#include "model/errors.h"
#include "model/plain-text.h"
#include "state/project/recording-note.h"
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

static gboolean
record_run (const DgRecordPlan *plan, guint index, const DgRecordObserver *observer,
            GCancellable *cancellable, GError **error)
{
  observer->on_run (index, observer->user_data);
  /* Absolute, because the program may change its folder. */
  g_autofree char *scratch = dg_path_make_absolute (".recording-XXXXXX", plan->profile_folder);
  if (g_mkdtemp (scratch) == NULL)
    return fail_on_path (plan->profile_folder, g_strerror (errno), error);
  return (plan->recorder == DG_RECORDER_PERF ? dg_perf_run : dg_valgrind_run) (
      plan, dg_record_plan_get_run (plan, index), scratch, observer->on_output, observer->user_data,
      cancellable, error);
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
dg_record_find_recorder (const DgRecordPlan *plan, GError **error)
{
  const gboolean is_perf = plan->recorder == DG_RECORDER_PERF;
  if (plan->recorder != DG_RECORDER_CALLGRIND &&
      (plan->simulate_cache || plan->dump_instructions ||
       (plan->function != NULL && plan->function[0] != '\0')))
    g_set_error_literal (
        error, DG_ERROR, DG_ERROR_BAD_OPTION,
        _ ("Only Callgrind simulates caches, records machine code and collects inside a function"));
  else if (is_perf && plan->valgrind_options != NULL)
    g_set_error_literal (error, DG_ERROR, DG_ERROR_BAD_OPTION,
                         _ ("perf does not take Valgrind’s options"));
  else
    return is_perf ? dg_record_find_perf (error) : dg_record_find_valgrind (error);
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
    is_well = record_run (plan, i, observer, cancellable, error) &&
              keep_binaries (plan, i, cancellable, error);
  /* This only takes a folder that is still empty. */
  if (!is_well && !had_folder)
    g_rmdir (plan->profile_folder);
  return is_well;
}
