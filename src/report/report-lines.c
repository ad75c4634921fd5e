#include "report/report-lines.h"

#include <glib/gi18n.h>

#include "analysis/noise/noise.h"
#include "model/recorded-path.h"

static const DgText absent = { "–" };

static void
add (DgReportTable *table, DgReportLine *line, const char *title, DgTone tone, DgText value)
{
  table->titles[line->n_cells] = title;
  line->cells[line->n_cells++] = (DgReportCell){ .value = value, .tone = tone };
}

static DgText
format_cost (const DgReportTable *table, DgCost cost)
{
  return dg_text_cost (cost, dg_deltas_get_event (table->deltas),
                       dg_report_get_style (table->options));
}

static DgText
format_count (const DgReportTable *table, gint64 count)
{
  return dg_text_cost (count, NULL, dg_report_get_style (table->options));
}

/* Noise gets a mark too, as colour is never the only signal. */
static DgTone
add_delta (DgReportTable *table, DgReportLine *line, const char *title, DgCost delta,
           gboolean is_noise, gboolean approximate)
{
  const DgTone tone = dg_tone_for_delta (delta, is_noise);
  DgText text = dg_text_delta (delta, dg_deltas_get_event (table->deltas),
                               dg_report_get_style (table->options));
  if (approximate && delta != 0)
    {
      text = dg_text_printf ("≈%s", text.text);
      table->has_approximate = TRUE;
    }
  if (is_noise && delta != 0)
    {
      text = dg_text_printf ("~%s", text.text);
      table->has_noise = TRUE;
    }
  add (table, line, title, tone, text);
  return tone;
}

static gboolean
is_approximate (const DgDeltas *deltas, DgId row, DgMetric metric)
{
  return metric == DG_INCLUSIVE && dg_deltas_is_approximate (deltas, row);
}

static DgTone
add_row_delta (DgReportTable *table, DgReportLine *line, DgId row, DgMetric metric)
{
  const DgDeltas *deltas = table->deltas;
  return add_delta (table, line, metric == DG_SELF ? _ ("Δ Self") : _ ("Δ Incl."),
                    dg_deltas_get_delta (deltas, row, metric),
                    dg_deltas_is_noise (deltas, row, metric), is_approximate (deltas, row, metric));
}

static void
add_sides (DgReportTable *table, DgReportLine *line, const gboolean *present, DgText before,
           DgText after)
{
  add (table, line, _ ("Before"), DG_TONE_PLAIN, present[DG_BEFORE] ? before : absent);
  line->cells[line->n_cells - 1].redundant = TRUE;
  add (table, line, _ ("After"), DG_TONE_PLAIN, present[DG_AFTER] ? after : absent);
}

static void
add_count_delta (DgReportTable *table, DgReportLine *line, gint64 before, gint64 after)
{
  const gint64 delta = dg_cost_delta (before, after);
  if (dg_comparison_has_call_counts (table->deltas->comparison))
    add (table, line, _ ("Δ Calls"), dg_tone_for_delta (delta, FALSE),
         dg_text_delta (delta, NULL, dg_report_get_style (table->options)));
}

static void
add_computed (DgReportTable *table, DgReportLine *line, DgId row, DgTone tone)
{
  const DgReportOptions *options = table->options;
  const DgMetric metric = dg_report_get_metric (options);
  DgText text = absent;
  double ratio;
  if (options->compute & DG_COMPUTE_SHARE_DELTA)
    {
      const double points = 100 * dg_deltas_get_share_delta (table->deltas, row, metric);
      text = dg_text_printf ("%s%.2f%%", points < 0 ? "−" : "+", ABS (points));
      add (table, line, _ ("Δ Share"), DG_TONE_PLAIN, text);
    }
  if (options->compute & DG_COMPUTE_RATIO)
    {
      text = absent;
      if (dg_deltas_get_ratio (table->deltas, row, metric, &ratio))
        text = dg_text_printf ("%.3f", ratio);
      add (table, line, _ ("Ratio"), tone, text);
    }
  if (options->compute & DG_COMPUTE_WEIGHTED)
    add_delta (table, line, _ ("Weighted"),
               dg_deltas_get_weighted_delta (table->deltas, row, metric, options->weights), FALSE,
               FALSE);
}

