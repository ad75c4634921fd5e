#include "report/table/columns.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/plain-text.h"

#define MAX_EVENT_CHARS 24

static DgValue
integer (gboolean known, DgCost value)
{
  return (DgValue){ known, TRUE, value, (double) value };
}

static DgValue
fraction (gboolean known, double value)
{
  return (DgValue){ .known = known, .number = value };
}

static DgValue
measure_side (const DgFigures *figures, DgSide side)
{
  return figures->is_fraction ? fraction (figures->known[side], figures->value[side])
                              : integer (figures->known[side], figures->exact[side]);
}

static DgValue
measure_before (const DgFigures *figures, DgWeights weights G_GNUC_UNUSED)
{
  return measure_side (figures, DG_BEFORE);
}

static DgValue
measure_after (const DgFigures *figures, DgWeights weights G_GNUC_UNUSED)
{
  return measure_side (figures, DG_AFTER);
}

static DgValue
measure_delta (const DgFigures *figures, DgWeights weights G_GNUC_UNUSED)
{
  if (figures->is_fraction)
    return fraction (figures->has_delta, figures->value[DG_AFTER] - figures->value[DG_BEFORE]);
  return integer (figures->has_delta,
                  dg_cost_delta (figures->exact[DG_BEFORE], figures->exact[DG_AFTER]));
}

static DgValue
measure_margin (const DgFigures *figures, DgWeights weights G_GNUC_UNUSED)
{
  return integer (figures->has_delta && figures->has_margin, figures->margin);
}

/* Infinite for what is new. */
static DgValue
measure_change (const DgFigures *figures, DgWeights weights)
{
  const double delta = measure_delta (figures, weights).number;
  return fraction (figures->has_delta, delta == 0 ? 0 : delta / fabs (figures->value[DG_BEFORE]));
}

static DgValue
measure_share (const DgFigures *figures, DgWeights weights G_GNUC_UNUSED)
{
  return fraction (figures->known[DG_AFTER] && !figures->is_rate,
                   dg_deltas_get_share (figures->deltas, DG_AFTER, figures->exact[DG_AFTER]));
}

static DgValue
measure_share_delta (const DgFigures *figures, DgWeights weights G_GNUC_UNUSED)
{
  return fraction (figures->has_delta, dg_deltas_get_share_delta (figures->deltas, figures->exact));
}

static DgValue
measure_ratio (const DgFigures *figures, DgWeights weights G_GNUC_UNUSED)
{
  const double ratio = dg_deltas_get_ratio (figures->deltas, figures->exact);
  return fraction (figures->has_delta && isfinite (ratio), ratio);
}

static DgValue
measure_weighted (const DgFigures *figures, DgWeights weights)
{
  return integer (figures->has_delta,
                  dg_deltas_get_weighted_delta (figures->deltas, figures->exact, weights));
}

static const DgAspectInfo aspects[DG_N_ASPECTS] = {
  [DG_ASPECT_BEFORE] = {
    .id = "before",
    .title = N_ ("Before"),
    /* Translators: %s is "Inclusive", "Self", "Calls" or the like. */
    .name = N_ ("%s Before"),
    .measure = measure_before,
  },
  [DG_ASPECT_AFTER] = {
    .id = "after",
    .title = N_ ("After"),
    .name = N_ ("%s After"),
    .measure = measure_after,
  },
  [DG_ASPECT_DELTA] = {
    .id = "delta",
    .name = N_ ("%s Change"),
    .meaning = N_ ("After minus Before"),
    .spelling = DG_SPELL_DELTA,
    .measure = measure_delta,
  },
  [DG_ASPECT_MARGIN] = {
    .id = "margin",
    .switch_name = "noise",
    .title = N_ ("Noise"),
    .name = N_ ("%s Noise"),
    .meaning = N_ ("How large the change can be by chance"),
    .spelling = DG_SPELL_MARGIN,
    .only_of_costs = TRUE,
    .measure = measure_margin,
  },
  [DG_ASPECT_SHARE_DELTA] = {
    .id = "share_delta",
    .option = "delta",
    .switch_name = "share",
    .title = N_ ("Δ Share"),
    .name = N_ ("%s Share Change"),
    .meaning = N_ ("Its share of After’s total minus its share of Before’s, in percentage points"),
    .spelling = DG_SPELL_POINTS,
    .only_of_costs = TRUE,
    .measure = measure_share_delta,
  },
  [DG_ASPECT_RATIO] = {
    .id = "ratio",
    .option = "ratio",
    .switch_name = "ratio",
    .title = N_ ("Ratio"),
    .name = N_ ("%s Ratio"),
    .meaning = N_ ("After divided by Before"),
    .spelling = DG_SPELL_RATIO,
    .only_of_costs = TRUE,
    .measure = measure_ratio,
  },
  [DG_ASPECT_WEIGHTED] = {
    .id = "weighted",
    .switch_name = "weighted",
    .title = N_ ("Weighted"),
    .name = N_ ("%s Weighted"),
    .meaning = N_ ("After times its weight minus Before times its weight"),
    .spelling = DG_SPELL_DELTA,
    .only_of_costs = TRUE,
    .measure = measure_weighted,
  },
  [DG_ASPECT_CHANGE] = {
    .id = "change",
    .title = N_ ("Change"),
    .name = N_ ("%s Change"),
    .meaning = N_ ("The change as a percentage of the value in Before"),
    .spelling = DG_SPELL_CHANGE,
    .measure = measure_change,
  },
  [DG_ASPECT_SHARE] = {
    .id = "share",
    .title = N_ ("Share"),
    .name = "%s %%",
    .meaning = N_ ("The cost as a share of Before’s total"),
    .spelling = DG_SPELL_SHARE,
    .only_of_costs = TRUE,
    .measure = measure_share,
  },
};

