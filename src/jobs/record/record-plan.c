#include "jobs/record/record-plan.h"

#include <glib/gi18n.h>
#include <string.h>

#include "model/errors.h"

#define BLANKS " \t"

DgRecordPlan *
dg_record_plan_copy (const DgRecordPlan *plan)
{
  DgRecordPlan *copy = g_memdup2 (plan, sizeof *plan);
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    copy->commands[side] = g_strdup (plan->commands[side]);
  copy->shared_command = g_strdup (plan->shared_command);
  copy->working_folder = g_strdup (plan->working_folder);
  copy->profile_folder = g_strdup (plan->profile_folder);
  copy->function = g_strdup (plan->function);
  copy->valgrind_options = g_strdupv (plan->valgrind_options);
  return copy;
}

void
dg_record_plan_free (DgRecordPlan *plan)
{
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    g_free (plan->commands[side]);
  g_free (plan->shared_command);
  g_free (plan->working_folder);
  g_free (plan->profile_folder);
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
dg_record_plan_get_command (const DgRecordPlan *plan, DgSide side)
{
  const char *own = plan->commands[side] != NULL ? plan->commands[side] : "";
  GString *command = g_string_new (plan->shared_command);
  if (g_string_replace (command, "{}", own, 0) == 0)
    g_string_append_printf (command, " %s", own);
  return g_strstrip (g_string_free (command, FALSE));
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

/* Skips "NAME=value ". */
static const char *
find_program (const char *command)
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
  if (find_program (command)[0] == '\0')
    return _ ("it names no program");
  if (!g_shell_parse_argv (command, NULL, NULL, NULL))
    return _ ("a quotation mark is not closed");
  if (has_several_commands (command))
    return _ ("it is several commands; to profile them all, put them in sh -c '…'");
  return NULL;
}

gboolean
dg_record_plan_check (const DgRecordPlan *plan, GError **error)
{
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    {
      g_autofree char *command = dg_record_plan_get_command (plan, side);
      const char *fault = find_fault (command);
      if (fault != NULL)
        {
          g_set_error (error, DG_ERROR, DG_ERROR_BAD_OPTION,
                       side == DG_BEFORE ? _ ("The Before command cannot be run: %s")
                                         : _ ("The After command cannot be run: %s"),
                       fault);
          return FALSE;
        }
    }
  return TRUE;
}

static void
add_word (GString *script, const char *start, const char *middle, const char *end)
{
  g_autofree char *word = g_strconcat (start, middle, end, NULL);
  g_autofree char *quoted = g_shell_quote (word);
  g_string_append_printf (script, "%s ", quoted);
}

char *
dg_record_plan_write_script (const DgRecordPlan *plan, DgSide side, const char *valgrind,
                             const char *folder)
{
  g_autofree char *command = dg_record_plan_get_command (plan, side);
  const char *program = find_program (command);
  GString *script = g_string_new_len (command, program - command);
  g_string_append (script, "exec ");
  add_word (script, valgrind, "", "");
  /* A Valgrind that is stopped would leave the debugger's pipes behind. */
  g_string_append (script, "--tool=callgrind --quiet --vgdb=no ");

  g_autoptr (GString) literal_folder = g_string_new (folder);
  g_string_replace (literal_folder, "%", "%%", 0);
  add_word (script, "--callgrind-out-file=", literal_folder->str, "/%p");
  /* A forked process inherits the counts so far, which would then be added up twice. */
  if (!plan->skip_children)
    g_string_append (script, "--trace-children=yes --dump-before=fork ");
  if (plan->simulate_cache)
    g_string_append (script, "--cache-sim=yes --branch-sim=yes ");
  if (dg_record_plan_has_function (plan))
    {
      add_word (script, "--toggle-collect=", plan->function, "");
      /* Callgrind's names for C++ functions end in their parameters. */
      if (strpbrk (plan->function, "(*") == NULL)
        add_word (script, "--toggle-collect=", plan->function, "(*");
    }
  for (GStrv option = plan->valgrind_options; option != NULL && *option != NULL; option++)
    add_word (script, *option, "", "");
  g_string_append_printf (script, "-- %s", program);
  return g_string_free (script, FALSE);
}
