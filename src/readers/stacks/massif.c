/* Massif's snapshots of the heap. A detailed one has a tree from the allocators up to their
 * callers, and is a part. Only one part is ever included, because moments do not add up. */
#include <glib/gi18n.h>

#include "readers/formats.h"
#include "readers/stacks/stack-walk.h"
#include "readers/stacks/valgrind-frame.h"

/* Valgrind follows 200 callers at most; inlined ones come on top. */
#define MOST_DEPTH 4096U
#define BELOW_THRESHOLD "[below threshold]"

typedef struct
{
  gint64 number;
  gint64 bytes;
  gboolean is_peak;
  /* Where its tree starts in the text of all trees. */
  guint tree;
} Snapshot;

typedef struct
{
  gint64 n_children;
  /* What the children that were read leave over. */
  gint64 bytes;
  DgSpan label;
  DgId place;
} Node;

typedef struct
{
  DgReading *reading;
  Snapshot next;
  gboolean is_in_header;
  /* The detailed ones. */
  GArray *snapshots;
  /* The lines of their trees, less the indentation. */
  GString *trees;
  /* The open nodes of a tree. */
  GArray *path;
  gboolean awaits_root;
} Reader;

static Snapshot *
get_snapshot (const Reader *reader, guint index)
{
  return &g_array_index (reader->snapshots, Snapshot, index);
}

/* "n2: 4096 0x10918B: work (main.c:5)" */
static gboolean
parse_node (DgSpan line, Node *node)
{
  const DgSpan count = dg_span_take_until (&line, ':');
  if (!dg_span_starts_with (count, "n") ||
      !dg_span_to_number (dg_span_drop_first (count, 1), &node->n_children) ||
      !dg_span_to_number (dg_span_take_word (&line), &node->bytes))
    return FALSE;
  node->label = dg_span_trim (line);
  return TRUE;
}

/* The last node of @path is complete. Its callers were too small to be listed, or are none. */
static void
charge_node (const GArray *path, DgStackWalk *walk)
{
  const Node *node = &g_array_index (path, Node, path->len - 1);
  if (node->bytes == 0)
    return;
  dg_stack_walk_return (walk, 0);
  if (path->len == 1)
    dg_stack_walk_enter (walk, &node->place, 1);
  for (guint i = path->len; i-- > 1;)
    dg_stack_walk_enter (walk, &g_array_index (path, Node, i).place, 1);
  dg_stack_walk_charge (walk, &node->bytes, NULL);
}

/* Without @walk it only checks the tree. */
static gboolean
follow_node (const Reader *reader, Node node, DgStackWalk *walk)
{
  GArray *path = reader->path;
  if (path->len > 0)
    {
      Node *parent = &g_array_index (path, Node, path->len - 1);
      parent->n_children--;
      if (node.bytes > parent->bytes)
        return FALSE;
      /* "in 3 places, below massif's threshold" */
      if (dg_span_starts_with (node.label, "in "))
        node.bytes = 0;
      parent->bytes -= node.bytes;
    }
  if (walk != NULL)
    {
      const DgSampleFrame frame = dg_valgrind_frame_parse (
          reader->reading, path->len > 0 ? node.label : dg_span_of (BELOW_THRESHOLD));
      node.place = dg_stack_walk_add_places (walk, &frame, 1);
    }
  g_array_append_val (path, node);
  for (; path->len > 0 && g_array_index (path, Node, path->len - 1).n_children == 0; path->len--)
    if (walk != NULL)
      charge_node (path, walk);
  return TRUE;
}

static gboolean
read_node (Reader *reader, DgSpan line, GError **error)
{
  Node node = { 0 };
  if (reader->path->len > MOST_DEPTH)
    return dg_reading_refuse (error, _ ("a stack is deeper than the limit of %u frames"),
                              MOST_DEPTH);
  if (!parse_node (line, &node))
    return dg_reading_refuse (error, _ ("a node of the heap tree should be here"));
  if ((reader->awaits_root && node.bytes != reader->next.bytes) ||
      !follow_node (reader, node, NULL))
    return dg_reading_refuse (error, _ ("the bytes of the heap tree do not add up"));
  reader->awaits_root = FALSE;
  g_string_append_c (g_string_append_len (reader->trees, line.text, (gssize) line.length), '\n');
  return dg_reading_check_size (reader->trees->len, error);
}