static const DgQuantityInfo quantities[DG_N_QUANTITIES] = {
  { "name", N_ ("Function"), N_ ("Function"), NULL, N_ ("The function’s short name") },
  { "inclusive", N_ ("Inclusive"), N_ ("Incl."), N_ ("Δ Incl."),
    N_ ("The cost of the function and of all that it calls") },
  { "self", N_ ("Self"), N_ ("Self"), N_ ("Δ Self"), N_ ("The cost of the function’s own code") },
  { "calls", N_ ("Calls"), N_ ("Calls"), N_ ("Δ Calls"), N_ ("How often it is called") },
  { "per-call", N_ ("Per Call"), NULL, N_ ("Δ Per Call"),
    N_ ("The inclusive cost of an average call") },
  { NULL, N_ ("Total"), N_ ("Total"), N_ ("Δ Total"), N_ ("The cost of the whole run") },
  { "file", N_ ("File"), N_ ("File"), NULL, N_ ("The function’s source file") },
  { "object", N_ ("Object"), N_ ("Object"), NULL, N_ ("The program or library that holds it") },
};

const DgAspectInfo *
dg_aspect_get_info (DgAspect aspect)
{
  return &aspects[aspect];
}

const DgQuantityInfo *
dg_quantity_get_info (DgQuantity quantity, DgTableKind kind)
{
  static const DgQuantityInfo of_call = { "cost", N_ ("Cost"), N_ ("Cost"), N_ ("Δ Cost"),
                                          N_ ("The cost of these calls and of all under them") };
  static const DgQuantityInfo of_event = { "event", N_ ("Event"), N_ ("Event"), NULL,
                                           N_ ("What was counted") };
  static const DgQuantityInfo of_caller = {
    "cost", N_ ("Cost"), N_ ("Cost"), N_ ("Δ Cost"),
    N_ ("The part of the top row’s cost that arose under this caller")
  };
  if (kind == DG_TABLE_EVENTS && quantity == DG_QUANTITY_NAME)
    return &of_event;
  if (quantity != DG_QUANTITY_INCLUSIVE)
    return &quantities[quantity];
  if (kind == DG_TABLE_BOTTOM_UP || kind == DG_TABLE_ALL_CALLERS)
    return &of_caller;
  return dg_table_kind_is_calls (kind) ? &of_call : &quantities[quantity];
}

DgValue
dg_figures_get_value (const DgFigures *figures, DgAspect aspect, DgWeights weights)
{
  return aspects[aspect].measure (figures, weights);
}

gboolean
dg_column_exists (DgColumn column, const DgDeltas *deltas)
{
  const DgComparison *comparison = deltas->comparison;
  const gboolean is_cost = dg_quantity_is_cost (column.quantity);
  if (comparison->single && column.aspect != DG_ASPECT_AFTER && column.aspect != DG_ASPECT_SHARE)
    return FALSE;
  if (column.quantity == DG_QUANTITY_NAME)
    return column.aspect <= DG_ASPECT_AFTER;
  if (dg_quantity_is_place (column.quantity))
    return column.aspect == DG_ASPECT_AFTER;
  if (column.quantity == DG_QUANTITY_TOTAL)
    return column.aspect <= DG_ASPECT_DELTA || column.aspect == DG_ASPECT_CHANGE;
  if (column.event != NULL)
    {
      const guint32 event = dg_comparison_find_event (comparison, column.event);
      if (event == DG_NO_ID || !dg_shared_event_is_common (&comparison->events[event]) ||
          &comparison->events[event] == dg_deltas_get_event (deltas))
        return FALSE;
    }
  if (column.quantity != DG_QUANTITY_SELF && !dg_comparison_has_calls (comparison))
    return FALSE;
  if (!is_cost &&
      (aspects[column.aspect].only_of_costs || !dg_comparison_has_call_counts (comparison)))
    return FALSE;
  if (column.aspect == DG_ASPECT_MARGIN)
    return deltas->noise != NULL;
  /* A cost per call is never scaled, so those of different events do not compare. */
  return column.quantity != DG_QUANTITY_PER_CALL || column.aspect <= DG_ASPECT_AFTER ||
         !deltas->compares_shares;
}

