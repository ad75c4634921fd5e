/* Folded stacks, "main;parse;malloc 123", as FlameGraph, py-spy and async-profiler write them. */
#include <glib/gi18n.h>

#include "readers/formats.h"
#include "readers/sampled/folded-weights.h"
#include "readers/sampled/frame-names.h"

/* How far to look for the bracket that closes one in a frame. */
#define MOST_SEMICOLONS_IN_FRAME 32

typedef struct
{
  DgReading *reading;
  DgSampleTally *tally;
  DgFrameNames *names;
  GArray *frames;
  DgFoldedWeights weights;
  guint64 n_two_column_stacks;
} Reader;

typedef struct
{
  DgSpan stack;
  DgSpan weight;
} Line;

/* "12", "0.25" or "1.5e-05" */
static gboolean
is_number (DgSpan text)
{
  DgSpan fraction = dg_span_take_until (&text, 'e');
  const DgSpan whole = dg_span_take_until (&fraction, '.');
  const gboolean has_exponent = dg_span_starts_with (text, "-") || dg_span_starts_with (text, "+");
  return dg_span_is_decimal (whole) && (fraction.length == 0 || dg_span_is_decimal (fraction)) &&
         (has_exponent ? dg_span_is_decimal (dg_span_drop_first (text, 1))
                       : dg_span_end (fraction) == dg_span_end (text));
}

static gboolean
parse_line (Line *line, DgSpan text)
{
  line->weight = dg_span_take_last_word (&text);
  line->stack = dg_span_trim (text);
  return text.length > 0 && is_number (line->weight);
}

static gboolean
is_ignored (DgSpan text)
{
  return dg_span_trim (text).length == 0 || dg_span_starts_with (text, "# ") ||
         dg_span_is (dg_span_trim (text), "#");
}

static gboolean
detect (DgSpan head)
{
  gsize n_stacks = 0;
  gsize n_deep = 0;
  gsize n_single_words = 0;
  gsize n_others = 0;
  if (!dg_span_is_text (head))
    return FALSE;
  while (head.length > 0)
    {
      const gboolean is_whole = dg_span_find (head, "\n") != NULL;
      const DgSpan text = dg_span_take_until (&head, '\n');
      Line line;
      if (is_ignored (text))
        continue;
      if (parse_line (&line, text))
        {
          n_stacks++;
          n_deep += dg_span_find (line.stack, ";") != NULL;
          n_single_words += dg_span_find (line.stack, " ") == NULL &&
                            !dg_span_ends_with (line.stack, ":") &&
                            !dg_span_is_decimal (line.stack);
        }
      else if (is_whole)
        n_others++;
      /* One stack can be longer than the head. */
      else if (n_stacks + n_others == 0 && text.length > G_MAXINT16)
        return dg_span_find (text, ";") != NULL;
    }
  if (n_deep > 0)
    return n_stacks >= n_others;
  return n_stacks > 0 && n_single_words == n_stacks && n_others == 0;
}

static gssize
count_unclosed (DgSpan text, const char *brackets)
{
  gssize depth = 0;
  if (memchr (text.text, brackets[0], text.length) != NULL ||
      memchr (text.text, brackets[1], text.length) != NULL)
    for (gsize i = 0; i < text.length; i++)
      depth += (text.text[i] == brackets[0]) - (text.text[i] == brackets[1]);
  return depth;
}

/* A semicolon separates nothing inside brackets, as in "[u8; 32]" or "(Ljava/util/List;)V". A
 * bracket that is never closed, as in a name that was cut, hides none. */
static void
extend_to_closing (DgSpan *frame, DgSpan *stack, const char *brackets)
{
  DgSpan rest = *stack;
  gssize depth = count_unclosed (*frame, brackets);
  for (int i = 0; depth > 0 && rest.length > 0 && i < MOST_SEMICOLONS_IN_FRAME; i++)
    {
      const DgSpan piece = dg_span_take_until (&rest, ';');
      depth += count_unclosed (piece, brackets);
      if (depth == 0)
        {
          *frame = dg_span_between (frame->text, dg_span_end (piece));
          *stack = rest;
        }
    }
}

