#include "readers/sampled/perf-script.h"

#include <glib/gi18n.h>

#include "model/memo.h"
#include "model/profile-limits.h"
#include "readers/formats.h"
#include "readers/sampled/perf-events.h"
#include "readers/sampled/perf-stack.h"

/* The column at which the address of a frame ends: a tab and sixteen places. */
#define END_OF_ADDRESS 17

typedef enum
{
  BETWEEN_SAMPLES,
  /* The sample may still get a stack, which then replaces the frame on the header's own line. */
  AFTER_HEADER,
  IN_STACK,
  /* In a record that is no sample, such as a mapping. */
  IN_OTHER_RECORD,
} State;

typedef struct
{
  DgReading *reading;
  DgLineReader *leaves;
  DgSampleTally *tally;
  DgPerfEvents *events;
  DgPerfStack *stack;
  /* Of KnownLine. Callers come back again and again, with the same address. */
  DgMemo *frame_lines;

  State state;
  DgSample sample;
  /* The last line that was not recognised. Some -F choices leave headers nothing to be known by,
   * but a stack that follows shows that it was one. */
  GString *doubtful;

  /* What the file has been like so far, to tell a line that is cut short from a whole one. */
  guint64 n_samples;
  gboolean has_stacks;
  gboolean has_objects;
  gboolean has_times;
  gboolean has_frames;
  gboolean is_cut;
} Reader;

typedef struct
{
  DgPerfEntry entry;
  gboolean is_frame;
} KnownLine;

static gboolean
names_object (const DgPerfFrame *frame)
{
  return frame->object.length > 0 || frame->inlined;
}

/* perf indents frames with a tab. */
static gboolean
parse_stack_line (DgPerfFrame *frame, DgSpan line)
{
  return dg_span_starts_with (line, "\t") && dg_perf_frame_parse (frame, line);
}

/* A terminal or an editor turns the tab into spaces. Without an object, what tells a frame from the
 * source code or the instruction under one is how far its address is indented. */
static gboolean
parse_spaced_stack_line (DgPerfFrame *frame, DgSpan line)
{
  return dg_span_starts_with (line, " ") && dg_perf_frame_parse (frame, line) &&
         (names_object (frame) || dg_span_end (frame->address) - line.text >= END_OF_ADDRESS);
}

static gboolean
detect (DgSpan head)
{
  while (head.length > 0)
    {
      const DgSpan line = dg_span_take_until (&head, '\n');
      DgPerfFrame frame;
      DgPerfHeader header;
      if (dg_span_starts_with (line, "# captured on"))
        return TRUE;
      if (parse_stack_line (&frame, line) &&
          (names_object (&frame) || dg_span_end (frame.address) - line.text == END_OF_ADDRESS))
        return TRUE;
      dg_perf_header_parse (&header, line);
      if (dg_perf_header_is_certain (&header) &&
          (header.event.length > 0 || header.frame.symbol.length > 0))
        return TRUE;
    }
  return FALSE;
}

static gboolean
is_in_sample (const Reader *reader)
{
  return reader->state == AFTER_HEADER || reader->state == IN_STACK;
}

static void
end_sample (Reader *reader)
{
  if (is_in_sample (reader))
    {
      dg_perf_stack_finish (reader->stack, &reader->sample);
      dg_sample_tally_add (reader->tally, &reader->sample);
      reader->sample.event = dg_perf_events_get_whole (reader->events, reader->sample.event);
      if (reader->sample.event != DG_NO_ID)
        dg_sample_tally_add (reader->tally, &reader->sample);
      reader->n_samples++;
    }
  reader->state = BETWEEN_SAMPLES;
}

static DgPerfEntry
resolve_frame (Reader *reader, const DgPerfFrame *frame)
{
  reader->has_frames = TRUE;
  reader->has_objects |= names_object (frame);
  return dg_perf_stack_resolve (reader->stack, frame);
}

