/* Chooses the findings among all that the flow left with each function. */
#include "analysis/findings/findings.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#include "analysis/findings/sentences.h"
#include "analysis/findings/workload.h"
#include "analysis/noise/noise.h"
#include "analysis/number-text.h"

#define MAX_FINDINGS 5
#define MAX_RUNTIME_ROWS 3
/* A finding has at least this share of the net change and of the largest finding, */
#define LEAST_SHARE 0.05
/* and of the total. Times that were measured once need more, as their noise is unknown. */
#define LEAST_OF_TOTAL 0.0001
#define LEAST_OF_TOTAL_TIME 0.01
/* Beyond this multiple of the net change, a share says nothing. */
#define MOST_SHARE 10

/* A function answers for the allocator or collector under it if its own work changed by this share
 * of that; for the allocator also if nearly all of that change is under it. */
#define LEAST_OWN_WORK 0.02
#define MOST_OF_ALLOCATOR 0.8
/* One busy function that owns this much of the change is its cause, even if all grew alike. */
#define SOLE_CAUSE_SHARE 0.7
#define BUSY_CALLS 16

typedef enum
{
  CAUSE_FUNCTION,
  CAUSE_RUNTIME,
  CAUSE_WORKLOAD,
} CauseKind;

typedef struct
{
  CauseKind kind;
  DgId row;
  double amount;
  DgSpentOn spent_on;
} Cause;

typedef struct
{
  const DgFlow *flow;
  /* Largest first. */
  Cause causes[MAX_FINDINGS + 1];
  guint n_causes;
  /* Of all causes, also those that are too small or lost in the noise. */
  double sum;
  double workload;
  DgId workload_origin;
} Ranking;

static gboolean
ranks_before (const DgFlow *flow, const Cause *a, const Cause *b)
{
  if (fabs (a->amount) != fabs (b->amount))
    return fabs (a->amount) > fabs (b->amount);
  return strcmp (flow->comparison->rows[a->row].name, flow->comparison->rows[b->row].name) < 0;
}

static void
offer (Ranking *ranking, Cause cause)
{
  guint place = ranking->n_causes;
  for (; place > 0 && ranks_before (ranking->flow, &cause, &ranking->causes[place - 1]); place--)
    ranking->causes[place] = ranking->causes[place - 1];
  ranking->causes[place] = cause;
  ranking->n_causes = MIN (ranking->n_causes + 1, MAX_FINDINGS);
}

static gboolean
clears_noise (const DgFlow *flow, DgId row, double amount)
{
  if (flow->deltas->noise == NULL)
    return TRUE;
  for (DgMetric metric = 0; metric < (flow->has_calls ? DG_N_METRICS : 1); metric++)
    if (dg_flow_get_delta (flow, row, metric) * amount > 0 &&
        !dg_deltas_is_noise (flow->deltas, row, metric) &&
        /* A change further down must not vouch for a small one here. */
        fabs (amount) > 0.5 * (double) dg_deltas_get_margin (flow->deltas, row, metric))
      return TRUE;
  return FALSE;
}

/* The rows of that part of the run-time system whose self cost changed most, in that direction. */
static guint
find_runtime_rows (const DgFlow *flow, const Cause *cause, DgId rows[MAX_RUNTIME_ROWS])
{
  Ranking ranking = { .flow = flow };
  for (DgId row = 0; row < flow->comparison->n_rows; row++)
    if (dg_flow_get_spent_on (flow, row) == cause->spent_on &&
        dg_flow_get_delta (flow, row, DG_SELF) * cause->amount > 0)
      offer (&ranking, (Cause){ .row = row, .amount = dg_flow_get_delta (flow, row, DG_SELF) });
  guint n = 0;
  for (; n < MIN (ranking.n_causes, MAX_RUNTIME_ROWS); n++)
    rows[n] = ranking.causes[n].row;
  return n;
}

static gboolean
answers_for (const DgFlow *flow, DgId row, DgSpentOn spent_on, double total)
{
  const double *owned = flow->rows[row].owned;
  if (spent_on == DG_SPENT_ON_CODE)
    return TRUE;
  if (spent_on == DG_SPENT_ON_LOADER || flow->roles[row] != DG_ROLE_PROGRAM || owned[spent_on] == 0)
    return FALSE;
  return owned[DG_SPENT_ON_CODE] / owned[spent_on] >= LEAST_OWN_WORK ||
         (spent_on == DG_SPENT_ON_ALLOCATOR && total != 0 &&
          owned[spent_on] / total >= MOST_OF_ALLOCATOR);
}

