#include "jobs/record/record-plan.h"

#include <glib/gi18n.h>
#include <string.h>

#include "model/errors.h"

#define BLANKS " \t"

static void
clear_run (gpointer data)
{
  DgRecordRun *run = data;
  g_free (run->id);
  g_free (run->title);
  g_free (run->command);
}

DgRecordPlan *
dg_record_plan_new (void)
{
  DgRecordPlan *plan = g_new0 (DgRecordPlan, 1);
  plan->runs = g_array_new (FALSE, FALSE, sizeof (DgRecordRun));
  g_array_set_clear_func (plan->runs, clear_run);
  return plan;
}

void
dg_record_plan_free (DgRecordPlan *plan)
{
  g_array_unref (plan->runs);
  g_free (plan->working_folder);
  g_free (plan->profile_folder);
  g_strfreev (plan->environment);
  g_free (plan->function);
  g_strfreev (plan->valgrind_options);
  g_free (plan);
}

void
dg_record_plan_name_folder (DgRecordPlan *plan, const char *parent, const char *prefix)
{
  g_autoptr (GDateTime) now = g_date_time_new_now_local ();
  g_autofree char *time = g_date_time_format (now, "%F-%H%M%S");
  char *path = g_strdup_printf ("%s/%s%s", parent, prefix, time);
  for (guint n = 2; g_file_test (path, G_FILE_TEST_EXISTS); n++)
    {
      g_free (path);
      path = g_strdup_printf ("%s/%s%s-%u", parent, prefix, time, n);
    }
  g_free (plan->profile_folder);
  plan->profile_folder = path;
}

char *
dg_record_plan_dup_path (const DgRecordPlan *plan, const DgRecordRun *run)
{
  g_autofree char *name = g_strconcat (run->id, ".", dg_recorder_get_id (plan->recorder), NULL);
  return g_build_filename (plan->profile_folder, name, NULL);
}

void
dg_record_plan_fill_input (const DgRecordPlan *plan, guint group, DgInput *input)
{
  dg_input_clear (input);
  input->paths = g_new0 (char *, plan->runs->len + 1);
  for (guint i = 0, n_paths = 0; i < plan->runs->len; i++)
    if (dg_record_plan_get_run (plan, i)->group == group)
      input->paths[n_paths++] = dg_record_plan_dup_path (plan, dg_record_plan_get_run (plan, i));
}

/* The first of @bytes that the shell would not take literally, or the end. */
static const char *
find_unquoted (const char *text, const char *bytes)
{
  char quote = '\0';
  for (; *text != '\0'; text++)
    if (*text == '\\' && quote != '\'' && text[1] != '\0')
      text++;
    else if (*text == quote)
      quote = '\0';
    else if (quote == '\0' && (*text == '\'' || *text == '"'))
      quote = *text;
    else if (quote == '\0' && strchr (bytes, *text) != NULL)
      break;
  return text;
}

const char *
dg_command_find_program (const char *command)
{
  for (;;)
    {
      const gsize name = strspn (command, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_");
      if (name == 0 || command[name] != '=')
        return command;
      command = find_unquoted (command, BLANKS);
      command += strspn (command, BLANKS);
    }
}

/* Valgrind would see only the first of several commands, and the rest would go unmeasured. */
static gboolean
has_several_commands (const char *command)
{
  for (const char *at = command; *(at = find_unquoted (at, "|&;\n")) != '\0'; at++)
    if (*at != '&' || at == command || (at[-1] != '>' && at[-1] != '<'))
      return TRUE;
  return FALSE;
}

static const char *
find_fault (const char *command)
{
  if (dg_command_find_program (command)[0] == '\0')
    return _ ("it names no program");
  if (!g_shell_parse_argv (command, NULL, NULL, NULL))
    return _ ("a quotation mark is not closed");
  if (has_several_commands (command))
    return _ ("it is several commands; to profile them all, put them in sh -c '…'");
  return NULL;
}

void
dg_record_plan_add_script (DgRecordPlan *plan, const char *id, const char *title,
                           const char *script)
{
  g_autofree char *command = g_strstrip (g_strdup (script));
  g_autofree char *quoted = g_shell_quote (command);
  const gboolean needs_shell =
      find_fault (command) != NULL || command[0] == '(' || g_str_has_prefix (command, "exec ");
  const DgRecordRun run = {
    .id = g_strdup (id),
    .title = g_strdup (title),
    .command = needs_shell ? g_strconcat ("/bin/sh -c ", quoted, NULL) : g_strdup (command),
  };
  g_array_append_val (plan->runs, run);
}

static char *
fill_in (const char *shared_command, const char *own)
{
  GString *command = g_string_new (shared_command);
  if (g_string_replace (command, "{}", own, 0) == 0)
    g_string_append_printf (command, " %s", own);
  return g_strstrip (g_string_free (command, FALSE));
}

gboolean
dg_record_plan_add_sides (DgRecordPlan *plan, const char *shared_command,
                          char *const commands[DG_N_SIDES], guint n_runs, GError **error)
{
  /* The sides take turns, so that a drift of the machine falls on both. */
  for (guint i = 0; i < DG_N_SIDES * n_runs; i++)
    {
      const DgSide side = i % DG_N_SIDES;
      const guint number = i / DG_N_SIDES + 1;
      const char *id = dg_side_get_id (side);
      const char *title = dg_side_get_title (side);
      const DgRecordRun run = {
        .id = n_runs == 1 ? g_strdup (id) : g_strdup_printf ("%s-%u", id, number),
        .title = n_runs == 1 ? g_strdup (title)
                             /* Translators: "Before, run 2 of 5" */
                             : g_strdup_printf (_ ("%s, run %u of %u"), title, number, n_runs),
        .command = fill_in (shared_command, commands[side] != NULL ? commands[side] : ""),
        .group = side,
      };
      g_array_append_val (plan->runs, run);
      const char *fault = find_fault (run.command);
      if (fault != NULL)
        return dg_fail (error, DG_ERROR_BAD_OPTION,
                        side == DG_BEFORE ? _ ("The Before command cannot be run: %s")
                                          : _ ("The After command cannot be run: %s"),
                        fault);
    }
  return TRUE;
}
