/* The findings as text for a terminal. */
#pragma once

#include "cli/terminal.h"
#include "report/findings/findings-text.h"

void dg_text_findings_write (const DgFindingsText *findings, const DgTextTarget *target);
/* The last lines of a finding: its place, its evidence and its hunk. */
void dg_text_place_write (const DgFindingText *text, const DgTextTarget *target);
