/* A bar that shows on standard error, if that is a terminal and the work takes long. */
#pragma once

#include "readers/input/progress.h"

typedef struct
{
  /* NULL when nothing is shown. */
  DgProgress *progress;

  /*< private >*/
  GThread *thread;
  /* Anything pushed here stops the thread. */
  GAsyncQueue *stop;
} DgProgressBar;

/* It stays until it is freed. */
DgProgressBar *dg_progress_bar_new (void);
void dg_progress_bar_free (DgProgressBar *bar);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DgProgressBar, dg_progress_bar_free)