static gboolean
read_line (gpointer data, DgSpan text, GError **error)
{
  Reader *reader = data;
  const DgSpan line = dg_span_trim (text);
  if (line.length == 0 || line.text[0] == '#')
    return TRUE;
  if (reader->awaits_root || reader->path->len > 0)
    return read_node (reader, line, error);

  DgSpan value = line;
  const DgSpan key = dg_span_take_until (&value, '=');
  gboolean is_valid = TRUE;
  if (dg_span_starts_with (line, "cmd:"))
    reader->reading->facts->command = dg_reading_keep (
        reader->reading, dg_span_trim (dg_span_drop_first (line, strlen ("cmd:"))));
  else if (dg_span_starts_with (line, "desc:") &&
           dg_span_find (line, "--pages-as-heap=yes") != NULL)
    dg_profile_builder_add_description (reader->reading->builder, DG_HEAP_OF_PAGES);
  else if (dg_span_is (key, "snapshot"))
    {
      reader->is_in_header = TRUE;
      is_valid = dg_span_to_number (value, &reader->next.number);
    }
  else if (dg_span_is (key, "mem_heap_B"))
    is_valid = dg_span_to_number (value, &reader->next.bytes);
  else if (dg_span_is (key, "heap_tree"))
    {
      reader->is_in_header = FALSE;
      reader->next.is_peak = dg_span_is (value, "peak");
      reader->next.tree = (guint) reader->trees->len;
      reader->awaits_root = reader->next.is_peak || dg_span_is (value, "detailed");
      is_valid = reader->awaits_root || dg_span_is (value, "empty");
      if (reader->awaits_root)
        g_array_append_val (reader->snapshots, reader->next);
    }
  else if (parse_node (line, &(Node){ 0 }))
    return dg_reading_refuse (error, _ ("this node belongs to no heap tree"));
  return is_valid || dg_reading_refuse (error, _ ("“%.*s” has a value that it cannot have"),
                                        (int) key.length, key.text);
}

static guint32
find_peak (const Reader *reader)
{
  guint32 peak = 0;
  for (guint32 i = 0; i < reader->snapshots->len; i++)
    if (get_snapshot (reader, i)->is_peak)
      return i;
    else if (get_snapshot (reader, i)->bytes > get_snapshot (reader, peak)->bytes)
      peak = i;
  return peak;
}

static void
add_tree (const Reader *reader, const Snapshot *snapshot, DgStackWalk *walk)
{
  DgSpan lines = { reader->trees->str + snapshot->tree, reader->trees->len - snapshot->tree };
  Node node = { 0 };
  while (parse_node (dg_span_take_until (&lines, '\n'), &node) &&
         follow_node (reader, node, walk) && reader->path->len > 0)
    continue;
}

static gboolean
add_snapshots (const Reader *reader, GError **error)
{
  DgReading *reading = reader->reading;
  if (reader->is_in_header || reader->awaits_root || reader->path->len > 0)
    return dg_reading_refuse (error, _ ("the file is cut short"));
  reading->line = 0;
  if (reader->snapshots->len == 0)
    return dg_reading_refuse (error,
                              _ ("no snapshot is detailed; record with “--detailed-freq=1”"));
  const DgReadFilter *filter = reading->options->filter;
  const guint32 peak = find_peak (reader);
  if (filter != NULL && filter->n_parts > 1)
    return dg_reading_fail (error, DG_ERROR_BAD_OPTION,
                            _ ("snapshots of the heap do not add up, so choose only one"));
  if (filter == NULL || filter->n_parts == 0)
    {
      dg_profile_builder_choose_parts (reading->builder, &peak, 1);
      if (!get_snapshot (reader, peak)->is_peak)
        dg_reading_warn (reading, "%s",
                         _ ("no snapshot is marked as the peak; the largest detailed one is used"));
    }

  dg_profile_builder_add_event (reading->builder, "mem_heap_B");
  g_autoptr (DgStackWalk) walk = dg_stack_walk_new (reading);
  for (guint i = 0; i < reader->snapshots->len; i++)
    {
      const Snapshot *snapshot = get_snapshot (reader, i);
      DgPart *part = dg_stack_walk_begin_part (walk);
      part->dump = snapshot->number;
      part->trigger = snapshot->is_peak ? "peak" : "snapshot";
      part->command = reading->facts->command;
      if (part->included)
        add_tree (reader, snapshot, walk);
      else
        dg_stack_walk_charge (walk, &snapshot->bytes, NULL);
    }
  return dg_stack_walk_finish (walk, error);
}

static gboolean
read_massif (DgReading *reading, GError **error)
{
  g_autoptr (GArray) snapshots = g_array_new (FALSE, FALSE, sizeof (Snapshot));
  g_autoptr (GArray) path = g_array_new (FALSE, FALSE, sizeof (Node));
  g_autoptr (GString) trees = g_string_new (NULL);
  Reader reader = { .reading = reading, .snapshots = snapshots, .trees = trees, .path = path };
  return dg_reading_take_lines (reading, read_line, &reader, error) &&
         add_snapshots (&reader, error);
}

static gboolean
detect (DgSpan head)
{
  return dg_span_find (head, "\ntime_unit: ") != NULL && dg_span_find (head, "\nevents:") == NULL;
}

static const DgTraits traits = { "massif",
                                 "Massif",
                                 .traces_stacks = TRUE,
                                 .places_calls = TRUE,
                                 .has_bare_frames = TRUE,
                                 .has_snapshots = TRUE,
                                 .omits_small_stacks = TRUE };

const DgFormat dg_format_massif = { "Massif", &traits, 1, detect, read_massif };
