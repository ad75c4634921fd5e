/* What collecting a profile and finishing it share. */
#pragma once

#include "model/frame-tree.h"
#include "model/id-map.h"
#include "model/profile-facts.h"
#include "model/string-pool.h"

struct DgProfileBuilder
{
  const char *title;
  DgProfileFacts facts;
  GError *failure;
  DgStringPool *strings;

  GPtrArray *descriptions;
  char *saved_diff;
  gsize saved_diff_length;
  gsize saved_diff_capacity;
  /* Of DgProfileFile, DgEvent and DgEventNote. */
  GArray *files;
  GArray *events;
  GArray *event_notes;

  /* A symbol's one cost is its tag. */
  DgCostTable symbols;
  /* Most names belong to one symbol. By string: the first with that name, plus one. The others are
   * in the table, whose items are a symbol's key and then its id. */
  GArray *symbol_of_name;
  DgCostTable namesakes;
  DgCostTable lines;
  DgCostTable call_sites;
  DgCostTable parts;
  DgFrameTree *frames;

  /* Per event: the absolute self costs so far. While they fit, no sum of self costs overflows. */
  DgCost *magnitudes;

  /* A set; empty for all. */
  DgIdMap chosen_parts;
  guint32 last_chosen_part;
  gboolean part_is_included;
};

/* Drops the spare columns, checks the last limits and allocates the table of the symbols' costs,
 * which is the caller's even if it fails. */
gboolean dg_profile_builder_close (struct DgProfileBuilder *builder, DgCost **symbol_costs,
                                   GError **error);
