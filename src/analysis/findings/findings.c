#include "analysis/findings/findings.h"

#include <glib/gi18n.h>
#include <math.h>

#include "analysis/findings/ranking.h"
#include "analysis/noise/noise.h"
#include "report/delta-text.h"
#include "report/findings/no-finding.h"
#include "report/findings/sentences.h"

/* Once a finding exceeds this multiple of the net change, shares say nothing. */
#define MOST_SHARE 10

static gboolean
is_one_side_damaged (const DgComparison *comparison)
{
  return !dg_comparison_get_profile (comparison, DG_BEFORE)->damaged !=
         !dg_comparison_get_profile (comparison, DG_AFTER)->damaged;
}

static void
describe (const DgRanking *ranking, const DgCause *cause, DgFinding *finding)
{
  const DgFlow *flow = ranking->flow;
  if (cause->kind == DG_CAUSE_WORKLOAD)
    {
      finding->title = g_strdup (dg_title_workload (flow, ranking->workload));
      finding->detail = dg_describe_workload (flow, ranking->workload, ranking->workload_origin,
                                              ranking->workload_call);
      return;
    }

  g_autofree char *detail = NULL;
  if (cause->kind == DG_CAUSE_RUNTIME)
    {
      DgId rows[DG_MAX_RUNTIME_ROWS];
      const guint n_rows = dg_cause_find_runtime_rows (flow, cause, rows);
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
          : g_strjoin (" ", _ ("This is beyond the change in workload."), detail, NULL);
}

static DgFinding
make_finding (const DgRanking *ranking, const DgCause *cause)
{
  const DgFlow *flow = ranking->flow;
  const double net = (double) dg_deltas_get_total_delta (flow->deltas);
  DgFinding finding = {
    .row = cause->row,
    .delta = dg_cost_scale (flow->grown == DG_AFTER ? 1 : -1, cause->amount),
    .has_share = fabs (ranking->causes[0].amount) <= MOST_SHARE * fabs (net) &&
                 !dg_deltas_total_is_noise (flow->deltas) &&
                 !is_one_side_damaged (flow->comparison),
  };
  finding.share = finding.has_share ? (double) finding.delta / net : 0;
  finding.path = dg_flow_find_path (flow, cause->row, &finding.path_length);
  describe (ranking, cause, &finding);

  const DgText size = dg_text_cost_delta (flow->deltas, finding.delta, DG_TEXT_COMPACT);
  finding.text = finding.has_share
                     /* Translators: a function, its change, the share of that, and sentences. */
                     ? g_strdup_printf (_ ("%s: %s (%s). %s"), finding.title, size.text,
                                        dg_text_share (finding.share).text, finding.detail)
                     /* Translators: a function, its change, and sentences. */
                     : g_strdup_printf (_ ("%s: %s. %s"), finding.title, size.text, finding.detail);
  return finding;
}

static void
clear_finding (DgFinding *finding)
{
  g_free (finding->path);
  g_free (finding->title);
  g_free (finding->detail);
  g_free (finding->text);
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
    return dg_deltas_explain_no_finding (flow->deltas);
  return g_strdup (_ ("The differences are small or scattered; no one function stands out."));
}

static char *
describe_possible_effect (const DgRanking *ranking)
{
  DgFinding effect = make_finding (ranking, &ranking->possible_effect);
  g_autofree char *cause = dg_title_function (ranking->flow, ranking->causes[0].row);
  /* Translators: a finding, such as "f: +4 M (59%). Called 9 times instead of 8.", and a function.
   */
  char *text = g_strdup_printf (_ ("%s As its callers changed too, this may be an effect of %s."),
                                effect.text, cause);
  clear_finding (&effect);
  return text;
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
  DgRanking ranking;
  dg_ranking_init (&ranking, &flow);

  findings->items = g_new (DgFinding, DG_MAX_FINDINGS);
  for (guint i = 0; i < ranking.n_causes; i++)
    {
      findings->items[findings->n_items++] = make_finding (&ranking, &ranking.causes[i]);
      findings->remainder = dg_cost_delta (findings->items[i].delta, findings->remainder);
    }
  if (is_one_side_damaged (deltas->comparison))
    findings->summary = g_strdup (_ (
        "What a damaged profile lacks looks like a saving, so only its higher costs are listed."));
  else if (findings->n_items == 0)
    findings->summary = explain_no_finding (&flow);
  else if (ranking.possible_effect.amount != 0)
    findings->summary = describe_possible_effect (&ranking);
  return findings;
}

void
dg_findings_free (DgFindings *findings)
{
  if (findings == NULL)
    return;
  for (guint32 i = 0; i < findings->n_items; i++)
    clear_finding (&findings->items[i]);
  g_free (findings->items);
  g_free (findings->summary);
  g_free (findings);
}
