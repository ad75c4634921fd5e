/* The functions of a history, searched and sorted for a table. */
#pragma once

#include "analysis/history/history.h"

typedef enum
{
  /* By its size, up or down, like the change from the first profile to the last. */
  DG_HISTORY_BY_STEP,
  DG_HISTORY_BY_CHANGE,
  /* By where the largest step is. */
  DG_HISTORY_BY_POINT,
  DG_HISTORY_BY_FIRST,
  DG_HISTORY_BY_LAST,
  DG_HISTORY_BY_NAME,
} DgHistoryKey;

/* A zeroed struct lists all functions, with the largest step in self cost first. */
typedef struct
{
  DgHistoryKey key;
  gboolean ascending;
  DgMetric metric;
  /* As dg_search_new() takes it. Borrowed. */
  const char *search;
} DgHistoryOrder;

/* An array of DgId. Ties go by the size of the largest step. */
GArray *dg_history_order_functions (const DgHistory *history, const DgHistoryOrder *order);

/* The function whose self cost moves furthest in the direction of the total between two points,
 * or DG_NO_ID when the total stays. */
DgId dg_history_find_main_mover (const DgHistory *history, guint32 from, guint32 to);
