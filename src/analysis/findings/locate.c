#include "analysis/findings/locate.h"

#include <math.h>
#include <string.h>

#include "analysis/findings/regroup.h"
#include "analysis/findings/spots.h"
#include "analysis/source/cost-alignment.h"
#include "model/recorded-path.h"

/* An edit that adds no line seldom doubles what a line costs each time it runs. */
#define LEAST_REPETITION 2
/* Fewer lines than a loop takes are the same after any edit. */
#define LEAST_SAME_LINES 3

/* The spots in one file. The sides' paths may differ in their folders. */
typedef struct
{
  const char *paths[DG_N_SIDES];
  /* Of DgCostRecord, with weighted costs. */
  GArray *records[DG_N_SIDES];
} File;

typedef struct
{
  /* The side on which the finding's functions cost more. */
  DgSide dearer;
  /* The best line so far. */
  const char *path;
  DgSide side;
  guint32 line;
  gboolean is_foreign;
  double change;
  /* The change on lines that ran many times as often, and whether any line came, went or moved. */
  double repeated;
  gboolean has_other_lines;
  guint n_lines;
} Search;

static void
free_file (gpointer data)
{
  File *file = data;
  g_array_unref (file->records[DG_BEFORE]);
  g_array_unref (file->records[DG_AFTER]);
  g_free (file);
}

static GPtrArray *
group_by_file (const GArray *spots)
{
  GPtrArray *files = g_ptr_array_new_with_free_func (free_file);
  g_autoptr (DgStringPool) names = dg_string_pool_new ();
  for (guint i = 0; i < spots->len; i++)
    {
      const DgSpot *spot = &g_array_index (spots, DgSpot, i);
      /* A library's "mod.rs" is not the project's. */
      const char *name = dg_recorded_path_is_foreign (spot->file)
                             ? spot->file
                             : dg_recorded_path_get_name (spot->file);
      const DgId id = dg_string_pool_intern (names, name, strlen (name));
      while (files->len <= id)
        {
          File *file = g_new0 (File, 1);
          for (DgSide side = 0; side < DG_N_SIDES; side++)
            file->records[side] = g_array_new (FALSE, FALSE, sizeof (DgCostRecord));
          g_ptr_array_add (files, file);
        }
      File *file = g_ptr_array_index (files, id);
      if (file->paths[spot->side] == NULL)
        file->paths[spot->side] = spot->file;
      else if (file->paths[spot->side] != spot->file)
        continue;
      const DgCostRecord record = {
        .position = spot->line,
        .kind = spot->callee == DG_NO_ID ? DG_RECORD_SELF : DG_RECORD_CALL,
        .target = spot->callee,
        .cost = dg_cost_scale (spot->cost, spot->weight),
      };
      g_array_append_val (file->records[spot->side], record);
    }
  return files;
}

static double
get_cost (const GArray *lines, DgId index)
{
  if (index == DG_NO_ID)
    return 0;
  const DgCodeLine *line = &g_array_index (lines, DgCodeLine, index);
  return (double) dg_cost_records_sum (line->records, line->n_records, DG_INCLUSIVE);
}

static gint64
get_number (const GArray *lines, DgId index)
{
  return (gint64) g_array_index (lines, DgCodeLine, index).position;
}

/* Lines are paired by their costs, so those that only shifted cancel. */
static void
search_file (Search *search, const File *file)
{
  const DgSide dearer = search->dearer;
  const DgSide cheaper = dg_side_other (dearer);
  GArray *lines[DG_N_SIDES];
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    {
      dg_cost_records_merge (file->records[side]);
      lines[side] = dg_code_lines_new (NULL, file->records[side]);
    }
  g_auto (DgSequenceMatch) match = { 0 };
  dg_align_by_costs (lines, &match);

  search->n_lines += lines[dearer]->len;
  search->has_other_lines |= lines[dearer]->len != lines[cheaper]->len;
  const gboolean is_foreign =
      file->paths[dearer] != NULL && dg_recorded_path_is_foreign (file->paths[dearer]);
  for (DgId i = 0; i < lines[dearer]->len; i++)
    {
      const DgId partner = match.partner[dearer][i];
      const double cost = get_cost (lines[dearer], i);
      const double change = cost - get_cost (lines[cheaper], partner);
      search->has_other_lines = search->has_other_lines ||
                                get_number (lines[dearer], i) - get_number (lines[dearer], 0) !=
                                    get_number (lines[cheaper], i) - get_number (lines[cheaper], 0);
      search->repeated += cost >= LEAST_REPETITION * (cost - change) ? change : 0;
      /* Where only code without a line grew, the first line stands for the function. */
      if (change > 0 ? search->change == 0 || is_foreign < search->is_foreign ||
                           (is_foreign == search->is_foreign && change > search->change)
                     : change == 0 && cost > 0 && search->path == NULL && !is_foreign)
        {
          search->side = partner != DG_NO_ID && file->paths[DG_AFTER] != NULL ? DG_AFTER : dearer;
          search->path = file->paths[search->side];
          search->line =
              (guint32) get_number (lines[search->side], search->side == dearer ? i : partner);
          search->is_foreign = is_foreign;
          search->change = change;
        }
    }
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    g_array_unref (lines[side]);
}

