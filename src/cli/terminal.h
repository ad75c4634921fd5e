/* Text for a terminal: colour, messages on standard error, and a progress bar. */
#pragma once

#include <stdio.h>

#include "formats/input/progress.h"
#include "model/warnings.h"

typedef enum
{
  DG_INK_PLAIN,
  DG_INK_BOLD,
  /* What is secondary, or within the noise. */
  DG_INK_FAINT,
  DG_INK_SLOWER,
  DG_INK_FASTER,
} DgInk;

static inline DgInk
dg_ink_for_delta (gint64 delta, gboolean is_noise)
{
  if (delta == 0 || is_noise)
    return DG_INK_FAINT;
  return delta > 0 ? DG_INK_SLOWER : DG_INK_FASTER;
}

/* Writes @text through dg_plain_text(), so it may come from a profile. @ink needs @colour. */
void dg_terminal_write (FILE *stream, gboolean colour, DgInk ink, const char *text);
/* How many columns valid UTF-8 takes. */
gsize dg_terminal_measure (const char *text);

/* One line on standard error, through dg_plain_text(). */
void dg_terminal_say (const char *format, ...) G_GNUC_PRINTF (1, 2);
void dg_terminal_warn (const DgWarnings *warnings);

/* Shows on standard error, if that is a terminal and the work takes long, until it is freed. */
typedef struct DgProgressBar DgProgressBar;

DgProgressBar *dg_progress_bar_new (void);
/* NULL when nothing is shown. */
DgProgress *dg_progress_bar_get_progress (const DgProgressBar *bar);
void dg_progress_bar_free (DgProgressBar *bar);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DgProgressBar, dg_progress_bar_free)
