/* The .cpuprofile of Node, Deno and Chrome: a call tree, and for each sample its node and the
 * microseconds since the last. */
#include <glib/gi18n.h>

#include "model/id-map.h"
#include "model/memo.h"
#include "readers/formats.h"
#include "readers/input/json-stream.h"
#include "readers/stacks/stack-walk.h"

enum
{
  ROOT,
  START,
  END,
  SAMPLES,
  DELTAS,
  NODES,
  NODE,
  FRAME,
  URL,
  FIRST_LINE,
  TICKS,
  TICK,
  TICK_LINE,
};

typedef struct
{
  guint32 line;
  guint32 count;
} Tick;

typedef struct
{
  /* Its line is the function's first. */
  DgSampleFrame frame;
  DgId id;
  /* An id while the file is read, then an index. */
  DgId parent;
  /* Where its children and ticks end among those of all nodes. */
  guint32 children_end;
  guint32 ticks_end;
  guint32 hits;
  guint32 depth;
  gint64 n_samples;
  double time;
} Node;

typedef struct
{
  DgReading *reading;
  GArray *nodes;
  GArray *children;
  GArray *ticks;
  GArray *samples;
  GArray *deltas;
  /* V8 numbers its nodes in a row. The map has those after the row. */
  DgId first_id;
  guint32 n_in_a_row;
  DgIdMap node_of_id;
  DgMemo file_of_url;
  Node node;
  Tick tick;
  double start;
  double end;
} Reader;

static const DgJsonField fields[] = {
  [ROOT] = { ROOT, DG_JSON_OBJECT, NULL, 0 },
  [START] = { ROOT, DG_JSON_NUMBER, "startTime", DG_JSON_IN (start) },
  [END] = { ROOT, DG_JSON_NUMBER, "endTime", DG_JSON_IN (end) },
  [SAMPLES] = { ROOT, DG_JSON_INDICES, "samples", DG_JSON_IN (samples) },
  [DELTAS] = { ROOT, DG_JSON_NUMBERS, "timeDeltas", DG_JSON_IN (deltas) },
  [NODES] = { ROOT, DG_JSON_ARRAY, "nodes", 0 },
  [NODE] = { NODES, DG_JSON_OBJECT, NULL, 0 },
  [FRAME] = { NODE, DG_JSON_OBJECT, "callFrame", 0 },
  [URL] = { FRAME, DG_JSON_TEXT, "url", 0 },
  [FIRST_LINE] = { FRAME, DG_JSON_INTEGER, "lineNumber", 0 },
  [TICKS] = { NODE, DG_JSON_ARRAY, "positionTicks", 0 },
  [TICK] = { TICKS, DG_JSON_OBJECT, NULL, 0 },
  [TICK_LINE] = { TICK, DG_JSON_INTEGER, "line", 0 },
  { TICK, DG_JSON_INDEX, "ticks", DG_JSON_IN (tick.count) },
  { FRAME, DG_JSON_TEXT, "functionName", DG_JSON_IN (node.frame.name) },
  { NODE, DG_JSON_INDEX, "id", DG_JSON_IN (node.id) },
  { NODE, DG_JSON_INDEX, "hitCount", DG_JSON_IN (node.hits) },
  { NODE, DG_JSON_INDEX, "parent", DG_JSON_IN (node.parent) },
  { NODE, DG_JSON_INDICES, "children", DG_JSON_IN (children) },
};

static const Node blank_node = { .parent = DG_NO_ID };

static Node *
get_node (const Reader *reader, DgId index)
{
  return &g_array_index (reader->nodes, Node, index);
}

static DgId
find_node (const Reader *reader, DgId id)
{
  return id - reader->first_id < reader->n_in_a_row ? id - reader->first_id
                                                    : dg_id_map_get (&reader->node_of_id, id);
}

static DgId
find_file (Reader *reader, DgSpan url)
{
  DgId *file = dg_memo_get (&reader->file_of_url, url.text, url.length, sizeof *file);
  if (*file != DG_EMPTY_STRING || url.length == 0)
    return *file;
  g_autofree char *path = g_filename_from_uri (dg_reading_keep (reader->reading, url), NULL, NULL);
  return *file = dg_reading_intern_name (reader->reading, path != NULL ? dg_span_of (path) : url);
}

