#include "cli/options.h"

#include <glib/gi18n.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "cli/overrides.h"
#include "cli/progress-bar.h"
#include "cli/terminal.h"
#include "report/report.h"

static char *
list_formats (guint formats)
{
  GString *list = g_string_new (NULL);
  for (DgFormat format = 0; format < DG_N_FORMATS; format++)
    if (formats & DG_FORMAT_BIT (format))
      g_string_append_printf (list, "%s%s", list->len > 0 ? ", " : "", dg_format_get_id (format));
  return g_string_free (list, FALSE);
}

static void
add_output_options (DgCli *cli)
{
  const GOptionEntry output_entries[] = {
    { "format", 0, 0, G_OPTION_ARG_FILENAME, &cli->format_text, cli->format_list, N_ ("FORMAT") },
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &cli->output,
      N_ ("Write to a file, whose name can tell the format"), N_ ("FILE") },
    { "color", 0, 0, G_OPTION_ARG_FILENAME, &cli->colour_text,
      N_ ("Colour the text: auto, always or never"), N_ ("WHEN") },
    G_OPTION_ENTRY_NULL,
  };
  const GOptionEntry table_entries[] = {
    { "rows", 'n', 0, G_OPTION_ARG_FILENAME, &cli->rows_text,
      N_ ("How many rows to show (default: 20)"), N_ ("N|all") },
    { "exact-numbers", 0, 0, G_OPTION_ARG_NONE, &cli->exact_numbers,
      N_ ("Write 4,506,056 instead of 4.51 M"), NULL },
    G_OPTION_ENTRY_NULL,
  };
  g_option_context_add_main_entries (cli->context, output_entries, GETTEXT_PACKAGE);
  if (cli->groups & DG_CLI_TABLE)
    g_option_context_add_main_entries (cli->context, table_entries, GETTEXT_PACKAGE);
}

DgCli *
dg_cli_new (const char *usage, const char *summary, DgCliGroups groups, guint formats)
{
  DgCli *cli = g_new0 (DgCli, 1);
  /* main() has put the command into the program's name, where it stands before the options. */
  const char *operands = strchr (usage, ' ');
  cli->context = g_option_context_new (operands != NULL ? operands + 1 : NULL);
  /* GOption's own help would hide the groups behind further options. */
  g_option_context_set_help_enabled (cli->context, FALSE);
  cli->request = dg_request_new (NULL, NULL);
  cli->vs = -1;
  cli->input.request = cli->request;
  cli->groups = groups;
  cli->formats = formats;
  cli->format_list = list_formats (formats);
  g_option_context_set_summary (cli->context, summary);
  add_output_options (cli);
  dg_request_options_add (&cli->input, cli->context, groups);
  return cli;
}

void
dg_cli_free (DgCli *cli)
{
  g_option_context_free (cli->context);
  g_strfreev (cli->input.splits);
  g_strfreev (cli->input.joins);
  g_free (cli->format_list);
  g_free (cli->format_text);
  g_free (cli->colour_text);
  g_free (cli->rows_text);
  dg_request_free (cli->request);
  g_strfreev (cli->operands);
  g_free (cli->output);
  g_strfreev (cli->preface.lines);
  g_clear_pointer (&cli->plan, g_ptr_array_unref);
  g_clear_pointer (&cli->limits, g_array_unref);
  g_free (cli);
}

G_GNUC_NORETURN static void
print_help_and_exit (const DgCli *cli)
{
  char *help = g_option_context_get_help (cli->context, FALSE, NULL);
  puts (g_strchomp (help));
  g_free (help);
  exit (DG_EXIT_DONE);
}

/* GOption does not tell where an option stood, and leaves "--" among the operands at times. So it
 * sees only what comes before "--", with an operand in the place of --vs. */
static gboolean
parse_arguments (DgCli *cli, char **args, GError **error)
{
  char vs_operand[] = "vs";
  g_autofree char **argv = g_new0 (char *, g_strv_length (args) + 1);
  gboolean wants_vs = (cli->groups & DG_CLI_TWO_SIDES) != 0;
  int argc = 0;
  for (; *args != NULL && !g_str_equal (*args, "--"); args++)
    if (wants_vs && g_str_equal (*args, "--vs"))
      {
        argv[argc++] = vs_operand;
        wants_vs = FALSE;
      }
    else if (g_str_equal (*args, "--help") || g_str_equal (*args, "-h"))
      print_help_and_exit (cli);
    else
      argv[argc++] = *args;
  if (!g_option_context_parse (cli->context, &argc, &argv, error))
    return FALSE;

  g_autoptr (GStrvBuilder) operands = g_strv_builder_new ();
  for (int i = 1; i < argc; i++)
    if (argv[i] == vs_operand)
      cli->vs = i - 1;
    else
      g_strv_builder_add (operands, argv[i]);
  if (*args != NULL)
    g_strv_builder_addv (operands, (const char **) args + 1);
  cli->operands = g_strv_builder_end (operands);
  cli->n_operands = g_strv_length (cli->operands);
  return TRUE;
}

