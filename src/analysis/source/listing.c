#include "analysis/source/listing.h"

#include <string.h>

#include "analysis/machine/instruction-text.h"
#include "analysis/source/excerpt.h"

/* A click on a fold opens at most this many lines. */
#define MAX_UNFOLDED_LINES 300
/* Past these, rows are left to the tables of callees and to the list of files. */
#define MAX_OTHER_FILES 200
#define MAX_CALLS_OF_ANOTHER_FILE 5

static gboolean
has_positions (const DgListing *listing)
{
  return listing->annotation->has_positions[DG_BEFORE] ||
         listing->annotation->has_positions[DG_AFTER];
}

static void
add_transfer (DgListing *listing, guint32 file, guint32 line, const DgTransfer *transfer)
{
  if (transfer->kind != DG_RECORD_CALL)
    return;
  const DgCostRecord *record = transfer->records[transfer->records[DG_AFTER] != NULL];
  DgListingRow row = { .kind = DG_ROW_TRANSFER,
                       .file = file,
                       .line = line,
                       .transfer = *transfer,
                       .is_unplaced = has_positions (listing) && record->position == 0 };
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    {
      row.ran[side] =
          transfer->records[side] != NULL && transfer->callee != listing->annotation->row;
      row.costs[DG_INCLUSIVE][side] = dg_transfer_get_cost (transfer, side);
    }
  g_array_append_val (listing->rows, row);
}

static void
add_line (DgListing *listing, guint32 i)
{
  const DgAnnotatedFile *file = dg_listing_get_file (listing);
  const DgAnnotatedLine *line = dg_annotated_file_get_line (file, i);
  const DgCodeLine *code = line->sides[line->sides[DG_AFTER] != NULL];
  DgListingRow row = { .kind = DG_ROW_LINE,
                       .file = listing->file,
                       .line = i,
                       .is_unplaced = has_positions (listing) && code->position == 0 };
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    row.ran[side] = dg_annotated_line_ran (line, side);
  memcpy (row.costs, line->costs, sizeof row.costs);
  g_array_append_val (listing->rows, row);
  for (guint32 t = 0; t < MIN (line->n_transfers, DG_MAX_TRANSFERS_SHOWN); t++)
    add_transfer (listing, listing->file, i,
                  dg_annotated_file_get_transfer (file, line->first_transfer + t));
}

/* What the rows so far have said about the instructions below them. */
typedef struct
{
  DgId loop;
  guint8 *has_heading;
  const DgAnnotatedLine *sources[DG_N_SIDES];
} Context;

static void
add_loop_heading (DgListing *listing, guint32 i, Context *context)
{
  const DgAnnotatedFile *file = dg_listing_get_file (listing);
  const DgId loop = context->loop = dg_annotated_file_get_line (file, i)->loop;
  context->sources[DG_BEFORE] = context->sources[DG_AFTER] = NULL;
  DgListingRow row = { .kind = DG_ROW_SECTION, .file = listing->file, .line = i };
  if (loop != DG_NO_ID && !context->has_heading[loop])
    {
      const DgLoopPair *pair = dg_annotated_file_get_loop (file, loop);
      DgListingRow first = { .kind = DG_ROW_LOOP,
                             .file = listing->file,
                             .line = i,
                             .ran = { pair->sides[DG_BEFORE] != NULL,
                                      pair->sides[DG_AFTER] != NULL } };
      memcpy (first.costs, pair->costs, sizeof first.costs);
      g_array_append_val (listing->rows, first);
      context->has_heading[loop] = TRUE;
      row.kind = DG_ROW_LOOP_LENGTH;
    }
  g_array_append_val (listing->rows, row);
}

