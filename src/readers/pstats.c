/* What Python's cProfile dumps, in the marshal format:
 *   {(file, line, name): (outer calls, calls, own time, time, {caller: (calls, outer calls, own
 *   time, time)})}
 * Only that shape is parsed, so nothing nests without bound. */
#include <glib/gi18n.h>
#include <math.h>

#include "model/huge-pages.h"
#include "model/id-map.h"
#include "model/profile-limits.h"
#include "readers/formats.h"

#define NANOSECONDS 1e9
/* In a type's byte: later objects can refer to this one by its number. */
#define IS_NUMBERED 0x80
#define DIGIT_BITS 15
#define MOST_DIGITS 5
#define RECORDS_AHEAD 16
#define BLOCK_SIZE (128U << 10)

typedef enum
{
  OTHER,
  NUMBER,
  TEXT,
  FUNCTION,
} Kind;

typedef struct
{
  Kind kind;
  /* A string, or an index into the functions. */
  DgId id;
  double number;
} Object;

/* What is kept of an object that has a number. It is small, as references come in no order. */
typedef struct
{
  guint kind : 2;
  /* For a NUMBER, an index into the numbers. */
  guint id : 30;
} Numbered;

typedef struct
{
  DgId file;
  DgId name;
  guint32 line;
  /* Another function of the file has the same name, as methods and lambdas do. */
  gboolean shares_name;
  DgId symbol;
} Function;

typedef struct
{
  /* DG_NO_ID for the callee's own time. */
  DgId caller;
  DgId callee;
  gint64 count;
  DgCost time;
} Record;

typedef struct
{
  DgReading *reading;
  GByteArray *block;
  /* Of the block; and how many bytes of the file have been in it. */
  DgSpan rest;
  gsize n_read;
  GError *failure;
  GArray *numbered;
  GArray *numbers;
  GArray *functions;
  GArray *records;
  /* From a file and name to the first function that has them. */
  DgIdMap namesakes;
  gboolean is_cut;
} Reader;

static Function *
get_function (const Reader *reader, DgId index)
{
  return &g_array_index (reader->functions, Function, index);
}

static void
refill (Reader *reader, gsize n)
{
  const gsize n_kept = reader->rest.length;
  gsize n_new = 0;
  if (n > DG_MAX_LINE_BYTES && reader->failure == NULL)
    dg_reading_refuse_length (&reader->failure);
  memmove (reader->block->data, reader->rest.text, n_kept);
  g_byte_array_set_size (reader->block, (guint) MIN (n, DG_MAX_LINE_BYTES) + BLOCK_SIZE);
  if (reader->failure == NULL && dg_reading_check_size (reader->n_read, &reader->failure))
    g_input_stream_read_all (reader->reading->stream, reader->block->data + n_kept,
                             reader->block->len - n_kept, &n_new,
                             reader->reading->options->cancellable, &reader->failure);
  dg_use_huge_pages (reader->records->data);
  reader->n_read += n_new;
  reader->rest = (DgSpan){ (const char *) reader->block->data, n_kept + n_new };
  reader->is_cut |= n > reader->rest.length;
}

static inline DgSpan
take_bytes (Reader *reader, gsize n)
{
  if (G_UNLIKELY (n > reader->rest.length))
    refill (reader, n);
  const DgSpan taken = { reader->rest.text, MIN (n, reader->rest.length) };
  reader->rest = dg_span_drop_first (reader->rest, taken.length);
  return taken;
}

DG_ALWAYS_INLINE guint64
take_integer (Reader *reader, gsize size)
{
  const DgSpan bytes = take_bytes (reader, size);
  guint64 value = 0;
  if (G_LIKELY (bytes.length == size))
    memcpy (&value, bytes.text, size);
  return GUINT64_FROM_LE (value);
}

static inline char
peek_type (Reader *reader)
{
  if (G_UNLIKELY (reader->rest.length == 0))
    refill (reader, 1);
  return (char) (reader->rest.length > 0 ? reader->rest.text[0] & ~IS_NUMBERED : 0);
}

/* Returns the number that the object gets, or DG_NO_ID. */
static inline DgId
take_type (Reader *reader)
{
  if ((take_integer (reader, 1) & IS_NUMBERED) == 0)
    return DG_NO_ID;
  return g_array_append_vals (reader->numbered, &(Numbered){ OTHER, 0 }, 1)->len - 1;
}

static void
remember (const Reader *reader, DgId number, const Object *object)
{
  if (number != DG_NO_ID)
    g_array_index (reader->numbered, Numbered, number) =
        (Numbered){ object->kind,
                    object->kind == NUMBER
                        ? g_array_append_val (reader->numbers, object->number)->len - 1
                        : object->id };
}

