/* pprof's protocol buffer. Fields come in any order and refer to each other, so the file is held
 * and gone through several times: for its strings first, and for its samples last.
 * protobuf-c unpacks one entry of a table at a time, since a whole profile takes ten times its
 * size. Samples are only lists of numbers, and too many to allocate each. */
#include <glib/gi18n.h>
#include <math.h>

#include "model/huge-pages.h"
#include "model/id-map.h"
#include "model/profile-limits.h"
#include "readers/formats.h"
#include "readers/pprof/pprof-base.h"
#include "readers/pprof/pprof-stacks.h"
#include "readers/pprof/pprof.pb-c.h"
#include "readers/pprof/wire.h"
#include "readers/sampled/frame-names.h"
#include "readers/stacks/stack-repeats.h"

/* The numbers of Profile's fields that take a pass of their own, or show the format. */
enum
{
  TYPES = 1,
  SAMPLES = 2,
  MAPPINGS = 3,
  LOCATIONS = 4,
  FUNCTIONS = 5,
  STRINGS = 6,
  PERIOD_TYPE = 11,
  PERIOD = 12,
  DEFAULT_TYPE = 14,
  LAST_FIELD = 15,
  /* Those of Sample, and of Label. */
  STACK = 1,
  VALUES = 2,
  LABELS = 3,
  LABEL_KEY = 1,
};

#define LEAST_SKIPPED_BYTES 256
#define DROPPED_AT_ONCE ((gsize) 16 << 20)

typedef struct
{
  const char *name;
  const char *unit;
  guint32 column;
  /* The type that counts this one's samples or blocks, and, where bytes are sampled, the one that
   * has their size. */
  guint counter;
  guint sizer;
  gboolean has_unit_of_period;
} Type;

typedef struct
{
  DgReading *reading;
  DgSpan file;
  /* Of DgSpan: the file, less its long runs of samples. */
  GArray *tables;
  /* Of DgId and of Type. */
  GArray *strings;
  GArray *types;
  Type period_type;
  gint64 period;
  const char *default_type;
  DgId base_label;
  DgIdMap object_of_mapping;
  /* Indices into the array, of DgSampleFrame. */
  DgIdMap function_of_id;
  GArray *functions;
  DgPprofStacks *stacks;
  DgStackRepeats repeats;
  /* An index into the strings was out of range. */
  gboolean lacks_string;
} Reader;

static const DgTraits traits[] = {
  { "pprof", "pprof", .is_sampled = TRUE, .places_calls = TRUE },
  /* A heap profile that records every allocation. */
  { "pprof-traced", "pprof", .traces_stacks = TRUE, .places_calls = TRUE },
};

/* Whether a profile can have the field that @rest starts with, judged by its tag. */
static gboolean
starts_profile_field (DgSpan rest)
{
  const guint8 tag = (guint8) rest.text[0];
  return tag % 8 == PROTOBUF_C_WIRE_TYPE_LENGTH_PREFIXED ||
         (tag % 8 == PROTOBUF_C_WIRE_TYPE_VARINT && tag >> 3 > STRINGS);
}

static DgId
get_string_id (Reader *reader, gint64 index)
{
  const gboolean exists = (guint64) index < reader->strings->len;
  reader->lacks_string |= !exists;
  return exists ? g_array_index (reader->strings, DgId, index) : DG_EMPTY_STRING;
}

static const char *
get_string (Reader *reader, gint64 index)
{
  return dg_profile_builder_get_string (reader->reading->builder, get_string_id (reader, index));
}

static Type *
get_type (const Reader *reader, guint index)
{
  return &g_array_index (reader->types, Type, index);
}

static gboolean
add_location (Reader *reader, const Pprof__Location *location, GError **error)
{
  /* Go leaves out the mappings of some profiles, and pprof accepts that. */
  DgId object = dg_id_map_get (&reader->object_of_mapping, location->mapping);
  object = object != DG_NO_ID ? object : DG_EMPTY_STRING;
  for (gsize i = MAX (location->n_lines, 1); i-- > 0;)
    {
      const Pprof__Line *line = location->n_lines > 0 ? location->lines[i] : &(Pprof__Line){ 0 };
      const DgId function = dg_id_map_get (&reader->function_of_id, line->function);
      if (function == DG_NO_ID && line->function != 0)
        return dg_pprof_refuse_id ("function", line->function, error);
      DgSampleFrame frame = function != DG_NO_ID
                                ? g_array_index (reader->functions, DgSampleFrame, function)
                                : (DgSampleFrame){ 0 };
      if (frame.name == DG_EMPTY_STRING)
        frame.name = dg_reading_intern (reader->reading, dg_span_of (DG_UNKNOWN_FRAME));
      frame.object = object;
      frame.line = (guint32) CLAMP (line->number, 0, G_MAXINT32);
      dg_pprof_stacks_add_frame (reader->stacks, frame);
    }
  return dg_pprof_stacks_end_location (reader->stacks, location->id, error);
}