static void
introduce_instruction (DgListing *listing, guint32 i, Context *context)
{
  const DgAnnotatedFile *file = dg_listing_get_file (listing);
  const DgAnnotatedLine *line = dg_annotated_file_get_line (file, i);
  if (!dg_annotated_line_ran (line, DG_BEFORE) && !dg_annotated_line_ran (line, DG_AFTER))
    return;
  if (line->loop != context->loop)
    add_loop_heading (listing, i, context);
  DgListingRow row = { .kind = DG_ROW_SOURCE, .file = listing->file, .line = i };
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    if (dg_annotated_line_ran (line, side))
      {
        const DgFlowStep *step = dg_flow_get_step (file->sides[side].flow, line->sides[side]);
        row.starts_source[side] = step->source != NULL && step->source != context->sources[side];
        context->sources[side] = step->source;
      }
  if (row.starts_source[DG_BEFORE] || row.starts_source[DG_AFTER])
    g_array_append_val (listing->rows, row);
}

static void
find_next_steps (DgListing *listing)
{
  const DgAnnotatedFile *file = dg_listing_get_file (listing);
  DgId next[DG_N_SIDES] = { 0 };
  for (guint32 r = 0, i = 0; r < listing->rows->len; r++)
    {
      DgListingRow *row = &g_array_index (listing->rows, DgListingRow, r);
      for (; i < row->line + (row->kind == DG_ROW_TRANSFER); i++)
        for (DgSide side = 0; side < DG_N_SIDES; side++)
          next[side] += dg_annotated_file_get_line (file, i)->sides[side] != NULL;
      memcpy (row->next_step, next, sizeof next);
    }
}

static void
add_fold (DgListing *listing, guint32 start, guint32 end, gboolean more_follows)
{
  const DgAnnotatedFile *file = dg_listing_get_file (listing);
  DgListingRow fold = {
    .kind = DG_ROW_FOLD, .file = listing->file, .line = start, .n_folded = end - start
  };
  gboolean is_padding = file->machine_code;
  for (guint32 i = start; i < end; i++)
    for (DgSide side = 0; side < DG_N_SIDES; side++)
      {
        const DgAnnotatedLine *line = dg_annotated_file_get_line (file, i);
        is_padding = is_padding && (line->sides[side] == NULL ||
                                    dg_instruction_is_padding (line->sides[side]->text));
        fold.ran[side] |= dg_annotated_line_ran (line, side);
        for (DgMetric metric = 0; metric < DG_N_METRICS; metric++)
          fold.costs[metric][side] =
              dg_cost_add (fold.costs[metric][side], line->costs[metric][side]);
      }
  if (fold.ran[DG_BEFORE] || fold.ran[DG_AFTER] || (start > 0 && more_follows && !is_padding))
    g_array_append_val (listing->rows, fold);
}

static void
add_lines (DgListing *listing, const DgListingOptions *options)
{
  const guint32 n = dg_listing_get_file (listing)->lines->len;
  g_autofree guint8 *shown = dg_choose_excerpt (dg_listing_get_file (listing), options->max_rows);
  if (options->whole_file)
    memset (shown, TRUE, n);
  for (guint32 i = 0; i < options->opened.n; i++)
    {
      const guint32 first = options->opened.ids[i];
      for (guint32 line = first; line < MIN (n, first + MAX_UNFOLDED_LINES) && !shown[line]; line++)
        shown[line] = TRUE;
    }

  /* Without a fold before them, other files would seem to belong to the last line shown. */
  const gboolean has_other_files = options->with_other_files && listing->annotation->files->len > 1;
  const gboolean machine_code = dg_listing_get_file (listing)->machine_code;
  g_autofree guint8 *has_heading =
      g_new0 (guint8, (gsize) dg_listing_get_file (listing)->loops->len + 1);
  Context context = { .loop = DG_NO_ID, .has_heading = has_heading };
  for (guint32 start = 0, end = 0; start < n; start = end)
    {
      while (end < n && shown[end] == shown[start])
        end++;
      if (!shown[start])
        add_fold (listing, start, end, end < n || has_other_files);
      for (guint32 i = start; i < end && shown[start]; i++)
        {
          if (machine_code)
            introduce_instruction (listing, i, &context);
          add_line (listing, i);
        }
    }
  if (machine_code)
    find_next_steps (listing);
}