static gboolean
end_node (Reader *reader, GError **error)
{
  Node *node = &reader->node;
  const DgId index = reader->nodes->len;
  if (find_node (reader, node->id) != DG_NO_ID)
    return dg_reading_refuse (error, _ ("two nodes have the id %u"), node->id);
  if (index == 0)
    reader->first_id = node->id;
  if (index == reader->n_in_a_row && node->id == reader->first_id + index)
    reader->n_in_a_row++;
  else
    dg_id_map_set (&reader->node_of_id, node->id, index);
  /* Only their lines tell nameless functions apart. */
  if (node->frame.name == DG_EMPTY_STRING)
    {
      g_autofree char *name = g_strdup_printf ("(anonymous):%u", node->frame.line);
      node->frame.name = dg_reading_intern (reader->reading, dg_span_of (name));
    }
  node->children_end = reader->children->len;
  node->ticks_end = reader->ticks->len;
  g_array_append_vals (reader->nodes, node, 1);
  *node = blank_node;
  return dg_reading_check_count (reader->nodes->len, error);
}

static gboolean
take (gpointer data, guint field, DgSpan text, gint64 integer, GError **error)
{
  Reader *reader = data;
  const guint32 index = (guint32) CLAMP (integer, 0, G_MAXINT32);
  if (field == NODE)
    return end_node (reader, error);
  if (field == URL)
    reader->node.frame.file = find_file (reader, text);
  /* It counts from 0, unlike the lines of ticks. */
  else if (field == FIRST_LINE)
    reader->node.frame.line = index + (integer >= 0);
  else if (field == TICK_LINE)
    reader->tick.line = index;
  else if (field == TICK)
    g_array_append_val (reader->ticks, reader->tick);
  return TRUE;
}

static gboolean
link_nodes (const Reader *reader, GError **error)
{
  for (DgId i = 0; i < reader->nodes->len; i++)
    {
      Node *node = get_node (reader, i);
      const DgId id = node->parent;
      if (id != DG_NO_ID && (node->parent = find_node (reader, id)) == DG_NO_ID)
        return dg_reading_refuse_id (error, fields[NODES].key, i, fields[NODES].key, id);
    }
  for (DgId i = 0, at = 0; i < reader->nodes->len; i++)
    for (; at < get_node (reader, i)->children_end; at++)
      {
        const DgId id = g_array_index (reader->children, DgId, at);
        const DgId child = find_node (reader, id);
        if (child == DG_NO_ID)
          return dg_reading_refuse_id (error, fields[NODES].key, i, fields[NODES].key, id);
        DgId *parent = &get_node (reader, child)->parent;
        if (*parent != DG_NO_ID && *parent != i)
          return dg_reading_refuse (error, _ ("the node %u has two parents"), id);
        *parent = i;
      }
  return TRUE;
}

/* For a file without samples. */
static void
count_hits (const Reader *reader)
{
  double n_hits = 0;
  for (DgId i = 0; i < reader->nodes->len; i++)
    n_hits += get_node (reader, i)->hits;
  for (DgId i = 0; i < reader->nodes->len && n_hits > 0; i++)
    {
      Node *node = get_node (reader, i);
      node->n_samples = node->hits;
      node->time = MAX (reader->end - reader->start, 0) * node->hits / n_hits;
    }
}

static gboolean
count_samples (const Reader *reader, GError **error)
{
  if (reader->samples->len != reader->deltas->len)
    return dg_reading_refuse (error, _ ("“%s” and “%s” differ in length"), fields[SAMPLES].key,
                              fields[DELTAS].key);
  if (reader->samples->len == 0)
    count_hits (reader);
  /* Samples can be out of order. No stretch of time counts twice, and none as less than nothing. */
  double owed = 0;
  for (guint i = 0; i < reader->samples->len; i++)
    {
      const DgId id = g_array_index (reader->samples, DgId, i);
      const DgId index = find_node (reader, id);
      if (index == DG_NO_ID)
        return dg_reading_refuse_id (error, fields[SAMPLES].key, i, fields[NODES].key, id);
      const double time = g_array_index (reader->deltas, double, i) - owed;
      owed = MAX (-time, 0);
      get_node (reader, index)->time += MAX (time, 0);
      get_node (reader, index)->n_samples++;
    }
  return TRUE;
}

static void
enter (DgStackWalk *walk, guint32 depth, const DgSampleFrame *frame)
{
  const DgId place = dg_stack_walk_add_places (walk, frame, 1);
  dg_stack_walk_return (walk, depth);
  dg_stack_walk_enter (walk, &place, 1);
}

