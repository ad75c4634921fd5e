#include "analysis/measure.h"

void
dg_measure_copy (DgMeasure *copy, const DgMeasure *measure)
{
  *copy = *measure;
  copy->event = g_strdup (measure->event);
  copy->after_event = g_strdup (measure->after_event);
  copy->function = g_strdup (measure->function);
}

void
dg_measure_clear (DgMeasure *measure)
{
  g_free (measure->event);
  g_free (measure->after_event);
  g_free (measure->function);
  *measure = (DgMeasure){ 0 };
}

void
dg_measure_swap_sides (DgMeasure *measure)
{
  if (measure->after_event != NULL)
    {
      char *event = measure->event;
      measure->event = measure->after_event;
      measure->after_event = event;
    }
  if (measure->normalise == DG_NORMALISE_FACTOR && measure->factor > 0)
    measure->factor = 1 / measure->factor;
}