static gboolean
begin_sample (Reader *reader, const DgPerfHeader *header, GError **error)
{
  end_sample (reader);
  const gboolean has_period = header->period.length > 0;
  reader->sample = (DgSample){
    .command = dg_reading_intern (reader->reading, header->command),
    .pid = header->pid,
    .thread = header->thread,
    .event = dg_perf_events_find (reader->events, header->event, has_period),
    .cost = 1,
  };
  if (reader->sample.event == DG_NO_ID)
    return dg_reading_refuse_size (error, _ ("it has %u events or more"), DG_MAX_EVENTS);
  if (has_period && !dg_span_to_number (header->period, &reader->sample.cost))
    return dg_reading_refuse_size (error, _ ("the period does not fit in 64 bits"));

  DgSpan line;
  DgPerfFrame leaf;
  if (reader->leaves != NULL && dg_line_reader_read_line (reader->leaves, &line, NULL) &&
      dg_perf_frame_parse (&leaf, line) && !dg_span_is (leaf.object, "[unknown]"))
    reader->sample.object = dg_reading_intern (reader->reading, leaf.object);

  reader->state = AFTER_HEADER;
  reader->has_times |= header->time.length > 0;
  dg_perf_stack_reset (reader->stack);
  if (header->frame.address.length > 0)
    {
      const DgPerfEntry entry = resolve_frame (reader, &header->frame);
      dg_perf_stack_push (reader->stack, &entry, NULL);
    }
  return dg_sample_tally_check (reader->tally, error);
}

/* @frame is needed only if @known is not filled in yet. */
static gboolean
read_frame (Reader *reader, const DgPerfFrame *frame, KnownLine *known, GError **error)
{
  if (reader->state == IN_OTHER_RECORD)
    return TRUE;
  if (reader->state == BETWEEN_SAMPLES)
    {
      if (reader->has_times)
        {
          dg_reading_note_damage (reader->reading,
                                  _ ("a stack has lost its header, and is left out"));
          reader->state = IN_OTHER_RECORD;
          g_string_truncate (reader->doubtful, 0);
          return TRUE;
        }
      DgPerfHeader header;
      dg_perf_header_parse (&header, (DgSpan){ reader->doubtful->str, reader->doubtful->len });
      if (!begin_sample (reader, &header, error))
        return FALSE;
      g_string_truncate (reader->doubtful, 0);
    }
  if (reader->state == AFTER_HEADER)
    dg_perf_stack_reset (reader->stack);
  reader->state = IN_STACK;
  reader->has_stacks = TRUE;
  if (!known->is_frame)
    *known = (KnownLine){ resolve_frame (reader, frame), TRUE };
  return dg_perf_stack_push (reader->stack, &known->entry, error);
}

static void
report_doubtful_line (Reader *reader)
{
  if (reader->doubtful->len > 0 && reader->n_samples > 0)
    dg_reading_warn (reader->reading,
                     _ ("the text before this line is no sample, and is left out"));
  g_string_truncate (reader->doubtful, 0);
}

/* "# perf version : 6.1.0" */
static void
read_comment (Reader *reader, DgSpan line)
{
  if (!dg_span_is (dg_span_trim (dg_span_take_until (&line, ':')), "# perf version"))
    return;
  line = dg_span_trim (line);
  g_autofree char *creator = g_strdup_printf ("perf %.*s", (int) line.length, line.text);
  reader->reading->facts->creator = dg_profile_builder_keep (reader->reading->builder, creator);
}

/* Whether the last line, which has no newline, lacks something that the earlier ones had. */
static gboolean
is_partial (const Reader *reader, const DgPerfFrame *frame)
{
  if (reader->has_objects || !reader->has_frames)
    return !names_object (frame);
  return frame->address.length == 0;
}

static gboolean
read_header (Reader *reader, const DgPerfHeader *header, gboolean is_last, GError **error)
{
  if (is_last && (reader->has_stacks || is_partial (reader, &header->frame)))
    {
      end_sample (reader);
      reader->is_cut = TRUE;
      return TRUE;
    }
  report_doubtful_line (reader);
  return begin_sample (reader, header, error);
}

static void
read_other_line (Reader *reader, DgSpan line, gboolean is_last)
{
  reader->is_cut |= is_last;
  /* Source lines, source code and instructions are indented under their frame. */
  if (is_in_sample (reader) && g_ascii_isspace (line.text[0]))
    {
      dg_perf_stack_add_source_line (reader->stack, line);
      return;
    }
  end_sample (reader);
  report_doubtful_line (reader);
  g_string_append_len (reader->doubtful, line.text, (gssize) line.length);
}

