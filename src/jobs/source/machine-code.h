/* A function's costs by instruction. Profiles do not keep those, so their files are read again.
 * These functions block. */
#pragma once

#include "analysis/source/annotation.h"
#include "state/request.h"

/* Whether a side of @comparison was recorded with --dump-instr=yes. */
gboolean dg_comparison_has_instructions (const DgComparison *comparison);

/* @request is the one that made @deltas. The files have no text yet, and are not aligned. */
DgAnnotation *dg_machine_code_read (const DgDeltas *deltas, DgId row, const DgRequest *request,
                                    GCancellable *cancellable, GError **error);
