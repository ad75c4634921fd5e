/* A folded file does not say what its numbers are: samples, periods, times or bytes. Margins depend
 * on how many samples they stand for, which is told here from how they are spread. */
#pragma once

#include "readers/sampled/sample-tally.h"

/* A zeroed struct has seen no stack. */
typedef struct
{
  /* What a sample weighs at least, if the file says so. */
  gint64 interval;
  guint64 n_stacks;
  double total;
  gboolean has_fractions;
  /* The greatest common divisor of the weights, and how many of them equal it. */
  DgCost divisor;
  guint64 n_at_divisor;
  /* How many weights need so many bits. */
  guint64 n_of_width[64];
} DgFoldedWeights;

/* Sets the cost of @sample to @number, which is followed by a blank or a NUL. */
gboolean dg_folded_weights_add (DgFoldedWeights *weights, DgSpan number, DgSample *sample,
                                GError **error);
DgSampleColumn dg_folded_weights_add_column (const DgFoldedWeights *weights,
                                             const DgReading *reading);
