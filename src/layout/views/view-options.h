/* What a user can choose about a picture, as plain values. */
#pragma once

#include "layout/views/view-kind.h"
#include "model/id-groups.h"
#include "report/number-text.h"

typedef enum
{
  /* Increases plus decreases. */
  DG_AREA_CHANGE,
  /* The larger of the two costs. */
  DG_AREA_COST,
} DgTreemapArea;

typedef enum
{
  DG_TILES_BY_FILE,
  DG_TILES_BY_CLASS,
} DgTreemapGrouping;

typedef enum
{
  /* Whichever fits the room better. */
  DG_FLOW_ANY,
  DG_FLOW_RIGHT,
  DG_FLOW_DOWN,
} DgGraphFlow;

/* As many functions as stay legible in the room. */
#define DG_CUT_OFF_TO_FIT (-1.0)
#define DG_MAX_GRAPH_DEPTH 9
#define DG_MAX_GRAPH_PATH 64

typedef struct
{
  DgViewKind kind;
  /* The row that a treemap marks, a call graph is around or a flame graph starts from. */
  DgId focus;
  DgTextStyle style;

  DgTreemapArea area;
  DgTreemapGrouping grouping;

  /* Whose costs are the widths of a flame graph. */
  DgSide side;
  /* It starts at the self costs, or at the focus, and has the callers below. */
  gboolean is_inverted;

  /* How many calls away from the focus, or from the findings, a call graph goes. */
  guint32 depth;
  /* Calls that carry less than this fraction of the change are left out. */
  double cut_off;
  DgGraphFlow flow;
  /* The focus before this one. It stays in sight if it is a neighbour. */
  DgId came_from;
  /* The end of a path to show instead of the focus's callers. */
  DgId path[DG_MAX_GRAPH_PATH];
  guint32 path_length;
} DgViewOptions;

static inline DgViewOptions
dg_view_options_default (DgViewKind kind)
{
  return (DgViewOptions){ .kind = kind,
                          .focus = DG_NO_ID,
                          .side = DG_AFTER,
                          .depth = 2,
                          .cut_off = DG_CUT_OFF_TO_FIT,
                          .came_from = DG_NO_ID };
}

static inline void
dg_view_options_set_path (DgViewOptions *options, DgIdList path)
{
  options->path_length = MIN (path.n, DG_MAX_GRAPH_PATH);
  for (guint32 i = 0; i < options->path_length; i++)
    options->path[i] = path.ids[path.n - options->path_length + i];
}
