/* Which event to look at, and how to normalise it. A zeroed struct is the default. */
#pragma once

#include <glib.h>

/* Each kind multiplies After's costs by one factor. Call counts are never scaled. */
typedef enum
{
  DG_NORMALISE_NONE,
  DG_NORMALISE_TOTALS,
  DG_NORMALISE_FACTOR,
  /* As if After had called a function as often as Before did. */
  DG_NORMALISE_PER_CALL,
} DgNormalise;

typedef struct
{
  /* NULL for the default event. */
  char *event;
  /* Another event for After, when the sides share none. Totals are then made equal. */
  char *after_event;
  DgNormalise normalise;
  double factor;
  /* For DG_NORMALISE_PER_CALL, as dg_comparison_find_row() takes it. */
  char *function;
  /* DG_NORMALISE_NONE was asked for, and so overrides what a reopened export says. */
  gboolean insists_on_none;
} DgMeasure;

/* @copy is overwritten, not cleared. */
void dg_measure_copy (DgMeasure *copy, const DgMeasure *measure);
void dg_measure_clear (DgMeasure *measure);
/* Makes it mean the same once Before and After have changed places. */
void dg_measure_swap_sides (DgMeasure *measure);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DgMeasure, dg_measure_clear)
