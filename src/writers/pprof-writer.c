/* A message is the sum of its pieces, so each sample is packed and written as a profile of its own.
 */
#include "model/plain-text.h"
#include "readers/pprof/pprof-base.h"
#include "readers/pprof/pprof.pb-c.h"
#include "writers/writer.h"

#define MAPPING_ID 1

typedef struct
{
  FILE *stream;
  gint64 n_strings;
  GByteArray *buffer;
} Writer;

static void
put (const Writer *writer, const Pprof__Profile *piece)
{
  g_byte_array_set_size (writer->buffer, (guint) pprof__profile__get_packed_size (piece));
  fwrite (writer->buffer->data, 1, pprof__profile__pack (piece, writer->buffer->data),
          writer->stream);
}

/* Returns its index. */
static gint64
put_string (Writer *writer, const char *text)
{
  g_autofree char *plain = dg_plain_text (text, 0);
  Pprof__Profile piece = PPROF__PROFILE__INIT;
  piece.n_strings = 1;
  piece.strings = &(ProtobufCBinaryData){ strlen (plain), (guint8 *) plain };
  put (writer, &piece);
  return writer->n_strings++;
}

static void
put_header (Writer *writer, const DgSharedEvent *event)
{
  static const char *const units[] = {
    [DG_UNIT_COUNT] = "count", [DG_UNIT_TIME] = "nanoseconds", [DG_UNIT_BYTES] = "bytes"
  };
  put_string (writer, "");
  /* The name may spell a unit, which is not that of the values. */
  g_autofree char *name = g_strndup (event->name, event->unit_size > 1 ? strcspn (event->name, "(")
                                                                       : strlen (event->name));
  Pprof__ValueType type = PPROF__VALUE_TYPE__INIT;
  type.name = put_string (writer, name);
  type.unit = put_string (writer, units[event->unit]);
  /* Without this, pprof looks for the program to find names in it. */
  Pprof__Mapping mapping = PPROF__MAPPING__INIT;
  mapping.id = MAPPING_ID;
  mapping.has_functions = TRUE;

  Pprof__Profile piece = PPROF__PROFILE__INIT;
  piece.n_types = piece.n_mappings = 1;
  piece.types = &(Pprof__ValueType *){ &type };
  piece.mappings = &(Pprof__Mapping *){ &mapping };
  put (writer, &piece);
}

/* Each row is one function and one location, both with the id @id. */
static void
put_row (Writer *writer, const DgRow *row, guint64 id)
{
  Pprof__Function function = PPROF__FUNCTION__INIT;
  function.id = id;
  function.name = put_string (writer, row->name[0] != '\0' ? row->name : "[unknown]");
  function.file = put_string (writer, row->file);
  Pprof__Line line = PPROF__LINE__INIT;
  line.function = id;
  Pprof__Location location = PPROF__LOCATION__INIT;
  location.id = id;
  location.mapping = MAPPING_ID;
  location.n_lines = 1;
  location.lines = &(Pprof__Line *){ &line };

  Pprof__Profile piece = PPROF__PROFILE__INIT;
  piece.n_functions = piece.n_locations = 1;
  piece.functions = &(Pprof__Function *){ &function };
  piece.locations = &(Pprof__Location *){ &location };
  put (writer, &piece);
}

/* @label may be NULL. */
static void
put_sample (const Writer *writer, const GArray *path, gint64 value, Pprof__Label *label)
{
  Pprof__Sample sample = PPROF__SAMPLE__INIT;
  sample.n_locations = path->len;
  sample.locations = &g_array_index (path, guint64, 0);
  sample.n_values = 1;
  sample.values = &value;
  sample.n_labels = label != NULL;
  sample.labels = &label;

  Pprof__Profile piece = PPROF__PROFILE__INIT;
  piece.n_samples = value != 0;
  piece.samples = &(Pprof__Sample *){ &sample };
  put (writer, &piece);
}

gboolean
dg_pprof_write (const DgWriting *writing, const GArray *stacks, GError **error G_GNUC_UNUSED)
{
  const DgComparison *comparison = writing->diff->comparison;
  const DgSharedEvent *event = dg_deltas_get_event (writing->diff->deltas);
  g_autoptr (GByteArray) buffer = g_byte_array_sized_new (1024);
  Writer writer = { writing->stream, 0, buffer };
  put_header (&writer, event);
  Pprof__Label base = PPROF__LABEL__INIT;
  base.key = put_string (&writer, DG_PPROF_BASE_LABEL);
  base.text = put_string (&writer, "true");
  for (DgId row = 0; row < comparison->n_rows; row++)
    put_row (&writer, &comparison->rows[row], (guint64) row + 1);

  const DgStackNode *nodes = (const DgStackNode *) (const void *) stacks->data;
  g_autoptr (GArray) path = g_array_new (FALSE, FALSE, sizeof (guint64));
  for (DgId leaf = 0; leaf < stacks->len && dg_writing_goes_on (writing); leaf++)
    {
      const DgCost *self = nodes[leaf].costs[DG_SELF];
      if (self[DG_BEFORE] == 0 && self[DG_AFTER] == 0)
        continue;
      g_array_set_size (path, 0);
      for (DgId id = leaf; id != DG_NO_ID; id = nodes[id].parent)
        g_array_append_vals (path, &(guint64){ (guint64) nodes[id].row + 1 }, 1);
      if (!comparison->single)
        put_sample (&writer, path, dg_cost_multiply (self[DG_BEFORE], -event->unit_size), &base);
      put_sample (&writer, path, dg_cost_multiply (self[DG_AFTER], event->unit_size), NULL);
    }
  return TRUE;
}