static const char *
get_quantity_title (DgQuantity quantity, DgTableKind kind)
{
  if (quantity == DG_QUANTITY_NAME && dg_table_kind_is_calls (kind))
    return kind == DG_TABLE_CALLERS ? _ ("Callers") : _ ("Callees");
  return _ (dg_quantity_get_info (quantity, kind)->title);
}

char *
dg_column_dup_title (DgColumn column, DgTableKind kind, gboolean single)
{
  const DgQuantityInfo *info = dg_quantity_get_info (column.quantity, kind);
  const gboolean names_side =
      column.quantity == DG_QUANTITY_NAME && kind == DG_TABLE_FUNCTIONS && !single;
  const char *title = names_side || column.aspect > DG_ASPECT_AFTER
                          ? _ (aspects[column.aspect].title)
                          : get_quantity_title (column.quantity, kind);
  if (column.aspect == DG_ASPECT_DELTA)
    title = _ (info->delta_title);
  return dg_column_add_event (column, g_strdup (title));
}

char *
dg_column_dup_name (DgColumn column, DgTableKind kind, gboolean single)
{
  const char *title = get_quantity_title (column.quantity, kind);
  const gboolean is_alone = (single && column.aspect != DG_ASPECT_SHARE) ||
                            dg_quantity_is_place (column.quantity) ||
                            (column.quantity == DG_QUANTITY_NAME && kind != DG_TABLE_FUNCTIONS);
  return dg_column_add_event (column,
                              is_alone ? g_strdup (title)
                                       : g_strdup_printf (_ (aspects[column.aspect].name), title));
}

char *
dg_column_add_event (DgColumn column, char *title)
{
  if (column.event == NULL)
    return title;
  g_autofree char *plain = title;
  g_autofree char *event = dg_plain_text (column.event, MAX_EVENT_CHARS);
  return g_strdup_printf ("%s %s", plain, event);
}

void
dg_columns_add (DgColumns *columns, DgQuantity quantity, guint chosen, const DgDeltas *deltas)
{
  for (DgColumn column = { .quantity = quantity }; column.aspect < DG_N_ASPECTS; column.aspect++)
    if ((chosen >> column.aspect & 1) != 0 && dg_column_exists (column, deltas))
      columns->items[columns->n_items++] = column;
}

void
dg_columns_add_extras (DgColumns *columns, const DgEventNames *events, DgQuantity cost,
                       guint chosen, const DgDeltas *deltas)
{
  for (const char *const *name = events->names; *name != NULL; name++)
    {
      const DgColumn column = { cost,
                                deltas->comparison->single ? DG_ASPECT_AFTER : DG_ASPECT_DELTA,
                                *name };
      if (dg_column_exists (column, deltas))
        columns->items[columns->n_items++] = column;
    }
  for (DgQuantity place = DG_QUANTITY_FILE; place <= DG_QUANTITY_OBJECT; place++)
    dg_columns_add (columns, place, (chosen >> place & 1) << DG_ASPECT_AFTER, deltas);
}

DgColumns
dg_columns_new (DgColumnChoice choice, const DgDeltas *deltas)
{
  const guint halves[] = { 1U << DG_ASPECT_BEFORE, ~(1U << DG_ASPECT_BEFORE) };
  DgColumns columns = { 0 };
  /* Differences alone still need the names. */
  if ((choice.aspects & (1U << DG_ASPECT_BEFORE | 1U << DG_ASPECT_AFTER)) == 0)
    dg_columns_add (&columns, DG_QUANTITY_NAME, 1U << DG_ASPECT_AFTER, deltas);
  for (gsize i = 0; i < G_N_ELEMENTS (halves); i++)
    for (DgQuantity quantity = DG_QUANTITY_NAME; quantity < DG_QUANTITY_FILE; quantity++)
      if ((choice.quantities >> quantity & 1) != 0)
        dg_columns_add (&columns, quantity, choice.aspects & halves[i], deltas);
  const gboolean has_self = (choice.quantities >> DG_QUANTITY_SELF & 1) != 0;
  dg_columns_add_extras (&columns, &choice.events,
                         has_self ? DG_QUANTITY_SELF : DG_QUANTITY_INCLUSIVE, choice.quantities,
                         deltas);
  return columns;
}

gboolean
dg_columns_have (const DgColumns *columns, DgColumn column)
{
  for (guint i = 0; i < columns->n_items; i++)
    if (dg_column_equal (columns->items[i], column))
      return TRUE;
  return FALSE;
}
