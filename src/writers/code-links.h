/* Where a finding is in its repository, for links and annotations. These functions look at the
 * disk.
 */
#pragma once

#include "report/report.h"

/* The path from the top of the repository, and the line in After, which for removed lines is the
 * nearest one. NULL where the place is not in After's repository. */
char *dg_code_link_find (const DgReportOptions *options, const DgLocation *location, guint32 *line);
/* The options' link with {path} and {line} filled in, fit for Markdown's parentheses. Or NULL. */
char *dg_code_link_dup_url (const DgReportOptions *options, const DgLocation *location);
