/* Turns a function that paints into pixels, or into a PNG, SVG or PDF file. */
#pragma once

#include <cairo.h>
#include <glib.h>
#include <stdio.h>

#include "report/format.h"

#define DG_MAX_IMAGE_SIDE 16384
#define DG_MAX_IMAGE_PIXELS 100000000

typedef struct
{
  /* One of DG_PICTURE_FORMATS. */
  DgFormat format;
  /* What the painter sees. The image is @scale times as large. */
  double width;
  double height;
  double scale;
} DgImageSpec;

typedef void (*DgPaintFunc) (cairo_t *cr, double width, double height, gconstpointer data);

/* Fails on an image that is empty or past the limits. */
gboolean dg_image_spec_check (const DgImageSpec *spec, GError **error);

/* An ARGB32 surface, whatever the format. */
cairo_surface_t *dg_image_paint (const DgImageSpec *spec, DgPaintFunc paint, gconstpointer data,
                                 GError **error);
/* A failed write is left in @stream's error flag, for whoever closes it to report. */
gboolean dg_image_write (const DgImageSpec *spec, DgPaintFunc paint, gconstpointer data,
                         FILE *stream, GError **error);
