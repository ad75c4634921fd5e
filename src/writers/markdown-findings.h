/* The findings as Markdown. */
#pragma once

#include <stdio.h>

#include "report/findings/findings-text.h"

void dg_markdown_findings_write (const DgFindingsText *findings, FILE *stream);
