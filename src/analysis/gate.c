#include "analysis/gate.h"

#include <glib/gi18n.h>

#include "analysis/comparability.h"
#include "analysis/noise/noise.h"
#include "model/errors.h"

#define PERCENT_DECIMALS 6U
/* A hundred percent, in millionths of a percent. */
#define WHOLE 100000000.0L

/* Multiplies the decimal number in @text by ten to the @decimals, exactly: as a double, 0.3 is
 * less than 0.3, and a change of just the limit would exceed it. */
static gboolean
parse_decimal (const char *text, gsize length, guint decimals, gint64 *value)
{
  g_autoptr (GString) digits = g_string_new_len (text, (gssize) length);
  const char *point = strchr (digits->str, '.');
  const gsize n_given = point != NULL ? strlen (point + 1) : 0;
  if (point != NULL)
    g_string_erase (digits, point - digits->str, 1);
  if (n_given > decimals || !g_ascii_isdigit (digits->str[0]))
    return FALSE;
  for (gsize i = n_given; i < decimals; i++)
    g_string_append_c (digits, '0');
  return g_ascii_string_to_signed (digits->str, 10, 0, DG_COST_MAX, value, NULL);
}

static gboolean
parse_limit (DgGate *gate)
{
  static const struct
  {
    const char *suffix;
    guint decimals;
    DgUnit unit;
  } units[] = {
    { "%", PERCENT_DECIMALS, DG_UNIT_COUNT },
    { "", 0, DG_UNIT_COUNT },
    { "k", 3, DG_UNIT_COUNT },
    { "K", 3, DG_UNIT_COUNT },
    { "M", 6, DG_UNIT_COUNT },
    { "G", 9, DG_UNIT_COUNT },
    { "T", 12, DG_UNIT_COUNT },
    { "ns", 0, DG_UNIT_TIME },
    { "us", 3, DG_UNIT_TIME },
    { "µs", 3, DG_UNIT_TIME },
    { "ms", 6, DG_UNIT_TIME },
    { "s", 9, DG_UNIT_TIME },
    { "B", 0, DG_UNIT_BYTES },
    { "kB", 3, DG_UNIT_BYTES },
    { "MB", 6, DG_UNIT_BYTES },
    { "GB", 9, DG_UNIT_BYTES },
  };
  const char *number = gate->limit_text + (gate->limit_text[0] == '+');
  const gsize length = strspn (number, "0123456789.");
  gate->is_percentage = number[length] == '%';
  for (gsize i = 0; i < G_N_ELEMENTS (units); i++)
    if (g_str_equal (number + length, units[i].suffix))
      {
        gate->unit = units[i].unit;
        return parse_decimal (number, length, units[i].decimals, &gate->limit);
      }
  return FALSE;
}

DgGate *
dg_gate_parse (const char *text, GError **error)
{
  g_autoptr (DgGate) gate = g_new0 (DgGate, 1);
  const char *colon = strrchr (text, ':');
  gate->function = colon != NULL ? g_strndup (text, colon - text) : NULL;
  gate->limit_text = g_strdup (colon != NULL ? colon + 1 : text);
  if (colon != text && parse_limit (gate))
    return g_steal_pointer (&gate);
  g_set_error (error, DG_ERROR, DG_ERROR_BAD_OPTION,
               _ ("“%s” is no limit; write 5%%, 120000 or 1.5M, or FUNCTION:5%%"), text);
  return NULL;
}

DgGate *
dg_gate_copy (const DgGate *gate)
{
  DgGate *copy = g_memdup2 (gate, sizeof *gate);
  copy->function = g_strdup (gate->function);
  copy->limit_text = g_strdup (gate->limit_text);
  return copy;
}

void
dg_gate_free (DgGate *gate)
{
  g_free (gate->function);
  g_free (gate->limit_text);
  g_free (gate);
}

static gboolean
has_costs (const DgProfile *profile)
{
  for (guint32 column = 0; column < profile->n_events; column++)
    if (profile->magnitudes[column] != 0)
      return TRUE;
  return FALSE;
}