static gboolean
settle_format (DgCli *cli, GError **error)
{
  if (cli->output != NULL && *cli->output == '\0')
    return dg_cli_fail (error, _ ("--output needs a file name"));
  if (g_strcmp0 (cli->output, "-") == 0)
    g_clear_pointer (&cli->output, g_free);
  if (cli->format_text != NULL && !dg_format_from_id (cli->format_text, &cli->format))
    return dg_cli_fail (error, _ ("There is no format “%s”; choose from %s"), cli->format_text,
                        cli->format_list);
  if (cli->format_text == NULL &&
      (cli->output == NULL || !dg_format_from_path (cli->output, &cli->format)))
    cli->format = DG_FORMAT_TEXT;
  if ((cli->formats & DG_FORMAT_BIT (cli->format)) == 0)
    return dg_cli_fail (error, _ ("This command does not write %s; choose from %s"),
                        dg_format_get_id (cli->format), cli->format_list);
  return TRUE;
}

static gboolean
settle_terminal (DgCli *cli, GError **error)
{
  const gboolean terminal = cli->output == NULL && isatty (STDOUT_FILENO);
  struct winsize size;
  if (terminal && ioctl (STDOUT_FILENO, TIOCGWINSZ, &size) == 0)
    cli->width = size.ws_col;

  const char *when = cli->colour_text != NULL ? cli->colour_text : "auto";
  const char *no_colour = g_getenv ("NO_COLOR");
  if (g_str_equal (when, "auto"))
    cli->colour = terminal && (no_colour == NULL || *no_colour == '\0') &&
                  g_strcmp0 (g_getenv ("TERM"), "dumb") != 0;
  else if (g_str_equal (when, "always"))
    cli->colour = TRUE;
  else if (!g_str_equal (when, "never"))
    return dg_cli_fail (error, _ ("--color takes auto, always or never, not “%s”"), when);
  return TRUE;
}

static gboolean
settle_rows (DgCli *cli, GError **error)
{
  const char *text = cli->rows_text;
  guint64 rows = text == NULL ? DG_DEFAULT_REPORT_ROWS : G_MAXUINT32;
  if (text != NULL && !g_str_equal (text, "all") &&
      !g_ascii_string_to_unsigned (text, 10, 0, G_MAXUINT32, &rows, NULL))
    return dg_cli_fail (error, _ ("--rows takes a number or all, not “%s”"), text);
  cli->max_rows = (guint32) rows;
  cli->style = cli->exact_numbers ? DG_TEXT_EXACT : DG_TEXT_COMPACT;
  return TRUE;
}

gboolean
dg_cli_parse (DgCli *cli, char **args, GError **error)
{
  if (!parse_arguments (cli, args, error))
    return FALSE;
  guint n_from_stdin = 0;
  for (guint i = 0; i < cli->n_operands; i++)
    n_from_stdin += g_str_equal (cli->operands[i], "-");
  if (n_from_stdin > 1)
    return dg_cli_fail (error, _ ("Standard input can only be read once"));
  return settle_format (cli, error) && settle_terminal (cli, error) && settle_rows (cli, error);
}

static void
set_paths (DgInput *input, char *const *paths, guint n_paths)
{
  g_strfreev (input->paths);
  input->paths = n_paths > 0 ? g_new0 (char *, n_paths + 1) : NULL;
  for (guint i = 0; i < n_paths; i++)
    input->paths[i] = g_strdup (paths[i]);
}

gboolean
dg_cli_take_sides (DgCli *cli, guint first, GError **error)
{
  if (cli->n_operands <= first)
    return dg_cli_fail (error, _ ("No profile was given; see --help"));
  if (cli->vs < 0 && cli->n_operands - first > DG_N_SIDES)
    return dg_cli_fail (error, _ ("There are more than two profiles; put --vs between those of "
                                  "Before and those of After"));
  const guint middle = cli->vs < 0 ? first + 1 : (guint) cli->vs;
  if (cli->vs >= 0 && (middle <= first || middle == cli->n_operands))
    return dg_cli_fail (error, _ ("--vs needs a profile on each side"));
  set_paths (&cli->request->inputs[DG_BEFORE], cli->operands + first, middle - first);
  set_paths (&cli->request->inputs[DG_AFTER], cli->operands + middle, cli->n_operands - middle);
  return TRUE;
}

DgDiff *
dg_cli_run_diff (const DgCli *cli, GError **error)
{
  const DgRequestOptions *input = &cli->input;
  g_autoptr (DgProgressBar) bar = dg_progress_bar_new ();
  if (input->splits == NULL && input->joins == NULL)
    return dg_diff_job_run (cli->request, NULL, bar->progress, NULL, error);

  g_autoptr (DgComparison) first =
      dg_diff_job_compare (cli->request, NULL, bar->progress, NULL, error);
  if (first != NULL && first->single)
    {
      dg_cli_fail (error, _ ("--split and --join need two profiles"));
      return NULL;
    }
  g_autoptr (DgRequest) request = dg_request_copy (cli->request);
  if (first == NULL ||
      !dg_cli_add_overrides (&request->match, first, input->splits, input->joins, error))
    return NULL;
  const DgReuse reuse = { .profiles = { first->sides[DG_BEFORE].profile,
                                        first->sides[DG_AFTER].profile } };
  return dg_diff_job_run (request, &reuse, bar->progress, NULL, error);
}

DgTextTarget
dg_cli_get_text_target (const DgCli *cli, const DgOutputFile *file)
{
  return (DgTextTarget){ dg_output_file_get_stream (file), cli->colour, cli->width };
}
