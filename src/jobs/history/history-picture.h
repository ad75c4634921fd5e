/* Saves the chart of a history as a picture, under a heading that says what it shows. */
#pragma once

#include "jobs/history/history-job.h"
#include "render/history/chart.h"
#include "render/style/image.h"

typedef struct
{
  DgTrend trend;
  DgPointRange selected;
  /* A point, or DG_NO_ID. */
  guint32 baseline;
  gboolean dark;
  DgFormat format;
} DgHistoryPicture;

/* Blocks. */
gboolean dg_history_picture_write (const DgHistoryPicture *picture, FILE *stream, GError **error);

/* Writes the file at @path in a worker. The trend is one of @result. The result for dg_job_finish()
 * is an empty GStrv. */
void dg_history_picture_start (const DgHistoryResult *result, const DgHistoryPicture *picture,
                               const char *path, GCancellable *cancellable,
                               GAsyncReadyCallback callback, gpointer user_data);
