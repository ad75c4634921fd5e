/* Decides which samples to keep, as perf's --comms, --dsos, --pid and --tid do. */
#pragma once

#include "readers/read-options.h"

typedef enum
{
  DG_SAMPLE_COMMAND,
  DG_SAMPLE_THREAD,
  DG_SAMPLE_OBJECT,
} DgSampleField;

#define DG_N_SAMPLE_FIELDS 3

/* A zeroed struct keeps everything. */
typedef struct
{
  /* Borrowed. */
  const DgReadFilter *wanted;
  /* Per field: the first few values that were turned away, for a message. */
  GPtrArray *refused[DG_N_SAMPLE_FIELDS];
  gboolean matched[DG_N_SAMPLE_FIELDS];
  gboolean has_kept;
  gboolean has_dropped;
} DgSampleFilter;

/* @object is that of the innermost frame. An id of 0 is unknown. */
gboolean dg_sample_filter_keeps (DgSampleFilter *filter, const char *command, gint64 pid,
                                 gint64 thread, const char *object);
/* Fails, and says why, if it has dropped every sample. */
gboolean dg_sample_filter_check (const DgSampleFilter *filter, GError **error);
void dg_sample_filter_clear (DgSampleFilter *filter);
