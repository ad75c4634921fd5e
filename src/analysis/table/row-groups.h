/* Puts rows into groups by their object, file or class. */
#pragma once

#include "analysis/deltas.h"

typedef enum
{
  DG_GROUP_NOTHING,
  DG_GROUP_OBJECT,
  DG_GROUP_FILE,
  DG_GROUP_CLASS,
} DgGrouping;

typedef struct
{
  /* "" where it is unknown. It belongs to the comparison. */
  const char *name;
  guint32 n_rows;
  gboolean present[DG_N_SIDES];
  /* Inclusive costs and calls do not add up, since the rows call each other. */
  DgCost self[DG_N_SIDES];
  /* The self cost of one of its rows changed by more than the noise. */
  gboolean clears_noise;
  gboolean open;
} DgRowGroup;

/* Per row: the name of its group, which belongs to the comparison. A removed function joins the
 * group that its file or object became, as paths change from build to build. */
const char **dg_name_groups_of_rows (const DgComparison *comparison, DgGrouping grouping);
/* Returns the DgRowGroup of @rows, and sets @group_of_row for each of them. */
GArray *dg_group_rows (const DgDeltas *deltas, DgGrouping grouping, DgIdList rows,
                       DgId *group_of_row);
