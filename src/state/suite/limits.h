/* The gates of single benchmarks: the group [Limits] of deltagrind.ini. */
#pragma once

#include "analysis/gate.h"

typedef struct
{
  /* Of benchmark names, with * and ?. */
  char *pattern;
  /* As dg_gate_parse() reads it. */
  char *gate;
} DgLimit;

/* Blocks. A GArray of DgLimit, from the checkout that holds @folder, or else from @folder itself.
 */
GArray *dg_limits_load (const char *folder, GError **error);
/* An array of new DgGate for @benchmark: those of the DgGate @general, less the ones that a limit
 * on the same function or on the total replaces. Later limits replace earlier ones. */
GPtrArray *dg_limits_list_gates (const GArray *limits, const GPtrArray *general,
                                 const char *benchmark);