static gboolean
read_line (gpointer data, DgSpan line, GError **error)
{
  Reader *reader = data;
  const gboolean is_last = reader->reading->line_is_unterminated;
  KnownLine unkept = { 0 };
  KnownLine *known = dg_span_starts_with (line, "\t") && !is_last
                         ? dg_memo_get (reader->frame_lines, line.text, line.length, sizeof *known)
                         : &unkept;
  if (known->is_frame)
    return read_frame (reader, NULL, known, error);
  if (dg_span_trim (line).length == 0)
    {
      reader->is_cut |= is_last;
      end_sample (reader);
      return TRUE;
    }

  DgPerfFrame frame;
  gboolean is_frame = parse_stack_line (&frame, line);
  if (!is_frame)
    {
      if (line.text[0] == '#')
        {
          read_comment (reader, line);
          return TRUE;
        }
      if (dg_span_find (line, "PERF_RECORD_") != NULL)
        {
          if (dg_span_find (line, "PERF_RECORD_LOST") != NULL)
            dg_reading_warn (reader->reading, _ ("perf lost samples here"));
          end_sample (reader);
          reader->state = IN_OTHER_RECORD;
          return TRUE;
        }
      DgPerfHeader header;
      dg_perf_header_parse (&header, line);
      if (dg_perf_header_is_certain (&header) && (header.time.length > 0 || !reader->has_times))
        return read_header (reader, &header, is_last, error);
      is_frame = is_in_sample (reader) && parse_spaced_stack_line (&frame, line);
    }

  if (!is_frame)
    read_other_line (reader, line, is_last);
  else if (is_last && is_partial (reader, &frame))
    reader->is_cut = TRUE;
  else
    return read_frame (reader, &frame, known, error);
  return TRUE;
}

static gboolean
finish (Reader *reader, GError **error)
{
  /* perf ends every stack with an empty line, which an editor or a shell may have trimmed. */
  if (reader->state == AFTER_HEADER && reader->has_stacks)
    {
      reader->is_cut = TRUE;
      reader->state = BETWEEN_SAMPLES;
    }
  reader->is_cut |= reader->state == IN_STACK && dg_perf_stack_looks_cut (reader->stack);
  end_sample (reader);
  if (reader->is_cut)
    dg_reading_note_damage (reader->reading, _ ("the file is cut short in the middle of a sample"));
  else
    report_doubtful_line (reader);

  reader->reading->line = 0;
  dg_perf_stack_warn (reader->stack);
  if (reader->n_samples == 0)
    return dg_reading_fail (
        error, DG_ERROR_NOT_A_PROFILE,
        _ ("perf recorded no samples; record for longer, or more often with -F"));
  if (!reader->has_frames)
    dg_reading_warn (reader->reading,
                     _ ("no sample names a function; perf script needs the fields ip and sym"));
  g_autofree DgSampleColumn *columns =
      dg_perf_events_add_columns (reader->events, reader->reading->builder);
  return dg_sample_tally_check (reader->tally, error) &&
         dg_sample_tally_flush (reader->tally, columns, error);
}

gboolean
dg_perf_script_read (DgReading *reading, DgLineReader *leaves, GError **error)
{
  reading->facts->creator = dg_profile_builder_keep (reading->builder, "perf");
  g_autoptr (DgSampleTally) tally = dg_sample_tally_new (reading);
  g_autoptr (DgPerfEvents) events = dg_perf_events_new ();
  g_autoptr (DgPerfStack) stack = dg_perf_stack_new (reading);
  g_autoptr (GString) doubtful = g_string_new ("");
  g_auto (DgMemo) frame_lines = { 0 };
  Reader reader = { reading, leaves, tally, events, stack, &frame_lines, .doubtful = doubtful };
  return dg_reading_take_lines (reading, read_line, &reader, error) && finish (&reader, error);
}

static gboolean
read_text (DgReading *reading, GError **error)
{
  return dg_perf_script_read (reading, NULL, error);
}

const DgTraits dg_perf_traits = { "perf", "perf", .is_sampled = TRUE,
                                  .units = { { "cpu-clock", "ns" }, { "task-clock", "ns" } } };

const DgFormat dg_format_perf_script = { "perf script", &dg_perf_traits, 1, detect, read_text };
