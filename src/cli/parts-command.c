/* Lists the parts of a run by the numbers that --parts takes. */
#include <glib/gi18n.h>

#include "analysis/measuring.h"
#include "cli/commands.h"
#include "cli/progress-bar.h"
#include "cli/text-table.h"
#include "jobs/load-job.h"
#include "report/delta-text.h"
#include "writers/json-writer.h"

#define FORMAT_VERSION 1

static DgCost
get_cost (const DgProfile *profile, const DgSharedEvent *event, guint32 part)
{
  return dg_formula_apply (&event->formula[DG_BEFORE],
                           dg_profile_costs (profile, profile->part_costs, part));
}

static void
write_json (const DgProfile *profile, const DgSharedEvent *event, FILE *stream)
{
  DgJson json = dg_json_begin (stream, FORMAT_VERSION);
  dg_json_string (&json, "event", event->name);
  dg_json_begin_array (&json, "parts");
  for (guint32 i = 0; i < profile->n_parts; i++)
    {
      const DgPart *part = &profile->parts[i];
      dg_json_begin_object (&json, NULL);
      dg_json_int (&json, "part", i + 1);
      dg_json_int (&json, "total", get_cost (profile, event, i));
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
write_text (const DgProfile *profile, const DgSharedEvent *event, DgTextTarget target)
{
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
      const DgCost cost = get_cost (profile, event, i);
      g_autofree char *file = g_path_get_basename (profile->files[part->file].path);
      add_number (table, i + 1);
      add_number (table, part->pid);
      add_number (table, part->dump);
      add_number (table, part->thread);
      dg_text_table_add_cell (table, DG_TONE_PLAIN, dg_text_cost (cost, event, DG_TEXT_EXACT).text);
      dg_text_table_add_cell (
          table, DG_TONE_FAINT,
          dg_text_share ((double) cost / (double) event->total[DG_BEFORE]).text);
      dg_text_table_add_cell (table, DG_TONE_PLAIN, file);
      dg_text_table_add_cell (table, DG_TONE_PLAIN,
                              *part->trigger != '\0' ? part->trigger : part->command);
    }
  dg_text_table_write (table, &target);
}

static DgProfile *
load (const DgCli *cli, GError **error)
{
  g_autoptr (DgProgressBar) bar = dg_progress_bar_new ();
  DgProfile *profile;
  dg_load_inputs (&cli->request->inputs[DG_BEFORE], 1, &profile, bar->progress, NULL, error);
  return profile;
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
  g_autoptr (DgProfile) profile = load (cli, error);
  if (profile == NULL)
    return DG_EXIT_FAILED;
  if (profile->traits->is_saved_diff)
    return dg_cli_refuse (error, _ ("%s: an exported diff has no parts"), cli->operands[0]);
  g_autoptr (DgComparison) comparison = dg_comparison_new_unmatched (profile, NULL);
  const DgSharedEvent *event =
      dg_measure_choose_event (comparison, &cli->request->measure, DG_BEFORE, error);
  g_autoptr (DgOutputFile) file =
      event != NULL ? dg_output_file_open_for_comparison (cli->output, comparison, error) : NULL;
  if (file == NULL)
    return DG_EXIT_FAILED;
  if (cli->format == DG_FORMAT_JSON)
    write_json (profile, event, dg_output_file_get_stream (file));
  else
    {
      dg_terminal_warn (&comparison->warnings);
      write_text (profile, event, dg_cli_get_text_target (cli, file));
    }
  return dg_output_file_commit (file, error) ? DG_EXIT_DONE : DG_EXIT_FAILED;
}
