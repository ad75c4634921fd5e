#include "analysis/findings/findings.h"

#include <glib/gi18n-lib.h>

#include "analysis/number-text.h"

DgFindings *
dg_findings_new (const DgDeltas *deltas)
{
  DgFindings *findings = g_new0 (DgFindings, 1);
  const DgCost net = dg_deltas_get_total_delta (deltas);
  DgFinding top = { 0 };
  for (DgId row = 0; row < deltas->comparison->n_rows; row++)
    if (ABS (dg_deltas_get_delta (deltas, row, DG_SELF)) > ABS (top.delta))
      top = (DgFinding){ .row = row, .delta = dg_deltas_get_delta (deltas, row, DG_SELF) };
  findings->remainder = dg_cost_delta (top.delta, net);
  if (top.delta == 0)
    return findings;

  top.has_share = net != 0;
  top.share = net != 0 ? (double) top.delta / (double) net : 0;
  top.path = g_memdup2 (&top.row, sizeof top.row);
  top.path_length = 1;
  top.title = g_strdup (deltas->comparison->rows[top.row].name);
  top.detail = g_strdup (_("The change is in its own code."));
  top.text = g_strdup_printf (
      "%s: %s. %s", top.title,
      dg_text_delta (top.delta, dg_deltas_get_event (deltas), DG_TEXT_COMPACT).text, top.detail);
  findings->items = g_memdup2 (&top, sizeof top);
  findings->n_items = 1;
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