static gboolean
has_new_or_lost_call (const DgFinding *cause, const DgComparison *comparison)
{
  for (guint i = 0; i < cause->facts->len; i++)
    {
      const DgFact *fact = dg_finding_get_fact (cause, i);
      if (fact->call != DG_NO_ID && ABS (fact->delta) > ABS (cause->delta) / 10 &&
          comparison->calls[fact->call].present[DG_BEFORE] !=
              comparison->calls[fact->call].present[DG_AFTER])
        return TRUE;
    }
  return FALSE;
}

/* Then the same lines are other code. */
static gboolean
is_inlined_otherwise (const DgComparison *comparison, DgId row)
{
  const DgIdList ends[] = { dg_comparison_get_calls_from (comparison, row),
                            dg_comparison_get_calls_to (comparison, row) };
  for (gsize end = 0; end < G_N_ELEMENTS (ends); end++)
    for (guint32 i = 0; i < ends[end].n; i++)
      {
        const DgCall *call = &comparison->calls[ends[end].ids[i]];
        if (call->is_inlined[DG_BEFORE] != call->is_inlined[DG_AFTER])
          return TRUE;
      }
  return FALSE;
}

/* Where one call took the place of another, the new one is in code that the reader has. */
static const DgSpot *
find_new_call (const DgFinding *cause, const GArray *spots, const DgComparison *comparison)
{
  const gboolean *present = comparison->rows[cause->row].present;
  const DgId replaced = dg_finding_find_replaced_call (cause, comparison);
  if (replaced == DG_NO_ID || present[DG_BEFORE] != present[DG_AFTER])
    return NULL;
  const DgId call = comparison->calls[replaced].present[DG_AFTER]
                        ? replaced
                        : dg_finding_get_fact (cause, 0)->call;
  const DgSpot *best = NULL;
  for (guint i = 0; i < spots->len; i++)
    {
      const DgSpot *spot = &g_array_index (spots, DgSpot, i);
      if (spot->side == DG_AFTER && spot->callee == comparison->calls[call].callee &&
          !dg_recorded_path_is_foreign (spot->file) && (best == NULL || spot->cost > best->cost))
        best = spot;
    }
  return best;
}

static DgLocation *
locate (const DgFinding *cause, const GArray *spots, const DgComparison *comparison)
{
  const DgSpot *new_call = find_new_call (cause, spots, comparison);
  if (new_call != NULL)
    return dg_location_new (cause->row, DG_AFTER, new_call->file, new_call->line);

  /* Against a side without debug information, every line would look new. */
  gboolean has_lines[DG_N_SIDES] = { !comparison->rows[cause->row].present[DG_BEFORE],
                                     !comparison->rows[cause->row].present[DG_AFTER] };
  for (guint i = 0; i < spots->len; i++)
    has_lines[g_array_index (spots, DgSpot, i).side] = TRUE;
  if (!has_lines[DG_BEFORE] || !has_lines[DG_AFTER])
    return NULL;

  Search search = { .dearer = cause->delta > 0 ? DG_AFTER : DG_BEFORE };
  g_autoptr (GPtrArray) files = group_by_file (spots);
  for (guint i = 0; i < files->len; i++)
    search_file (&search, g_ptr_array_index (files, i));
  if (search.path == NULL)
    return NULL;
  DgLocation *location = dg_location_new (cause->row, search.side, search.path, search.line);
  /* Other profilers have a line for each function at best, or miss lines by chance. */
  location->only_repeats = dg_comparison_get_profile (comparison, DG_BEFORE)->traits->is_exact &&
                           dg_comparison_get_profile (comparison, DG_AFTER)->traits->is_exact &&
                           !search.has_other_lines && search.n_lines >= LEAST_SAME_LINES &&
                           !has_new_or_lost_call (cause, comparison) &&
                           !is_inlined_otherwise (comparison, cause->row) &&
                           (search.repeated > fabs ((double) cause->delta) / 2 ||
                            (dg_comparison_has_row_counts (comparison, cause->row) &&
                             comparison->sides[DG_BEFORE].call_counts[cause->row] !=
                                 comparison->sides[DG_AFTER].call_counts[cause->row]));
  return location;
}

void
dg_causes_locate (GPtrArray *causes, const DgDeltas *deltas)
{
  g_autoptr (GPtrArray) spots = dg_spots_find (causes, deltas);
  for (guint i = 0; i < causes->len; i++)
    {
      DgFinding *cause = g_ptr_array_index (causes, i);
      cause->location = locate (cause, g_ptr_array_index (spots, i), deltas->comparison);
    }
}
