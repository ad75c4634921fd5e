/* What the commands share: their options, which fill a DgRequest, and where their output goes.
 *
 * A command is a DgCommandFunc. It makes a DgCli, adds options of its own, parses, and works. */
#pragma once

#include "cli/request-options.h"
#include "cli/terminal.h"
#include "jobs/diff-job.h"
#include "report/format.h"
#include "report/report.h"
#include "state/output-file.h"

typedef enum
{
  DG_EXIT_DONE,
  DG_EXIT_GATE_EXCEEDED,
  DG_EXIT_FAILED,
  /* Of "bisect", which has written its report all the same. */
  DG_EXIT_NOT_FOUND = DG_EXIT_GATE_EXCEEDED,
} DgExit;

/* Sets a usage error, and is the status for it. */
#define dg_cli_refuse(error, ...) (dg_cli_fail (error, __VA_ARGS__), DG_EXIT_FAILED)

/* @args starts with the command's name. With DG_EXIT_FAILED it sets @error, which main() prints. */
typedef DgExit (*DgCommandFunc) (char **args, GError **error);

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
  DgTextStyle style;
  /* Whether the output may hold colour, and how many columns it should fit (0 for any). */
  gboolean colour;
  guint width;
  /* A command may set it before the report is written. The lines are freed with this. */
  DgPreface preface;
  /* Of DgSuiteEntry, where the operands stand for a suite, and of DgLimit. Both may be NULL. */
  GPtrArray *plan;
  GArray *limits;
  /* Borrowed: the name under which a lone benchmark has its limits, or NULL. */
  const char *benchmark;

  /*< private >*/
  DgRequestOptions input;
  DgCliGroups groups;
  guint formats;
  char *format_list;
  /* As they were typed. */
  char *format_text;
  char *colour_text;
  char *rows_text;
  gboolean exact_numbers;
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

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DgCli, dg_cli_free)
