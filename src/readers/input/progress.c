#include "readers/input/progress.h"

#include <stdatomic.h>

struct DgProgress
{
  _Atomic guint64 expected;
  _Atomic guint64 done;
  atomic_bool size_is_unknown;
  _Atomic DgStage stage;
};

DgProgress *
dg_progress_new (void)
{
  return g_atomic_rc_box_new0 (DgProgress);
}

DgProgress *
dg_progress_ref (DgProgress *progress)
{
  return g_atomic_rc_box_acquire (progress);
}

void
dg_progress_unref (DgProgress *progress)
{
  g_atomic_rc_box_release (progress);
}

void
dg_progress_expect (DgProgress *progress, guint64 bytes)
{
  if (progress != NULL && bytes == DG_UNKNOWN_SIZE)
    progress->size_is_unknown = TRUE;
  else if (progress != NULL)
    progress->expected += bytes;
}

void
dg_progress_advance (DgProgress *progress, guint64 bytes)
{
  if (progress != NULL)
    progress->done += bytes;
}

void
dg_progress_set_stage (DgProgress *progress, DgStage stage)
{
  if (progress != NULL)
    progress->stage = stage;
}

double
dg_progress_get_fraction (const DgProgress *progress)
{
  if (progress == NULL || progress->size_is_unknown)
    return -1;
  const guint64 expected = progress->expected;
  const guint64 done = progress->done;
  return expected == 0 ? 0 : (double) MIN (done, expected) / (double) expected;
}

DgStage
dg_progress_get_stage (const DgProgress *progress)
{
  return progress != NULL ? progress->stage : DG_STAGE_READING;
}
