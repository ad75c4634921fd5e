/* A call costs what the part's totals grow by while it is under way, so a charge touches no call at
 * all. While a function is entered again, only the call from its innermost frame counts: that one
 * has the line to show for it. */
#include "readers/stacks/stack-walk.h"

#include <glib/gi18n.h>

#include "model/profile-limits.h"
#include "readers/sampled/frame-names.h"
#include "readers/sampled/sample-filter.h"
#include "readers/stacks/frame-queue.h"

typedef struct
{
  DgSampleFrame frame;
  /* These are DG_NO_ID until they are needed. Few places call more than one function. */
  DgId symbol;
  DgId last_callee;
  DgId last_site;
  DgId line;
} Place;

/* A frame of the stack that was charged last. */
typedef struct
{
  DgId place;
  DgId symbol;
  /* The call that led here, or DG_NO_ID where none has a cost. */
  DgId site;
  /* The depth of the nearest step further out with the same symbol, or 0. */
  guint32 outer_twin;
  /* Where in the marks the totals are from the time that the call started or went on. */
  guint32 mark;
  /* The place that the reader has at this depth now. */
  DgId wanted;
} Step;

struct DgStackWalk
{
  const DgReading *reading;
  DgProfileBuilder *builder;
  const DgCostTable *sites;
  DgFrameQueue *frames;
  guint32 n_events;
  /* The builder's sums of the current part. */
  const DgCost *totals;
  gboolean part_is_included;
  DgSampleFilter filter;
  gboolean is_too_deep;

  GArray *places;
  DgId unknown_place;
  /* Of Step, by depth; the one at 0 is the empty stack. */
  GArray *steps;
  /* Two rows of totals for each step: for the calls that started with it, and for its own call
   * when that went on. */
  GArray *marks;
  guint32 depth;
  guint32 charged_depth;
  /* How deep the two stacks agree. */
  guint32 shared_depth;
  /* By symbol: the depth of its innermost step, or 0. */
  GArray *innermost;
};

static Place *
get_place (const DgStackWalk *walk, DgId id)
{
  return &g_array_index (walk->places, Place, id);
}

static Step *
get_step (const DgStackWalk *walk, guint32 depth)
{
  return &g_array_index (walk->steps, Step, depth);
}

DgStackWalk *
dg_stack_walk_new (const DgReading *reading)
{
  DgStackWalk *walk = g_new (DgStackWalk, 1);
  *walk = (DgStackWalk){
    .reading = reading,
    .builder = reading->builder,
    .sites = dg_profile_builder_get_call_sites (reading->builder),
    .n_events = dg_profile_builder_get_n_events (reading->builder),
    .filter.wanted = reading->facts->traits->is_sampled ? reading->options->filter : NULL,
    .places = g_array_new (FALSE, FALSE, sizeof (Place)),
    .unknown_place = DG_NO_ID,
    .steps = g_array_new (FALSE, TRUE, sizeof (Step)),
    .innermost = g_array_new (FALSE, TRUE, sizeof (guint32)),
  };
  walk->marks = g_array_new (FALSE, FALSE, 2 * sizeof (DgCost) * MAX (walk->n_events, 1));
  walk->frames = dg_frame_queue_new (dg_profile_builder_get_frames (walk->builder), walk->n_events);
  g_array_append_vals (walk->steps, &(Step){ 0 }, 1);
  return walk;
}

void
dg_stack_walk_free (DgStackWalk *walk)
{
  dg_frame_queue_free (walk->frames);
  dg_sample_filter_clear (&walk->filter);
  g_array_unref (walk->places);
  g_array_unref (walk->steps);
  g_array_unref (walk->marks);
  g_array_unref (walk->innermost);
  g_free (walk);
}

DgId
dg_stack_walk_add_places (DgStackWalk *walk, const DgSampleFrame *frames, guint n_frames)
{
  const DgId first = walk->places->len;
  g_array_set_size (walk->places, first + n_frames);
  for (guint i = 0; i < n_frames; i++)
    *get_place (walk, first + i) = (Place){ frames[i], DG_NO_ID, DG_NO_ID, DG_NO_ID, DG_NO_ID };
  return first;
}