static inline Object
recall (const Reader *reader, guint64 number)
{
  if (number >= reader->numbered->len)
    return (Object){ OTHER, 0, 0 };
  const Numbered kept = g_array_index (reader->numbered, Numbered, number);
  return (Object){ kept.kind, kept.id,
                   kept.kind == NUMBER ? g_array_index (reader->numbers, double, kept.id) : 0 };
}

DG_ALWAYS_INLINE gboolean
take_plain (Reader *reader, Kind kind, Object *object)
{
  const char type = peek_type (reader);
  const DgId number = take_type (reader);
  *object = (Object){ OTHER, 0, 0 };
  if (type == 'r')
    *object = recall (reader, take_integer (reader, 4));
  else if (type == 'i')
    *object = (Object){ NUMBER, 0, (gint32) take_integer (reader, 4) };
  else if (type == 'l')
    {
      const guint64 n_digits = take_integer (reader, 4);
      object->kind = n_digits <= MOST_DIGITS ? NUMBER : OTHER;
      for (int i = 0; object->kind == NUMBER && i < (int) n_digits; i++)
        object->number += ldexp ((double) take_integer (reader, 2), DIGIT_BITS * i);
    }
  else if (type == 'g')
    {
      memcpy (&object->number, &(guint64){ take_integer (reader, 8) }, sizeof object->number);
      object->kind = isfinite (object->number) ? NUMBER : OTHER;
    }
  else if (type != '\0' && strchr ("zZaAust", type) != NULL)
    {
      const DgSpan text = take_bytes (reader, take_integer (reader, strchr ("zZ", type) ? 1 : 4));
      *object = (Object){ TEXT, dg_reading_intern_name (reader->reading, text), 0 };
    }
  remember (reader, number, object);
  return object->kind == kind && !reader->is_cut;
}

static gboolean
take_tuple (Reader *reader, guint64 length, DgId *number)
{
  const char type = peek_type (reader);
  *number = take_type (reader);
  return (type == ')' || type == '(') &&
         (type == ')' ? take_integer (reader, 1) : take_integer (reader, 4)) == length;
}

/* "<built-in method __new__ of type object at 0x7f3a5c>" differs from run to run. */
static DgId
drop_address (const Reader *reader, DgId name)
{
  const char *text = dg_profile_builder_get_string (reader->reading->builder, name);
  const char *address = text[0] == '<' ? strstr (text, " at 0x") : NULL;
  if (address == NULL)
    return name;
  g_autofree char *shorter = g_strdup_printf ("%.*s>", (int) (address - text), text);
  return dg_reading_intern (reader->reading, dg_span_of (shorter));
}

static gboolean
take_function (Reader *reader, Object *object)
{
  if (peek_type (reader) == 'r')
    return take_plain (reader, FUNCTION, object);
  DgId number;
  Object file, line, name;
  if (!take_tuple (reader, 3, &number) || !take_plain (reader, TEXT, &file) ||
      !take_plain (reader, NUMBER, &line) || !take_plain (reader, TEXT, &name))
    return FALSE;

  Function function = { file.id, drop_address (reader, name.id),
                        (guint32) CLAMP (line.number, 0, G_MAXINT32), FALSE, DG_NO_ID };
  DgId index = dg_id_map_add (&reader->namesakes, dg_id_pair (function.file, function.name),
                              reader->functions->len);
  if (index < reader->functions->len && get_function (reader, index)->line != function.line)
    {
      function.shares_name = get_function (reader, index)->shares_name = TRUE;
      index = reader->functions->len;
    }
  if (index == reader->functions->len)
    g_array_append_val (reader->functions, function);
  *object = (Object){ FUNCTION, index, 0 };
  remember (reader, number, object);
  return TRUE;
}

/* A tuple starts with two counts and two times. A call's are the first and the last of them. */
static gboolean
take_record (Reader *reader, DgId caller, DgId callee)
{
  DgId number;
  Object figures[4];
  if (!take_tuple (reader, caller == DG_NO_ID ? 5 : 4, &number))
    return FALSE;
  for (gsize i = 0; i < G_N_ELEMENTS (figures); i++)
    if (!take_plain (reader, NUMBER, &figures[i]))
      return FALSE;
  const Record record = { caller, callee, dg_cost_round (MAX (figures[0].number, 0)),
                          dg_cost_round (figures[caller == DG_NO_ID ? 2 : 3].number *
                                         NANOSECONDS) };
  g_array_append_val (reader->records, record);
  return TRUE;
}

