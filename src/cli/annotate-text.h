/* A page of source for a terminal. */
#pragma once

#include "cli/terminal.h"
#include "report/source-page.h"

void dg_write_source_page (const GArray *page, const DgTextTarget *target);
