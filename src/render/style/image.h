/* Turns a function that paints into pixels, or into a PNG, SVG or PDF file. */
#pragma once

#include <cairo.h>
#include <glib.h>
#include <stdio.h>

typedef enum
{
  DG_IMAGE_PNG,
  DG_IMAGE_SVG,
  DG_IMAGE_PDF,
} DgImageFormat;

#define DG_N_IMAGE_FORMATS 3
#define DG_MAX_IMAGE_SIDE 16384
#define DG_MAX_IMAGE_PIXELS 100000000

typedef struct
{
  DgImageFormat format;
  /* What the painter sees. The image is @scale times as large. */
  double width;
  double height;
  double scale;
} DgImageSpec;

typedef void (*DgPaintFunc) (cairo_t *cr, double width, double height, gconstpointer data);

/* "png", "svg" or "pdf". */
const char *dg_image_format_get_id (DgImageFormat format);
gboolean dg_image_format_from_id (const char *id, DgImageFormat *format);
/* The format that the suffix of @path names, or else @usual. */
DgImageFormat dg_image_format_for_path (const char *path, DgImageFormat usual);

/* Fails on an image that is empty or past the limits. */
gboolean dg_image_spec_check (const DgImageSpec *spec, GError **error);

/* An ARGB32 surface, whatever the format. */
cairo_surface_t *dg_image_paint (const DgImageSpec *spec, DgPaintFunc paint, gconstpointer data,
                                 GError **error);
/* A failed write is left in @stream's error flag, for whoever closes it to report. */
gboolean dg_image_write (const DgImageSpec *spec, DgPaintFunc paint, gconstpointer data,
                         FILE *stream, GError **error);
