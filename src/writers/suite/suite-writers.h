/* The writers of a suite. */
#pragma once

#include "report/report.h"
#include "report/suite/suite.h"

void dg_suite_json_write (const DgSuite *suite, const DgReportOptions *options, FILE *stream);
/* A comment for a pull request, which is never longer than GitHub takes. */
void dg_suite_markdown_write (const DgSuite *suite, const DgReportOptions *options, FILE *stream);
/* Workflow commands, which GitHub Actions shows on the lines of a pull request. */
void dg_suite_annotations_write (const DgSuite *suite, const DgReportOptions *options,
                                 FILE *stream);
