#include "report/suite/suite.h"

#include <math.h>

#include "analysis/noise/noise.h"
#include "report/notes.h"

/* Without a finding, a total that moved by less than one part in this many has not changed. */
#define LEAST_CHANGE_PARTS 1000

static void
clear_gate (gpointer data)
{
  DgCheckedGate *checked = data;
  dg_gate_free (checked->gate);
  g_free (checked->text);
}

DgSuiteRow *
dg_suite_row_new (const char *name, guint entry)
{
  DgSuiteRow *row = g_new (DgSuiteRow, 1);
  *row = (DgSuiteRow){ .name = g_strdup (name),
                       .entry = entry,
                       .gates = g_array_new (FALSE, FALSE, sizeof (DgCheckedGate)) };
  g_array_set_clear_func (row->gates, clear_gate);
  return row;
}

void
dg_suite_row_free (DgSuiteRow *row)
{
  g_free (row->name);
  g_free (row->problem);
  g_free (row->event.name);
  g_free (row->event.label);
  dg_findings_text_free (row->findings);
  g_clear_pointer (&row->kept_findings, g_ptr_array_unref);
  g_array_unref (row->gates);
  dg_warnings_clear (&row->warnings);
  g_free (row);
}

void
dg_suite_row_add_gate (DgSuiteRow *row, DgGate *gate, const DgDeltas *deltas)
{
  const DgCheckedGate checked = { gate, dg_gate_describe (gate, deltas) };
  g_array_append_val (row->gates, checked);
  row->exceeds_gate |= gate->outcome == DG_GATE_EXCEEDED;
}

gboolean
dg_suite_row_is_changed (const DgSuiteRow *row, const DgDiff *diff)
{
  const DgCost delta = dg_deltas_get_total_delta (diff->deltas);
  return !diff->comparison->single &&
         (row->exceeds_gate || diff->findings->items->len > 0 ||
          (delta != 0 && !dg_deltas_total_is_noise (diff->deltas) &&
           ABS (delta) >= ABS (diff->deltas->sides[DG_BEFORE].total) / LEAST_CHANGE_PARTS));
}

void
dg_suite_row_set_diff (DgSuiteRow *row, const DgDiff *diff, DgSide only, DgTextStyle style)
{
  const DgDeltas *deltas = diff->deltas;
  const DgSharedEvent *event = dg_deltas_get_event (deltas);
  row->event = (DgSharedEvent){ .name = g_strdup (event->name),
                                .label = g_strdup (event->label),
                                .unit = event->unit,
                                .unit_size = event->unit_size };
  dg_warnings_append (&row->warnings, &diff->comparison->warnings);
  row->tone = DG_TONE_FAINT;
  if (diff->comparison->single)
    {
      row->outcome = only == DG_BEFORE ? DG_OUTCOME_REMOVED : DG_OUTCOME_ADDED;
      row->totals[only] = deltas->sides[DG_BEFORE].total;
      return;
    }
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    row->totals[side] = deltas->sides[side].total;
  row->outcome = dg_suite_row_is_changed (row, diff) ? DG_OUTCOME_CHANGED : DG_OUTCOME_UNCHANGED;
  if (row->outcome == DG_OUTCOME_UNCHANGED)
    return;
  row->tone =
      dg_tone_for_delta (dg_deltas_get_total_delta (deltas), dg_deltas_total_is_noise (deltas));
  row->findings = dg_findings_text_new (diff, style);
  row->kept_findings = g_ptr_array_ref (diff->findings->items);
}

double
dg_suite_row_get_growth (const DgSuiteRow *row)
{
  const DgCost delta = dg_cost_delta (row->totals[DG_BEFORE], row->totals[DG_AFTER]);
  if (!dg_suite_row_is_compared (row) || delta == 0)
    return 0;
  return row->totals[DG_BEFORE] != 0 ? (double) delta / fabs ((double) row->totals[DG_BEFORE])
                                     : copysign (INFINITY, (double) delta);
}

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

static int
compare_rows (gconstpointer a, gconstpointer b)
{
  const DgSuiteRow *first = *(DgSuiteRow *const *) a;
  const DgSuiteRow *second = *(DgSuiteRow *const *) b;
  if (first->outcome != second->outcome)
    return COMPARE (first->outcome, second->outcome);
  return first->outcome == DG_OUTCOME_CHANGED
             ? COMPARE (dg_suite_row_get_growth (second), dg_suite_row_get_growth (first))
             : 0;
}

static int
compare_effects (gconstpointer a, gconstpointer b)
{
  return COMPARE (ABS (((const DgCauseEffect *) b)->delta),
                  ABS (((const DgCauseEffect *) a)->delta));
}

static int
compare_causes (gconstpointer a, gconstpointer b)
{
  const DgSuiteCause *first = *(DgSuiteCause *const *) a;
  const DgSuiteCause *second = *(DgSuiteCause *const *) b;
  return COMPARE (dg_cost_delta (second->decrease, second->increase),
                  dg_cost_delta (first->decrease, first->increase));
}

static void
free_cause (gpointer data)
{
  g_array_unref (((DgSuiteCause *) data)->effects);
  g_free (data);
}

/* The title of a finding on several functions does not tell which, but its place does. */
static gboolean
is_told_by_place (const DgFinding *finding)
{
  return dg_location_is_edit (finding->location) || finding->kind == DG_FINDING_REPETITION;
}

