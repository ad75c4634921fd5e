/* The builder's state, shared by its collecting half and its finishing half. */
#pragma once

#include "model/cost-table.h"
#include "model/profile-builder.h"

typedef enum
{
  DG_BUILD_OK,
  DG_BUILD_NO_MEMORY,
  DG_BUILD_OVERFLOW,
  DG_BUILD_TOO_MANY_EVENTS,
  DG_BUILD_TOO_MANY_SYMBOLS,
  DG_BUILD_TOO_MANY_NAMES,
  DG_BUILD_TOO_MANY_PARTS,
  DG_BUILD_TOO_MANY_COSTS,
  DG_BUILD_SAVED_DIFF_TOO_LARGE,
} DgBuildFailure;

struct DgProfileBuilder
{
  const char *title;
  DgProfileFacts facts;
  DgBuildFailure failure;
  DgStringPool *strings;

  GPtrArray *descriptions;
  char *saved_diff;
  gsize saved_diff_length;
  gsize saved_diff_capacity;
  /* Of DgProfileFile, DgEvent and DgEventNote. */
  GArray *files;
  GArray *events;
  GArray *event_notes;

  /* A symbol's one cost is its tag. A frame has two per event: the cost, then the samples. */
  DgCostTable symbols;
  DgCostTable lines;
  DgCostTable call_sites;
  DgCostTable frames;
  DgCostTable parts;

  /* Per event: the absolute self costs so far. While they fit, no sum of self costs overflows. */
  DgCost *magnitudes;

  /* Of guint32, ascending; NULL for all. */
  GArray *chosen_parts;
  guint32 n_chosen_parts_begun;
  gboolean part_is_included;
};

/* Gives every table room for @width events. */
void dg_profile_builder_set_width (DgProfileBuilder *builder, guint32 width);
/* Sets the symbols' costs, the totals and the magnitudes of a profile that is not yet shared. */
void dg_profile_sum_lines (DgProfile *profile);
