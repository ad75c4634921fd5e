#include "readers/sampled/perf-stack.h"

#include <glib/gi18n.h>

#include "model/word-list.h"
#include "readers/sampled/frame-names.h"

/* Where the kernel and perf script cut a stack, unless they are told otherwise. */
#define USUAL_DEPTH_LIMIT 127
#define MOST_FRAMES 4000000U

/* Where on earlier stacks a name has stood. */
enum
{
  SEEN_OUTERMOST = 1 << 0,
  SEEN_CALLED = 1 << 1,
};

struct DgPerfStack
{
  const DgReading *reading;
  DgFrameNames *names;
  DgId unknown;
  GArray *entries;
  GArray *frames;
  DgId file;
  guint32 line;
  /* A byte for each string of the builder. */
  GArray *seen;
  gboolean has_symbols;
  guint32 greatest_depth;
  gboolean has_cut_stacks;
  gboolean has_leaves_without_object;
};

DgPerfStack *
dg_perf_stack_new (const DgReading *reading)
{
  DgPerfStack *stack = g_new0 (DgPerfStack, 1);
  stack->reading = reading;
  stack->names = dg_frame_names_new (reading);
  stack->unknown = dg_reading_intern (stack->reading, dg_span_of (DG_UNKNOWN_FRAME));
  stack->entries = g_array_new (FALSE, FALSE, sizeof (DgPerfEntry));
  stack->frames = g_array_new (FALSE, FALSE, sizeof (DgSampleFrame));
  stack->seen = g_array_new (FALSE, TRUE, sizeof (guint8));
  return stack;
}

void
dg_perf_stack_free (DgPerfStack *stack)
{
  dg_frame_names_free (stack->names);
  g_array_unref (stack->entries);
  g_array_unref (stack->frames);
  g_array_unref (stack->seen);
  g_free (stack);
}

void
dg_perf_stack_reset (DgPerfStack *stack)
{
  stack->entries->len = 0;
  stack->file = DG_EMPTY_STRING;
  stack->line = 0;
}

static DgPerfEntry *
get_outermost (const DgPerfStack *stack)
{
  return &g_array_index (stack->entries, DgPerfEntry, stack->entries->len - 1);
}

/* Without the "sym" field, an address is all the name there is. */
static DgId
name_address (const DgPerfStack *stack, const DgPerfEntry *entry)
{
  if (stack->has_symbols || entry->frame.object != DG_EMPTY_STRING)
    return stack->unknown;
  char name[24];
  g_snprintf (name, sizeof name, "0x%016" G_GINT64_MODIFIER "x", entry->address);
  return dg_reading_intern (stack->reading, dg_span_of (name));
}

DgPerfEntry
dg_perf_stack_resolve (DgPerfStack *stack, const DgPerfFrame *frame)
{
  DgPerfEntry entry = { .inlined = frame->inlined };
  for (gsize i = 0; i < frame->address.length; i++)
    entry.address = entry.address << 4 | (guint64) g_ascii_xdigit_value (frame->address.text[i]);
  if (frame->symbol.length > 0)
    entry.frame = dg_frame_names_parse (stack->names, frame->symbol);
  stack->has_symbols |= frame->symbol.length > 0;
  if (!dg_span_is (frame->object, DG_UNKNOWN_FRAME))
    entry.object = dg_reading_intern (stack->reading, frame->object);
  entry.frame.object = dg_frame_names_parse_object (stack->names, entry.object);
  return entry;
}

gboolean
dg_perf_stack_push (DgPerfStack *stack, const DgPerfEntry *entry, GError **error)
{
  return g_array_append_vals (stack->entries, entry, 1)->len <= MOST_FRAMES ||
         dg_reading_refuse_size (error, _ ("a stack has more than %u frames"), MOST_FRAMES);
}

