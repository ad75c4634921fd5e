/* The names in an exported callgrind file. They are compressed, and each row gets one that both
 * KCachegrind and callgrind_annotate keep apart from the others. */
#pragma once

#include <stdio.h>

#include "analysis/comparison.h"

typedef struct DgCallgrindNames DgCallgrindNames;

DgCallgrindNames *dg_callgrind_names_new (const DgComparison *comparison);
void dg_callgrind_names_free (DgCallgrindNames *names);
/* "ob=", "fl=" and "fn="; for a callee, "cob=", "cfi=" and "cfn=". */
void dg_callgrind_names_write (DgCallgrindNames *names, DgId row, gboolean is_callee, FILE *stream);

/* The letters and digits of @event, unlike any in @taken, to which it is added. */
const char *dg_callgrind_name_event (const char *event, DgStringPool *taken);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DgCallgrindNames, dg_callgrind_names_free)