static void
fill_change (DgReportTable *table, DgId row, DgReportLine *line)
{
  const DgDeltas *deltas = table->deltas;
  const DgComparison *comparison = deltas->comparison;
  const gboolean *present = comparison->rows[row].present;
  const DgMetric metric = dg_report_get_metric (table->options);
  const gint64 calls_before = comparison->sides[DG_BEFORE].call_counts[row];
  const gint64 calls_after = comparison->sides[DG_AFTER].call_counts[row];
  const gboolean by_calls = table->options->order == DG_REPORT_BY_CALLS;
  if (by_calls)
    {
      line->size = dg_cost_delta (calls_before, calls_after);
      add_count_delta (table, line, calls_before, calls_after);
      add_sides (table, line, present, format_count (table, calls_before),
                 format_count (table, calls_after));
    }

  const DgTone tone = add_row_delta (table, line, row, metric);
  if (deltas->noise != NULL)
    add (table, line, _ ("Noise"), DG_TONE_FAINT,
         dg_text_printf ("±%s",
                         format_cost (table, dg_deltas_get_margin (deltas, row, metric)).text));
  if (!by_calls)
    {
      const DgCost before = dg_deltas_get_cost (deltas, row, metric, DG_BEFORE);
      const DgCost after = dg_deltas_get_cost (deltas, row, metric, DG_AFTER);
      line->size = dg_cost_delta (before, after);
      add (table, line, _ ("Change"), tone, dg_text_change (before, after));
      add_sides (table, line, present, format_cost (table, before), format_cost (table, after));
    }
  add_computed (table, line, row, tone);
  if (dg_comparison_has_calls (comparison))
    add_row_delta (table, line, row, metric == DG_SELF ? DG_INCLUSIVE : DG_SELF);
  if (!by_calls)
    add_count_delta (table, line, calls_before, calls_after);
}

static void
add_cost_and_share (DgReportTable *table, DgReportLine *line, DgId row, DgMetric metric)
{
  const DgDeltas *deltas = table->deltas;
  const gboolean approximate = is_approximate (deltas, row, metric);
  table->has_approximate |= approximate;
  add (table, line, metric == DG_SELF ? _ ("Self") : _ ("Incl."), DG_TONE_PLAIN,
       dg_text_printf (
           "%s%s", approximate ? "≈" : "",
           format_cost (table, dg_deltas_get_cost (deltas, row, metric, DG_BEFORE)).text));
  add (table, line, _ ("Share"), DG_TONE_FAINT,
       dg_text_share (dg_deltas_get_share (deltas, row, metric, DG_BEFORE)));
}

static void
fill_cost (DgReportTable *table, DgId row, DgReportLine *line)
{
  const DgComparison *comparison = table->deltas->comparison;
  const DgMetric metric = dg_report_get_metric (table->options);
  if (table->options->order != DG_REPORT_BY_CALLS)
    line->size = dg_deltas_get_cost (table->deltas, row, metric, DG_BEFORE);
  add_cost_and_share (table, line, row, metric);
  if (dg_comparison_has_calls (comparison))
    add_cost_and_share (table, line, row, metric == DG_SELF ? DG_INCLUSIVE : DG_SELF);
  if (dg_comparison_has_call_counts (comparison))
    add (table, line, _ ("Calls"), DG_TONE_PLAIN,
         format_count (table, comparison->sides[DG_BEFORE].call_counts[row]));
}

static char *
describe_status (const DgComparison *comparison, const DgRow *row)
{
  if (row->inlined_into != DG_NO_ID)
    return g_strdup_printf (row->present[DG_BEFORE] ? _ ("inlined into %s")
                                                    : _ ("was inlined into %s"),
                            comparison->rows[row->inlined_into].name);
  if (!row->present[DG_BEFORE] || !row->present[DG_AFTER])
    return g_strdup (row->present[DG_AFTER] ? _ ("added") : _ ("removed"));
  if (!g_str_equal (row->side_name[DG_BEFORE], row->side_name[DG_AFTER]))
    return g_strdup_printf (_ ("was %s"), row->side_name[DG_BEFORE]);
  return NULL;
}

