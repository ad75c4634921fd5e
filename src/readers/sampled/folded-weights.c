#include "readers/sampled/folded-weights.h"

#include <glib/gi18n.h>

/* A period is at least this, and is the whole weight of a few stacks. */
#define LEAST_PERIOD 1000
#define LEAST_SINGLE_SAMPLES 3
/* A sampler that takes more than these also sees many stacks just once. */
#define MOST_SAMPLES_WITHOUT_RARE_STACKS 1e5
#define MOST_SAMPLES 1e9
/* A time that was measured once gets the margin of this many samples: 2% on the total. */
#define SAMPLES_OF_A_MEASUREMENT 20000
/* With this many stacks, the lightest are taken to be single samples. */
#define MANY_STACKS 50

static void
note_divisor (DgFoldedWeights *weights, DgCost weight)
{
  DgCost divisor = weights->divisor;
  for (DgCost rest = weight; rest != 0;)
    {
      const DgCost next = divisor % rest;
      divisor = rest;
      rest = next;
    }
  weights->n_at_divisor =
      (divisor == weights->divisor ? weights->n_at_divisor : 0) + (weight == divisor);
  weights->divisor = divisor;
}

gboolean
dg_folded_weights_add (DgFoldedWeights *weights, DgSpan number, DgSample *sample, GError **error)
{
  if (!dg_span_to_number (number, &sample->cost))
    {
      const double value = g_ascii_strtod (number.text, NULL);
      if (value >= (double) DG_COST_MAX)
        return dg_reading_refuse_size (error, _ ("the count does not fit in 64 bits"));
      sample->cost = (DgCost) value;
      sample->fraction = value - (double) sample->cost;
    }
  weights->n_stacks++;
  weights->total += (double) sample->cost + sample->fraction;
  weights->has_fractions |= sample->fraction > 0;
  weights->n_of_width[g_bit_storage ((gulong) sample->cost)]++;
  note_divisor (weights, sample->cost);
  return TRUE;
}

/* The power of two that the lightest tenth of the stacks reach. */
static DgCost
find_rare_weight (const DgFoldedWeights *weights)
{
  guint width = 1;
  for (guint64 n = weights->n_of_width[1]; 10 * n < weights->n_stacks;)
    n += weights->n_of_width[++width];
  return (DgCost) 1 << (width - 1);
}

/* What one sample weighs, or 0 if the weights are no counts of samples. */
static DgCost
find_period (const DgFoldedWeights *weights)
{
  if (weights->has_fractions || weights->interval > 0)
    return 0;
  if (weights->divisor >= LEAST_PERIOD && weights->n_at_divisor >= LEAST_SINGLE_SAMPLES)
    return weights->divisor;
  return weights->total <=
         (find_rare_weight (weights) == 1 ? MOST_SAMPLES : MOST_SAMPLES_WITHOUT_RARE_STACKS);
}

DgSampleColumn
dg_folded_weights_add_column (const DgFoldedWeights *weights, const DgReading *reading)
{
  /* In a total that is too large for millionths, fractions do not matter. */
  const gboolean is_fine =
      weights->has_fractions && weights->total * DG_MILLIONTHS < (double) DG_COST_MAX / 2;
  DgSampleColumn column = {
    .column = dg_profile_builder_add_event (reading->builder,
                                            is_fine ? DG_EVENT_MILLIONTHS : DG_EVENT_SAMPLES),
    .scale = is_fine ? DG_MILLIONTHS : 1,
    .period = find_period (weights),
  };
  if (column.period > 0)
    return column;

  const DgCost rare = weights->n_stacks >= MANY_STACKS ? find_rare_weight (weights) : 1;
  const double least = (double) MAX (rare > 1 ? rare : 0, weights->interval);
  const double period = MAX (weights->total / SAMPLES_OF_A_MEASUREMENT, least);
  column.period = MAX (dg_cost_scale (column.scale, period), 1);
  if (weights->interval == 0)
    dg_reading_warn (reading, _ ("its weights look like times or sizes rather than counts of "
                                 "samples, so margins and sample counts are estimates"));
  return column;
}