static guint32
get_most_depth (const DgStackWalk *walk)
{
  return DG_MAX_STACK_CELLS / MAX (walk->n_events, 8);
}

gboolean
dg_stack_walk_enter (DgStackWalk *walk, const DgId *places, guint32 n_places)
{
  const guint32 depth = walk->depth;
  if (G_UNLIKELY (n_places >= walk->steps->len - depth))
    {
      walk->is_too_deep |= n_places > get_most_depth (walk) - depth;
      if (walk->is_too_deep)
        return FALSE;
      g_array_set_size (walk->steps, depth + n_places + 1);
      g_array_set_size (walk->marks, depth + n_places + 1);
    }
  Step *steps = get_step (walk, depth + 1);
  for (guint32 i = 0; i < n_places; i++)
    steps[i].wanted = places[i];
  walk->depth += n_places;
  if (walk->shared_depth < depth)
    return TRUE;
  const guint32 most = MIN (n_places, walk->charged_depth - depth);
  guint32 n_same = 0;
  while (n_same < most && steps[n_same].place == places[n_same])
    n_same++;
  walk->shared_depth += n_same;
  return TRUE;
}

void
dg_stack_walk_return (DgStackWalk *walk, guint32 depth)
{
  walk->depth = MIN (walk->depth, depth);
  walk->shared_depth = MIN (walk->shared_depth, depth);
}

static guint32
set_mark (const DgStackWalk *walk, guint32 depth, gboolean goes_on)
{
  const guint32 mark = (2 * depth + (guint32) goes_on) * walk->n_events;
  memcpy (&g_array_index (walk->marks, DgCost, mark), walk->totals,
          walk->n_events * sizeof (DgCost));
  return mark;
}

/* Nothing overflows, since the builder checks the sum of all magnitudes. It takes two events
 * at a time, as the compiler then uses vectors. */
DG_ALWAYS_INLINE void
add_growth (DgCost *restrict sums, const DgCost *restrict from, const DgCost *restrict to, gsize n)
{
  for (gsize i = 0; i + 1 < n; i += 2)
    {
      sums[i] += to[i] - from[i];
      sums[i + 1] += to[i + 1] - from[i + 1];
    }
  if (n % 2 == 1)
    sums[n - 1] += to[n - 1] - from[n - 1];
}

DG_ALWAYS_INLINE void
stop_call (const DgStackWalk *walk, const Step *step)
{
  if (step->site != DG_NO_ID)
    add_growth (dg_cost_table_get_costs (walk->sites, step->site),
                &g_array_index (walk->marks, DgCost, step->mark), walk->totals, walk->n_events);
}

static void
close_steps (DgStackWalk *walk)
{
  Step *steps = get_step (walk, 0);
  guint32 *innermost = (gpointer) walk->innermost->data;
  const Step *kept = steps + walk->shared_depth;
  for (const Step *step = steps + walk->charged_depth; step > kept; step--)
    {
      innermost[step->symbol] = step->outer_twin;
      stop_call (walk, step);
      if (step->outer_twin > 0)
        steps[step->outer_twin + 1].mark = set_mark (walk, step->outer_twin + 1, TRUE);
    }
  walk->charged_depth = walk->shared_depth;
}

static DgId
find_symbol (const DgStackWalk *walk, Place *place)
{
  if (G_UNLIKELY (place->symbol == DG_NO_ID))
    {
      place->symbol = dg_profile_builder_add_symbol (walk->builder, place->frame.object,
                                                     place->frame.file, place->frame.name);
      if (place->symbol >= walk->innermost->len)
        g_array_set_size (walk->innermost, place->symbol + 1);
    }
  return place->symbol;
}

