/* For files that spell out the whole stack of each sample. A stack that comes again is only added
 * up, and walked once more at the end of its part. */
#pragma once

#include "model/memo.h"
#include "readers/stacks/stack-walk.h"

/* Moves the walk to the stack that the file gives as @spelling. */
typedef gboolean (*DgEnterFunc) (gpointer reader, DgSpan spelling, GError **error);

typedef struct
{
  /*< private >*/
  DgStackWalk *walk;
  DgEnterFunc enter;
  gpointer reader;
  DgMemo memo;
  /* Each row has the costs of one spelling, and then its samples. */
  DgCostTable sums;
  GString *spellings;
  guint32 n_samples;
  guint32 trial_start;
  guint32 n_repeats;
} DgStackRepeats;

void dg_stack_repeats_init (DgStackRepeats *repeats, DgStackWalk *walk, guint32 n_events,
                            DgEnterFunc enter, gpointer reader);
/* A zeroed struct can be cleared too. */
void dg_stack_repeats_clear (DgStackRepeats *repeats);

/* The last two are as for dg_stack_walk_charge(), but never NULL. */
gboolean dg_stack_repeats_charge (DgStackRepeats *repeats, DgSpan spelling, const DgCost *costs,
                                  const gint64 *n_samples, GError **error);
/* Once, before the part ends. */
gboolean dg_stack_repeats_finish (const DgStackRepeats *repeats, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DgStackRepeats, dg_stack_repeats_clear)
