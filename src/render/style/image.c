#include "render/style/image.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <glib/gi18n.h>
#include <math.h>

#include "model/errors.h"

gboolean
dg_image_spec_check (const DgImageSpec *spec, GError **error)
{
  const double width = round (spec->width * spec->scale);
  const double height = round (spec->height * spec->scale);
  if (width >= 1 && height >= 1 && width <= DG_MAX_IMAGE_SIDE && height <= DG_MAX_IMAGE_SIDE &&
      width * height <= DG_MAX_IMAGE_PIXELS)
    return TRUE;
  g_set_error (
      error, DG_ERROR, DG_ERROR_BAD_OPTION,
      _ ("cannot draw %.0f × %.0f pixels: a picture has at most %d a side and %d million in all"),
      width, height, DG_MAX_IMAGE_SIDE, DG_MAX_IMAGE_PIXELS / 1000000);
  return FALSE;
}

static gboolean
check_status (cairo_status_t status, GError **error)
{
  if (status != CAIRO_STATUS_SUCCESS)
    g_set_error (error, DG_ERROR, DG_ERROR_TOOL, _ ("cannot draw the picture: %s"),
                 cairo_status_to_string (status));
  return status == CAIRO_STATUS_SUCCESS;
}

static gboolean
paint_on (cairo_surface_t *surface, const DgImageSpec *spec, DgPaintFunc paint, gconstpointer data,
          GError **error)
{
  cairo_t *cr = cairo_create (surface);
  cairo_scale (cr, spec->scale, spec->scale);
  paint (cr, spec->width, spec->height, data);
  const cairo_status_t status = cairo_status (cr);
  cairo_destroy (cr);
  cairo_surface_flush (surface);
  return check_status (status, error);
}

cairo_surface_t *
dg_image_paint (const DgImageSpec *spec, DgPaintFunc paint, gconstpointer data, GError **error)
{
  if (!dg_image_spec_check (spec, error))
    return NULL;
  cairo_surface_t *surface =
      cairo_image_surface_create (CAIRO_FORMAT_ARGB32, (int) lround (spec->width * spec->scale),
                                  (int) lround (spec->height * spec->scale));
  if (!paint_on (surface, spec, paint, data, error))
    g_clear_pointer (&surface, cairo_surface_destroy);
  return surface;
}

/* The stream remembers a failure with its cause, which cairo's status would lose. */
static cairo_status_t
write_bytes (void *stream, const unsigned char *bytes, unsigned int length)
{
  fwrite (bytes, 1, length, stream);
  return CAIRO_STATUS_SUCCESS;
}

static gboolean
write_png (const DgImageSpec *spec, DgPaintFunc paint, gconstpointer data, FILE *stream,
           GError **error)
{
  cairo_surface_t *surface = dg_image_paint (spec, paint, data, error);
  if (surface == NULL)
    return FALSE;
  const cairo_status_t status = cairo_surface_write_to_png_stream (surface, write_bytes, stream);
  cairo_surface_destroy (surface);
  return check_status (status, error);
}

gboolean
dg_image_write (const DgImageSpec *spec, DgPaintFunc paint, gconstpointer data, FILE *stream,
                GError **error)
{
  if (spec->format == DG_FORMAT_PNG)
    return write_png (spec, paint, data, stream, error);
  if (!dg_image_spec_check (spec, error))
    return FALSE;

  const double width = spec->width * spec->scale;
  const double height = spec->height * spec->scale;
  cairo_surface_t *surface;
  if (spec->format == DG_FORMAT_SVG)
    {
      surface = cairo_svg_surface_create_for_stream (write_bytes, stream, width, height);
      cairo_svg_surface_set_document_unit (surface, CAIRO_SVG_UNIT_PX);
    }
  else
    surface = cairo_pdf_surface_create_for_stream (write_bytes, stream, width, height);

  gboolean done = paint_on (surface, spec, paint, data, error);
  cairo_surface_finish (surface);
  done = done && check_status (cairo_surface_status (surface), error);
  cairo_surface_destroy (surface);
  return done;
}
