/* The options of "diff" and "show" that shape the report. */
#pragma once

#include "cli/options.h"
#include "report/report.h"

/* Owns what @report points to. */
typedef struct
{
  DgReportOptions report;
  char *search;
  /* The argument of --function. */
  char *function;
  GStrv events;
  GPtrArray *gates;
  char *link;
  gboolean annotates;
} DgCliReport;

/* @options must outlive @cli's parsing. Without @compares, those for two sides are left out. */
void dg_cli_report_init (DgCliReport *options, DgCli *cli, gboolean compares);
/* After parsing. Refuses an option that the format would ignore. */
gboolean dg_cli_report_settle (DgCliReport *options, const DgCli *cli, GError **error);
/* Finds the function and the events. Refuses an option that asks for what the profiles do not
 * record. */
gboolean dg_cli_report_check (DgCliReport *options, const DgComparison *comparison, GError **error);
void dg_cli_report_clear (DgCliReport *options);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DgCliReport, dg_cli_report_clear)
