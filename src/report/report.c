#include "report/report.h"

#include <glib/gi18n.h>
#include <math.h>

#include "report/notes.h"
#include "report/prose.h"
#include "report/table/table-text.h"

#define BIT(aspect) (1U << DG_ASPECT_##aspect)
#define SIDES (BIT (BEFORE) | BIT (AFTER))
/* Of the largest finding. */
#define TRIVIAL_SHARE 0.01

/* Without calls, inclusive costs only repeat the self costs. */
static DgQuantity
get_sort (const DgDeltas *deltas, const DgReportOptions *options)
{
  return options->sort == DG_QUANTITY_INCLUSIVE && !dg_comparison_has_calls (deltas->comparison)
             ? DG_QUANTITY_SELF
             : options->sort;
}

static DgTable *
list (const DgDeltas *deltas, const DgReportOptions *options, DgTableKind kind, DgId row,
      gboolean is_top, double least_change)
{
  const DgQuantity sort = dg_table_kind_is_calls (kind) || dg_table_kind_is_tree (kind)
                              ? DG_QUANTITY_INCLUSIVE
                              : get_sort (deltas, options);
  const gboolean by_name = sort == DG_QUANTITY_NAME;
  g_auto (DgTableQuery) query = {
    .kind = kind,
    .row = row,
    .search = g_strdup (options->search),
    .sort = { sort, deltas->comparison->single && !by_name ? DG_ASPECT_AFTER : DG_ASPECT_DELTA,
              NULL },
    .order = by_name ? DG_ORDER_ASCENDING : DG_ORDER_MAGNITUDE,
    .weights = options->weights,
    .noise_last = TRUE,
    .is_top = is_top,
    .least_change = dg_quantity_is_cost (sort) && options->search == NULL ? least_change : 0,
    .max_lines = kind == DG_TABLE_ONE_FUNCTION ? 1 : options->max_rows,
  };
  return dg_table_new (deltas, &query);
}

DgTable *
dg_report_list (const DgDeltas *deltas, const DgReportOptions *options)
{
  return list (deltas, options, options->table, options->function,
               dg_table_kind_is_tree (options->table), 0);
}

/* The quantity that leads gets all its columns, and the others one. */
static void
add_function_columns (DgColumns *columns, const DgDeltas *deltas, const DgReportOptions *options)
{
  const DgQuantity cost = get_sort (deltas, options) == DG_QUANTITY_INCLUSIVE
                              ? DG_QUANTITY_INCLUSIVE
                              : DG_QUANTITY_SELF;
  const DgQuantity other = cost == DG_QUANTITY_SELF ? DG_QUANTITY_INCLUSIVE : DG_QUANTITY_SELF;
  const gboolean by_calls = options->sort == DG_QUANTITY_CALLS;
  if (deltas->comparison->single)
    {
      dg_columns_add (columns, cost, BIT (AFTER) | BIT (SHARE), deltas);
      dg_columns_add (columns, other, BIT (AFTER) | BIT (SHARE), deltas);
      dg_columns_add (columns, DG_QUANTITY_CALLS, BIT (AFTER), deltas);
      return;
    }
  if (by_calls)
    {
      dg_columns_add (columns, DG_QUANTITY_CALLS, BIT (DELTA), deltas);
      dg_columns_add (columns, DG_QUANTITY_CALLS, SIDES, deltas);
    }
  dg_columns_add (columns, cost, BIT (DELTA) | BIT (MARGIN) | (by_calls ? 0 : BIT (CHANGE)),
                  deltas);
  dg_columns_add (columns, cost, options->compute | (by_calls ? 0 : SIDES), deltas);
  dg_columns_add (columns, other, BIT (DELTA), deltas);
  dg_columns_add (columns, DG_QUANTITY_CALLS, by_calls ? 0 : BIT (DELTA), deltas);
}

static DgColumns
choose_columns (const DgTable *table, const DgReportOptions *options)
{
  const DgDeltas *deltas = table->deltas;
  const DgTableKind kind = table->query.kind;
  const gboolean single = deltas->comparison->single;
  DgColumns columns = { 0 };
  if (kind == DG_TABLE_FUNCTIONS || kind == DG_TABLE_ONE_FUNCTION)
    {
      add_function_columns (&columns, deltas, options);
      dg_columns_add_extras (&columns, &options->column_events,
                             get_sort (deltas, options) == DG_QUANTITY_INCLUSIVE
                                 ? DG_QUANTITY_INCLUSIVE
                                 : DG_QUANTITY_SELF,
                             options->places, deltas);
      return columns;
    }

  DgQuantity cost =
      dg_comparison_has_calls (deltas->comparison) ? DG_QUANTITY_INCLUSIVE : DG_QUANTITY_SELF;
  if (kind == DG_TABLE_EVENTS && table->query.row == DG_NO_ID)
    cost = DG_QUANTITY_TOTAL;
  dg_columns_add (&columns, cost, BIT (DELTA) | BIT (CHANGE), deltas);
  dg_columns_add (&columns, cost,
                  SIDES | (single && !dg_table_kind_is_calls (kind) ? BIT (SHARE) : 0), deltas);
  if (cost == DG_QUANTITY_INCLUSIVE &&
      (kind == DG_TABLE_EVENTS || kind == DG_TABLE_TOP_DOWN || kind == DG_TABLE_ALL_CALLEES))
    dg_columns_add (&columns, DG_QUANTITY_SELF, single ? BIT (AFTER) : BIT (DELTA), deltas);
  if (kind == DG_TABLE_EVENTS)
    return columns;
  if (kind != DG_TABLE_ALL_CALLERS && kind != DG_TABLE_ALL_CALLEES)
    {
      dg_columns_add (&columns, DG_QUANTITY_CALLS, BIT (DELTA), deltas);
      dg_columns_add (&columns, DG_QUANTITY_CALLS, BIT (AFTER), deltas);
    }
  dg_columns_add_extras (&columns, &(DgEventNames){ 0 }, cost, options->places, deltas);
  return columns;
}

