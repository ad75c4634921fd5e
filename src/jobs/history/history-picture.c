#include "jobs/history/history-picture.h"

#include "jobs/job.h"
#include "state/output-file.h"

/* A PNG has twice as many pixels each way, to stay sharp in a report. */
#define WIDTH 900
#define HEIGHT 420
#define PNG_SCALE 2
#define MARGIN 12.0
#define FONT_SIZE 13

static void
paint (cairo_t *cr, double width, double height, gconstpointer data)
{
  const DgHistoryPicture *picture = data;
  const DgPalette *palette = dg_palette_get (picture->dark);
  g_autoptr (DgTypesetter) typesetter = dg_typesetter_new (NULL);
  dg_color_set_source (cr, palette->background);
  cairo_paint (cr);

  g_autofree char *name = dg_trend_dup_name (&picture->trend);
  g_autofree char *measure = dg_trend_describe_measure (&picture->trend);
  g_autofree char *step = dg_trend_describe_largest_step (&picture->trend);
  g_autofree char *subtitle = g_strjoin (" · ", measure, step, NULL);
  DgTextSlot slot = { MARGIN, 2 * MARGIN, width - 2 * MARGIN, DG_TEXT_LEFT };
  dg_typesetter_draw_name (typesetter, cr, (DgFont){ 18, TRUE }, palette->text, slot, name);
  slot.y += 2 * MARGIN;
  dg_typesetter_draw (typesetter, cr, (DgFont){ FONT_SIZE, FALSE }, palette->dim_text, slot,
                      subtitle);

  const double top = slot.y + 2 * MARGIN;
  g_autoptr (DgChart) chart =
      dg_chart_new (&picture->trend, typesetter, FONT_SIZE, width, height - top);
  const DgChartMarks marks = { picture->selected, picture->baseline, { DG_NO_ID, DG_NO_ID } };
  cairo_translate (cr, 0, top);
  dg_chart_paint (chart, cr, palette, &marks);
}

gboolean
dg_history_picture_write (const DgHistoryPicture *picture, FILE *stream, GError **error)
{
  const DgImageSpec spec = { picture->format, WIDTH, HEIGHT,
                             picture->format == DG_FORMAT_PNG ? PNG_SCALE : 1 };
  return dg_image_write (&spec, paint, picture, stream, error);
}

typedef struct
{
  DgHistoryResult *result;
  DgHistoryPicture picture;
  char *path;
} Input;

static void
free_input (gpointer data)
{
  Input *input = data;
  dg_history_result_unref (input->result);
  g_free (input->path);
  g_free (input);
}

static gpointer
save (gpointer data, GCancellable *cancellable, GError **error)
{
  const Input *input = data;
  g_autoptr (DgOutputFile) file = dg_output_file_open (input->path, error);
  if (file == NULL ||
      !dg_history_picture_write (&input->picture, dg_output_file_get_stream (file), error) ||
      g_cancellable_set_error_if_cancelled (cancellable, error) ||
      !dg_output_file_commit (file, error))
    return NULL;
  return g_new0 (char *, 1);
}

void
dg_history_picture_start (const DgHistoryResult *result, const DgHistoryPicture *picture,
                          const char *path, GCancellable *cancellable, GAsyncReadyCallback callback,
                          gpointer user_data)
{
  Input *input = g_new (Input, 1);
  *input = (Input){ dg_history_result_ref (result), *picture, g_strdup (path) };
  dg_job_start (save, input, free_input, (GDestroyNotify) g_strfreev, cancellable, callback,
                user_data);
}