static gboolean
check_run (const DgProfile *run, const DgProfile *other_side, GError **error)
{
  if (run->damaged)
    g_set_error (error, DG_ERROR, DG_ERROR_DAMAGED,
                 _ ("%s: a gate cannot pass on a damaged profile; record it again"), run->title);
  else if (!has_costs (run))
    g_set_error (error, DG_ERROR, DG_ERROR_DAMAGED,
                 _ ("%s: a gate cannot pass on a profile without costs"), run->title);
  else if (dg_comparability_lacks_dumps (run, other_side))
    g_set_error (error, DG_ERROR, DG_ERROR_DAMAGED,
                 _ ("%s: a gate cannot pass on one dump against a whole run"), run->title);
  else
    return TRUE;
  return FALSE;
}

gboolean
dg_gate_check_profiles (const DgDeltas *deltas, GError **error)
{
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    {
      const DgProfile *profile = dg_comparison_get_profile (deltas->comparison, side);
      const DgProfile *other = dg_comparison_get_profile (deltas->comparison, dg_side_other (side));
      for (guint32 i = 0; i < MAX (profile->n_runs, 1); i++)
        if (!check_run (profile->n_runs > 0 ? profile->runs[i].profile : profile, other, error))
          return FALSE;
    }
  return TRUE;
}

static gboolean
check_measure (const DgGate *gate, const DgDeltas *deltas, GError **error)
{
  if (deltas->comparison->single)
    g_set_error_literal (error, DG_ERROR, DG_ERROR_BAD_OPTION, _ ("A gate needs two profiles"));
  else if (gate->function == NULL &&
           (deltas->compares_shares || deltas->measure.normalise == DG_NORMALISE_TOTALS))
    g_set_error_literal (
        error, DG_ERROR, DG_ERROR_BAD_OPTION,
        _ ("The totals were made equal, so a gate on the total could never fail; name a function"));
  else if (gate->unit != DG_UNIT_COUNT && gate->unit != dg_deltas_get_event (deltas)->unit)
    g_set_error (error, DG_ERROR, DG_ERROR_BAD_OPTION,
                 _ ("The limit %s is not in the unit of the event that is compared"),
                 gate->limit_text);
  else if (gate->function != NULL && !dg_comparison_has_inclusive (deltas->comparison))
    g_set_error_literal (
        error, DG_ERROR, DG_ERROR_BAD_OPTION,
        _ ("Only one side records calls, so a function’s inclusive costs cannot be compared"));
  else
    return TRUE;
  return FALSE;
}

static gboolean
is_above_limit (const DgGate *gate, const DgSharedEvent *event)
{
  const DgCost before = gate->costs[DG_BEFORE];
  const DgCost delta = dg_cost_delta (before, gate->costs[DG_AFTER]);
  if (!gate->is_percentage)
    return delta > gate->limit / (gate->unit != DG_UNIT_COUNT ? event->unit_size : 1);
  return (long double) delta * WHOLE > (long double) gate->limit * (long double) ABS (before);
}

gboolean
dg_gate_check (DgGate *gate, const DgDeltas *deltas, GError **error)
{
  if (!check_measure (gate, deltas, error) || !dg_gate_check_profiles (deltas, error))
    return FALSE;
  const gboolean total = gate->function == NULL;
  gate->row = total ? DG_NO_ID : dg_comparison_find_row (deltas->comparison, gate->function, error);
  if (!total && gate->row == DG_NO_ID)
    return FALSE;

  for (DgSide side = 0; side < DG_N_SIDES; side++)
    gate->costs[side] = total ? deltas->sides[side].total
                              : dg_deltas_get_cost (deltas, gate->row, DG_INCLUSIVE, side);
  if (!is_above_limit (gate, dg_deltas_get_event (deltas)))
    gate->outcome = DG_GATE_PASSED;
  else if (total ? dg_deltas_total_is_noise (deltas)
                 : dg_deltas_is_noise (deltas, gate->row, DG_INCLUSIVE))
    gate->outcome = DG_GATE_WITHIN_NOISE;
  else
    gate->outcome = DG_GATE_EXCEEDED;
  return TRUE;
}

const char *
dg_gate_outcome_get_id (DgGateOutcome outcome)
{
  static const char *const ids[] = {
    [DG_GATE_PASSED] = "passed", [DG_GATE_WITHIN_NOISE] = "noise", [DG_GATE_EXCEEDED] = "exceeded"
  };
  return ids[outcome];
}
