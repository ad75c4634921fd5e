/* Points, rectangles and the camera that pans and zooms a picture. Units are logical pixels. */
#pragma once

#include <glib.h>
#include <math.h>

typedef struct
{
  double x;
  double y;
} DgPoint;

typedef struct
{
  double width;
  double height;
} DgSize;

typedef struct
{
  double x;
  double y;
  double width;
  double height;
} DgRect;

/* A point p of the content shows at p * zoom + offset. */
typedef struct
{
  DgPoint zoom;
  DgPoint offset;
} DgCamera;

#define DG_CAMERA_IDENTITY ((DgCamera){ { 1, 1 }, { 0, 0 } })

static inline DgPoint
dg_rect_get_centre (DgRect rect)
{
  return (DgPoint){ rect.x + rect.width / 2, rect.y + rect.height / 2 };
}

/* The right and bottom edges are outside, so that neighbours share no point. */
static inline gboolean
dg_rect_contains (DgRect rect, DgPoint point)
{
  return point.x >= rect.x && point.x < rect.x + rect.width && point.y >= rect.y &&
         point.y < rect.y + rect.height;
}

static inline gboolean
dg_rect_is_empty (DgRect rect)
{
  return !(rect.width > 0 && rect.height > 0);
}

static inline DgRect
dg_rect_intersect (DgRect a, DgRect b)
{
  const double x = fmax (a.x, b.x);
  const double y = fmax (a.y, b.y);
  return (DgRect){ x, y, fmax (fmin (a.x + a.width, b.x + b.width) - x, 0),
                   fmax (fmin (a.y + a.height, b.y + b.height) - y, 0) };
}

/* A negative @margin grows it. */
static inline DgRect
dg_rect_inset (DgRect rect, double margin)
{
  return (DgRect){ rect.x + margin, rect.y + margin, fmax (rect.width - 2 * margin, 0),
                   fmax (rect.height - 2 * margin, 0) };
}

/* On whole pixels, less @gap at the right and the bottom. */
static inline DgRect
dg_rect_snap (DgRect rect, double gap)
{
  const DgPoint corner = { round (rect.x), round (rect.y) };
  return (DgRect){ corner.x, corner.y, round (rect.x + rect.width) - corner.x - gap,
                   round (rect.y + rect.height) - corner.y - gap };
}

static inline DgRect
dg_rect_from_size (DgSize size)
{
  return (DgRect){ 0, 0, size.width, size.height };
}

static inline DgPoint
dg_camera_map_point (DgCamera camera, DgPoint point)
{
  return (DgPoint){ point.x * camera.zoom.x + camera.offset.x,
                    point.y * camera.zoom.y + camera.offset.y };
}

static inline DgRect
dg_camera_map_rect (DgCamera camera, DgRect rect)
{
  const DgPoint corner = dg_camera_map_point (camera, (DgPoint){ rect.x, rect.y });
  return (DgRect){ corner.x, corner.y, rect.width * camera.zoom.x, rect.height * camera.zoom.y };
}

/* Maps what @from shows to where @to shows it. With the identity as @to, it undoes @from. */
static inline DgCamera
dg_camera_between (DgCamera from, DgCamera to)
{
  const DgPoint zoom = { to.zoom.x / from.zoom.x, to.zoom.y / from.zoom.y };
  return (DgCamera){
    zoom, { to.offset.x - from.offset.x * zoom.x, to.offset.y - from.offset.y * zoom.y }
  };
}