static void
name_line (const DgReportTable *table, DgId id, DgReportLine *line)
{
  const DgRow *row = &table->deltas->comparison->rows[id];
  line->name = row->name;
  line->remark = describe_status (table->deltas->comparison, row);
  if (dg_string_pool_find (table->namesakes, row->name, strlen (row->name)) == DG_NO_ID)
    return;

  /* Parameters tell overloads apart, and the file does so for the rest. */
  const char *full_name = dg_row_get_full_name (row);
  const char *place = dg_row_get_place (row);
  if (!g_str_equal (full_name, row->name))
    line->name = full_name;
  else if (!dg_name_is_unknown (place))
    {
      g_autofree char *status = line->remark;
      line->remark = g_strjoin (", ", dg_recorded_path_get_name (place), status, NULL);
    }
}

void
dg_report_fill_function (DgReportTable *table, DgId row, DgReportLine *line)
{
  name_line (table, row, line);
  if (table->deltas->comparison->single)
    fill_cost (table, row, line);
  else
    fill_change (table, row, line);
}

static void
fill_call (DgReportTable *table, DgId id, DgReportLine *line)
{
  const DgDeltas *deltas = table->deltas;
  const DgCall *call = &deltas->comparison->calls[id];
  const DgCost before = deltas->sides[DG_BEFORE].call_costs[id];
  const DgCost after = deltas->sides[DG_AFTER].call_costs[id];
  line->size = deltas->comparison->single ? before : dg_cost_delta (before, after);
  if (deltas->comparison->single)
    add (table, line, _ ("Cost"), DG_TONE_PLAIN, format_cost (table, before));
  else
    {
      const DgTone tone = add_delta (table, line, _ ("Δ Cost"), line->size,
                                     dg_deltas_call_is_noise (deltas, id), FALSE);
      add (table, line, _ ("Change"), tone, dg_text_change (before, after));
      add_sides (table, line, call->present, format_cost (table, before),
                 format_cost (table, after));
      add_count_delta (table, line, call->count[DG_BEFORE], call->count[DG_AFTER]);
    }
  if (dg_comparison_has_call_counts (deltas->comparison))
    add (table, line, _ ("Calls"), DG_TONE_PLAIN, format_count (table, call->count[DG_AFTER]));
}

void
dg_report_fill_caller (DgReportTable *table, DgId call, DgReportLine *line)
{
  name_line (table, table->deltas->comparison->calls[call].caller, line);
  fill_call (table, call, line);
}

void
dg_report_fill_callee (DgReportTable *table, DgId call, DgReportLine *line)
{
  name_line (table, table->deltas->comparison->calls[call].callee, line);
  fill_call (table, call, line);
}

void
dg_report_fill_event (DgReportTable *table, DgId index, DgReportLine *line)
{
  const DgSharedEvent *event = &table->deltas->comparison->events[index];
  const DgTextStyle style = dg_report_get_style (table->options);
  const DgCost before = event->total[DG_BEFORE], after = event->total[DG_AFTER];
  line->name = event->name;
  line->remark = g_str_equal (event->label, event->name) ? NULL : g_strdup (event->label);
  if (table->deltas->comparison->single)
    {
      add (table, line, _ ("Total"), DG_TONE_PLAIN, dg_text_cost (before, event, style));
      return;
    }
  /* The noise is only known for the chosen event, so here nothing claims to be slower or faster. */
  const DgCost delta = dg_cost_delta (before, after);
  const DgTone tone =
      table->deltas->noise != NULL ? DG_TONE_PLAIN : dg_tone_for_delta (delta, FALSE);
  add (table, line, _ ("Δ Total"), tone, dg_text_delta (delta, event, style));
  add (table, line, _ ("Change"), tone, dg_text_change (before, after));
  add_sides (table, line, (const gboolean[]){ TRUE, TRUE }, dg_text_cost (before, event, style),
             dg_text_cost (after, event, style));
}
