/* The text that callgrind and cachegrind files share. Other tools print it as it stands, so it all
 * goes through dg_plain_text(). */
#pragma once

#include <stdio.h>

#include "analysis/deltas.h"

/* The "desc:" lines, which say what was compared and repeat @notes, then "cmd:". */
void dg_export_write_description (const DgDeltas *deltas, const DgWarnings *notes, FILE *stream);
/* A name, file or object without outer spaces; "???" where there is none. */
char *dg_export_dup_name (const char *text);