/* Where the file does not say which line calls, a site has neither a line nor a cost. */
static DgId
find_site (const DgStackWalk *walk, Place *from, DgId callee)
{
  if (from->last_callee == callee)
    return from->last_site;
  const gboolean is_placed = walk->reading->facts->traits->places_calls;
  const DgId site = dg_profile_builder_add_call_site (
      walk->builder,
      (DgCallSite){ from->symbol, callee, from->frame.file, is_placed ? from->frame.line : 0, 0 });
  from->last_callee = callee;
  return from->last_site = is_placed ? site : DG_NO_ID;
}

/* @symbols gets those of the new steps. */
static void
open_steps (DgStackWalk *walk, DgId *symbols)
{
  const guint32 first = walk->charged_depth + 1;
  const guint32 last = walk->depth;
  const guint32 mark = first <= last ? set_mark (walk, first, FALSE) : 0;
  Step *steps = get_step (walk, 0);
  Place *places = get_place (walk, 0);
  Place *from = first > 1 ? &places[steps[first - 1].place] : NULL;
  for (guint32 depth = first; depth <= last; depth++)
    {
      const DgId place = steps[depth].wanted;
      const DgId symbol = *symbols++ = find_symbol (walk, &places[place]);
      const DgId site = from != NULL ? find_site (walk, from, symbol) : DG_NO_ID;
      guint32 *innermost = &g_array_index (walk->innermost, guint32, symbol);
      const guint32 twin = *innermost;
      *innermost = depth;
      /* A function's call to itself never counts. */
      steps[depth] =
          (Step){ place, symbol, twin + 1 == depth ? DG_NO_ID : site, twin, mark, place };
      if (twin > 0)
        stop_call (walk, &steps[twin + 1]);
      from = &places[place];
    }
  walk->charged_depth = walk->shared_depth = walk->depth;
}

static void
charge_place (DgStackWalk *walk, const DgCost *costs, const gint64 *n_samples)
{
  Place *place = get_place (walk, get_step (walk, walk->depth)->wanted);
  /* A place that has a line has passed the filter before. */
  if (place->line == DG_NO_ID &&
      !dg_sample_filter_keeps (&walk->filter, "", 0, 0,
                               dg_profile_builder_get_string (walk->builder, place->frame.object)))
    return;
  /* Of a part that is left out, only the totals are needed. */
  if (walk->part_is_included)
    {
      close_steps (walk);
      open_steps (walk, dg_frame_queue_add (
                            walk->frames, walk->shared_depth, walk->depth - walk->shared_depth,
                            costs, walk->reading->facts->traits->traces_stacks ? NULL : n_samples));
    }
  place->line = dg_profile_builder_add_self_at (
      walk->builder, (DgLine){ place->symbol, place->frame.file, place->frame.line }, place->line,
      costs, walk->n_events);
}

void
dg_stack_walk_charge (DgStackWalk *walk, const DgCost *costs, const gint64 *n_samples)
{
  const guint32 depth = walk->depth;
  if (depth == 0 && walk->unknown_place == DG_NO_ID)
    walk->unknown_place = dg_stack_walk_add_places (
        walk,
        &(DgSampleFrame){ .name =
                              dg_reading_intern (walk->reading, dg_span_of (DG_UNKNOWN_FRAME)) },
        1);
  if (depth == 0)
    dg_stack_walk_enter (walk, &walk->unknown_place, 1);
  if (!walk->is_too_deep)
    charge_place (walk, costs, n_samples);
  dg_stack_walk_return (walk, depth);
}

DgPart *
dg_stack_walk_begin_part (DgStackWalk *walk)
{
  dg_stack_walk_return (walk, 0);
  close_steps (walk);
  DgPart *part = dg_profile_builder_begin_part (walk->builder);
  walk->part_is_included = part->included;
  walk->totals = dg_profile_builder_get_part_costs (walk->builder);
  return part;
}

gboolean
dg_stack_walk_finish (DgStackWalk *walk, GError **error)
{
  dg_stack_walk_return (walk, 0);
  close_steps (walk);
  if (walk->is_too_deep)
    return dg_reading_refuse_size (error, _ ("a stack is deeper than the limit of %u frames"),
                                   get_most_depth (walk));
  return dg_profile_builder_check (walk->builder, error) &&
         dg_sample_filter_check (&walk->filter, error);
}
