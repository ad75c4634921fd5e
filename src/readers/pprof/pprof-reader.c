/* pprof's protocol buffer. Fields come in any order and refer to each other, so the file is held
 * and gone through several times: for its strings first, and for its samples last.
 * protobuf-c unpacks one entry of a table at a time, since a whole profile takes ten times its
 * size. Samples are only lists of numbers, and too many to allocate each. */
#include <glib/gi18n.h>
#include <math.h>

#include "model/id-map.h"
#include "model/profile-limits.h"
#include "readers/formats.h"
#include "readers/pprof/pprof-base.h"
#include "readers/pprof/pprof.pb-c.h"
#include "readers/sampled/frame-names.h"
#include "readers/stacks/stack-walk.h"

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

typedef struct
{
  guint64 number;
  ProtobufCWireType type;
  /* All after its tag and length. A list is the same, whether packed in one field or in many. */
  DgSpan content;
  guint64 value;
} Field;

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
  /* Of DgId and of Type. */
  GArray *strings;
  GArray *types;
  Type period_type;
  gint64 period;
  const char *default_type;
  DgIdMap object_of_mapping;
  /* Indices into @frames. A location's are the outermost first, and end at one without a name. */
  DgIdMap frame_of_function;
  DgIdMap frames_of_location;
  GArray *frames;
  DgStackWalk *walk;
  /* The varints of the current sample's locations. */
  GString *stack;
  /* An index into the strings was out of range. */
  gboolean lacks_string;
} Reader;

static const DgTraits traits[] = {
  { "pprof", "pprof", .is_sampled = TRUE, .places_calls = TRUE },
  /* A heap profile that records every allocation. */
  { "pprof-traced", "pprof", .traces_stacks = TRUE, .places_calls = TRUE },
};

static inline gboolean
take_varint (DgSpan *rest, guint64 *value)
{
  *value = 0;
  for (guint shift = 0; rest->length > 0 && shift < 64; shift += 7)
    {
      const guint8 byte = (guint8) rest->text[0];
      *rest = dg_span_drop_first (*rest, 1);
      *value |= (guint64) (byte & 0x7f) << shift;
      if (byte < 0x80)
        return TRUE;
    }
  return FALSE;
}

/* If the field is cut short, it fails and leaves nothing in @rest. */
static inline gboolean
take_field (DgSpan *rest, Field *field)
{
  guint64 tag;
  if (!take_varint (rest, &tag) || tag >> 3 == 0)
    return FALSE;
  *field = (Field){ tag >> 3, tag % 8, *rest, 0 };
  if (field->type == PROTOBUF_C_WIRE_TYPE_32BIT || field->type == PROTOBUF_C_WIRE_TYPE_64BIT)
    field->value = field->type == PROTOBUF_C_WIRE_TYPE_32BIT ? 4 : 8;
  else if (field->type > PROTOBUF_C_WIRE_TYPE_LENGTH_PREFIXED || !take_varint (rest, &field->value))
    return FALSE;
  if (field->type == PROTOBUF_C_WIRE_TYPE_VARINT)
    {
      field->content.length -= rest->length;
      return TRUE;
    }
  field->content = (DgSpan){ rest->text, MIN (field->value, rest->length) };
  *rest = dg_span_drop_first (*rest, field->content.length);
  return field->content.length == field->value;
}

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
refuse_id (const char *kind, guint64 id, GError **error)
{
  g_autofree char *name = g_strdup_printf ("%s %" G_GUINT64_FORMAT, kind, id);
  return dg_reading_refuse (error, _ ("“%s” is missing"), name);
}

static gboolean
add_location (Reader *reader, const Pprof__Location *location, GError **error)
{
  /* Go leaves out the mappings of some profiles, and pprof accepts that. */
  DgId object = dg_id_map_get (&reader->object_of_mapping, location->mapping);
  object = object != DG_NO_ID ? object : DG_EMPTY_STRING;
  dg_id_map_set (&reader->frames_of_location, location->id, reader->frames->len);
  for (gsize i = MAX (location->n_lines, 1); i-- > 0;)
    {
      const Pprof__Line *line = location->n_lines > 0 ? location->lines[i] : &(Pprof__Line){ 0 };
      const DgId function = dg_id_map_get (&reader->frame_of_function, line->function);
      if (function == DG_NO_ID && line->function != 0)
        return refuse_id ("function", line->function, error);
      DgSampleFrame frame = function != DG_NO_ID
                                ? g_array_index (reader->frames, DgSampleFrame, function)
                                : (DgSampleFrame){ 0 };
      if (frame.name == DG_EMPTY_STRING)
        frame.name = dg_reading_intern (reader->reading, dg_span_of (DG_UNKNOWN_FRAME));
      frame.object = object;
      frame.line = (guint32) CLAMP (line->number, 0, G_MAXINT32);
      g_array_append_val (reader->frames, frame);
    }
  g_array_append_vals (reader->frames, &(DgSampleFrame){ 0 }, 1);
  return dg_reading_check_count (reader->frames->len, error);
}

/* How many samples a value was estimated from. */
static gint64
count_samples (const Reader *reader, guint index, const gint64 *values)
{
  const Type *type = get_type (reader, index);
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
  return value > 0 ? MAX (dg_cost_round (n), 1) : 0;
}