static DgSpan
take_frame (DgSpan *stack)
{
  DgSpan frame = dg_span_take_until (stack, ';');
  /* The JVM ends a class with one: "Ljava/util/List;::get", "get(I)Ljava/lang/Object;". */
  if (dg_span_starts_with (frame, "L") &&
      (dg_span_starts_with (*stack, "::") || dg_span_starts_with (*stack, ".")))
    frame = dg_span_between (frame.text, dg_span_end (dg_span_take_until (stack, ';')));
  extend_to_closing (&frame, stack, "()");
  extend_to_closing (&frame, stack, "[]");
  if ((dg_span_starts_with (*stack, ";") || dg_span_starts_with (*stack, "_[")) &&
      (dg_span_find (frame, ")L") != NULL || dg_span_find (frame, "[L") != NULL))
    dg_span_take_until (stack, ';');
  return dg_span_trim (frame);
}

static gboolean
read_stack (Reader *reader, Line line, GError **error)
{
  DgSample sample = { 0 };
  if (!dg_folded_weights_add (&reader->weights, line.weight, &sample, error))
    return FALSE;
  Line inner;
  reader->n_two_column_stacks += parse_line (&inner, line.stack);

  DgSpan stack = dg_frame_names_take_thread (reader->names, line.stack, &sample);
  g_array_set_size (reader->frames, 0);
  do
    {
      const DgSpan spelling = take_frame (&stack);
      DgSampleFrame frame = dg_frame_names_parse (reader->names, spelling);
      if (dg_span_ends_with (spelling, "_[k]"))
        frame.object = dg_reading_intern (reader->reading, dg_span_of ("[kernel.kallsyms]"));
      g_array_append_val (reader->frames, frame);
      sample.object = frame.object;
      sample.file = frame.file;
      sample.line = frame.line;
    }
  while (stack.length > 0);
  sample.frames = &g_array_index (reader->frames, DgSampleFrame, 0);
  sample.n_frames = reader->frames->len;
  dg_sample_tally_add (reader->tally, &sample);
  return dg_sample_tally_check (reader->tally, error);
}

static gboolean
read_line (gpointer data, DgSpan text, GError **error)
{
  Reader *reader = data;
  Line line;
  /* Austin's weights are microseconds. */
  if (dg_span_starts_with (text, "# interval: "))
    dg_span_to_number (dg_span_take_last_word (&(DgSpan){ text.text, text.length }),
                       &reader->weights.interval);
  if (is_ignored (text))
    return TRUE;
  if (parse_line (&line, text))
    return read_stack (reader, line, error);
  if (reader->reading->line_is_unterminated)
    dg_reading_note_damage (reader->reading, _ ("the file is cut short in the middle of a stack"));
  else if (reader->weights.n_stacks > 0 || dg_span_find (text, ";") != NULL)
    dg_reading_note_damage (reader->reading, _ ("a line does not end in a count, and is left out"));
  return TRUE;
}

static gboolean
finish (Reader *reader, GError **error)
{
  reader->reading->line = 0;
  if (reader->n_two_column_stacks == reader->weights.n_stacks)
    return dg_reading_fail (error, DG_ERROR_NOT_A_PROFILE, "%s",
                            reader->weights.n_stacks == 0
                                ? _ ("no line is a stack followed by a count")
                                : _ ("this is a folded diff, with two counts a line; open the two "
                                     "profiles that it was made from"));
  const DgSampleColumn column = dg_folded_weights_add_column (&reader->weights, reader->reading);
  return dg_sample_tally_flush (reader->tally, &column, error);
}

static gboolean
read_folded (DgReading *reading, GError **error)
{
  g_autoptr (DgSampleTally) tally = dg_sample_tally_new (reading);
  g_autoptr (DgFrameNames) names = dg_frame_names_new (reading);
  g_autoptr (GArray) frames = g_array_new (FALSE, FALSE, sizeof (DgSampleFrame));
  Reader reader = { .reading = reading, .tally = tally, .names = names, .frames = frames };
  return dg_reading_take_lines (reading, read_line, &reader, error) && finish (&reader, error);
}

static const DgTraits traits = { "folded", N_ ("a stack sampler"), .is_sampled = TRUE,
                                 .lacks_objects = TRUE };

const DgFormat dg_format_folded = { "folded stacks", &traits, 1, detect, read_folded };
