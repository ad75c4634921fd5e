#include "readers/sampled/sample-tally.h"

#include <glib/gi18n.h>

#include "model/id-map.h"
#include "model/profile-limits.h"
#include "readers/sampled/sample-filter.h"

/* A sum and its keys take about as much memory as eight cost cells. */
#define MOST_SUMS (DG_MAX_COST_CELLS / 8)

typedef struct
{
  DgId command;
  gint64 pid;
  gint64 thread;
  gboolean chosen;
  gint64 n_samples;
} Part;

typedef struct
{
  DgId part;
  DgId frame;
  DgId file;
  guint32 line;
  guint32 event;
  DgCost cost;
  double fraction;
  gint64 n_samples;
} Sum;

struct DgSampleTally
{
  DgProfileBuilder *builder;
  DgSampleFilter filter;
  GArray *parts;
  GArray *sums;
  /* Numbers pairs of ids, so that a key of any length becomes one id. */
  DgIdMap pairs;
  DgIdMap part_of_key;
  DgIdMap sum_of_key;
  guint32 n_chosen_parts_seen;
  gboolean overflowed;
};

DgSampleTally *
dg_sample_tally_new (const DgReading *reading)
{
  DgSampleTally *tally = g_new0 (DgSampleTally, 1);
  tally->builder = reading->builder;
  tally->filter.wanted = reading->options->filter;
  tally->parts = g_array_new (FALSE, FALSE, sizeof (Part));
  tally->sums = g_array_new (FALSE, FALSE, sizeof (Sum));
  return tally;
}

void
dg_sample_tally_free (DgSampleTally *tally)
{
  dg_sample_filter_clear (&tally->filter);
  g_array_unref (tally->parts);
  g_array_unref (tally->sums);
  dg_id_map_clear (&tally->pairs);
  dg_id_map_clear (&tally->part_of_key);
  dg_id_map_clear (&tally->sum_of_key);
  g_free (tally);
}

static const char *
get_string (const DgSampleTally *tally, DgId id)
{
  return dg_profile_builder_get_string (tally->builder, id);
}

static DgId
number_pair (DgSampleTally *tally, DgId first, DgId second)
{
  return dg_id_map_add (&tally->pairs, dg_id_pair (first, second), (DgId) tally->pairs.size);
}

/* Parts are asked about in ascending order. */
static gboolean
is_chosen (DgSampleTally *tally, DgId part)
{
  const DgReadFilter *wanted = tally->filter.wanted;
  if (wanted == NULL || wanted->n_parts == 0)
    return TRUE;
  guint32 *next = &tally->n_chosen_parts_seen;
  while (*next < wanted->n_parts && wanted->parts[*next] < part)
    (*next)++;
  return *next < wanted->n_parts && wanted->parts[*next] == part;
}

static DgId
find_part (DgSampleTally *tally, const DgSample *sample)
{
  const DgId ids = number_pair (tally, (DgId) sample->pid, (DgId) sample->thread);
  const DgId id =
      dg_id_map_add (&tally->part_of_key, dg_id_pair (ids, sample->command), tally->parts->len);
  if (id == tally->parts->len)
    {
      const Part part = { sample->command, sample->pid, sample->thread, is_chosen (tally, id), 0 };
      g_array_append_val (tally->parts, part);
    }
  return id;
}

static DgId
add_stack (DgProfileBuilder *builder, const DgSample *sample)
{
  DgId frame = DG_NO_ID;
  for (guint32 i = 0; i < sample->n_frames; i++)
    {
      const DgSampleFrame *at = &sample->frames[i];
      frame = dg_profile_builder_add_frame (
          builder, frame, dg_profile_builder_add_symbol (builder, at->object, at->file, at->name));
    }
  return frame;
}

static Sum *
find_sum (DgSampleTally *tally, const Sum *blank)
{
  const DgId line = number_pair (tally, blank->file, blank->line);
  const DgId kind = number_pair (tally, number_pair (tally, blank->part, blank->event), line);
  const DgId id =
      dg_id_map_add (&tally->sum_of_key, dg_id_pair (kind, blank->frame), tally->sums->len);
  if (id == tally->sums->len)
    g_array_append_vals (tally->sums, blank, 1);
  return &g_array_index (tally->sums, Sum, id);
}

void
dg_sample_tally_add (DgSampleTally *tally, const DgSample *sample)
{
  /* Before the filter, so that a part keeps its number whatever is filtered. */
  const DgId part_id = find_part (tally, sample);
  if (!dg_sample_filter_keeps (&tally->filter, get_string (tally, sample->command), sample->pid,
                               sample->thread, get_string (tally, sample->object)))
    return;

  Part *part = &g_array_index (tally->parts, Part, part_id);
  Sum blank = { .part = part_id, .event = sample->event };
  if (part->chosen)
    {
      part->n_samples++;
      blank.frame = add_stack (tally->builder, sample);
      blank.file = sample->file;
      blank.line = sample->line;
    }
  Sum *sum = find_sum (tally, &blank);
  tally->overflowed |= __builtin_add_overflow (sum->cost, sample->cost, &sum->cost);
  sum->fraction += sample->fraction;
  sum->n_samples++;
}

gboolean
dg_sample_tally_check (const DgSampleTally *tally, GError **error)
{
  if (tally->overflowed)
    g_set_error_literal (error, DG_ERROR, DG_ERROR_TOO_LARGE,
                         _ ("the costs add up to more than fits in 64 bits"));
  else if (tally->sums->len > MOST_SUMS || tally->parts->len > DG_MAX_PARTS)
    g_set_error_literal (error, DG_ERROR, DG_ERROR_TOO_LARGE,
                         _ ("it has too many different threads and stacks"));
  else
    return dg_profile_builder_check (tally->builder, error);
  return FALSE;
}

static void
flush_part (DgSampleTally *tally, const Part *part, DgIdList sums, const DgSampleColumn *columns)
{
  DgPart *begun = dg_profile_builder_begin_part (tally->builder);
  begun->pid = part->pid;
  begun->thread = part->thread;
  begun->command = get_string (tally, part->command);
  for (guint32 i = 0; i < sums.n; i++)
    {
      const Sum *sum = &g_array_index (tally->sums, Sum, sums.ids[i]);
      const DgSampleColumn *to = &columns[sum->event];
      const DgCost cost = dg_cost_add (dg_cost_multiply (sum->cost, to->scale),
                                       dg_cost_scale (to->scale, sum->fraction));
      dg_profile_builder_add_samples (tally->builder, sum->frame, sum->file, sum->line, to->column,
                                      cost, to->period != 0 ? cost / to->period : sum->n_samples);
    }
}

gboolean
dg_sample_tally_flush (DgSampleTally *tally, const DgSampleColumn *columns, GError **error)
{
  if (tally->sums->len == 0)
    {
      dg_sample_filter_explain (&tally->filter, error);
      return FALSE;
    }

  g_auto (DgIdGroups) sums_of_part = { 0 };
  dg_id_groups_init (&sums_of_part, tally->parts->len, &g_array_index (tally->sums, Sum, 0).part,
                     sizeof (Sum), tally->sums->len);
  gint64 most_samples = 0;
  for (DgId id = 0; id < tally->parts->len; id++)
    {
      const Part *part = &g_array_index (tally->parts, Part, id);
      flush_part (tally, part, dg_id_groups_get (&sums_of_part, id), columns);
      if (part->n_samples > most_samples)
        {
          most_samples = part->n_samples;
          dg_profile_builder_get_facts (tally->builder)->command =
              get_string (tally, part->command);
        }
    }
  return dg_profile_builder_check (tally->builder, error);
}
