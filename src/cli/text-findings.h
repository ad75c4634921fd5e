/* The findings as text for a terminal. */
#pragma once

#include "cli/terminal.h"
#include "report/findings/findings-text.h"

void dg_text_findings_write (const DgFindingsText *findings, const DgTextTarget *target);