/* How many samples a value was estimated from. @counted has that of the earlier types, by column.
 */
static gint64
count_samples (const Reader *reader, guint index, const gint64 *values, const gint64 *counted)
{
  const Type *type = get_type (reader, index);
  if (values[index] == 0 || !reader->reading->facts->traits->is_sampled)
    return 0;
  const Type *counter = type->counter < index ? get_type (reader, type->counter) : NULL;
  if (counter != NULL && counter->sizer == type->sizer)
    return MAX (counted[counter->column], 1);
  const double value = fabs ((double) values[index]);
  const double period = (double) reader->period;
  double n = 1;
  if (type->counter != G_MAXUINT)
    n = fabs ((double) values[type->counter]);
  else if (period > 1 && type->has_unit_of_period)
    n = value / period;
  /* A heap profiler catches a block with this probability, and divides by it. */
  if (type->sizer != G_MAXUINT && period > 1 && n > 0)
    n *= -expm1 (-fabs ((double) values[type->sizer]) / n / period);
  return MAX (dg_cost_round (n), 1);
}

static gboolean
add_sample (Reader *reader, DgSpan sample, GError **error)
{
  gint64 values[DG_MAX_EVENTS];
  guint n_values = 0;
  DgSpan stack = DG_NO_SPAN;
  for (DgWireField field; sample.length > 0;)
    {
      if (!dg_wire_take_field (&sample, &field))
        return dg_reading_refuse_value (error, "samples");
      if (field.number == STACK)
        stack = dg_pprof_stacks_join (reader->stacks, stack, field.content);
      for (guint64 value; field.number == VALUES && field.content.length > 0; n_values++)
        if (dg_wire_take_varint (&field.content, &value))
          values[n_values % DG_MAX_EVENTS] = (gint64) value;
        else
          return dg_reading_refuse_value (error, "samples");
      for (DgWireField label;
           field.number == LABELS && dg_wire_take_field (&field.content, &label);)
        if (label.number == LABEL_KEY &&
            get_string_id (reader, (gint64) label.value) == reader->base_label)
          return dg_reading_refuse (
              error, _ ("this is a pprof diff; open the two profiles that it was made from"));
    }
  if (n_values != reader->types->len)
    return dg_reading_refuse (error, _ ("“%s” and “%s” differ in length"), "value", "sample_type");
  DgCost costs[DG_MAX_EVENTS];
  gint64 n_samples[DG_MAX_EVENTS];
  for (guint i = 0; i < n_values; i++)
    {
      costs[get_type (reader, i)->column] = values[i];
      n_samples[get_type (reader, i)->column] = count_samples (reader, i, values, n_samples);
    }
  return dg_stack_repeats_charge (&reader->repeats, stack, costs, n_samples, error);
}

static gboolean
add_message (Reader *reader, guint64 number, gconstpointer message, GError **error)
{
  if (number == LOCATIONS)
    return add_location (reader, message, error);
  if (number == MAPPINGS)
    {
      const Pprof__Mapping *mapping = message;
      dg_id_map_set (&reader->object_of_mapping, mapping->id,
                     get_string_id (reader, mapping->path));
    }
  else if (number == FUNCTIONS)
    {
      const Pprof__Function *function = message;
      const DgSampleFrame frame = {
        .file = get_string_id (reader, function->file),
        .name =
            get_string_id (reader, function->name != 0 ? function->name : function->mangled_name),
      };
      dg_id_map_set (&reader->function_of_id, function->id, reader->functions->len);
      g_array_append_val (reader->functions, frame);
    }
  else
    {
      const Pprof__ValueType *read = message;
      const Type type = { .name = get_string (reader, read->name),
                          .unit = get_string (reader, read->unit) };
      if (number == TYPES)
        g_array_append_val (reader->types, type);
      else
        reader->period_type = type;
    }
  return dg_reading_check_count (MAX (reader->functions->len, reader->types->len), error);
}

