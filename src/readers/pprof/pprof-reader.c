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
#include "readers/pprof/pprof.pb-c.h"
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

/* A location with many inlined frames could make a small file take hours. */
#define MOST_FRAMES_PER_BYTE 16
#define DROPPED_AT_ONCE ((gsize) 16 << 20)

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

/* A range of the frames, the outermost first. It is empty for an id that no location has. */
typedef struct
{
  guint32 start;
  guint32 end;
} Location;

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
  DgId base_label;
  DgIdMap object_of_mapping;
  /* Indices into the arrays after them. */
  DgIdMap function_of_id;
  DgIdMap location_of_id;
  /* Of DgSampleFrame, of Location and of DgSampleFrame. */
  GArray *functions;
  GArray *locations;
  GArray *frames;
  /* By id, for the low ones that are all that most files use. */
  const Location *low_locations;
  gsize n_low_locations;
  DgStackWalk *walk;
  DgStackRepeats repeats;
  /* The varints of a sample's locations, where they are not packed in one field. */
  GString *unpacked;
  /* Those of the stack that the walk is at. */
  DgSpan last_stack;
  /* Of guint32: the depth after so many of its bytes, counted from the end. */
  GArray *depths;
  /* How many more frames the samples may stand for. */
  gint64 allowance;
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
  if (G_LIKELY (rest->length > 0 && (guint8) rest->text[0] < 0x80))
    {
      *value = (guint8) rest->text[0];
      *rest = dg_span_drop_first (*rest, 1);
      return TRUE;
    }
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
DG_ALWAYS_INLINE gboolean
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
  dg_id_map_set (&reader->location_of_id, location->id, reader->locations->len);
  const guint32 start = reader->frames->len;
  for (gsize i = MAX (location->n_lines, 1); i-- > 0;)
    {
      const Pprof__Line *line = location->n_lines > 0 ? location->lines[i] : &(Pprof__Line){ 0 };
      const DgId function = dg_id_map_get (&reader->function_of_id, line->function);
      if (function == DG_NO_ID && line->function != 0)
        return refuse_id ("function", line->function, error);
      DgSampleFrame frame = function != DG_NO_ID
                                ? g_array_index (reader->functions, DgSampleFrame, function)
                                : (DgSampleFrame){ 0 };
      if (frame.name == DG_EMPTY_STRING)
        frame.name = dg_reading_intern (reader->reading, dg_span_of (DG_UNKNOWN_FRAME));
      frame.object = object;
      frame.line = (guint32) CLAMP (line->number, 0, G_MAXINT32);
      g_array_append_val (reader->frames, frame);
    }
  g_array_append_vals (reader->locations, &(Location){ start, reader->frames->len }, 1);
  return dg_reading_check_count (reader->frames->len, error);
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

static inline Location
find_location (const Reader *reader, guint64 id)
{
  if (id < reader->n_low_locations)
    return reader->low_locations[id];
  const DgId index = dg_id_map_get (&reader->location_of_id, id);
  return index != DG_NO_ID ? g_array_index (reader->locations, Location, index) : (Location){ 0 };
}

/* The bytes of the whole locations that both end in. */
static gsize
count_shared_bytes (DgSpan a, DgSpan b)
{
  const gsize most = MIN (a.length, b.length);
  const char *ends[] = { dg_span_end (a), dg_span_end (b) };
  gsize n = 0;
  while (n + 8 <= most && memcmp (ends[0] - n - 8, ends[1] - n - 8, 8) == 0)
    n += 8;
  while (n < most && *(ends[0] - n - 1) == *(ends[1] - n - 1))
    n++;
  while (n > 0 && ((n < a.length && (guint8) * (ends[0] - n - 1) >= 0x80) ||
                   (n < b.length && (guint8) * (ends[1] - n - 1) >= 0x80)))
    n--;
  return n;
}

static inline gboolean
enter_places (Reader *reader, const DgId *places, guint32 *n_places, GError **error)
{
  dg_stack_walk_enter (reader->walk, places, *n_places);
  reader->allowance -= *n_places;
  *n_places = 0;
  return reader->allowance >= 0 ||
         dg_reading_refuse_size (
             error, _ ("its stacks hold more inlined frames than the limit of %u per byte"),
             MOST_FRAMES_PER_BYTE);
}

/* The innermost location comes first, so it takes them from the end. */
static gboolean
enter_stack (gpointer data, DgSpan whole, GError **error)
{
  Reader *reader = data;
  const gsize n_shared = count_shared_bytes (whole, reader->last_stack);
  reader->last_stack = whole;
  if (reader->depths->len <= whole.length)
    g_array_set_size (reader->depths, (guint) whole.length + 1);
  guint32 *depths = &g_array_index (reader->depths, guint32, 0);
  guint32 depth = depths[n_shared];
  dg_stack_walk_return (reader->walk, depth);
  const guint8 *start = (const guint8 *) whole.text;
  const guint8 *end = start + whole.length;
  if (start < end && end[-1] >= 0x80)
    return dg_reading_refuse_value (error, "samples");
  DgId places[64];
  guint32 n_places = 0;
  for (const guint8 *at = end - n_shared; at > start;)
    {
      guint64 id = *--at;
      for (; at > start && at[-1] >= 0x80; id = id << 7 | (*--at & 0x7f))
        if (id >> (64 - 7) != 0)
          return dg_reading_refuse_value (error, "samples");
      const Location location = find_location (reader, id);
      if (location.end == 0)
        return refuse_id ("location", id, error);
      for (DgId place = location.start; place < location.end; place++)
        {
          if (n_places == G_N_ELEMENTS (places) && !enter_places (reader, places, &n_places, error))
            return FALSE;
          places[n_places++] = place;
        }
      depths[end - at] = depth += location.end - location.start;
    }
  return enter_places (reader, places, &n_places, error);
}