static void
rank_causes (Ranking *ranking)
{
  const DgFlow *flow = ranking->flow;
  double totals[DG_N_SPENT_ON] = { 0 };
  double spread[DG_N_SPENT_ON] = { 0 };
  for (DgId row = 0; row < flow->comparison->n_rows; row++)
    for (DgSpentOn spent_on = 0; spent_on < DG_N_SPENT_ON; spent_on++)
      totals[spent_on] += flow->rows[row].owned[spent_on];

  for (DgId row = 0; row < flow->comparison->n_rows; row++)
    {
      Cause cause = { .kind = CAUSE_FUNCTION, .row = row };
      for (DgSpentOn spent_on = 0; spent_on < DG_N_SPENT_ON; spent_on++)
        *(answers_for (flow, row, spent_on, totals[spent_on]) ? &cause.amount
                                                              : &spread[spent_on]) +=
            flow->rows[row].owned[spent_on];
      if (cause.amount != 0 && clears_noise (flow, row, cause.amount))
        offer (ranking, cause);
    }

  for (DgSpentOn spent_on = 0; spent_on < DG_N_SPENT_ON; spent_on++)
    {
      ranking->sum += totals[spent_on];
      Cause cause = { .kind = CAUSE_RUNTIME, .amount = spread[spent_on], .spent_on = spent_on };
      DgId rows[MAX_RUNTIME_ROWS];
      if (cause.amount == 0 || find_runtime_rows (flow, &cause, rows) == 0)
        continue;
      cause.row = rows[0];
      if (clears_noise (flow, cause.row, cause.amount))
        offer (ranking, cause);
    }
}

static double
get_net (const DgFlow *flow)
{
  return fabs ((double) dg_deltas_get_total_delta (flow->deltas));
}

static gboolean
is_sole_cause (const DgFlow *flow, const Cause *cause)
{
  const gint64 calls = flow->comparison->sides[DG_BEFORE].call_counts[cause->row];
  return cause->amount >= SOLE_CAUSE_SHARE * get_net (flow) &&
         (cause->kind == CAUSE_RUNTIME ||
          (flow->has_counts && calls >= BUSY_CALLS &&
           calls == flow->comparison->sides[DG_AFTER].call_counts[cause->row]));
}

/* If everything grew alike, ranks that and what is left beyond it. */
static void
rank_beyond_workload (DgFlow *flow, Ranking *ranking)
{
  if (ranking->n_causes == 0 || is_sole_cause (flow, &ranking->causes[0]) ||
      dg_deltas_total_is_noise (flow->deltas))
    return;
  const double growth = dg_workload_find_growth (flow);
  if (growth == 1)
    return;

  const Ranking plain = *ranking;
  *ranking = (Ranking){ .flow = flow, .workload = growth, .workload_origin = DG_NO_ID };
  dg_flow_run (flow, growth);
  rank_causes (ranking);

  Cause workload = { CAUSE_WORKLOAD, plain.causes[0].row, get_net (flow) - ranking->sum, 0 };
  for (guint i = 0; i < plain.n_causes; i++)
    {
      double beyond = 0;
      for (DgSpentOn spent_on = 0; spent_on < DG_N_SPENT_ON; spent_on++)
        beyond += flow->rows[plain.causes[i].row].owned[spent_on];
      if (plain.causes[i].kind == CAUSE_FUNCTION && flow->has_counts && workload.amount != 0 &&
          (plain.causes[i].amount - beyond) / workload.amount > 0.5)
        workload.row = ranking->workload_origin = plain.causes[i].row;
    }
  offer (ranking, workload);
}

static double
get_least_amount (const Ranking *ranking)
{
  const DgDeltas *deltas = ranking->flow->deltas;
  const gboolean is_unsteady =
      dg_deltas_get_event (deltas)->unit == DG_UNIT_TIME && deltas->noise == NULL;
  const double total = fabs ((double) deltas->sides[ranking->flow->base].total);
  const double largest = ranking->n_causes > 0 ? fabs (ranking->causes[0].amount) : 0;
  const double least = MAX (LEAST_SHARE * MAX (get_net (ranking->flow), largest),
                            total * (is_unsteady ? LEAST_OF_TOTAL_TIME : LEAST_OF_TOTAL));
  return MAX (least, 1);
}

