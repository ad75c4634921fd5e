/* What has to be said beside the numbers of a diff. All of it is translated. */
#pragma once

#include "analysis/gate.h"

/* NULL when nothing is normalised. */
char *dg_deltas_describe_normalising (const DgDeltas *deltas);
/* Where the margins come from and what they miss. NULL without margins. */
char *dg_deltas_describe_noise (const DgDeltas *deltas);
/* That @event, from dg_deltas_find_dissenting_event(), tells another story. NULL for DG_NO_ID. */
char *dg_deltas_describe_dissent (const DgDeltas *deltas, guint32 event);
/* What was held against what. */
char *dg_gate_describe (const DgGate *gate, const DgDeltas *deltas);
