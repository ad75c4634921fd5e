#include "layout/views/navigation.h"

#define MAX_TREE_ZOOM 4096.0
#define MAX_GRAPH_ZOOM 4.0
#define MINIMAP_MARGIN 10.0

static DgCamera
centre_on (DgPoint point, double zoom, DgSize size)
{
  return (DgCamera){ { zoom, zoom },
                     { size.width / 2 - point.x * zoom, size.height / 2 - point.y * zoom } };
}

DgCamera
dg_view_get_fitted_camera (const DgView *view, DgSize size)
{
  if (view->graph == NULL)
    return DG_CAMERA_IDENTITY;
  /* A slide can take larger text than a pane among tables. */
  const double largest = CLAMP (size.height / 400, 1.1, 1.6);
  return centre_on (dg_rect_get_centre (dg_rect_from_size (view->graph->size)),
                    fmin (dg_graph_get_fit (view->graph, size), largest), size);
}

/* Keeps content of @length over all of @room, or in its middle if it is shorter. */
static double
cover (double offset, double length, double room)
{
  return length <= room ? (room - length) / 2 : CLAMP (offset, room - length, 0);
}

DgCamera
dg_view_get_home_camera (const DgView *view, DgSize size)
{
  DgCamera camera = dg_view_get_fitted_camera (view, size);
  if (camera.zoom.x >= DG_LEGIBLE_ZOOM)
    return camera;

  const DgGraph *graph = view->graph;
  camera = centre_on (dg_rect_get_centre (dg_graph_get_node (graph, graph->centre)->rect),
                      DG_LEGIBLE_ZOOM, size);
  camera.offset.x = cover (camera.offset.x, graph->size.width * DG_LEGIBLE_ZOOM, size.width);
  camera.offset.y = cover (camera.offset.y, graph->size.height * DG_LEGIBLE_ZOOM, size.height);
  return camera;
}

DgCamera
dg_view_zoom_camera (const DgView *view, DgViewport viewport, double factor, DgPoint anchor)
{
  DgCamera camera = viewport.camera;
  const double least = fmin (dg_view_get_fitted_camera (view, viewport.size).zoom.x, 1);
  const double most = view->graph != NULL ? MAX_GRAPH_ZOOM : MAX_TREE_ZOOM;
  const double zoom = CLAMP (camera.zoom.x * factor, least, most);

  factor = zoom / camera.zoom.x;
  camera.zoom.x = zoom;
  camera.offset.x = anchor.x + (camera.offset.x - anchor.x) * factor;
  if (view->options.kind != DG_VIEW_FLAME)
    {
      camera.zoom.y = zoom;
      camera.offset.y = anchor.y + (camera.offset.y - anchor.y) * factor;
    }
  return camera;
}

DgCamera
dg_view_confine_camera (const DgView *view, DgViewport viewport, double height)
{
  DgCamera camera = viewport.camera;
  const DgSize size = viewport.size;
  if (view->graph != NULL)
    {
      const DgRect rect = dg_camera_map_rect (camera, dg_rect_from_size (view->graph->size));
      camera.offset.x = CLAMP (rect.x, size.width / 3 - rect.width, size.width * 2 / 3);
      camera.offset.y = CLAMP (rect.y, size.height / 3 - rect.height, size.height * 2 / 3);
      return camera;
    }
  if (view->options.kind == DG_VIEW_TREEMAP || height < size.height)
    height = size.height;
  camera.offset.x = cover (camera.offset.x, size.width * camera.zoom.x, size.width);
  camera.offset.y = cover (camera.offset.y, height * camera.zoom.y, size.height);
  return camera;
}

static double
get_shift (double start, double length, double room)
{
  const double before = -start;
  const double after = room - start - length;
  /* Both ends are in sight, or it covers the room. */
  if ((before <= 0) == (after >= 0))
    return 0;
  return fabs (before) < fabs (after) ? before : after;
}

DgCamera
dg_viewport_reveal (DgViewport viewport, DgRect rect)
{
  viewport.camera.offset.x += get_shift (rect.x, rect.width, viewport.size.width);
  viewport.camera.offset.y += get_shift (rect.y, rect.height, viewport.size.height);
  return viewport.camera;
}

gboolean
dg_view_get_minimap (const DgView *view, DgViewport viewport, DgRect *rect, DgCamera *camera)
{
  if (view->graph == NULL)
    return FALSE;
  const DgSize size = viewport.size;
  const DgSize whole = view->graph->size;
  const DgRect shown = dg_camera_map_rect (
      viewport.camera, dg_rect_inset (dg_rect_from_size (whole), DG_GRAPH_MARGIN));
  if (shown.x >= 0 && shown.y >= 0 && shown.x + shown.width <= size.width &&
      shown.y + shown.height <= size.height)
    return FALSE;

  const double zoom =
      fmin (fmin (size.width / 5, 200) / whole.width, fmin (size.height / 3, 140) / whole.height);
  const DgSize map = { round (fmax (whole.width * zoom, 32)),
                       round (fmax (whole.height * zoom, 24)) };
  *rect = (DgRect){ size.width - MINIMAP_MARGIN - map.width,
                    size.height - MINIMAP_MARGIN - map.height, map.width, map.height };
  *camera = centre_on (dg_rect_get_centre (dg_rect_from_size (whole)), zoom, map);
  camera->offset.x += rect->x;
  camera->offset.y += rect->y;
  return TRUE;
}
