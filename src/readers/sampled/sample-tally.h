/* Adds up samples by thread, stack and event. Threads take turns in a recording, while a builder
 * takes one part after another, so the sums wait here until the end. */
#pragma once

#include "readers/reading.h"

typedef struct DgSampleTally DgSampleTally;

/* The ids are the builder's strings. */
typedef struct
{
  DgId object;
  DgId file;
  DgId name;
  guint32 line;
} DgSampleFrame;

typedef struct
{
  DgId command;
  gint64 pid;
  gint64 thread;
  /* A small number of the reader's choice; see dg_sample_tally_flush(). */
  guint32 event;
  DgCost cost;
  /* Below 1, on top of @cost. */
  double fraction;
  /* At least one, the outermost first. */
  const DgSampleFrame *frames;
  guint32 n_frames;
  /* Where the innermost frame was. The object is as the file spells it, for the filter. */
  DgId object;
  DgId file;
  guint32 line;
} DgSample;

/* What becomes of the samples of one event. */
typedef struct
{
  guint32 column;
  /* Costs are multiplied by this, and then rounded. */
  gint64 scale;
  /* Unless it is 0, a scaled cost stands for cost / @period samples, however it arrived. */
  DgCost period;
} DgSampleColumn;

/* Borrows @reading, and applies its filter. */
DgSampleTally *dg_sample_tally_new (const DgReading *reading);
void dg_sample_tally_free (DgSampleTally *tally);

/* Counts as one sample, unless the filter drops it. */
void dg_sample_tally_add (DgSampleTally *tally, const DgSample *sample);
gboolean dg_sample_tally_check (const DgSampleTally *tally, GError **error);

/* Gives the builder a part for each command of each thread. @columns has an entry for each event.
 * Fails when the filter dropped all samples. */
gboolean dg_sample_tally_flush (DgSampleTally *tally, const DgSampleColumn *columns,
                                GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DgSampleTally, dg_sample_tally_free)