static gboolean
add_field (Reader *reader, const DgWireField *field, GError **error)
{
  if (field->number == STRINGS)
    {
      const DgId id = dg_reading_intern_name (reader->reading, field->content);
      return dg_reading_check_count (g_array_append_val (reader->strings, id)->len, error);
    }
  if (field->number == SAMPLES && !add_sample (reader, field->content, error))
    return FALSE;
  if (field->number == PERIOD)
    reader->period = (gint64) field->value;
  else if (field->number == DEFAULT_TYPE)
    reader->default_type = get_string (reader, (gint64) field->value);
  else if (field->number != SAMPLES)
    {
      const ProtobufCFieldDescriptor *kind = protobuf_c_message_descriptor_get_field (
          &pprof__profile__descriptor, (unsigned) field->number);
      ProtobufCMessage *message =
          field->content.length > DG_MAX_LINE_BYTES
              ? NULL
              : protobuf_c_message_unpack (kind->descriptor, NULL, field->content.length,
                                           (const guint8 *) field->content.text);
      if (message == NULL)
        return dg_reading_refuse_value (error, kind->name);
      const gboolean is_added = add_message (reader, field->number, message, error);
      protobuf_c_message_free_unpacked (message, NULL);
      if (!is_added)
        return FALSE;
    }
  return !reader->lacks_string ||
         dg_reading_refuse (error, _ ("a string is missing; the file may be cut short"));
}

/* Takes the first field of @rest. @wanted has a bit for each field's number. */
DG_ALWAYS_INLINE gboolean
add_next_field (Reader *reader, DgSpan *rest, guint wanted, GError **error)
{
  const gsize offset = (gsize) (rest->text - reader->file.text);
  DgWireField field;
  if (!starts_profile_field (*rest) || !dg_wire_take_field (rest, &field))
    dg_reading_refuse (error, "%s",
                       rest->length == 0 ? _ ("the file is cut short")
                                         : _ ("this is no field of a pprof profile"));
  else if (field.number > LAST_FIELD || (wanted >> field.number & 1) == 0 ||
           (!g_cancellable_set_error_if_cancelled (reader->reading->options->cancellable, error) &&
            add_field (reader, &field, error)))
    return TRUE;
  return dg_reading_blame_byte (offset, error);
}

/* It also checks the outline of the whole file, and finds what lies between the samples. */
static gboolean
add_strings (Reader *reader, GError **error)
{
  GArray *tables = reader->tables;
  for (DgSpan rest = reader->file; rest.length > 0;)
    {
      const char *start = rest.text;
      if (!add_next_field (reader, &rest, 1U << STRINGS, error))
        return FALSE;
      if ((guint8) *start >> 3 == SAMPLES)
        continue;
      if (tables->len > 0 && start - dg_span_end (g_array_index (tables, DgSpan, tables->len - 1)) <
                                 LEAST_SKIPPED_BYTES)
        start = g_array_index (tables, DgSpan, --tables->len).text;
      g_array_append_vals (tables, &(DgSpan){ start, (gsize) (rest.text - start) }, 1);
    }
  return TRUE;
}

static gboolean
add_tables (Reader *reader, guint wanted, GError **error)
{
  for (guint i = 0; i < reader->tables->len; i++)
    for (DgSpan rest = g_array_index (reader->tables, DgSpan, i); rest.length > 0;)
      if (!add_next_field (reader, &rest, wanted, error))
        return FALSE;
  return TRUE;
}

/* The last pass. It gives up the file as it goes, to make room for what it builds. */
static gboolean
walk_samples (Reader *reader, GError **error)
{
  gsize n_dropped = 0;
  for (DgSpan rest = reader->file; rest.length > 0;)
    {
      const gsize offset = reader->file.length - rest.length;
      if (offset > n_dropped + DROPPED_AT_ONCE)
        {
          dg_pprof_stacks_forget (reader->stacks);
          dg_drop_pages ((gpointer) reader->file.text, n_dropped = offset);
        }
      if (!add_next_field (reader, &rest, 1U << SAMPLES, error))
        return FALSE;
    }
  return dg_stack_repeats_finish (&reader->repeats, error);
}

/* Producers list a count of samples or blocks, and then what those amount to. */
static void
relate_types (const Reader *reader)
{
  const gboolean samples_bytes = g_strcmp0 (reader->period_type.unit, "bytes") == 0;
  if (samples_bytes && reader->period == 1)
    reader->reading->facts->traits = &traits[1];
  guint counter = G_MAXUINT;
  for (guint i = 0; i < reader->types->len; i++)
    {
      Type *type = get_type (reader, i);
      if (g_regex_match_simple ("(samples?|objects|allocations|contentions)$", type->name, 0, 0))
        counter = i;
      type->counter = counter;
      type->sizer = G_MAXUINT;
      type->has_unit_of_period = g_strcmp0 (type->unit, reader->period_type.unit) == 0;
      if (samples_bytes && counter != G_MAXUINT && g_str_equal (type->unit, "bytes"))
        type->sizer = get_type (reader, counter)->sizer = i;
    }
}

