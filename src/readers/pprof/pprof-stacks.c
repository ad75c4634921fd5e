#include "readers/pprof/pprof-stacks.h"

#include <glib/gi18n.h>

#include "model/id-map.h"
#include "model/profile-limits.h"

/* A location with many inlined frames could make a small file take hours. */
#define MOST_FRAMES_PER_BYTE 16

/* A range of the frames, the outermost first. It is empty for an id that no location has. */
typedef struct
{
  guint32 start;
  guint32 end;
} Location;

struct DgPprofStacks
{
  /* Of DgSampleFrame and of Location; and indices into the latter. */
  GArray *frames;
  GArray *locations;
  DgIdMap location_of_id;
  /* By id, for the low ones that are all that most files use. */
  Location *low_locations;
  gsize n_low_locations;

  DgStackWalk *walk;
  /* The varints of a sample's locations, where they are not packed in one field. */
  GString *unpacked;
  /* Those of the stack that the walk is at. */
  DgSpan last_stack;
  /* Of guint32: the depth after so many of its bytes, counted from the end. */
  GArray *depths;
  /* How many more frames the samples may stand for. */
  gint64 allowance;
};

DgPprofStacks *
dg_pprof_stacks_new (gsize file_size)
{
  DgPprofStacks *stacks = g_new (DgPprofStacks, 1);
  *stacks = (DgPprofStacks){
    .frames = g_array_new (FALSE, FALSE, sizeof (DgSampleFrame)),
    .locations = g_array_new (FALSE, FALSE, sizeof (Location)),
    .unpacked = g_string_new (NULL),
    .last_stack = DG_NO_SPAN,
    .depths = g_array_new (FALSE, TRUE, sizeof (guint32)),
    .allowance = DG_MAX_HELD_ENTRIES + (gint64) file_size * MOST_FRAMES_PER_BYTE,
  };
  return stacks;
}

void
dg_pprof_stacks_free (DgPprofStacks *stacks)
{
  g_array_unref (stacks->frames);
  g_array_unref (stacks->locations);
  dg_id_map_clear (&stacks->location_of_id);
  g_free (stacks->low_locations);
  g_string_free (stacks->unpacked, TRUE);
  g_array_unref (stacks->depths);
  g_free (stacks);
}

gboolean
dg_pprof_refuse_id (const char *kind, guint64 id, GError **error)
{
  g_autofree char *name = g_strdup_printf ("%s %" G_GUINT64_FORMAT, kind, id);
  return dg_reading_refuse (error, _ ("“%s” is missing"), name);
}

void
dg_pprof_stacks_add_frame (DgPprofStacks *stacks, DgSampleFrame frame)
{
  g_array_append_val (stacks->frames, frame);
}

gboolean
dg_pprof_stacks_end_location (DgPprofStacks *stacks, guint64 id, GError **error)
{
  const guint index = stacks->locations->len;
  const Location location = { index > 0 ? g_array_index (stacks->locations, Location, index - 1).end
                                        : 0,
                              stacks->frames->len };
  dg_id_map_set (&stacks->location_of_id, id, index);
  g_array_append_val (stacks->locations, location);
  return dg_reading_check_count (stacks->frames->len, error);
}

static inline Location
find_location (const DgPprofStacks *stacks, guint64 id)
{
  if (id < stacks->n_low_locations)
    return stacks->low_locations[id];
  const DgId index = dg_id_map_get (&stacks->location_of_id, id);
  return index != DG_NO_ID ? g_array_index (stacks->locations, Location, index) : (Location){ 0 };
}

void
dg_pprof_stacks_begin (DgPprofStacks *stacks, DgStackWalk *walk)
{
  const gsize n_low = (gsize) 2 * stacks->locations->len;
  stacks->low_locations = g_new (Location, n_low);
  for (gsize id = 0; id < n_low; id++)
    stacks->low_locations[id] = find_location (stacks, id);
  stacks->n_low_locations = n_low;
  stacks->walk = walk;
  dg_stack_walk_add_places (walk, (gconstpointer) stacks->frames->data, stacks->frames->len);
}

/* The bytes of the whole locations that both end in. */
static gsize
count_shared_bytes (DgSpan a, DgSpan b)
{
  const gsize most = MIN (a.length, b.length);
  const guint8 *ends[] = { (const guint8 *) dg_span_end (a), (const guint8 *) dg_span_end (b) };
  gsize n = 0;
  while (n + 8 <= most && memcmp (ends[0] - n - 8, ends[1] - n - 8, 8) == 0)
    n += 8;
  while (n < most && *(ends[0] - n - 1) == *(ends[1] - n - 1))
    n++;
  while (n > 0 && ((n < a.length && *(ends[0] - n - 1) >= 0x80) ||
                   (n < b.length && *(ends[1] - n - 1) >= 0x80)))
    n--;
  return n;
}

static inline gboolean
enter_places (DgPprofStacks *stacks, const DgId *places, guint32 *n_places, GError **error)
{
  if (!dg_stack_walk_enter (stacks->walk, places, *n_places))
    return dg_stack_walk_finish (stacks->walk, error);
  stacks->allowance -= *n_places;
  *n_places = 0;
  return stacks->allowance >= 0 ||
         dg_reading_refuse_size (
             error, _ ("its stacks hold more inlined frames than the limit of %u per byte"),
             MOST_FRAMES_PER_BYTE);
}

/* The innermost location comes first, so it takes them from the end. */
gboolean
dg_pprof_stacks_enter (gpointer data, DgSpan varints, GError **error)
{
  DgPprofStacks *stacks = data;
  if (varints.length > DG_MAX_LINE_BYTES)
    return dg_reading_refuse_length (error);
  const gsize n_shared = count_shared_bytes (varints, stacks->last_stack);
  stacks->last_stack = varints;
  if (stacks->depths->len <= varints.length)
    g_array_set_size (stacks->depths, (guint) varints.length + 1);
  guint32 *depths = &g_array_index (stacks->depths, guint32, 0);
  guint32 depth = depths[n_shared];
  dg_stack_walk_return (stacks->walk, depth);
  const guint8 *start = (const guint8 *) varints.text;
  const guint8 *end = start + varints.length;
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
      const Location location = find_location (stacks, id);
      if (location.end == 0)
        return dg_pprof_refuse_id ("location", id, error);
      for (DgId place = location.start; place < location.end; place++)
        {
          if (n_places == G_N_ELEMENTS (places) && !enter_places (stacks, places, &n_places, error))
            return FALSE;
          places[n_places++] = place;
        }
      depths[end - at] = depth += location.end - location.start;
    }
  return enter_places (stacks, places, &n_places, error);
}

DgSpan
dg_pprof_stacks_join (DgPprofStacks *stacks, DgSpan earlier, DgSpan more)
{
  if (earlier.length == 0)
    return more;
  stacks->last_stack = DG_NO_SPAN;
  if (earlier.text != stacks->unpacked->str)
    g_string_append_len (g_string_truncate (stacks->unpacked, 0), earlier.text,
                         (gssize) earlier.length);
  g_string_append_len (stacks->unpacked, more.text, (gssize) more.length);
  return (DgSpan){ stacks->unpacked->str, stacks->unpacked->len };
}

void
dg_pprof_stacks_forget (DgPprofStacks *stacks)
{
  stacks->last_stack = DG_NO_SPAN;
}