static const char *
get_title (const DgSection *section, DgColumn column)
{
  const DgQuantityInfo *info = dg_quantity_get_info (column.quantity, section->table->query.kind);
  if (column.aspect == DG_ASPECT_DELTA)
    return _ (info->delta_title);
  const gboolean is_alone =
      column.aspect == DG_ASPECT_AFTER &&
      !dg_columns_have (&section->columns,
                        (DgColumn){ column.quantity, DG_ASPECT_BEFORE, column.event });
  return _ (is_alone ? info->short_title : dg_aspect_get_info (column.aspect)->title);
}

DgNumberCell
dg_section_get_cell (const DgSection *section, guint32 line, guint column)
{
  const DgNumberCell cell = dg_table_get_number_cell (
      section->table, section->table->lines[line], section->columns.items[column], section->style);
  return cell.text.text[0] != '\0' ? cell : (DgNumberCell){ .text = { "–" } };
}

static char *
write_footnote (const DgSection *section)
{
  const DgTable *table = section->table;
  gboolean has_noise = FALSE, has_estimate = FALSE;
  for (guint32 line = 0; line < table->n_lines; line++)
    for (guint i = 0; i < section->columns.n_items; i++)
      {
        const DgNumberCell cell = dg_section_get_cell (section, line, i);
        has_noise |= cell.noise;
        has_estimate |= cell.approximate || (cell.is_estimate && table->tree == NULL);
      }

  GString *text = g_string_new (NULL);
  if (table->n_omitted > 0 && table->depth > 1)
    g_string_assign (text, _ ("Smaller branches are not shown."));
  else if (table->n_omitted > 0)
    g_string_printf (text,
                     ngettext ("%s more is not shown.", "%s more are not shown.", table->n_omitted),
                     dg_text_count (table->n_omitted).text);
  else if (table->n_lines == 0)
    g_string_assign (text, _ ("None."));
  if (has_noise)
    dg_prose_add_sentence (text, "%s", _ ("A change in parentheses is within the noise."));
  if (has_estimate)
    dg_prose_add_sentence (text, "%s", _ ("≈ and ≤ mark estimates for a recursive function."));
  if (table->has_estimates)
    dg_prose_add_sentence (text, "%s", dg_get_estimate_note ());
  return g_string_free (text, text->len == 0);
}

char *
dg_table_dup_heading (const DgTable *table)
{
  static const char *const of_functions[DG_N_QUANTITIES][2] = {
    [DG_QUANTITY_NAME] = { N_ ("Changed functions"), N_ ("Functions") },
    [DG_QUANTITY_INCLUSIVE] = { N_ ("Largest changes in inclusive cost"),
                                N_ ("Functions by inclusive cost") },
    [DG_QUANTITY_SELF] = { N_ ("Largest changes in self cost"), N_ ("Functions by self cost") },
    [DG_QUANTITY_CALLS] = { N_ ("Largest changes in calls"), N_ ("Functions by calls") },
  };
  const DgTableQuery *query = &table->query;
  const DgComparison *comparison = table->deltas->comparison;
  const char *name = query->row != DG_NO_ID ? comparison->rows[query->row].name : NULL;
  if (name == NULL && query->kind >= DG_TABLE_ALL_CALLERS)
    return g_strdup ("");
  switch (query->kind)
    {
    case DG_TABLE_TOP_DOWN:
      return name != NULL ? g_strdup_printf (_ ("Calls from %s down"), name)
                          : g_strdup (_ ("Calls from the top down"));
    case DG_TABLE_BOTTOM_UP:
      return name != NULL ? g_strdup_printf (_ ("Calls from %s up"), name)
                          : g_strdup (_ ("Calls from the self costs up"));
    case DG_TABLE_ALL_CALLERS:
      return g_strdup_printf (_ ("All callers of %s"), name);
    case DG_TABLE_ALL_CALLEES:
      return g_strdup_printf (_ ("All callees of %s"), name);
    case DG_TABLE_EVENTS:
      if (name != NULL)
        return g_strdup_printf (table->deltas->sides[DG_AFTER].factor != 1
                                    ? _ ("All events of %s, not normalised")
                                    : _ ("All events of %s"),
                                name);
      return g_strdup (table->deltas->sides[DG_AFTER].factor != 1 ? _ ("All events, not normalised")
                                                                  : _ ("All events"));
    case DG_TABLE_ONE_FUNCTION:
      return g_strdup (name);
    case DG_TABLE_CALLERS:
      return g_strdup_printf (_ ("Callers of %s"), name);
    case DG_TABLE_CALLEES:
      return g_strdup_printf (_ ("Callees of %s"), name);
    default:
      return query->search != NULL
                 ? g_strdup_printf (_ ("Functions that match “%s”"), query->search)
                 : g_strdup (_ (of_functions[query->sort.quantity][comparison->single != FALSE]));
    }
}

