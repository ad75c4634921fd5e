/* The lines that perf script prints, with whichever fields -F chose. Spans point into the line, and
 * are empty for a field that it lacks. */
#pragma once

#include "readers/input/span.h"

/* "4005d0 main+0x10 (/usr/bin/app)" */
typedef struct
{
  DgSpan address;
  DgSpan symbol;
  DgSpan object;
  /* perf then leaves the object out. */
  gboolean inlined;
} DgPerfFrame;

/* "app 12/13 [001] 420.601399: 250000 cpu-clock:", followed by a frame when there is no stack. */
typedef struct
{
  DgSpan command;
  /* 0 where absent. */
  gint64 pid;
  gint64 thread;
  DgSpan time;
  DgSpan period;
  /* With its modifiers, without the last colon. */
  DgSpan event;
  DgPerfFrame frame;
} DgPerfHeader;

gboolean dg_perf_frame_parse (DgPerfFrame *frame, DgSpan line);
/* Nearly any text is a header with a command alone, so this always succeeds. */
void dg_perf_header_parse (DgPerfHeader *header, DgSpan line);
/* Whether it has fields that other text is unlikely to have. */
gboolean dg_perf_header_is_certain (const DgPerfHeader *header);