static gboolean
add_events (Reader *reader, GError **error)
{
  const guint n_types = reader->types->len;
  if (n_types == 0)
    return dg_reading_refuse (error, _ ("“%s” is missing"), "sample_type");
  /* The first event is the one that is shown. */
  guint first = n_types - 1;
  for (guint i = 0; i < n_types; i++)
    if (g_str_equal (get_type (reader, i)->name, reader->default_type))
      first = i;
  for (guint i = 0; i < n_types; i++)
    {
      Type *type = get_type (reader, i == 0 ? first : i - (i <= first));
      g_autofree char *name = g_strdelimit (
          g_strdup (g_strcmp0 (type->name, "") != 0 ? type->name : DG_EVENT_SAMPLES), " \t\r", '_');
      type->column = dg_reading_add_event (reader->reading, name, type->unit);
      if (!dg_profile_builder_check (reader->reading->builder, error))
        return FALSE;
      if (type->column != i)
        return dg_reading_refuse (error, _ ("two sample types have the same name"));
    }
  relate_types (reader);
  return TRUE;
}

static gboolean
add_samples (Reader *reader, GError **error)
{
  g_autoptr (DgStackWalk) walk = dg_stack_walk_new (reader->reading);
  dg_pprof_stacks_begin (reader->stacks, walk);
  dg_stack_walk_begin_part (walk);
  dg_stack_repeats_init (&reader->repeats, walk, reader->types->len, dg_pprof_stacks_enter,
                         reader->stacks);
  const gboolean is_added = walk_samples (reader, error);
  dg_stack_repeats_clear (&reader->repeats);
  return is_added && dg_stack_walk_finish (walk, error);
}

static gboolean
read_pprof (DgReading *reading, GError **error)
{
  g_autoptr (GByteArray) bytes = dg_reading_take_all (reading, error);
  if (bytes == NULL)
    return FALSE;
  g_autoptr (GArray) tables = g_array_new (FALSE, FALSE, sizeof (DgSpan));
  g_autoptr (GArray) strings = g_array_new (FALSE, FALSE, sizeof (DgId));
  g_autoptr (GArray) types = g_array_new (FALSE, FALSE, sizeof (Type));
  g_autoptr (GArray) functions = g_array_new (FALSE, FALSE, sizeof (DgSampleFrame));
  g_autoptr (DgPprofStacks) stacks = dg_pprof_stacks_new (bytes->len);
  Reader reader = { reading,
                    { (const char *) bytes->data, bytes->len },
                    tables,
                    strings,
                    types,
                    .default_type = "",
                    .base_label = dg_reading_intern (reading, dg_span_of (DG_PPROF_BASE_LABEL)),
                    .functions = functions,
                    .stacks = stacks };
  const guint before_locations = 1U << TYPES | 1U << MAPPINGS | 1U << FUNCTIONS |
                                 1U << PERIOD_TYPE | 1U << PERIOD | 1U << DEFAULT_TYPE;
  const gboolean is_read = add_strings (&reader, error) &&
                           add_tables (&reader, before_locations, error) &&
                           add_tables (&reader, 1U << LOCATIONS, error) &&
                           add_events (&reader, error) && add_samples (&reader, error);
  dg_id_map_clear (&reader.object_of_mapping);
  dg_id_map_clear (&reader.function_of_id);
  return is_read;
}

/* There is no magic number. Text has none of the bytes that tag a message's first fields. */
static gboolean
detect (DgSpan head)
{
  gboolean is_binary = FALSE;
  guint n_fields = 0;
  for (DgWireField field;
       head.length > 0 && starts_profile_field (head) && dg_wire_take_field (&head, &field);
       n_fields++)
    {
      if (field.number > LAST_FIELD)
        return FALSE;
      is_binary |= (field.number == STRINGS && field.content.length == 0) ||
                   (field.number < STRINGS && (dg_span_starts_with (field.content, "\x08") ||
                                               dg_span_find (field.content, "\x12") != NULL));
    }
  return head.length == 0 && n_fields > 1 && is_binary;
}

const DgFormat dg_format_pprof = { "pprof", traits, G_N_ELEMENTS (traits), detect, read_pprof };