static void
add_section (DgReport *report, const DgDeltas *deltas, const DgReportOptions *options,
             DgTableKind kind, double least_change)
{
  const DgId row = options->function;
  g_autoptr (DgTable) table = list (deltas, options, kind, row, TRUE, least_change);
  if (kind == DG_TABLE_EVENTS && table->n_lines + table->n_omitted < 2)
    return;
  DgSection *section = &report->sections[report->n_sections++];
  section->heading = dg_table_dup_heading (table);
  section->table = g_steal_pointer (&table);
  section->style = dg_report_get_style (options);
  section->name_title = _ (dg_quantity_get_info (DG_QUANTITY_NAME, kind)->short_title);
  section->columns = choose_columns (section->table, options);
  for (guint i = 0; i < section->columns.n_items; i++)
    section->titles[i] = dg_column_add_event (
        section->columns.items[i], g_strdup (get_title (section, section->columns.items[i])));
  section->footnote = write_footnote (section);
  if (kind == DG_TABLE_ONE_FUNCTION)
    {
      g_autofree char *details = dg_row_describe (deltas->comparison, row, DG_AFTER, FALSE);
      section->details = g_strsplit (details, "\n", -1);
    }
}

char *
dg_event_describe (const DgSharedEvent *event)
{
  if (g_str_equal (event->label, event->name))
    return g_strdup (event->name);
  return g_strdup_printf ("%s (%s)", event->label, event->name);
}

DgReport *
dg_report_new (const DgDiff *diff, const DgReportOptions *options, gboolean is_brief)
{
  const DgDeltas *deltas = diff->deltas;
  const DgTextStyle style = dg_report_get_style (options);
  DgReport *report = g_new0 (DgReport, 1);
  g_autofree char *before = dg_event_describe (deltas->sides[DG_BEFORE].event);
  g_autofree char *after = dg_event_describe (deltas->sides[DG_AFTER].event);
  report->event = deltas->compares_shares ? g_strdup_printf (_ ("%s against %s"), before, after)
                                          : g_steal_pointer (&before);
  report->totals[report->n_totals++] = dg_total_text_of_side (deltas, DG_BEFORE, style);
  if (!diff->comparison->single)
    {
      report->totals[report->n_totals++] = dg_total_text_of_side (deltas, DG_AFTER, style);
      report->totals[report->n_totals++] = dg_total_text_of_change (deltas, style);
      report->caveats[0] = dg_deltas_describe_normalising (deltas);
      report->caveats[1] = dg_deltas_describe_noise (deltas);
      report->caveats[2] = dg_deltas_describe_dissent (deltas, diff->dissenting_event);
    }

  if (!diff->comparison->single && options->function == DG_NO_ID)
    report->findings = dg_findings_text_new (diff, style);
  if (options->function != DG_NO_ID)
    add_section (report, deltas, options, DG_TABLE_ONE_FUNCTION, 0);
  if (dg_table_kind_is_tree (options->table))
    add_section (report, deltas, options, options->table, 0);
  else if (options->function != DG_NO_ID)
    {
      add_section (report, deltas, options, DG_TABLE_CALLERS, 0);
      add_section (report, deltas, options, DG_TABLE_CALLEES, 0);
      add_section (report, deltas, options, DG_TABLE_EVENTS, 0);
    }
  else
    {
      const double least =
          is_brief && options->max_rows != G_MAXUINT32 && diff->findings->items->len > 0
              ? TRIVIAL_SHARE * fabs ((double) dg_findings_get (diff->findings, 0)->delta)
              : 0;
      add_section (report, deltas, options, DG_TABLE_FUNCTIONS, least);
      add_section (report, deltas, options, DG_TABLE_EVENTS, least);
    }
  return report;
}

void
dg_report_free (DgReport *report)
{
  g_free (report->event);
  for (guint i = 0; i < report->n_totals; i++)
    dg_total_text_clear (&report->totals[i]);
  for (gsize i = 0; i < G_N_ELEMENTS (report->caveats); i++)
    g_free (report->caveats[i]);
  dg_findings_text_free (report->findings);
  for (DgSection *section = report->sections; section < report->sections + report->n_sections;
       section++)
    {
      g_free (section->heading);
      for (guint i = 0; i < section->columns.n_items; i++)
        g_free (section->titles[i]);
      dg_table_unref (section->table);
      g_free (section->footnote);
      g_strfreev (section->details);
    }
  g_free (report);
}
