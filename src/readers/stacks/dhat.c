/* The JSON of Valgrind's DHAT and of Rust's dhat crate: sums for each stack that allocates.
 * The files of several processes may be joined, and are then parts. */
#include <glib/gi18n.h>

#include "readers/formats.h"
#include "readers/input/json-stream.h"
#include "readers/stacks/stack-walk.h"
#include "readers/stacks/valgrind-frame.h"

#define KNOWN_VERSION 2

enum
{
  ROOT,
  VERSION,
  MODE,
  FRAMES,
  FRAME,
  POINTS,
  POINT,
  FIRST_COST,
  N_COSTS = 8,
};

typedef struct
{
  DgCost costs[N_COSTS];
  /* Where its frames end among those of all points. */
  guint32 end;
} Point;

typedef struct
{
  DgReading *reading;
  const char *const *events;
  DgId command;
  gint64 pid;
  /* Of DgSampleFrame and of Point; then the points' indices into the first, innermost first. */
  GArray *frames;
  GArray *points;
  GArray *stacks;
  Point point;
  /* Each mode has the first few of the costs. */
  guint n_costs;
  gboolean has_points;
} Reader;

static const DgJsonField fields[] = {
  [ROOT] = { ROOT, DG_JSON_OBJECT, NULL, 0 },
  [VERSION] = { ROOT, DG_JSON_INDEX, "dhatFileVersion", 0 },
  [MODE] = { ROOT, DG_JSON_TEXT, "mode", 0 },
  [FRAMES] = { ROOT, DG_JSON_ARRAY, "ftbl", 0 },
  [FRAME] = { FRAMES, DG_JSON_TEXT, NULL, 0 },
  [POINTS] = { ROOT, DG_JSON_ARRAY, "pps", 0 },
  [POINT] = { POINTS, DG_JSON_OBJECT, NULL, 0 },
  [FIRST_COST] = { POINT, DG_JSON_INTEGER, "tb", 0 },
  { POINT, DG_JSON_INTEGER, "tbk", 0 },
  { POINT, DG_JSON_INTEGER, "gb", 0 },
  { POINT, DG_JSON_INTEGER, "gbk", 0 },
  { POINT, DG_JSON_INTEGER, "eb", 0 },
  { POINT, DG_JSON_INTEGER, "ebk", 0 },
  { POINT, DG_JSON_INTEGER, "rb", 0 },
  { POINT, DG_JSON_INTEGER, "wb", 0 },
  { POINT, DG_JSON_INDICES, "fs", DG_JSON_IN (stacks) },
  { ROOT, DG_JSON_TEXT, "cmd", DG_JSON_IN (command) },
  { ROOT, DG_JSON_INTEGER, "pid", DG_JSON_IN (pid) },
};

/* In the order of the fields. */
static const char *const heap_events[N_COSTS] = {
  "alloc_space", "alloc_objects", "peak_space", "peak_objects",
  "inuse_space", "inuse_objects", "read_space", "written_space",
};
static const char *const copy_events[N_COSTS] = { "copied_space", "copies" };
static const char *const ad_hoc_events[N_COSTS] = { "units", "events" };

