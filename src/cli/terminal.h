/* Text for a terminal: colour, and messages on standard error. */
#pragma once

#include <stdio.h>

#include "model/warnings.h"
#include "report/tone.h"

typedef struct
{
  FILE *stream;
  gboolean colour;
  /* In columns; 0 where it is unknown. */
  guint width;
} DgTextTarget;

/* These write @text through dg_plain_text(), so it may come from a profile. */
void dg_terminal_write (const DgTextTarget *target, DgTone tone, const char *text);
void dg_terminal_write_line (const DgTextTarget *target, DgTone tone, const char *text);
void dg_terminal_write_heading (const DgTextTarget *target, const char *text);
/* @text may be NULL. */
void dg_terminal_write_prose (const DgTextTarget *target, int indent, DgTone tone,
                              const char *text);
/* How many columns valid UTF-8 takes. */
gsize dg_terminal_measure (const char *text);

/* One line on standard error, through dg_plain_text(). */
void dg_terminal_say (const char *format, ...) G_GNUC_PRINTF (1, 2);
/* A program's output, as it comes, on standard error. What is said next starts a line of its own.
 */
void dg_terminal_relay (const char *bytes, gsize length, gpointer unused);
void dg_terminal_end_line (void);
void dg_terminal_warn (const DgWarnings *warnings);
