/* Makes one profile out of several. Symbols and events join by their exact names, and paths also
 * across build folders. */
#pragma once

#include "model/profile.h"

typedef enum
{
  /* Repeated runs. Costs and counts are means, rounded so that they add up to the mean total.
   * Sample counts add up. The result keeps the runs. */
  DG_MERGE_MEAN,
  /* Pieces of one run, such as its processes. */
  DG_MERGE_SUM,
} DgMergeMode;

DgProfile *dg_profile_merge (DgProfile *const *profiles, guint32 n_profiles, DgMergeMode mode,
                             GError **error);
