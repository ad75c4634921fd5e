/* The frames of a profile while it is built. It shares nothing with the builder's other tables, so
 * another thread can fill it. */
#pragma once

#include "model/cost-table.h"
#include "model/id-map.h"
#include "model/profile.h"

typedef struct
{
  /* Of DgFrame. */
  DgCostTable frames;
  /* Rows for the frames up to the last one that has samples. */
  DgCostTable samples;
  /* By parent and symbol, the frames that do not directly follow their parent. */
  DgIdMap branches;
  /* A table could not grow. From then on, nothing is added. */
  gboolean has_failed;
} DgFrameTree;

DgFrameTree *dg_frame_tree_new (void);
void dg_frame_tree_free (DgFrameTree *tree);

/* A frame counts for its costs and for its samples. */
gboolean dg_frame_tree_is_full (const DgFrameTree *tree);
/* The frame of @symbol under @parent, which is DG_NO_ID for the outermost. */
DgId dg_frame_tree_add (DgFrameTree *tree, DgId parent, DgId symbol);
/* In @n_costs columns from @first. @n_samples may be NULL. */
void dg_frame_tree_add_costs (DgFrameTree *tree, DgId frame, guint32 first, guint32 n_costs,
                              const DgCost *costs, const gint64 *n_samples);
/* Moves the frames, their costs and their samples into @profile. */
void dg_frame_tree_hand_over (DgFrameTree *tree, DgProfile *profile);
