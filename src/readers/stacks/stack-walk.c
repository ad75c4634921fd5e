#include "readers/stacks/stack-walk.h"

#include <glib/gi18n.h>

#include "model/profile-limits.h"
#include "readers/sampled/frame-names.h"
#include "readers/sampled/sample-filter.h"

typedef struct
{
  DgSampleFrame place;
  /* The rest is set once a cost is charged at or below the step. */
  DgId symbol;
  DgId frame;
  /* The depth of the next step further out with the same symbol, or 0. */
  guint32 outer_twin;
  /* For each event, all that was charged at or below the step. Then the same for the twins below
   * the step's callee, which have their own lines to show for it. */
  DgCost costs[];
} Step;

struct DgStackWalk
{
  const DgReading *reading;
  DgProfileBuilder *builder;
  guint32 n_events;
  gboolean part_is_included;
  DgSampleFilter filter;
  gboolean has_kept;
  gboolean has_dropped;
  gboolean is_too_deep;

  /* Steps past @depth were left, but stay for as long as they may be entered again. */
  char *steps;
  gsize step_size;
  guint32 capacity;
  guint32 n_steps;
  guint32 depth;
  guint32 n_resolved;
  /* By symbol: the depth of its innermost resolved step, or 0. */
  GArray *innermost;
};

DgStackWalk *
dg_stack_walk_new (const DgReading *reading)
{
  DgStackWalk *walk = g_new0 (DgStackWalk, 1);
  walk->reading = reading;
  walk->builder = reading->builder;
  walk->n_events = dg_profile_builder_get_n_events (reading->builder);
  walk->filter.wanted = reading->facts->traits->is_sampled ? reading->options->filter : NULL;
  walk->step_size = sizeof (Step) + 2 * sizeof (DgCost) * walk->n_events;
  walk->innermost = g_array_new (FALSE, TRUE, sizeof (guint32));
  return walk;
}

void
dg_stack_walk_free (DgStackWalk *walk)
{
  dg_sample_filter_clear (&walk->filter);
  g_array_unref (walk->innermost);
  g_free (walk->steps);
  g_free (walk);
}

/* The outermost has the depth 1. */
static Step *
get_step (const DgStackWalk *walk, guint32 depth)
{
  return (Step *) (void *) (walk->steps + (depth - 1) * walk->step_size);
}

static void
add_costs (const DgStackWalk *walk, DgCost *sums, const DgCost *costs)
{
  for (guint32 i = 0; i < walk->n_events; i++)
    sums[i] = dg_cost_add (sums[i], costs[i]);
}

/* Gives the line that called the innermost resolved step its cost. */
static void
close_step (DgStackWalk *walk)
{
  Step *step = get_step (walk, walk->n_resolved--);
  g_array_index (walk->innermost, guint32, step->symbol) = step->outer_twin;
  if (walk->n_resolved == 0 || !walk->reading->facts->traits->places_calls)
    return;
  if (step->outer_twin > 0)
    add_costs (walk, get_step (walk, step->outer_twin)->costs + walk->n_events, step->costs);

  Step *caller = get_step (walk, walk->n_resolved);
  DgCost *nested = caller->costs + walk->n_events;
  add_costs (walk, caller->costs, step->costs);
  for (guint32 i = 0; i < walk->n_events; i++)
    {
      step->costs[i] = dg_cost_delta (nested[i], step->costs[i]);
      nested[i] = 0;
    }
  const DgCallSite site = { caller->symbol, step->symbol, caller->place.file, caller->place.line,
                            0 };
  dg_profile_builder_add_call (walk->builder, site, step->costs, walk->n_events);
}

static void
drop_steps_past (DgStackWalk *walk, guint32 depth)
{
  while (walk->n_resolved > depth)
    close_step (walk);
  walk->n_steps = walk->depth = depth;
}

DgPart *
dg_stack_walk_begin_part (DgStackWalk *walk)
{
  drop_steps_past (walk, 0);
  DgPart *part = dg_profile_builder_begin_part (walk->builder);
  walk->part_is_included = part->included;
  return part;
}

void
dg_stack_walk_enter (DgStackWalk *walk, DgSampleFrame frame)
{
  if (walk->depth < walk->n_steps &&
      memcmp (&get_step (walk, walk->depth + 1)->place, &frame, sizeof frame) == 0)
    {
      walk->depth++;
      return;
    }
  drop_steps_past (walk, walk->depth);
  if (walk->depth == walk->capacity)
    {
      walk->is_too_deep |= walk->capacity * walk->step_size > DG_MAX_STACK_BYTES;
      if (walk->is_too_deep)
        return;
      walk->capacity = MAX (2 * walk->capacity, 64);
      walk->steps = g_realloc_n (walk->steps, walk->capacity, walk->step_size);
    }
  walk->n_steps = ++walk->depth;
  get_step (walk, walk->depth)->place = frame;
}

void
dg_stack_walk_return (DgStackWalk *walk, guint32 depth)
{
  walk->depth = MIN (walk->depth, depth);
}

static void
resolve_step (DgStackWalk *walk)
{
  const DgId parent = walk->n_resolved > 0 ? get_step (walk, walk->n_resolved)->frame : DG_NO_ID;
  Step *step = get_step (walk, ++walk->n_resolved);
  step->symbol = dg_profile_builder_add_symbol (walk->builder, step->place.object, step->place.file,
                                                step->place.name);
  step->frame = dg_profile_builder_add_frame (walk->builder, parent, step->symbol);
  if (step->symbol >= walk->innermost->len)
    g_array_set_size (walk->innermost, step->symbol + 1);
  guint32 *innermost = &g_array_index (walk->innermost, guint32, step->symbol);
  step->outer_twin = *innermost;
  *innermost = walk->n_resolved;
  memset (step->costs, 0, walk->step_size - sizeof *step);
}

void
dg_stack_walk_charge (DgStackWalk *walk, const DgCost *costs, const gint64 *n_samples)
{
  const guint32 depth = walk->depth;
  if (depth == 0)
    dg_stack_walk_enter (
        walk, (DgSampleFrame){
                  .name = dg_reading_intern (walk->reading, dg_span_of (DG_UNKNOWN_FRAME)) });
  Step *leaf = get_step (walk, walk->depth);
  const gboolean is_kept = dg_sample_filter_keeps (
      &walk->filter, "", 0, 0, dg_profile_builder_get_string (walk->builder, leaf->place.object));
  walk->has_kept |= is_kept;
  walk->has_dropped |= !is_kept;

  const gboolean is_included = is_kept && walk->part_is_included;
  while (is_included && walk->n_resolved < walk->depth)
    resolve_step (walk);
  if (is_included)
    add_costs (walk, leaf->costs, costs);
  for (guint32 i = 0; is_kept && i < walk->n_events; i++)
    dg_profile_builder_add_samples (walk->builder, is_included ? leaf->frame : 0, leaf->place.file,
                                    leaf->place.line, i, costs[i],
                                    n_samples != NULL ? n_samples[i] : 0);
  walk->depth = depth;
}

gboolean
dg_stack_walk_finish (DgStackWalk *walk, GError **error)
{
  drop_steps_past (walk, 0);
  if (walk->is_too_deep)
    g_set_error (error, DG_ERROR, DG_ERROR_TOO_LARGE,
                 _ ("a stack is deeper than the limit of %u frames"), walk->capacity);
  else if (walk->has_dropped && !walk->has_kept)
    dg_sample_filter_explain (&walk->filter, error);
  else
    return dg_profile_builder_check (walk->builder, error);
  return FALSE;
}