static gboolean
add_points (const Reader *reader, GError **error)
{
  if (!reader->has_points)
    return dg_reading_refuse (error, _ ("“%s” is missing"), fields[POINTS].key);
  /* A program that allocates nothing has the same events as one that does. */
  const guint n_costs = reader->n_costs > 0 ? reader->n_costs : N_COSTS;
  if (dg_profile_builder_add_event (reader->reading->builder, reader->events[0]) != 0)
    return dg_reading_refuse_value (error, fields[MODE].key);
  for (guint i = 1; i < n_costs && reader->events[i] != NULL; i++)
    dg_profile_builder_add_event (reader->reading->builder, reader->events[i]);
  g_autoptr (DgStackWalk) walk = dg_stack_walk_new (reader->reading);
  dg_stack_walk_add_places (walk, (gconstpointer) reader->frames->data, reader->frames->len);
  DgPart *part = dg_stack_walk_begin_part (walk);
  part->pid = reader->pid;
  part->command = dg_profile_builder_get_string (reader->reading->builder, reader->command);
  if (reader->reading->facts->command[0] == '\0')
    reader->reading->facts->command = part->command;

  guint32 start = 0;
  for (guint i = 0; i < reader->points->len; i++)
    {
      const Point *point = &g_array_index (reader->points, Point, i);
      dg_stack_walk_return (walk, 0);
      for (guint32 at = point->end; at-- > start;)
        {
          const guint32 frame = g_array_index (reader->stacks, guint32, at);
          if (frame >= reader->frames->len)
            return dg_reading_refuse_id (error, fields[POINTS].key, i, fields[FRAMES].key, frame);
          dg_stack_walk_enter (walk, &frame, 1);
        }
      dg_stack_walk_charge (walk, point->costs, NULL);
      start = point->end;
    }
  g_free (g_array_steal (reader->points, NULL));
  g_free (g_array_steal (reader->stacks, NULL));
  return dg_stack_walk_finish (walk, error);
}

static gboolean
take (gpointer data, guint field, DgSpan text, gint64 integer, GError **error)
{
  Reader *reader = data;
  if (field >= FIRST_COST && field < FIRST_COST + N_COSTS)
    {
      reader->point.costs[field - FIRST_COST] = integer;
      reader->n_costs = MAX (reader->n_costs, field - FIRST_COST + 1);
    }
  else if (field == POINT)
    {
      reader->point.end = reader->stacks->len;
      g_array_append_val (reader->points, reader->point);
      reader->point = (Point){ 0 };
      return dg_reading_check_count (reader->points->len, error);
    }
  else if (field == FRAME)
    {
      const DgSampleFrame frame = dg_valgrind_frame_parse (reader->reading, text);
      g_array_append_val (reader->frames, frame);
      return dg_reading_check_count (reader->frames->len, error);
    }
  else if (field == ROOT)
    {
      if (!add_points (reader, error))
        return FALSE;
      g_array_set_size (reader->frames, 0);
      reader->has_points = FALSE;
    }
  else if (field == POINTS)
    reader->has_points = TRUE;
  else if (field == MODE)
    {
      reader->events = dg_span_ends_with (text, "heap")     ? heap_events
                       : dg_span_ends_with (text, "ad-hoc") ? ad_hoc_events
                                                            : copy_events;
      return reader->events != copy_events || dg_span_is (text, "copy") ||
             dg_reading_refuse_value (error, fields[MODE].key);
    }
  else if (field == VERSION && integer != KNOWN_VERSION)
    return dg_reading_refuse (error, _ ("only version %d of DHAT’s format can be read"),
                              KNOWN_VERSION);
  return TRUE;
}

static gboolean
read_dhat (DgReading *reading, GError **error)
{
  g_autoptr (GArray) frames = g_array_new (FALSE, FALSE, sizeof (DgSampleFrame));
  g_autoptr (GArray) points = g_array_new (FALSE, FALSE, sizeof (Point));
  g_autoptr (GArray) stacks = g_array_new (FALSE, FALSE, sizeof (guint32));
  Reader reader = { reading, heap_events, .frames = frames, .points = points, .stacks = stacks };
  return dg_json_stream_read (reading, fields, G_N_ELEMENTS (fields), TRUE, take, &reader, error);
}

static gboolean
detect (DgSpan head)
{
  return dg_json_has_key (head, fields[VERSION].key);
}

static const DgTraits traits = { "dhat", "DHAT", .traces_stacks = TRUE, .places_calls = TRUE,
                                 .has_bare_frames = TRUE };

const DgFormat dg_format_dhat = { "DHAT", &traits, 1, detect, read_dhat };
