/* Numbers as people read them, in the user's locale. Not for JSON or other exact formats.
 * The text comes back by value: g_print ("%s", dg_text_count (n).text). */
#pragma once

#include "analysis/shared-events.h"

typedef struct
{
  char text[64];
} DgText;

/* Cut if it is too long. */
DgText dg_text_printf (const char *format, ...) G_GNUC_PRINTF (1, 2);

typedef enum
{
  /* Three significant digits, with the event's unit if it has one: "65.8 M", "112 ms". */
  DG_TEXT_COMPACT,
  /* The file's integer with its digits grouped: "65,796,536". */
  DG_TEXT_EXACT,
} DgTextStyle;

/* @event may be NULL, for a plain count. */
DgText dg_text_cost (DgCost cost, const DgSharedEvent *event, DgTextStyle style);
/* @size after the sign of @value: "+" or "−" (U+2212), and none for 0. */
DgText dg_text_signed (double value, DgText size);
/* With its sign. */
DgText dg_text_delta (DgCost delta, const DgSharedEvent *event, DgTextStyle style);
/* A cost that is no integer, such as one per call. Compact. */
DgText dg_text_mean (double cost, const DgSharedEvent *event);
DgText dg_text_count (gint64 count);
/* The change as a signed percentage of @before: "+7.2%", and "×12" from ten times up.
 * "new" when only @before is 0. */
DgText dg_text_change (DgCost before, DgCost after);
/* 0.953 is "95%". What is not finite is "–". */
DgText dg_text_share (double fraction);
