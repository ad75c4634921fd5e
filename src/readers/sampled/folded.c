#include "readers/sampled/folded.h"

#include <glib/gi18n.h>

#include "model/errors.h"
#include "readers/producers.h"
#include "readers/sampled/line-reading.h"
#include "readers/sampled/sample-tally.h"

/* Some tools write periods or nanoseconds where counts belong. These tell them apart. */
#define LEAST_PERIOD 1000
#define LEAST_SINGLE_SAMPLES 3
#define MOST_LIKELY_SAMPLES 1000000000

typedef struct
{
  DgTextInput *input;
  DgProfileBuilder *builder;
  DgSampleTally *tally;
  GArray *frames;

  guint64 n_stacks;
  guint64 n_two_column_stacks;
  gboolean has_fractions;
  DgCost total;
  /* The greatest common divisor of the counts, and how many of them equal it. */
  DgCost divisor;
  guint64 n_at_divisor;
} Reader;

static void
reader_clear (Reader *reader)
{
  dg_sample_tally_free (reader->tally);
  g_array_unref (reader->frames);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Reader, reader_clear)

typedef struct
{
  DgSpan stack;
  DgSpan count;
  DgSpan fraction;
} Line;

static gboolean
parse_line (Line *line, DgSpan text)
{
  line->fraction = dg_span_take_last_word (&text);
  line->count = dg_span_take_until (&line->fraction, '.');
  line->stack = dg_span_trim (text);
  return text.length > 0 && dg_span_is_decimal (line->count) &&
         (line->fraction.length == 0 || dg_span_is_decimal (line->fraction));
}

static gboolean
is_ignored (DgSpan text)
{
  return dg_span_trim (text).length == 0 || dg_span_starts_with (text, "# ") ||
         dg_span_is (dg_span_trim (text), "#");
}