static gboolean
take_mark (Reader *reader, char type)
{
  if (peek_type (reader) != type)
    return FALSE;
  take_type (reader);
  return TRUE;
}

static gboolean
take_entry (Reader *reader)
{
  Object callee, caller;
  gboolean is_valid = take_function (reader, &callee) &&
                      take_record (reader, DG_NO_ID, callee.id) && take_mark (reader, '{');
  while (is_valid && !take_mark (reader, '0'))
    is_valid = take_function (reader, &caller) && take_record (reader, caller.id, callee.id);
  return is_valid;
}

static void
add_symbol (const Reader *reader, Function *function)
{
  DgProfileBuilder *builder = reader->reading->builder;
  if (function->shares_name)
    {
      g_autofree char *name = g_strdup_printf (
          "%s:%u", dg_profile_builder_get_string (builder, function->name), function->line);
      function->name = dg_reading_intern (reader->reading, dg_span_of (name));
    }
  function->symbol =
      dg_profile_builder_add_symbol (builder, DG_EMPTY_STRING, function->file, function->name);
}

static gboolean
add_records (const Reader *reader, GError **error)
{
  DgReading *reading = reader->reading;
  reading->facts->has_call_counts = reading->facts->callees_are_exact =
      reading->facts->lists_callers = TRUE;
  dg_reading_add_event (reading, "Time", "ns");
  dg_profile_builder_begin_part (reading->builder);
  for (guint i = 0; i < reader->functions->len; i++)
    add_symbol (reader, get_function (reader, i));
  for (guint i = 0; i < reader->records->len; i++)
    {
      const Record *record = &g_array_index (reader->records, Record, i);
      if (i + RECORDS_AHEAD < reader->records->len && record[RECORDS_AHEAD].caller != DG_NO_ID)
        __builtin_prefetch (get_function (reader, record[RECORDS_AHEAD].caller));
      const Function *callee = get_function (reader, record->callee);
      const Function *at =
          record->caller != DG_NO_ID ? get_function (reader, record->caller) : callee;
      if (record->caller == DG_NO_ID)
        dg_profile_builder_add_self (reading->builder, (DgLine){ at->symbol, at->file, at->line },
                                     &record->time, 1);
      else
        dg_profile_builder_add_call (
            reading->builder,
            (DgCallSite){ at->symbol, callee->symbol, at->file, at->line, record->count },
            &record->time, 1);
    }
  return dg_profile_builder_check (reading->builder, error);
}

static gboolean
read_pstats (DgReading *reading, GError **error)
{
  g_autoptr (GByteArray) block = g_byte_array_sized_new (BLOCK_SIZE);
  g_autoptr (GArray) numbered = g_array_new (FALSE, FALSE, sizeof (Numbered));
  g_autoptr (GArray) numbers = g_array_new (FALSE, FALSE, sizeof (double));
  g_autoptr (GArray) functions = g_array_new (FALSE, FALSE, sizeof (Function));
  g_autoptr (GArray) records = g_array_new (FALSE, FALSE, sizeof (Record));
  Reader reader = { reading,
                    block,
                    DG_NO_SPAN,
                    .numbered = numbered,
                    .numbers = numbers,
                    .functions = functions,
                    .records = records };
  gboolean is_valid = take_mark (&reader, '{');
  while (is_valid && !take_mark (&reader, '0'))
    is_valid = take_entry (&reader);
  dg_id_map_clear (&reader.namesakes);
  const gsize offset = reader.n_read - reader.rest.length;
  const gboolean is_cut = reader.is_cut;
  /* A packed file's checksum comes last. */
  while (!reader.is_cut)
    take_bytes (&reader, BLOCK_SIZE);
  if (reader.failure != NULL)
    {
      g_propagate_error (error, reader.failure);
      return FALSE;
    }
  if (is_valid)
    return add_records (&reader, error);
  dg_reading_refuse (error, "%s",
                     is_cut ? _ ("the file is cut short") : _ ("this is not what cProfile writes"));
  return dg_reading_blame_byte (offset, error);
}

/* There is no magic number, but a dictionary that is empty or starts with a key of three. */
static gboolean
detect (DgSpan head)
{
  const guint8 *at = (const guint8 *) head.text;
  if (head.length < 2 || (at[0] & ~IS_NUMBERED) != '{')
    return FALSE;
  const int type = at[1] & ~IS_NUMBERED;
  return head.length == 2 ? type == '0' : (type == ')' || type == '(') && at[2] == 3;
}

static const DgTraits traits = { "pstats", "cProfile", .lacks_objects = TRUE };

const DgFormat dg_format_pstats = { "cProfile", &traits, 1, detect, read_pstats };