/* The innermost location comes first, so it takes them from the end. */
static gboolean
enter_stack (const Reader *reader, DgSpan stack, GError **error)
{
  while (stack.length > 0)
    {
      const char *end = dg_span_end (stack);
      do
        stack.length--;
      while (stack.length > 0 && (guint8) stack.text[stack.length - 1] >= 0x80);
      DgSpan last = dg_span_between (dg_span_end (stack), end);
      guint64 location;
      if (!take_varint (&last, &location))
        return dg_reading_refuse_value (error, "samples");
      const DgId first = dg_id_map_get (&reader->frames_of_location, location);
      if (first == DG_NO_ID)
        return refuse_id ("location", location, error);
      for (const DgSampleFrame *frame = &g_array_index (reader->frames, DgSampleFrame, first);
           frame->name != DG_EMPTY_STRING; frame++)
        if (!dg_stack_walk_enter (reader->walk, *frame))
          return dg_stack_walk_finish (reader->walk, error);
    }
  return TRUE;
}

static gboolean
add_sample (Reader *reader, DgSpan sample, GError **error)
{
  gint64 values[DG_MAX_EVENTS];
  guint n_values = 0;
  g_string_truncate (reader->stack, 0);
  for (Field field; sample.length > 0;)
    {
      if (!take_field (&sample, &field))
        return dg_reading_refuse_value (error, "samples");
      if (field.number == STACK)
        g_string_append_len (reader->stack, field.content.text, (gssize) field.content.length);
      for (guint64 value; field.number == VALUES && field.content.length > 0; n_values++)
        if (take_varint (&field.content, &value))
          values[n_values % DG_MAX_EVENTS] = (gint64) value;
        else
          return dg_reading_refuse_value (error, "samples");
      for (Field label; field.number == LABELS && take_field (&field.content, &label);)
        if (label.number == LABEL_KEY &&
            g_str_equal (get_string (reader, (gint64) label.value), DG_PPROF_BASE_LABEL))
          return dg_reading_refuse (
              error, _ ("this is a pprof diff; open the two profiles that it was made from"));
    }
  if (n_values != reader->types->len)
    return dg_reading_refuse (error, _ ("“%s” and “%s” differ in length"), "value", "sample_type");
  const DgSpan stack = { reader->stack->str, reader->stack->len };
  if (!dg_stack_walk_recall (reader->walk, stack) && !enter_stack (reader, stack, error))
    return FALSE;
  DgCost costs[DG_MAX_EVENTS];
  gint64 n_samples[DG_MAX_EVENTS];
  for (guint i = 0; i < n_values; i++)
    {
      costs[get_type (reader, i)->column] = values[i];
      n_samples[get_type (reader, i)->column] = count_samples (reader, i, values);
    }
  dg_stack_walk_charge (reader->walk, costs, n_samples);
  return TRUE;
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
      dg_id_map_set (&reader->frame_of_function, function->id, reader->frames->len);
      g_array_append_val (reader->frames, frame);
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
  return dg_reading_check_count (MAX (reader->frames->len, reader->types->len), error);
}

static gboolean
add_field (Reader *reader, const Field *field, GError **error)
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

/* @wanted has a bit for each field's number. */
static gboolean
add_fields (Reader *reader, guint wanted, GError **error)
{
  for (DgSpan rest = reader->file; rest.length > 0;)
    {
      const gsize offset = reader->file.length - rest.length;
      Field field;
      if (!starts_profile_field (rest) || !take_field (&rest, &field))
        dg_reading_refuse (error, "%s",
                           rest.length == 0 ? _ ("the file is cut short")
                                            : _ ("this is no field of a pprof profile"));
      else if (field.number > LAST_FIELD || (wanted >> field.number & 1) == 0 ||
               (!g_cancellable_set_error_if_cancelled (reader->reading->options->cancellable,
                                                       error) &&
                add_field (reader, &field, error)))
        continue;
      return dg_reading_blame_byte (offset, error);
    }
  return TRUE;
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
  reader->walk = dg_stack_walk_new (reader->reading);
  dg_stack_walk_begin_part (reader->walk);
  return TRUE;
}

static gboolean
read_pprof (DgReading *reading, GError **error)
{
  g_autoptr (GByteArray) bytes = dg_reading_take_all (reading, error);
  if (bytes == NULL)
    return FALSE;
  g_autoptr (GArray) strings = g_array_new (FALSE, FALSE, sizeof (DgId));
  g_autoptr (GArray) types = g_array_new (FALSE, FALSE, sizeof (Type));
  g_autoptr (GArray) frames = g_array_new (FALSE, FALSE, sizeof (DgSampleFrame));
  g_autoptr (GString) stack = g_string_new (NULL);
  Reader reader = { reading,
                    { (const char *) bytes->data, bytes->len },
                    strings,
                    types,
                    .default_type = "",
                    .frames = frames,
                    .stack = stack };
  const guint tables = 1U << TYPES | 1U << MAPPINGS | 1U << FUNCTIONS | 1U << PERIOD_TYPE |
                       1U << PERIOD | 1U << DEFAULT_TYPE;
  gboolean is_read = add_fields (&reader, 1U << STRINGS, error) &&
                     add_fields (&reader, tables, error) &&
                     add_fields (&reader, 1U << LOCATIONS, error) && add_events (&reader, error) &&
                     add_fields (&reader, 1U << SAMPLES, error);
  g_clear_pointer (&bytes, g_byte_array_unref);
  is_read = is_read && dg_stack_walk_finish (reader.walk, error);
  g_clear_pointer (&reader.walk, dg_stack_walk_free);
  dg_id_map_clear (&reader.object_of_mapping);
  dg_id_map_clear (&reader.frame_of_function);
  dg_id_map_clear (&reader.frames_of_location);
  return is_read;
}

/* There is no magic number. Text has none of the bytes that tag a message's first fields. */
static gboolean
detect (DgSpan head)
{
  gboolean is_binary = FALSE;
  guint n_fields = 0;
  for (Field field; head.length > 0 && starts_profile_field (head) && take_field (&head, &field);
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
