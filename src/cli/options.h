/* What the commands share: their options, which fill a DgRequest, and where their output goes.
 *
 * A command is a DgCommandFunc. It makes a DgCli, adds options of its own, parses, and works. */
#pragma once

#include "cli/terminal.h"
#include "jobs/diff-job.h"
#include "state/output-file.h"
#include "writers/format.h"

typedef enum
{
  DG_EXIT_DONE,
  DG_EXIT_GATE_EXCEEDED,
  DG_EXIT_FAILED,
} DgExit;

/* @args starts with the command's name. With DG_EXIT_FAILED it sets @error, which main() prints. */
typedef DgExit (*DgCommandFunc) (char **args, GError **error);

typedef enum
{
  /* --event */
  DG_CLI_EVENT = 1 << 0,
  /* --match, --contexts, --mod-filename, --mod-funcname */
  DG_CLI_MATCHING = 1 << 1,
  /* --parts, --comms, --dsos, --threads: they set the filter of both of the request's inputs. */
  DG_CLI_FILTERS = 1 << 2,
  /* --vs, --sum, --split, --join, --normalise, --event-after, and filters for one side */
  DG_CLI_TWO_SIDES = 1 << 3,
  /* --rows, --exact-numbers */
  DG_CLI_TABLE = 1 << 4,
} DgCliGroups;

typedef struct
{
  /* For a command's own options. Give strings G_OPTION_ARG_FILENAME: G_OPTION_ARG_STRING refuses
   * UTF-8 in the C locale. */
  GOptionContext *context;

  /* The rest is valid after dg_cli_parse(). The request has no paths until dg_cli_take_sides(). */
  DgRequest *request;
  GStrv operands;
  guint n_operands;
  /* How many operands stand before --vs, or -1 without it. */
  int vs;
  DgFormat format;
  /* NULL for standard output. */
  char *output;
  /* How many rows a table for people shows; G_MAXUINT32 for all. */
  guint32 max_rows;
  gboolean exact_numbers;
  /* Whether the output may hold colour, and how many columns it should fit (0 for any). */
  gboolean colour;
  guint width;

  /*< private >*/
  struct DgCliPending *pending;
} DgCli;

/* @usage is "annotate FUNCTION BEFORE AFTER". @formats is a set of DG_FORMAT_BIT(). --format,
 * --output and --color are always there. */
DgCli *dg_cli_new (const char *usage, const char *summary, DgCliGroups groups, guint formats);
void dg_cli_free (DgCli *cli);

/* --help prints and exits. */
gboolean dg_cli_parse (DgCli *cli, char **args, GError **error);
/* Gives the request the operands from @first on: ONE, BEFORE AFTER, or BEFORE... --vs AFTER... */
gboolean dg_cli_take_sides (DgCli *cli, guint first, GError **error);
/* For text that goes to @file, the output. */
DgTextTarget dg_cli_get_text_target (const DgCli *cli, const DgOutputFile *file);
/* Runs the request, with a progress bar on a terminal. */
DgDiff *dg_cli_run_diff (const DgCli *cli, GError **error);

/* A GOptionEntry whose value goes to a GOptionArgFunc as the bytes that were typed. */
#define DG_CLI_CALLBACK(name, func, description, argument)                                         \
  {                                                                                                \
    name, 0, G_OPTION_FLAG_FILENAME, G_OPTION_ARG_CALLBACK, G_GNUC_EXTENSION (gpointer) (func),    \
        description, argument                                                                      \
  }

/* Sets a usage error. Returns FALSE. */
gboolean dg_cli_fail (GError **error, const char *format, ...) G_GNUC_PRINTF (2, 3);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DgCli, dg_cli_free)
