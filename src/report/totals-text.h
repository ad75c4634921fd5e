/* The totals of a comparison in words. All of it is translated plain text. */
#pragma once

#include "report/delta-text.h"
#include "report/tone.h"

typedef struct
{
  /* As a line of a report: "Before", "65,796,536", "old.out, mean of 3 runs, 65.1 M to 66.4 M".
   * The amount is empty for the change between shares. */
  const char *label;
  DgText amount;
  char *remark;
  DgTone tone;

  /* Where there is little room: "+4.51 M  +7.2%". The note and the tooltip may be NULL. */
  char *compact;
  char *note;
  char *tooltip;
} DgTotalText;

DgTotalText dg_total_text_of_side (const DgDeltas *deltas, DgSide side, DgTextStyle style);
DgTotalText dg_total_text_of_change (const DgDeltas *deltas, DgTextStyle style);
void dg_total_text_clear (DgTotalText *text);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DgTotalText, dg_total_text_clear)