static int
compare_changes (gconstpointer first, gconstpointer second, gpointer data G_GNUC_UNUSED)
{
  const DgCost a = dg_costs_get_distance (((const DgListingRow *) first)->costs[DG_INCLUSIVE]);
  const DgCost b = dg_costs_get_distance (((const DgListingRow *) second)->costs[DG_INCLUSIVE]);
  return (a < b) - (a > b);
}

static void
add_other_file (DgListing *listing, guint32 i)
{
  const DgAnnotatedFile *file = dg_annotation_get_file (listing->annotation, i);
  DgListingRow row = { .kind = DG_ROW_FILE,
                       .file = i,
                       .is_unplaced =
                           has_positions (listing) && !dg_annotated_file_has_positions (file) };
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    row.ran[side] = file->sides[side].recorded_path != NULL;
  memcpy (row.costs, file->costs, sizeof row.costs);
  g_array_append_val (listing->rows, row);

  const guint first = listing->rows->len;
  for (guint32 t = 0; t < file->transfers->len; t++)
    add_transfer (listing, i, 0, dg_annotated_file_get_transfer (file, t));
  if (file->transfers->len > 1)
    g_qsort_with_data (&g_array_index (listing->rows, DgListingRow, first),
                       (int) file->transfers->len, sizeof (DgListingRow), compare_changes, NULL);
  g_array_set_size (listing->rows, MIN (listing->rows->len, first + MAX_CALLS_OF_ANOTHER_FILE));
}

gboolean
dg_listing_compares (const DgListing *listing, const DgListingRow *row)
{
  const DgAnnotatedLine *line = dg_listing_get_line (listing, row);
  return !listing->annotation->has_positions_on_one_side && (line == NULL || !line->is_apart);
}

DgCost
dg_listing_get_sure_delta (const DgListing *listing, const DgListingRow *row, DgMetric metric)
{
  const DgCost *unplaced = listing->annotation->unplaced_delta;
  const DgCost delta = dg_cost_delta (row->costs[metric][DG_BEFORE], row->costs[metric][DG_AFTER]);
  const DgCost moved = row->kind != DG_ROW_TRANSFER ? unplaced[metric]
                       : unplaced[DG_INCLUSIVE] == 0
                           ? 0
                           : dg_cost_delta (unplaced[DG_SELF], unplaced[DG_INCLUSIVE]);
  if (!dg_listing_compares (listing, row) || (row->is_unplaced && moved != 0))
    return 0;
  /* What a line lost may have gone to no line, and what it gained may have come from there. */
  const DgCost rest = dg_cost_add (delta, moved);
  return delta < 0 ? CLAMP (rest, delta, 0) : CLAMP (rest, 0, delta);
}

DgCost
dg_listing_weigh (const DgListing *listing, const DgListingRow *row, DgMetric metric)
{
  if (!dg_comparison_has_inclusive (listing->annotation->deltas->comparison))
    metric = DG_SELF;
  const DgSide side = listing->annotation->has_positions[DG_AFTER] || !has_positions (listing)
                          ? DG_AFTER
                          : DG_BEFORE;
  const DgCost size = listing->has_changes ? dg_listing_get_sure_delta (listing, row, metric)
                                           : row->costs[metric][side];
  return ABS (size);
}

static DgCost
weigh_stop (const DgListing *listing, DgId i)
{
  const DgListingRow *row = dg_listing_get_row (listing, i);
  return MAX (dg_listing_weigh (listing, row, DG_SELF),
              dg_listing_weigh (listing, row, DG_INCLUSIVE));
}

static int
compare_stops (gconstpointer first, gconstpointer second, gpointer data)
{
  const DgCost a = weigh_stop (data, *(const DgId *) first);
  const DgCost b = weigh_stop (data, *(const DgId *) second);
  return (a < b) - (a > b);
}

/* A profile does not say which line inlined code came in through. When such code changed most,
 * an edited line is the likely cause. Without changes, the function's own lines matter most. */