static void
describe (const Ranking *ranking, const Cause *cause, DgFinding *finding)
{
  const DgFlow *flow = ranking->flow;
  if (cause->kind == CAUSE_WORKLOAD)
    {
      finding->title = g_strdup (dg_title_workload (flow, ranking->workload));
      finding->detail = dg_describe_workload (flow, ranking->workload, ranking->workload_origin);
      return;
    }

  g_autofree char *detail = NULL;
  if (cause->kind == CAUSE_RUNTIME)
    {
      DgId rows[MAX_RUNTIME_ROWS];
      const guint n_rows = find_runtime_rows (flow, cause, rows);
      finding->title = g_strdup (dg_title_runtime (cause->spent_on));
      detail = dg_describe_runtime (flow, cause->spent_on, rows, n_rows);
    }
  else
    {
      finding->title = dg_title_function (flow, cause->row);
      detail = dg_describe_function (flow, cause->row, cause->amount);
    }
  finding->detail =
      ranking->workload == 1
          ? g_steal_pointer (&detail)
          : g_strjoin (" ", _("This is beyond the change in workload."), detail, NULL);
}

static DgFinding
make_finding (const Ranking *ranking, const Cause *cause)
{
  const DgFlow *flow = ranking->flow;
  const double net = (double) dg_deltas_get_total_delta (flow->deltas);
  DgFinding finding = {
    .row = cause->row,
    .delta = dg_cost_scale (flow->grown == DG_AFTER ? 1 : -1, cause->amount),
    .has_share =
        fabs (cause->amount) <= MOST_SHARE * fabs (net) && !dg_deltas_total_is_noise (flow->deltas),
  };
  finding.share = finding.has_share ? (double) finding.delta / net : 0;
  finding.path = dg_flow_find_path (flow, cause->row, &finding.path_length);
  describe (ranking, cause, &finding);

  const DgText size =
      dg_text_delta (finding.delta, dg_deltas_get_event (flow->deltas), DG_TEXT_COMPACT);
  finding.text = finding.has_share
      /* Translators: a function, its change, the share of that, and sentences. */
      ? g_strdup_printf (_("%s: %s (%s). %s"), finding.title, size.text,
                            dg_text_share (finding.share).text, finding.detail)
      /* Translators: a function, its change, and sentences. */
      : g_strdup_printf (_("%s: %s. %s"), finding.title, size.text, finding.detail);
  return finding;
}

static gboolean
has_any_change (const DgDeltas *deltas)
{
  for (DgId row = 0; row < deltas->comparison->n_rows; row++)
    if (dg_deltas_get_delta (deltas, row, DG_SELF) != 0)
      return TRUE;
  return FALSE;
}

static char *
explain_no_finding (const DgFlow *flow)
{
  if (flow->deltas->noise != NULL)
    return g_strdup (dg_deltas_total_is_noise (flow->deltas)
                     ? _("No change is larger than the noise.")
                     : _("The total changed, but no one function stands out from the noise."));
  return g_strdup (_("The differences are small or scattered; no one function stands out."));
}

DgFindings *
dg_findings_new (const DgDeltas *deltas)
{
  DgFindings *findings = g_new0 (DgFindings, 1);
  findings->remainder = dg_deltas_get_total_delta (deltas);
  if (deltas->comparison->single || !has_any_change (deltas))
    return findings;

  g_auto (DgFlow) flow;
  dg_flow_init (&flow, deltas);
  dg_flow_run (&flow, 1);
  Ranking ranking = { .flow = &flow, .workload = 1 };
  rank_causes (&ranking);
  rank_beyond_workload (&flow, &ranking);

  const double least = get_least_amount (&ranking);
  findings->items = g_new (DgFinding, MAX_FINDINGS);
  for (guint i = 0; i < ranking.n_causes && fabs (ranking.causes[i].amount) >= least; i++)
    {
      findings->items[findings->n_items++] = make_finding (&ranking, &ranking.causes[i]);
      findings->remainder = dg_cost_delta (findings->items[i].delta, findings->remainder);
    }
  if (findings->n_items == 0)
    findings->summary = explain_no_finding (&flow);
  return findings;
}

void
dg_findings_free (DgFindings *findings)
{
  if (findings == NULL)
    return;
  for (guint32 i = 0; i < findings->n_items; i++)
    {
      g_free (findings->items[i].path);
      g_free (findings->items[i].title);
      g_free (findings->items[i].detail);
      g_free (findings->items[i].text);
    }
  g_free (findings->items);
  g_free (findings->summary);
  g_free (findings);
}
