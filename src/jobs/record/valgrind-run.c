#include "jobs/record/valgrind-run.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <string.h>
#include <sys/wait.h>

#include "jobs/record/inside-options.h"
#include "model/errors.h"
#include "model/plain-text.h"

#define LOG_PREFIX "log."
#define TAIL_BYTES 2048
#define MOST_QUOTED_CHARS 200

static gboolean
has_function (const DgRecordPlan *plan)
{
  return plan->function != NULL && plan->function[0] != '\0';
}

/* Each process dumps into @scratch as PID or PID.NUMBER. */
void
dg_valgrind_add_options (GStrvBuilder *options, const DgRecordPlan *plan, const char *scratch)
{
  g_autoptr (GString) output = g_string_new (scratch);
  g_string_replace (output, "%", "%%", 0);
  const char *name = dg_recorder_get_id (plan->recorder);
  g_autofree char *tool = g_strconcat ("--tool=", name, NULL);
  g_autofree char *dumps = g_strdup_printf ("--%s-out-file=%s/%%p", name, output->str);
  g_autofree char *logs = g_strconcat ("--log-file=", output->str, "/" LOG_PREFIX "%p", NULL);

  /* A Valgrind that is stopped would leave the debugger's pipes behind. */
  g_strv_builder_add_many (options, tool, "--quiet", "--vgdb=no", dumps, NULL);
  if (plan->simulate_cache)
    g_strv_builder_add_many (options, "--cache-sim=yes", "--branch-sim=yes", NULL);
  if (plan->dump_instructions)
    g_strv_builder_add_many (options, "--dump-instr=yes", "--collect-jumps=yes", NULL);
  if (has_function (plan))
    dg_inside_options_add (options, plan->function);
  if (!plan->skip_children)
    g_strv_builder_add (options, "--trace-children=yes");
  /* DHAT cannot drop the counts that a new process inherits. Such a process is told from one that
   * starts a program of its own by having no log. */
  if (plan->recorder == DG_RECORDER_DHAT)
    g_strv_builder_add_many (options, "--num-callers=100", "--read-inline-info=yes",
                             "--fullpath-after=", "--child-silent-after-fork=yes", logs, NULL);
  /* A new process inherits the counts so far, which would be added up twice unless they are dumped
   * first. posix_spawn() and system() call clone(). */
  else if (!plan->skip_children)
    g_strv_builder_add_many (options, "--dump-before=fork", "--dump-before=_Fork",
                             "--dump-before=vfork", "--dump-before=clone", "--dump-before=__clone",
                             NULL);
  if (plan->valgrind_options != NULL)
    g_strv_builder_addv (options, (const char **) plan->valgrind_options);
}

static gint64
get_pid (const char *path)
{
  return g_ascii_strtoll (strrchr (path, '/') + 1, NULL, 10);
}

/* A process's last dump has no number. */
static gint64
get_dump_number (const char *path)
{
  const char *dot = strchr (strrchr (path, '/'), '.');
  return dot != NULL ? g_ascii_strtoll (dot + 1, NULL, 10) : G_MAXINT64;
}

static int
compare_dumps (gconstpointer first, gconstpointer second, gpointer main_pid)
{
  const char *a = *(const char *const *) first;
  const char *b = *(const char *const *) second;
  const GPid leader = *(const GPid *) main_pid;
  if (get_pid (a) != get_pid (b))
    return get_pid (a) == leader || (get_pid (b) != leader && get_pid (a) < get_pid (b)) ? -1 : 1;
  if (get_dump_number (a) != get_dump_number (b))
    return get_dump_number (a) < get_dump_number (b) ? -1 : 1;
  return strcmp (a, b);
}

/* Those that are not empty, of @main_pid first. */
static GPtrArray *
list_dumps (const DgRecordPlan *plan, const char *folder, GPid main_pid)
{
  GPtrArray *dumps = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  for (const char *name; dir != NULL && (name = g_dir_read_name (dir)) != NULL;)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);
      g_autofree char *log = g_strconcat (folder, "/" LOG_PREFIX, name, NULL);
      GStatBuf status;
      if (g_stat (path, &status) == 0 && status.st_size > 0 &&
          (!plan->skip_children || get_pid (path) == main_pid) &&
          (plan->recorder != DG_RECORDER_DHAT || g_file_test (log, G_FILE_TEST_EXISTS)))
        g_ptr_array_add (dumps, g_steal_pointer (&path));
    }
  g_ptr_array_sort_with_data (dumps, compare_dumps, &main_pid);
  return dumps;
}