void
dg_perf_stack_add_source_line (DgPerfStack *stack, DgSpan text)
{
  if (stack->entries->len == 0)
    return;
  text = dg_span_trim (text);
  get_outermost (stack)->inlined |= dg_span_ends_with (text, "(inlined)");
  /* "(inlined)" and "(discriminator 2)" follow the line. */
  for (const char *note; (note = dg_span_find_last_group (text)) != NULL;)
    text = dg_span_trim (dg_span_between (text.text, note));

  DgSpan file;
  if (stack->entries->len == 1 && dg_span_to_source_line (text, &file, &stack->line) &&
      stack->line != 0)
    stack->file = dg_reading_intern (stack->reading, file);
}

gboolean
dg_perf_stack_looks_cut (const DgPerfStack *stack)
{
  if (stack->entries->len == 0)
    return FALSE;
  const DgId name = get_outermost (stack)->frame.name;
  return name < stack->seen->len && g_array_index (stack->seen, guint8, name) == SEEN_CALLED;
}

/* Gives each inlined frame the object of its host, and counts the frames that are not inlined. */
static guint32
find_hosts (DgPerfStack *stack)
{
  guint32 depth = stack->entries->len;
  for (guint i = stack->entries->len; i-- > 1;)
    {
      DgPerfEntry *entry = &g_array_index (stack->entries, DgPerfEntry, i - 1);
      if (entry->inlined && entry[1].address == entry->address)
        {
          entry->object = entry[1].object;
          entry->frame.object = entry[1].frame.object;
          depth--;
        }
    }
  return depth;
}

void
dg_perf_stack_finish (DgPerfStack *stack, DgSample *sample)
{
  if (stack->entries->len == 0)
    g_array_append_val (stack->entries, ((DgPerfEntry){ .frame.name = stack->unknown }));
  const guint32 depth = find_hosts (stack);
  DgPerfEntry *leaf = &g_array_index (stack->entries, DgPerfEntry, 0);
  if (leaf->object != DG_EMPTY_STRING)
    sample->object = leaf->object;
  else
    leaf->frame.object = dg_frame_names_parse_object (stack->names, sample->object);
  stack->has_leaves_without_object |= leaf->inlined && sample->object == DG_EMPTY_STRING;

  DgSampleFrame *frames =
      &g_array_index (g_array_set_size (stack->frames, stack->entries->len), DgSampleFrame, 0);
  guint32 n = 0;
  for (guint i = stack->entries->len; i-- > 0;)
    {
      frames[n] = leaf[i].frame;
      if (frames[n].name == DG_EMPTY_STRING)
        frames[n].name = name_address (stack, &leaf[i]);
      const DgId name = frames[n].name;
      /* An unwinder that has lost its way repeats itself up to its limit. That is no recursion. */
      if (name == stack->unknown && n > 0 && frames[n - 1].name == name &&
          frames[n - 1].object == frames[n].object)
        continue;
      if (name >= stack->seen->len)
        g_array_set_size (stack->seen, name + 1);
      g_array_index (stack->seen, guint8, name) |= n++ == 0 ? SEEN_OUTERMOST : SEEN_CALLED;
    }

  sample->frames = frames;
  sample->n_frames = n;
  sample->file = stack->line != 0 ? stack->file : leaf->frame.file;
  sample->line = stack->line != 0 ? stack->line : leaf->frame.line;
  stack->greatest_depth = MAX (stack->greatest_depth, depth);
  stack->has_cut_stacks |= depth == USUAL_DEPTH_LIMIT && sample->frames->name != stack->unknown;
}

void
dg_perf_stack_warn (const DgPerfStack *stack)
{
  const DgReadFilter *filter = stack->reading->options->filter;
  if (stack->has_cut_stacks && stack->greatest_depth == USUAL_DEPTH_LIMIT)
    dg_reading_warn (stack->reading,
                     _ ("stacks are cut at %d frames, so outer functions lack costs; raise "
                        "kernel.perf_event_max_stack, and give perf script --max-stack"),
                     USUAL_DEPTH_LIMIT);
  if (stack->has_leaves_without_object && filter != NULL &&
      !dg_word_lists_equal (filter->objects, NULL))
    dg_reading_warn (stack->reading, _ ("the filter leaves out inlined functions whose object perf "
                                        "script does not print; open perf.data instead"));
}