/* Samples have no lines, so the node's ticks share out its time. */
static void
charge_node (const Reader *reader, DgId index, DgStackWalk *walk)
{
  const Node *node = get_node (reader, index);
  const guint32 start = index > 0 ? get_node (reader, index - 1)->ticks_end : 0;
  const Tick *ticks = (const Tick *) (const void *) reader->ticks->data;
  double n_ticks = 0;
  for (guint32 at = start; at < node->ticks_end; at++)
    n_ticks += ticks[at].count;

  DgCost time = dg_cost_round (node->time);
  gint64 n_samples = node->n_samples;
  for (guint32 at = start; at == start || n_ticks > 0; at++)
    {
      const Tick tick = n_ticks > 0 ? ticks[at] : (Tick){ node->frame.line, 0 };
      const DgCost share = n_ticks > 0 ? dg_cost_scale (time, tick.count / n_ticks) : time;
      DgSampleFrame frame = node->frame;
      frame.line = tick.line;
      enter (walk, node->depth, &frame);
      dg_stack_walk_charge (walk, &share, &n_samples);
      time -= share;
      n_ticks -= tick.count;
      n_samples = 0;
    }
}

static gboolean
add_nodes (const Reader *reader, GError **error)
{
  dg_reading_add_event (reader->reading, "wall", "us");
  g_autoptr (DgStackWalk) walk = dg_stack_walk_new (reader->reading);
  dg_stack_walk_begin_part (walk);
  const guint32 n_nodes = reader->nodes->len;
  if (n_nodes == 0)
    return dg_reading_refuse (error, _ ("“%s” is missing"), fields[NODES].key);
  g_auto (DgIdGroups) children = { 0 };
  dg_id_groups_init (&children, n_nodes, &get_node (reader, 0)->parent, sizeof (Node), n_nodes);
  const DgId root_name = dg_reading_intern (reader->reading, dg_span_of ("(root)"));
  g_autofree DgId *waiting = g_new (DgId, n_nodes);
  guint32 n_waiting = 0;
  for (DgId i = 0; i < n_nodes; i++)
    if (get_node (reader, i)->parent == DG_NO_ID)
      waiting[n_waiting++] = i;

  guint32 n_reached = 0;
  for (; n_waiting > 0; n_reached++)
    {
      const DgId index = waiting[--n_waiting];
      const Node *node = get_node (reader, index);
      if (node->n_samples > 0)
        charge_node (reader, index, walk);
      const gboolean is_root = node->parent == DG_NO_ID && node->frame.name == root_name;
      const DgIdList below = dg_id_groups_get (&children, index);
      if (below.n > 0)
        enter (walk, node->depth, &node->frame);
      for (guint32 i = below.n; i-- > 0;)
        {
          get_node (reader, below.ids[i])->depth = node->depth + !is_root;
          waiting[n_waiting++] = below.ids[i];
        }
    }
  return n_reached == n_nodes ? dg_stack_walk_finish (walk, error)
                              : dg_reading_refuse (error, _ ("some nodes form a cycle"));
}

static gboolean
read_v8 (DgReading *reading, GError **error)
{
  g_autoptr (GArray) nodes = g_array_new (FALSE, FALSE, sizeof (Node));
  g_autoptr (GArray) children = g_array_new (FALSE, FALSE, sizeof (DgId));
  g_autoptr (GArray) ticks = g_array_new (FALSE, FALSE, sizeof (Tick));
  g_autoptr (GArray) samples = g_array_new (FALSE, FALSE, sizeof (DgId));
  g_autoptr (GArray) deltas = g_array_new (FALSE, FALSE, sizeof (double));
  Reader reader = { reading, nodes, children, ticks, samples, deltas, .node = blank_node };
  const gboolean is_read =
      dg_json_stream_read (reading, fields, G_N_ELEMENTS (fields), FALSE, take, &reader, error) &&
      link_nodes (&reader, error) && count_samples (&reader, error) && add_nodes (&reader, error);
  dg_id_map_clear (&reader.node_of_id);
  dg_memo_clear (&reader.file_of_url);
  return is_read;
}

static gboolean
detect (DgSpan head)
{
  return !dg_json_has_key (head, "traceEvents") &&
         ((dg_json_has_key (head, fields[NODES].key) &&
           dg_json_has_key (head, fields[FRAME].key)) ||
          (dg_json_has_key (head, fields[START].key) && dg_json_has_key (head, fields[END].key) &&
           dg_json_has_key (head, fields[SAMPLES].key) && !dg_json_has_key (head, "meta")));
}

static const DgTraits traits = { "v8", "V8", .is_sampled = TRUE, .lacks_objects = TRUE };

const DgFormat dg_format_v8 = { "V8 CPU profile", &traits, 1, detect, read_v8 };