static DgSpan
join_locations (Reader *reader, DgSpan earlier, DgSpan more)
{
  if (earlier.length == 0)
    return more;
  reader->last_stack = DG_NO_SPAN;
  if (earlier.text != reader->unpacked->str)
    g_string_append_len (g_string_truncate (reader->unpacked, 0), earlier.text,
                         (gssize) earlier.length);
  g_string_append_len (reader->unpacked, more.text, (gssize) more.length);
  return (DgSpan){ reader->unpacked->str, reader->unpacked->len };
}

static gboolean
add_sample (Reader *reader, DgSpan sample, GError **error)
{
  gint64 values[DG_MAX_EVENTS];
  guint n_values = 0;
  DgSpan stack = DG_NO_SPAN;
  for (Field field; sample.length > 0;)
    {
      if (!take_field (&sample, &field))
        return dg_reading_refuse_value (error, "samples");
      if (field.number == STACK)
        stack = join_locations (reader, stack, field.content);
      for (guint64 value; field.number == VALUES && field.content.length > 0; n_values++)
        if (take_varint (&field.content, &value))
          values[n_values % DG_MAX_EVENTS] = (gint64) value;
        else
          return dg_reading_refuse_value (error, "samples");
      for (Field label; field.number == LABELS && take_field (&field.content, &label);)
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
  gsize n_dropped = 0;
  for (DgSpan rest = reader->file; rest.length > 0;)
    {
      const gsize offset = reader->file.length - rest.length;
      /* The samples' pass is the last, and makes room for what it builds. */
      if (wanted == 1U << SAMPLES && offset > n_dropped + DROPPED_AT_ONCE)
        {
          reader->last_stack = DG_NO_SPAN;
          dg_drop_pages ((gpointer) reader->file.text, n_dropped = offset);
        }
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
  return TRUE;
}

static gboolean
add_samples (Reader *reader, GError **error)
{
  const gsize n_low = (gsize) 2 * reader->locations->len;
  g_autofree Location *low = g_new (Location, n_low);
  for (gsize id = 0; id < n_low; id++)
    low[id] = find_location (reader, id);
  reader->low_locations = low;
  reader->n_low_locations = n_low;
  g_autoptr (DgStackWalk) walk = reader->walk = dg_stack_walk_new (reader->reading);
  dg_stack_walk_add_places (walk, (gconstpointer) reader->frames->data, reader->frames->len);
  dg_stack_walk_begin_part (walk);
  dg_stack_repeats_init (&reader->repeats, walk, reader->types->len, enter_stack, reader);
  const gboolean is_added = add_fields (reader, 1U << SAMPLES, error) &&
                            dg_stack_repeats_finish (&reader->repeats, error);
  dg_stack_repeats_clear (&reader->repeats);
  return is_added && dg_stack_walk_finish (walk, error);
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
  g_autoptr (GArray) functions = g_array_new (FALSE, FALSE, sizeof (DgSampleFrame));
  g_autoptr (GArray) locations = g_array_new (FALSE, FALSE, sizeof (Location));
  g_autoptr (GString) unpacked = g_string_new (NULL);
  g_autoptr (GArray) depths = g_array_new (FALSE, TRUE, sizeof (guint32));
  Reader reader = { reading,
                    { (const char *) bytes->data, bytes->len },
                    strings,
                    types,
                    .default_type = "",
                    .base_label = dg_reading_intern (reading, dg_span_of (DG_PPROF_BASE_LABEL)),
                    .functions = functions,
                    .locations = locations,
                    .frames = frames,
                    .unpacked = unpacked,
                    .last_stack = DG_NO_SPAN,
                    .depths = depths,
                    .allowance = DG_MAX_HELD_ENTRIES + (gint64) bytes->len * MOST_FRAMES_PER_BYTE };
  const guint tables = 1U << TYPES | 1U << MAPPINGS | 1U << FUNCTIONS | 1U << PERIOD_TYPE |
                       1U << PERIOD | 1U << DEFAULT_TYPE;
  const gboolean is_read = add_fields (&reader, 1U << STRINGS, error) &&
                           add_fields (&reader, tables, error) &&
                           add_fields (&reader, 1U << LOCATIONS, error) &&
                           add_events (&reader, error) && add_samples (&reader, error);
  dg_id_map_clear (&reader.object_of_mapping);
  dg_id_map_clear (&reader.function_of_id);
  dg_id_map_clear (&reader.location_of_id);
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
