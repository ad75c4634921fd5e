#include "readers/sampled/perf-stack.h"

#define UNKNOWN "[unknown]"

/* Where on earlier stacks a name has stood. */
enum
{
  SEEN_OUTERMOST = 1 << 0,
  SEEN_CALLED = 1 << 1,
};

typedef struct
{
  DgSampleFrame frame;
  guint64 address;
  gboolean inlined;
} Entry;

struct DgPerfStack
{
  DgProfileBuilder *builder;
  DgId unknown;
  GArray *entries;
  GArray *frames;
  DgId file;
  guint32 line;
  /* A byte for each string of the builder. */
  GArray *seen;
};

static DgId
intern (const DgPerfStack *stack, DgSpan text)
{
  return dg_profile_builder_intern (stack->builder, text.text, text.length);
}

DgPerfStack *
dg_perf_stack_new (DgProfileBuilder *builder)
{
  DgPerfStack *stack = g_new0 (DgPerfStack, 1);
  stack->builder = builder;
  stack->unknown = intern (stack, dg_span_of (UNKNOWN));
  stack->entries = g_array_new (FALSE, FALSE, sizeof (Entry));
  stack->frames = g_array_new (FALSE, FALSE, sizeof (DgSampleFrame));
  stack->seen = g_array_new (FALSE, TRUE, sizeof (guint8));
  return stack;
}

void
dg_perf_stack_free (DgPerfStack *stack)
{
  g_array_unref (stack->entries);
  g_array_unref (stack->frames);
  g_array_unref (stack->seen);
  g_free (stack);
}

void
dg_perf_stack_reset (DgPerfStack *stack)
{
  g_array_set_size (stack->entries, 0);
  g_array_set_size (stack->frames, 0);
  stack->file = DG_EMPTY_STRING;
  stack->line = 0;
}

guint32
dg_perf_stack_get_depth (const DgPerfStack *stack)
{
  return stack->entries->len;
}

static Entry *
get_outermost (const DgPerfStack *stack)
{
  return &g_array_index (stack->entries, Entry, stack->entries->len - 1);
}

/* Without the "sym" field, an address is all the name there is. */
static DgId
name_address (const DgPerfStack *stack, guint64 address)
{
  char name[24];
  g_snprintf (name, sizeof name, "0x%016" G_GINT64_MODIFIER "x", address);
  return intern (stack, dg_span_of (name));
}

void
dg_perf_stack_push (DgPerfStack *stack, const DgPerfFrame *frame)
{
  Entry entry = { .inlined = frame->inlined };
  for (gsize i = 0; i < frame->address.length; i++)
    entry.address = entry.address << 4 | (guint64) g_ascii_xdigit_value (frame->address.text[i]);
  entry.frame.name = frame->symbol.length > 0 ? intern (stack, frame->symbol)
                                              : name_address (stack, entry.address);
  if (!dg_span_is (frame->object, UNKNOWN))
    entry.frame.object = intern (stack, frame->object);
  g_array_append_val (stack->entries, entry);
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
    stack->file = intern (stack, file);
}

gboolean
dg_perf_stack_looks_cut (const DgPerfStack *stack)
{
  if (stack->entries->len == 0)
    return FALSE;
  const DgId name = get_outermost (stack)->frame.name;
  return name < stack->seen->len && g_array_index (stack->seen, guint8, name) == SEEN_CALLED;
}

static void
append_frame (DgPerfStack *stack, DgSampleFrame frame)
{
  if (frame.name >= stack->seen->len)
    g_array_set_size (stack->seen, frame.name + 1);
  g_array_index (stack->seen, guint8, frame.name) |=
      stack->frames->len == 0 ? SEEN_OUTERMOST : SEEN_CALLED;
  g_array_append_val (stack->frames, frame);
}

void
dg_perf_stack_finish (DgPerfStack *stack, DgSample *sample)
{
  const Entry *caller = NULL;
  for (guint i = stack->entries->len; i-- > 0;)
    {
      Entry *entry = &g_array_index (stack->entries, Entry, i);
      if (entry->inlined && caller != NULL && caller->address == entry->address)
        entry->frame.object = caller->frame.object;
      /* An unwinder that has lost its way repeats itself up to its limit. That is no recursion. */
      if (caller == NULL || entry->frame.name != stack->unknown ||
          caller->frame.name != stack->unknown || caller->frame.object != entry->frame.object)
        append_frame (stack, entry->frame);
      caller = entry;
    }
  if (stack->frames->len == 0)
    append_frame (stack, (DgSampleFrame){ .name = stack->unknown });

  sample->frames = &g_array_index (stack->frames, DgSampleFrame, 0);
  sample->n_frames = stack->frames->len;
  sample->file = stack->file;
  sample->line = stack->line;
}
