#include "readers/sampled/sample-tally.h"

#include <glib/gi18n.h>

#include "model/cost-table.h"
#include "model/memo.h"
#include "model/profile-limits.h"
#include "readers/sampled/sample-filter.h"

/* A sum and its keys take about as much memory as eight cost cells. */
#define MOST_SUMS (DG_MAX_COST_CELLS / 8)
#define PART_KEY 3
#define SUM_KEY 5

typedef struct
{
  guint32 key[PART_KEY];
  gboolean chosen;
  const char *command;
  gint64 pid;
  gint64 thread;
  gint64 n_samples;
} Part;

typedef struct
{
  DgId part;
  guint32 event;
  DgId file;
  guint32 line;
  DgId frame;
  DgCost cost;
  double fraction;
  gint64 n_samples;
} Sum;

struct DgSampleTally
{
  DgProfileBuilder *builder;
  DgSampleFilter filter;
  DgCostTable parts;
  DgCostTable sums;
  /* From the frames of a sample to the sum that they last went to, plus one. */
  DgMemo stacks;
  gboolean overflowed;
  gboolean is_full;
};

DgSampleTally *
dg_sample_tally_new (const DgReading *reading)
{
  DgSampleTally *tally = g_new0 (DgSampleTally, 1);
  tally->builder = reading->builder;
  tally->filter.wanted = reading->options->filter;
  dg_cost_table_init (&tally->parts, sizeof (Part), PART_KEY);
  dg_cost_table_init (&tally->sums, sizeof (Sum), SUM_KEY);
  return tally;
}

void
dg_sample_tally_free (DgSampleTally *tally)
{
  dg_sample_filter_clear (&tally->filter);
  dg_cost_table_clear (&tally->parts);
  dg_cost_table_clear (&tally->sums);
  dg_memo_clear (&tally->stacks);
  g_free (tally);
}

static DgId
find_sum (DgSampleTally *tally, DgId part, const DgSample *sample)
{
  DgId *known = dg_memo_get (&tally->stacks, sample->frames,
                             sample->n_frames * sizeof *sample->frames, sizeof *known);
  DgId frame = DG_NO_ID;
  if (*known > 0)
    {
      const Sum *last = dg_cost_table_get_item (&tally->sums, *known - 1);
      if (last->part == part && last->event == sample->event && last->file == sample->file &&
          last->line == sample->line)
        return *known - 1;
      frame = last->frame;
    }
  for (const DgSampleFrame *at = sample->frames;
       *known == 0 && at < sample->frames + sample->n_frames; at++)
    frame = dg_profile_builder_add_frame (
        tally->builder, frame,
        dg_profile_builder_add_symbol (tally->builder, at->object, at->file, at->name));
  const guint32 key[SUM_KEY] = { part, sample->event, sample->file, sample->line, frame };
  *known = dg_cost_table_add (&tally->sums, key, SUM_KEY) + 1;
  return *known - 1;
}

void
dg_sample_tally_add (DgSampleTally *tally, const DgSample *sample)
{
  /* Before the filter, so that a part keeps its number whatever is filtered. */
  const guint32 ids[] = { (guint32) sample->pid, sample->command, (guint32) sample->thread };
  const DgId part_id = dg_cost_table_add (&tally->parts, ids, PART_KEY);
  tally->is_full |= part_id == DG_NO_ID;
  if (tally->is_full)
    return;
  Part *part = dg_cost_table_get_item (&tally->parts, part_id);
  if (part->command == NULL)
    {
      part->chosen = dg_profile_builder_is_chosen (tally->builder, part_id);
      part->command = dg_profile_builder_get_string (tally->builder, sample->command);
      part->pid = sample->pid;
      part->thread = sample->thread;
    }
  if (!dg_sample_filter_keeps (&tally->filter, part->command, sample->pid, sample->thread,
                               dg_profile_builder_get_string (tally->builder, sample->object)))
    return;

  /* Of a part that is left out, only the totals are needed. */
  part->n_samples += part->chosen;
  const DgId id =
      part->chosen
          ? find_sum (tally, part_id, sample)
          : dg_cost_table_add (&tally->sums, (guint32[SUM_KEY]){ part_id, sample->event }, SUM_KEY);
  tally->is_full |= id == DG_NO_ID;
  if (tally->is_full)
    return;
  Sum *sum = dg_cost_table_get_item (&tally->sums, id);
  tally->overflowed |= __builtin_add_overflow (sum->cost, sample->cost, &sum->cost);
  sum->fraction += sample->fraction;
  sum->n_samples++;
}

gboolean
dg_sample_tally_check (const DgSampleTally *tally, GError **error)
{
  if (tally->overflowed)
    return dg_reading_refuse_size (error, _ ("the costs add up to more than fits in 64 bits"));
  if (tally->is_full || tally->sums.size > MOST_SUMS || tally->parts.size > DG_MAX_PARTS)
    return dg_reading_refuse_size (error, _ ("it has too many different threads and stacks"));
  return dg_profile_builder_check (tally->builder, error);
}

static void
flush_part (DgSampleTally *tally, const Part *part, DgIdList sums, const DgSampleColumn *columns)
{
  DgPart *begun = dg_profile_builder_begin_part (tally->builder);
  begun->pid = part->pid;
  begun->thread = part->thread;
  begun->command = part->command;
  for (guint32 i = 0; i < sums.n; i++)
    {
      const Sum *sum = dg_cost_table_get_item (&tally->sums, sums.ids[i]);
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
  if (!dg_sample_filter_check (&tally->filter, error))
    return FALSE;
  g_auto (DgIdGroups) sums_of_part = { 0 };
  dg_id_groups_init (&sums_of_part, tally->parts.size, tally->sums.items, sizeof (Sum),
                     tally->sums.size);
  gint64 most_samples = 0;
  for (DgId id = 0; id < tally->parts.size; id++)
    {
      const Part *part = dg_cost_table_get_item (&tally->parts, id);
      flush_part (tally, part, dg_id_groups_get (&sums_of_part, id), columns);
      if (part->n_samples > most_samples)
        {
          most_samples = part->n_samples;
          dg_profile_builder_get_facts (tally->builder)->command = part->command;
        }
    }
  return dg_profile_builder_check (tally->builder, error);
}