static void
lead_with_a_line (DgListing *listing)
{
  for (guint i = 0; i < listing->stops->len; i++)
    {
      const DgId stop = g_array_index (listing->stops, DgId, i);
      const DgAnnotatedLine *line =
          dg_listing_get_line (listing, dg_listing_get_row (listing, stop));
      if (line == NULL)
        continue;
      if (i == 0)
        return;
      if (!listing->has_changes || line->change == DG_LINE_EDITED ||
          line->change == DG_LINE_ADDED || line->change == DG_LINE_REMOVED)
        {
          g_array_remove_index (listing->stops, i);
          g_array_prepend_val (listing->stops, stop);
          return;
        }
    }
}

static void
find_stops (DgListing *listing)
{
  for (DgId i = 0; i < listing->rows->len; i++)
    for (DgMetric metric = 0; metric < DG_N_METRICS; metric++)
      listing->has_changes |=
          dg_listing_get_sure_delta (listing, dg_listing_get_row (listing, i), metric) != 0;

  for (DgId i = 0; i < listing->rows->len; i++)
    {
      const DgListingRow *row = dg_listing_get_row (listing, i);
      for (DgMetric metric = 0; metric < DG_N_METRICS; metric++)
        listing->largest[metric] =
            MAX (listing->largest[metric], dg_listing_weigh (listing, row, metric));
      /* A loop stands for its instructions. */
      const DgAnnotatedLine *line = dg_listing_get_line (listing, row);
      const gboolean is_stop = (line != NULL && line->loop == DG_NO_ID) ||
                               row->kind == DG_ROW_LOOP ||
                               (row->kind == DG_ROW_FILE && dg_listing_get_file (listing)->own);
      if (is_stop && !row->is_unplaced && weigh_stop (listing, i) > 0)
        g_array_append_val (listing->stops, i);
    }
  g_array_sort_with_data (listing->stops, compare_stops, listing);
  if (!dg_listing_get_file (listing)->machine_code)
    lead_with_a_line (listing);
}

DgListing *
dg_listing_new (const DgAnnotation *annotation, guint32 file, const DgListingOptions *options)
{
  DgListing *listing = g_new0 (DgListing, 1);
  listing->annotation = dg_annotation_ref (annotation);
  listing->file = file;
  listing->rows = g_array_new (FALSE, FALSE, sizeof (DgListingRow));
  listing->stops = g_array_new (FALSE, FALSE, sizeof (DgId));
  add_lines (listing, options);
  if (options->with_other_files)
    for (guint32 i = 0; i < MIN (annotation->files->len, MAX_OTHER_FILES); i++)
      if (i != file)
        add_other_file (listing, i);
  find_stops (listing);
  return listing;
}

void
dg_listing_free (DgListing *listing)
{
  g_array_unref (listing->rows);
  g_array_unref (listing->stops);
  dg_annotation_unref (listing->annotation);
  g_free (listing);
}

const DgAnnotatedLine *
dg_listing_get_line (const DgListing *listing, const DgListingRow *row)
{
  if (row->kind != DG_ROW_LINE)
    return NULL;
  return dg_annotated_file_get_line (dg_listing_get_file (listing), row->line);
}

const DgLoopPair *
dg_listing_get_loop (const DgListing *listing, const DgListingRow *row)
{
  const DgAnnotatedFile *file = dg_listing_get_file (listing);
  if (row->kind != DG_ROW_LOOP && row->kind != DG_ROW_LOOP_LENGTH)
    return NULL;
  return dg_annotated_file_get_loop (file, dg_annotated_file_get_line (file, row->line)->loop);
}

gboolean
dg_listing_has_inclusive (const DgListing *listing)
{
  if (!dg_comparison_has_inclusive (listing->annotation->deltas->comparison))
    return FALSE;
  for (guint32 i = 0; i < listing->rows->len; i++)
    {
      const DgListingRow *row = dg_listing_get_row (listing, i);
      if (memcmp (row->costs[DG_SELF], row->costs[DG_INCLUSIVE], sizeof row->costs[DG_SELF]) != 0)
        return TRUE;
    }
  return FALSE;
}

gboolean
dg_listing_row_leads_on (const DgListing *listing, const DgListingRow *row)
{
  if (row->kind == DG_ROW_TRANSFER)
    return row->transfer.callee != listing->annotation->row;
  return row->kind == DG_ROW_FOLD || row->kind == DG_ROW_FILE;
}