gboolean
dg_folded_detect (DgSpan head)
{
  gsize n_stacks = 0;
  gsize n_deep = 0;
  gsize n_single_words = 0;
  gsize n_others = 0;
  if (memchr (head.text, '\0', head.length) != NULL)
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

static DgId
intern (const Reader *reader, DgSpan text)
{
  return dg_profile_builder_intern (reader->builder, text.text, text.length);
}

/* Takes "(app.py:12)" or "(app.py)" from the end of @name, as py-spy writes them. */
static DgSpan
take_source (DgSpan *name, guint32 *line)
{
  const char *open = dg_span_find_last_group (*name);
  if (open == NULL || open - name->text < 2 || open[-1] != ' ')
    return DG_NO_SPAN;
  DgSpan file = dg_span_between (open + 1, dg_span_end (*name) - 1);
  if (!dg_span_to_source_line (file, &file, line) && !dg_span_ends_with (file, ".py"))
    return DG_NO_SPAN;
  *name = dg_span_between (name->text, open - 1);
  return file;
}

static DgSampleFrame
parse_frame (const Reader *reader, DgSpan name, guint32 *line)
{
  DgSampleFrame frame = { 0 };
  if (dg_span_ends_with (name, "_[k]"))
    frame.object = intern (reader, dg_span_of ("[kernel.kallsyms]"));
  /* Kernel, inlined, compiled or interpreted: one method can be several of these in one run. */
  static const char *const marks[] = { "_[k]", "_[i]", "_[j]", "_[0]", "_[1]" };
  for (gsize i = 0; i < G_N_ELEMENTS (marks); i++)
    if (dg_span_ends_with (name, marks[i]))
      name = dg_span_drop_last (name, strlen (marks[i]));

  *line = 0;
  frame.file = intern (reader, take_source (&name, line));
  frame.name = intern (reader, name.length > 0 ? name : dg_span_of ("[unknown]"));
  return frame;
}

static void
note_count (Reader *reader, DgCost count)
{
  DgCost divisor = reader->divisor;
  for (DgCost rest = count; rest != 0;)
    {
      const DgCost next = divisor % rest;
      divisor = rest;
      rest = next;
    }
  reader->n_at_divisor =
      (divisor == reader->divisor ? reader->n_at_divisor : 0) + (count == divisor);
  reader->divisor = divisor;
  reader->total = dg_cost_add (reader->total, count);
}

static gboolean
read_stack (Reader *reader, Line line, GError **error)
{
  DgSample sample = { 0 };
  if (!dg_span_to_number (line.count, &sample.cost))
    {
      g_set_error_literal (error, DG_ERROR, DG_ERROR_TOO_LARGE,
                           _ ("the count does not fit in 64 bits"));
      return FALSE;
    }
  for (gsize i = 0; i < line.fraction.length; i++)
    reader->has_fractions |= line.fraction.text[i] != '0';
  if (line.fraction.length > 0 && line.fraction.text[0] >= '5')
    sample.cost = dg_cost_add (sample.cost, 1);
  note_count (reader, sample.cost);

  Line inner;
  reader->n_stacks++;
  reader->n_two_column_stacks += parse_line (&inner, line.stack);

  g_array_set_size (reader->frames, 0);
  do
    {
      const DgSampleFrame frame =
          parse_frame (reader, dg_span_trim (dg_span_take_until (&line.stack, ';')), &sample.line);
      g_array_append_val (reader->frames, frame);
      sample.file = frame.file;
    }
  while (line.stack.length > 0);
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
  if (is_ignored (text))
    return TRUE;
  if (parse_line (&line, text))
    return read_stack (reader, line, error);
  if (dg_text_input_line_is_unterminated (reader->input))
    dg_note_damage_at_line (reader->input, reader->builder,
                            _ ("the file is cut short in the middle of a stack"));
  else if (reader->n_stacks > 0 || dg_span_find (text, ";") != NULL)
    dg_note_damage_at_line (reader->input, reader->builder,
                            _ ("a line does not end in a count, and is left out"));
  return TRUE;
}

/* What one sample counts for. */
static DgCost
find_period (const Reader *reader)
{
  DgWarnings *warnings = &dg_profile_builder_get_facts (reader->builder)->warnings;
  const char *name = dg_text_input_get_name (reader->input);
  if (reader->has_fractions)
    dg_warnings_add (warnings, _ ("%s: counts with a fraction are rounded"), name);
  if (reader->divisor >= LEAST_PERIOD && reader->n_at_divisor >= LEAST_SINGLE_SAMPLES)
    {
      g_autofree char *period = g_strdup_printf ("%" G_GINT64_FORMAT, reader->divisor);
      dg_warnings_add (warnings,
                       _ ("%s: every count is a multiple of %s, which is taken to be one sample"),
                       name, period);
      return reader->divisor;
    }
  if (reader->total > MOST_LIKELY_SAMPLES)
    dg_warnings_add (warnings,
                     _ ("%s: the counts look like periods or bytes, not samples; if so, the real "
                        "sampling error is far larger than the margins"),
                     name);
  return 1;
}

static gboolean
finish (Reader *reader, GError **error)
{
  if (reader->n_stacks == 0 || reader->n_two_column_stacks == reader->n_stacks)
    {
      g_set_error_literal (error, DG_ERROR, DG_ERROR_NOT_A_PROFILE,
                           reader->n_stacks == 0
                               ? _ ("no line is a stack followed by a count")
                               : _ ("this is a folded diff, with two counts a line; open the two "
                                    "profiles that it was made from"));
      return FALSE;
    }
  const guint32 column = dg_profile_builder_add_event (reader->builder, "samples");
  return dg_sample_tally_flush (reader->tally, &column, find_period (reader), error);
}

gboolean
dg_folded_read (DgTextInput *input, DgProfileBuilder *builder, const DgReadFilter *filter,
                GError **error)
{
  dg_profile_builder_get_facts (builder)->traits = dg_producer_get_traits (DG_PRODUCER_FOLDED);
  g_auto (Reader) reader = {
    .input = input,
    .builder = builder,
    .tally = dg_sample_tally_new (builder, filter),
    .frames = g_array_new (FALSE, FALSE, sizeof (DgSampleFrame)),
  };

  return dg_read_each_line (input, read_line, &reader, error) &&
         (finish (&reader, error) || dg_fail_in_file (input, error));
}