/* Whether its totals are not zero. */
static gboolean
ends_in_costs (const char *path)
{
  FILE *file = g_fopen (path, "rbe");
  if (file == NULL)
    return FALSE;
  /* This fails on a shorter file, which is then read from its start. */
  (void) fseek (file, -TAIL_BYTES, SEEK_END);
  char tail[TAIL_BYTES + 1] = "";
  tail[fread (tail, 1, TAIL_BYTES, file)] = '\0';
  fclose (file);
  const char *totals = strstr (tail, "\ntotals:");
  return totals != NULL && strpbrk (totals, "123456789") != NULL;
}

/* NULL when the run is fit to be compared. */
static char *
find_fault (const DgRecordPlan *plan, int status, const char *output, const GPtrArray *dumps)
{
  /* What it dumped before is a part of the run, even where the program may fail. */
  if (status != 0 && strstr (output, ": the 'impossible' happened") != NULL)
    return g_strdup (_ ("Valgrind itself crashed; if a function’s name is not ASCII, record the "
                        "whole program, without child processes"));
  if (WIFSIGNALED (status) && (!plan->allow_failure || dumps->len == 0))
    return dg_shell_describe_failure (plan, status);
  if (dumps->len == 0 && status == 0 && plan->skip_children)
    return g_strdup (
        _ ("Valgrind wrote no profile; if the command is a wrapper that starts the real "
           "program, include child processes"));
  if (dumps->len == 0)
    {
      g_autofree char *reason = dg_shell_quote_reason (output, "valgrind: ");
      return reason[0] != '\0' ? g_strdup_printf (_ ("the program did not run (%s)"), reason)
                               : g_strdup (_ ("Valgrind wrote no profile"));
    }
  if (status != 0 && !plan->allow_failure)
    return dg_shell_describe_failure (plan, status);

  gboolean has_costs = !has_function (plan);
  for (guint i = 0; i < dumps->len && !has_costs; i++)
    has_costs = ends_in_costs (dumps->pdata[i]);
  if (has_costs)
    return NULL;
  g_autofree char *function = dg_plain_text (plan->function, MOST_QUOTED_CHARS);
  return g_strdup_printf (_ ("no function “%s” ran; it may be inlined or stripped, or need its "
                             "namespace, as in *::name*"),
                          function);
}

static GFile *
join_dumps (const GPtrArray *dumps, GCancellable *cancellable, GError **error)
{
  g_autoptr (GFile) first = g_file_new_for_path (dumps->pdata[0]);
  g_autoptr (GOutputStream) output =
      G_OUTPUT_STREAM (g_file_append_to (first, G_FILE_CREATE_NONE, cancellable, error));
  for (guint i = 1; output != NULL && i < dumps->len; i++)
    {
      g_autoptr (GFile) dump = g_file_new_for_path (dumps->pdata[i]);
      g_autoptr (GInputStream) input = G_INPUT_STREAM (g_file_read (dump, cancellable, error));
      if (input == NULL || g_output_stream_splice (output, input, G_OUTPUT_STREAM_SPLICE_NONE,
                                                   cancellable, error) < 0)
        return NULL;
    }
  return output != NULL && g_output_stream_close (output, cancellable, error)
             ? g_steal_pointer (&first)
             : NULL;
}

GFile *
dg_valgrind_collect (const DgRecordPlan *plan, const DgRecordRun *run, const DgShell *shell,
                     const char *scratch, GCancellable *cancellable, GError **error)
{
  g_autoptr (GPtrArray) dumps = list_dumps (plan, scratch, shell->end.pid);
  g_autofree char *fault = find_fault (plan, shell->end.wait_status, shell->tail->str, dumps);
  if (fault == NULL)
    return join_dumps (dumps, cancellable, error);
  g_set_error (error, DG_ERROR, DG_ERROR_TOOL, "%s: %s", run->title, fault);
  return NULL;
}
