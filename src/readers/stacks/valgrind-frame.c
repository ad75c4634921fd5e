#include "readers/stacks/valgrind-frame.h"

#include "readers/sampled/frame-names.h"

static gboolean
take_place (const DgReading *reading, DgSpan place, DgSampleFrame *frame)
{
  DgSpan file;
  if (dg_span_starts_with (place, "in "))
    frame->object = dg_reading_intern_name (reading, dg_span_drop_first (place, strlen ("in ")));
  else if (dg_span_to_source_line (place, &file, &frame->line))
    {
      /* If there are two numbers, the last was the column. */
      dg_span_to_source_line (file, &file, &frame->line);
      frame->file = dg_span_is (file, "???") ? 0 : dg_reading_intern_name (reading, file);
    }
  else
    return FALSE;
  return TRUE;
}

DgSampleFrame
dg_valgrind_frame_parse (const DgReading *reading, DgSpan text)
{
  DgSampleFrame frame = { 0 };
  if (dg_span_starts_with (text, "0x"))
    dg_span_take_until (&text, ':');
  text = dg_span_trim (text);
  const char *open = dg_span_find_last_group (text);
  if (open != NULL &&
      take_place (reading, dg_span_between (open + 1, dg_span_end (text) - 1), &frame))
    text = dg_span_trim (dg_span_between (text.text, open));
  frame.name = dg_reading_intern_name (
      reading, text.length == 0 || dg_span_is (text, "???") ? dg_span_of (DG_UNKNOWN_FRAME) : text);
  return frame;
}