static const char *
get_cause_name (const DgFindingText *text)
{
  const DgLocation *location = text->finding->location;
  return location != NULL && is_told_by_place (text->finding) && location->name != NULL
             ? location->name
             : text->title;
}

/* Costs in different events do not add up, and each benchmark has a workload of its own. */
static char *
dup_cause_key (const DgSuiteRow *row, const DgFindingText *text)
{
  const DgFinding *finding = text->finding;
  const DgLocation *location = finding->location;
  const char *scope = location != NULL ? location->file : "";
  const gboolean is_placed = location != NULL && is_told_by_place (finding);
  if (is_placed && location->name == NULL)
    return g_strdup_printf ("%s\n%s:%u", row->event.name, scope, location->line);
  if (!is_placed && finding->kind >= DG_FINDING_REPETITION)
    scope = finding->kind <= DG_FINDING_WORKLOAD ? row->name : "";
  return g_strjoin ("\n", row->event.name, scope, get_cause_name (text), NULL);
}

static void
add_effect (DgSuite *suite, GHashTable *causes, const DgSuiteRow *row, const DgFindingText *text)
{
  g_autofree char *key = dup_cause_key (row, text);
  DgSuiteCause *cause = g_hash_table_lookup (causes, key);
  if (cause == NULL)
    {
      cause = g_new (DgSuiteCause, 1);
      *cause = (DgSuiteCause){ .name = get_cause_name (text),
                               .effects = g_array_new (FALSE, FALSE, sizeof (DgCauseEffect)) };
      g_ptr_array_add (suite->causes, cause);
      g_hash_table_insert (causes, g_steal_pointer (&key), cause);
    }
  GArray *effects = cause->effects;
  if (effects->len == 0 || dg_suite_cause_get_effect (cause, effects->len - 1)->row != row)
    g_array_append_val (effects, ((DgCauseEffect){ row, 0, text }));
  DgCauseEffect *effect = &g_array_index (effects, DgCauseEffect, effects->len - 1);
  effect->delta = dg_cost_add (effect->delta, text->finding->delta);
}

/* FALSE if its findings cancel within every benchmark. */
static gboolean
sum_effects (DgSuiteCause *cause)
{
  g_array_sort (cause->effects, compare_effects);
  for (guint i = 0; i < cause->effects->len; i++)
    {
      const DgCost delta = dg_suite_cause_get_effect (cause, i)->delta;
      DgCost *sum = delta > 0 ? &cause->increase : &cause->decrease;
      *sum = dg_cost_add (*sum, delta);
    }
  return cause->increase != cause->decrease;
}

static void
find_causes (DgSuite *suite)
{
  g_autoptr (GHashTable) causes = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; i < suite->rows->len; i++)
    {
      const DgSuiteRow *row = suite->rows->pdata[i];
      for (guint32 k = 0; row->findings != NULL && k < row->findings->n_items; k++)
        add_effect (suite, causes, row, &row->findings->items[k]);
    }
  for (guint i = suite->causes->len; i-- > 0;)
    if (!sum_effects (suite->causes->pdata[i]))
      g_ptr_array_remove_index (suite->causes, i);
  g_ptr_array_sort (suite->causes, compare_causes);
}

static void
count_rows (DgSuite *suite)
{
  g_autoptr (GHashTable) counts = g_hash_table_new (g_str_hash, g_str_equal);
  guint most = 0;
  for (guint i = 0; i < suite->rows->len; i++)
    {
      const DgSuiteRow *row = suite->rows->pdata[i];
      suite->n_unchanged += row->outcome == DG_OUTCOME_UNCHANGED;
      suite->n_failed += row->outcome == DG_OUTCOME_FAILED;
      suite->n_exceeded += row->exceeds_gate;
      if (row->event.name == NULL)
        continue;
      const guint count = GPOINTER_TO_UINT (g_hash_table_lookup (counts, row->event.name)) + 1;
      g_hash_table_insert (counts, row->event.name, GUINT_TO_POINTER (count));
      if (count > most)
        suite->event = &row->event;
      most = MAX (most, count);
    }
}

DgSuite *
dg_suite_new (GPtrArray *rows, gboolean is_gated, DgTextStyle style)
{
  DgSuite *suite = g_atomic_rc_box_new (DgSuite);
  *suite = (DgSuite){ .rows = rows,
                      .causes = g_ptr_array_new_with_free_func (free_cause),
                      .is_gated = is_gated,
                      .style = style };
  g_ptr_array_sort (rows, compare_rows);
  count_rows (suite);
  find_causes (suite);
  return suite;
}

DgSuite *
dg_suite_ref (const DgSuite *suite)
{
  return g_atomic_rc_box_acquire ((DgSuite *) suite);
}

static void
clear (gpointer data)
{
  DgSuite *suite = data;
  g_ptr_array_unref (suite->causes);
  g_ptr_array_unref (suite->rows);
  dg_warnings_clear (&suite->warnings);
}

void
dg_suite_unref (DgSuite *suite)
{
  g_atomic_rc_box_release_full (suite, clear);
}

const char *
dg_outcome_get_id (DgOutcome outcome)
{
  static const char *const ids[] = { "failed", "changed", "removed", "added", "unchanged" };
  return ids[outcome];
}
