/* Lists the parts of a run by the numbers that --parts takes. */
#include <glib/gi18n.h>

#include "cli/commands.h"
#include "cli/text-table.h"
#include "report/delta-text.h"
#include "writers/json-writer.h"

#define FORMAT_VERSION 1

static DgCost
get_cost (const DgDeltas *deltas, guint32 part)
{
  const DgProfile *profile = dg_comparison_get_profile (deltas->comparison, DG_BEFORE);
  return dg_deltas_read_cost (deltas, DG_BEFORE, profile->part_costs, part);
}

static void
write_json (const DgDeltas *deltas, FILE *stream)
{
  const DgProfile *profile = dg_comparison_get_profile (deltas->comparison, DG_BEFORE);
  DgJson json = dg_json_begin (stream, FORMAT_VERSION);
  dg_json_string (&json, "event", dg_deltas_get_event (deltas)->name);
  dg_json_begin_array (&json, "parts");
  for (guint32 i = 0; i < profile->n_parts; i++)
    {
      const DgPart *part = &profile->parts[i];
      dg_json_begin_object (&json, NULL);
      dg_json_int (&json, "part", i + 1);
      dg_json_int (&json, "total", get_cost (deltas, i));
      dg_json_int_or_null (&json, "pid", part->pid != 0, part->pid);
      dg_json_int_or_null (&json, "dump", part->dump != 0, part->dump);
      dg_json_int_or_null (&json, "thread", part->thread != 0, part->thread);
      dg_json_string (&json, "trigger", part->trigger);
      dg_json_string (&json, "command", part->command);
      dg_json_string (&json, "path", profile->files[part->file].path);
      dg_json_end_object (&json);
    }
  dg_json_end_array (&json);
  dg_json_strings (&json, "warnings", profile->warnings.messages);
  dg_json_end (&json);
}

static void
add_number (DgTextTable *table, gint64 number)
{
  g_autofree char *text =
      number != 0 ? g_strdup_printf ("%" G_GINT64_FORMAT, number) : g_strdup ("–");
  dg_text_table_add_cell (table, DG_TONE_PLAIN, text);
}

static void
write_text (const DgDeltas *deltas, DgTextTarget target)
{
  const DgProfile *profile = dg_comparison_get_profile (deltas->comparison, DG_BEFORE);
  const DgSharedEvent *event = dg_deltas_get_event (deltas);
  const char *const numbers[] = { _ ("Part"),   _ ("Process"), _ ("Dump"),
                                  _ ("Thread"), event->label,  _ ("Share") };
  g_autoptr (DgTextTable) table = dg_text_table_new ();
  for (gsize i = 0; i < G_N_ELEMENTS (numbers); i++)
    dg_text_table_add_column (table, numbers[i], DG_ALIGN_RIGHT);
  dg_text_table_add_column (table, _ ("File"), DG_ALIGN_LEFT);
  dg_text_table_add_column (table, _ ("Trigger"), DG_ALIGN_LEFT);
  for (guint32 i = 0; i < profile->n_parts; i++)
    {
      const DgPart *part = &profile->parts[i];
      const DgCost cost = get_cost (deltas, i);
      g_autofree char *file = g_path_get_basename (profile->files[part->file].path);
      add_number (table, i + 1);
      add_number (table, part->pid);
      add_number (table, part->dump);
      add_number (table, part->thread);
      dg_text_table_add_cell (table, DG_TONE_PLAIN, dg_text_cost (cost, event, DG_TEXT_EXACT).text);
      dg_text_table_add_cell (table, DG_TONE_FAINT, dg_text_share_of_before (deltas, cost).text);
      dg_text_table_add_cell (table, DG_TONE_PLAIN, file);
      dg_text_table_add_cell (table, DG_TONE_PLAIN,
                              *part->trigger != '\0' ? part->trigger : part->command);
    }
  dg_text_table_write (table, &target);
}

DgExit
dg_parts_command (char **args, GError **error)
{
  g_autoptr (DgCli) cli =
      dg_cli_new (_ ("parts PROFILE"),
                  _ ("Lists the dumps and threads of a run, by the numbers that --parts takes."),
                  DG_CLI_EVENT, DG_FORMAT_BIT (DG_FORMAT_TEXT) | DG_FORMAT_BIT (DG_FORMAT_JSON));
  if (!dg_cli_parse (cli, args, error) ||
      (cli->n_operands > 1 && !dg_cli_fail (error, _ ("“parts” takes one profile"))) ||
      !dg_cli_take_sides (cli, 0, error))
    return DG_EXIT_FAILED;
  g_autoptr (DgDiff) diff = dg_cli_run_diff (cli, error);
  if (diff != NULL && !diff->comparison->single)
    return dg_cli_refuse (error, _ ("%s: an exported diff has no parts"), cli->operands[0]);
  g_autoptr (DgOutputFile) file =
      diff != NULL ? dg_output_file_open_for_comparison (cli->output, diff->comparison, error)
                   : NULL;
  if (file == NULL)
    return DG_EXIT_FAILED;
  if (cli->format == DG_FORMAT_JSON)
    write_json (diff->deltas, dg_output_file_get_stream (file));
  else
    {
      dg_terminal_warn (&diff->comparison->warnings);
      write_text (diff->deltas, dg_cli_get_text_target (cli, file));
    }
  return dg_output_file_commit (file, error) ? DG_EXIT_DONE : DG_EXIT_FAILED;
}
