/* The findings as Markdown. */
#pragma once

#include <stdio.h>

#include "report/report.h"

void dg_markdown_findings_write (const DgFindingsText *findings, const DgReportOptions *options,
                                 FILE *stream);
/* Ends an item of a numbered list with the place, the evidence and the hunk. */
void dg_markdown_place_write (const DgFindingText *text, const DgReportOptions *options,
                              FILE *stream);
