#include "writers/csv-report.h"

#include "analysis/noise/noise.h"
#include "model/plain-text.h"

/* The heading goes through the same code as a row, so the two cannot fall out of step. */
typedef struct
{
  FILE *stream;
  gboolean is_heading;
  gboolean after_field;
} Record;

/* TRUE when a value is to follow. */
static gboolean
start_field (Record *record, const char *title, const char *title_suffix)
{
  if (record->after_field)
    putc (',', record->stream);
  record->after_field = TRUE;
  if (record->is_heading)
    fprintf (record->stream, "%s%s", title, title_suffix);
  return !record->is_heading;
}

static void
write_text (Record *record, const char *title, const char *text)
{
  if (!start_field (record, title, "") || text == NULL || *text == '\0')
    return;
  g_autofree char *plain = dg_plain_text (text, 0);
  putc ('"', record->stream);
  /* Spreadsheets run a field that starts like a formula, quoted or not. */
  if (strchr ("=+-@", plain[strspn (plain, " ")]) != NULL)
    putc ('\'', record->stream);
  for (const char *at = plain; *at != '\0'; at++)
    {
      if (*at == '"')
        putc ('"', record->stream);
      putc (*at, record->stream);
    }
  putc ('"', record->stream);
}

static void
write_integer (Record *record, const char *title, const char *suffix, gboolean known, gint64 value)
{
  if (start_field (record, title, suffix) && known)
    fprintf (record->stream, "%" G_GINT64_FORMAT, value);
}

static void
write_fraction (Record *record, const char *title, const char *suffix, gboolean known, double value)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  if (start_field (record, title, suffix) && known)
    fputs (g_ascii_formatd (text, sizeof text, "%.9g", value), record->stream);
}

/* @known says for each side whether its value means something, even if only 0 for an absent row. */
static void
write_figure (Record *record, const DgComparison *comparison, const DgRow *row, const char *title,
              const gboolean *known, gint64 before, gint64 after)
{
  write_integer (record, title, comparison->single ? "" : "_before",
                 known[DG_BEFORE] && row->present[DG_BEFORE], before);
  if (comparison->single)
    return;
  write_integer (record, title, "_after", known[DG_AFTER] && row->present[DG_AFTER], after);
  write_integer (record, title, "_delta", known[DG_BEFORE] && known[DG_AFTER],
                 dg_cost_delta (before, after));
}

static void
write_extras (Record *record, const DgDeltas *deltas, const DgReportOptions *options, DgId id,
              DgMetric metric)
{
  const char *title = dg_metric_get_id (metric);
  const gboolean known = !record->is_heading &&
                         (metric == DG_SELF || dg_comparison_has_inclusive (deltas->comparison));
  double ratio = 0;
  if (deltas->noise != NULL)
    write_integer (record, title, "_margin", known,
                   known ? dg_deltas_get_margin (deltas, id, metric) : 0);
  if (options->compute & DG_COMPUTE_SHARE_DELTA)
    write_fraction (record, title, "_share_delta", known,
                    known ? dg_deltas_get_share_delta (deltas, id, metric) : 0);
  if (options->compute & DG_COMPUTE_RATIO)
    {
      const gboolean has_ratio = known && dg_deltas_get_ratio (deltas, id, metric, &ratio);
      write_fraction (record, title, "_ratio", has_ratio, ratio);
    }
  if (options->compute & DG_COMPUTE_WEIGHTED)
    write_integer (record, title, "_weighted", known,
                   known ? dg_deltas_get_weighted_delta (deltas, id, metric, options->weights) : 0);
}

static void
write_costs (Record *record, const DgDeltas *deltas, const DgRow *row, DgId id)
{
  const DgComparison *comparison = deltas->comparison;
  DgCost costs[DG_N_METRICS][DG_N_SIDES] = { { 0 } };
  gint64 calls[DG_N_SIDES] = { 0 };
  gboolean has_inclusive[DG_N_SIDES], has_calls[DG_N_SIDES];
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    {
      const DgProfile *profile = dg_comparison_get_profile (comparison, side);
      has_inclusive[side] = profile->n_call_sites > 0 || dg_comparison_has_inclusive (comparison);
      has_calls[side] = profile->has_call_counts;
      if (record->is_heading)
        continue;
      calls[side] = comparison->sides[side].call_counts[id];
      for (DgMetric metric = 0; metric < DG_N_METRICS; metric++)
        costs[metric][side] = dg_deltas_get_cost (deltas, id, metric, side);
    }
  write_figure (record, comparison, row, "self", (const gboolean[]){ TRUE, TRUE },
                costs[DG_SELF][DG_BEFORE], costs[DG_SELF][DG_AFTER]);
  write_figure (record, comparison, row, "inclusive", has_inclusive, costs[DG_INCLUSIVE][DG_BEFORE],
                costs[DG_INCLUSIVE][DG_AFTER]);
  write_figure (record, comparison, row, "calls", has_calls, calls[DG_BEFORE], calls[DG_AFTER]);
}

/* @id is DG_NO_ID for the heading. */
static void
write_record (const DgDeltas *deltas, const DgReportOptions *options, DgId id, FILE *stream)
{
  static const DgRow no_row;
  const DgComparison *comparison = deltas->comparison;
  Record record = { stream, id == DG_NO_ID, FALSE };
  const DgRow *row = record.is_heading ? &no_row : &comparison->rows[id];
  write_text (&record, "function", row->name);
  if (!comparison->single)
    write_text (&record, "status",
                record.is_heading ? NULL : dg_status_get_id (dg_deltas_get_status (deltas, id)));
  write_text (&record, "event", dg_deltas_get_event (deltas)->name);
  write_costs (&record, deltas, row, id);
  write_integer (&record, "approximate", "", TRUE,
                 !record.is_heading && dg_deltas_is_approximate (deltas, id));
  write_text (&record, "file", row->file);
  write_text (&record, "object", row->object);
  write_text (&record, comparison->single ? "full_name" : "full_name_before",
              row->full_name[DG_BEFORE]);
  if (!comparison->single)
    {
      write_text (&record, "full_name_after", row->full_name[DG_AFTER]);
      write_text (&record, "match", dg_pairing_get_id (row->pairing));
      for (DgMetric metric = 0; metric < DG_N_METRICS; metric++)
        write_extras (&record, deltas, options, id, metric);
    }
  fputs ("\r\n", stream);
}

void
dg_csv_report_write (const DgDiff *diff, const DgReportOptions *options, FILE *stream)
{
  g_autoptr (GArray) rows = dg_list_all_rows (diff->deltas, options->order, options->search);
  write_record (diff->deltas, options, DG_NO_ID, stream);
  for (guint i = 0; i < rows->len; i++)
    write_record (diff->deltas, options, g_array_index (rows, DgId, i), stream);
}
