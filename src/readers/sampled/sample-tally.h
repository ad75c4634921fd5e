/* Adds up samples by thread, stack and event. Threads take turns in a recording, while a builder
 * takes one part after another, so the sums wait here until the end. */
#pragma once

#include "model/profile-builder.h"
#include "readers/read-options.h"
#include "readers/sampled/span.h"

typedef struct DgSampleTally DgSampleTally;

/* The ids are the builder's strings. */
typedef struct
{
  DgId object;
  DgId file;
  DgId name;
} DgSampleFrame;

typedef struct
{
  DgId command;
  gint64 pid;
  gint64 thread;
  /* A small number of the reader's choice; see dg_sample_tally_flush(). */
  guint32 event;
  DgCost cost;
  /* At least one, the outermost first. */
  const DgSampleFrame *frames;
  guint32 n_frames;
  /* Where the innermost frame was. */
  DgId file;
  guint32 line;
} DgSample;

/* Borrows both. @filter may be NULL. */
DgSampleTally *dg_sample_tally_new (DgProfileBuilder *builder, const DgReadFilter *filter);
void dg_sample_tally_free (DgSampleTally *tally);

/* Counts as one sample, unless the filter drops it. */
void dg_sample_tally_add (DgSampleTally *tally, const DgSample *sample);
/* The message has no file or line. */
gboolean dg_sample_tally_check (const DgSampleTally *tally, GError **error);

/* Gives the builder a part for each command of each thread. @columns has the column of each event.
 * Where @period is not 0, a cost stands for cost / @period samples, however it arrived.
 * Fails, without a file in the message, when the filter dropped all samples. */
gboolean dg_sample_tally_flush (DgSampleTally *tally, const guint32 *columns, DgCost period,
                                GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DgSampleTally, dg_sample_tally_free)
