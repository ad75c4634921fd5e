#include "report/report-table.h"

#include <glib/gi18n.h>

#include "report/prose.h"
#include "report/report-lines.h"

static DgReportTable *
create (const DgDeltas *deltas, const DgReportOptions *options, DgReportFillFunc fill)
{
  DgReportTable *table = g_new0 (DgReportTable, 1);
  table->deltas = deltas;
  table->options = options;
  table->fill = fill;
  table->name_title = _ ("Function");
  table->namesakes = dg_string_pool_new ();
  return table;
}

static void
note_name (DgReportTable *table, DgStringPool *seen, DgId row)
{
  const char *name = table->deltas->comparison->rows[row].name;
  const guint32 n_seen = dg_string_pool_get_size (seen);
  if (dg_string_pool_intern (seen, name, strlen (name)) < n_seen)
    dg_string_pool_intern (table->namesakes, name, strlen (name));
}

static const char *
get_functions_heading (gboolean single, DgReportOrder order)
{
  switch (order)
    {
    case DG_REPORT_BY_SELF:
      return single ? _ ("Functions by self cost") : _ ("Largest changes in self cost");
    case DG_REPORT_BY_INCLUSIVE:
      return single ? _ ("Functions by inclusive cost") : _ ("Largest changes in inclusive cost");
    case DG_REPORT_BY_CALLS:
      return single ? _ ("Functions by calls") : _ ("Largest changes in calls");
    default:
      return single ? _ ("Functions") : _ ("Changed functions");
    }
}

DgReportTable *
dg_report_table_new_functions (const DgDeltas *deltas, const DgReportOptions *options)
{
  DgReportTable *table = create (deltas, options, dg_report_fill_function);
  table->heading =
      options->search != NULL
          ? g_strdup_printf (_ ("Functions that match “%s”"), options->search)
          : g_strdup (get_functions_heading (deltas->comparison->single, options->order));
  table->ids = dg_list_top_rows (deltas, options->order, options->search, options->max_rows,
                                 &table->n_omitted);
  g_autoptr (DgStringPool) seen = dg_string_pool_new ();
  for (guint i = 0; i < table->ids->len; i++)
    note_name (table, seen, g_array_index (table->ids, DgId, i));
  return table;
}

DgReportTable *
dg_report_table_new_function (const DgDeltas *deltas, const DgReportOptions *options, DgId row)
{

  DgReportTable *table = create (deltas, options, dg_report_fill_function);
  table->heading = g_strdup (deltas->comparison->rows[row].name);
  table->ids = g_array_append_vals (g_array_new (FALSE, FALSE, sizeof row), &row, 1);
  return table;
}

static DgReportTable *
create_calls (const DgDeltas *deltas, const DgReportOptions *options, DgId row, gboolean callers)
{
  const DgComparison *comparison = deltas->comparison;
  DgReportTable *table =
      create (deltas, options, callers ? dg_report_fill_caller : dg_report_fill_callee);
  table->heading = g_strdup_printf (callers ? _ ("Callers of %s") : _ ("Callees of %s"),
                                    comparison->rows[row].name);
  table->ids = dg_list_calls (deltas, callers ? dg_comparison_get_calls_to (comparison, row)
                                              : dg_comparison_get_calls_from (comparison, row));
  table->n_omitted = table->ids->len - MIN (table->ids->len, options->max_rows);
  g_array_set_size (table->ids, table->ids->len - table->n_omitted);
  g_autoptr (DgStringPool) seen = dg_string_pool_new ();
  for (guint i = 0; i < table->ids->len; i++)
    {
      const DgCall *call = &comparison->calls[g_array_index (table->ids, DgId, i)];
      note_name (table, seen, callers ? call->caller : call->callee);
    }
  return table;
}

DgReportTable *
dg_report_table_new_callers (const DgDeltas *deltas, const DgReportOptions *options, DgId row)
{
  return create_calls (deltas, options, row, TRUE);
}

DgReportTable *
dg_report_table_new_callees (const DgDeltas *deltas, const DgReportOptions *options, DgId row)
{
  return create_calls (deltas, options, row, FALSE);
}

DgReportTable *
dg_report_table_new_events (const DgDeltas *deltas, const DgReportOptions *options)
{
  DgReportTable *table = create (deltas, options, dg_report_fill_event);
  const gboolean scaled = deltas->sides[DG_AFTER].factor != 1;
  table->heading = g_strdup (scaled ? _ ("All events, not normalised") : _ ("All events"));
  table->name_title = _ ("Event");
  table->ids = g_array_new (FALSE, FALSE, sizeof (DgId));
  for (DgId index = 0; index < deltas->comparison->n_events; index++)
    if (dg_shared_event_is_common (&deltas->comparison->events[index]))
      g_array_append_val (table->ids, index);
  return table;
}

void
dg_report_table_free (DgReportTable *table)
{
  g_free (table->heading);
  g_array_unref (table->ids);
  dg_string_pool_free (table->namesakes);
  g_free (table);
}

void
dg_report_table_get_line (DgReportTable *table, guint index, DgReportLine *line)
{
  line->size = 0;
  line->n_cells = 0;
  table->fill (table, g_array_index (table->ids, DgId, index), line);
}

void
dg_report_line_clear (DgReportLine *line)
{
  g_clear_pointer (&line->remark, g_free);
}

char *
dg_report_table_describe (const DgReportTable *table)
{
  g_autoptr (GString) text = g_string_new (NULL);
  if (table->n_omitted > 0)
    g_string_printf (text,
                     ngettext ("%s more is not shown.", "%s more are not shown.", table->n_omitted),
                     dg_text_count (table->n_omitted).text);
  else if (table->ids->len == 0)
    g_string_assign (text, _ ("None."));
  if (table->has_noise)
    dg_prose_add_sentence (text, "%s", _ ("~ marks a change within the noise."));
  if (table->has_approximate)
    dg_prose_add_sentence (text, "%s", _ ("≈ marks an estimate for a recursive function."));
  return text->len > 0 ? g_strdup (text->str) : NULL;
}
