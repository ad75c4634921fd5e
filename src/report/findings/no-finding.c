#include "report/findings/no-finding.h"

#include <glib/gi18n.h>

#include "analysis/noise/noise.h"
#include "model/plain-text.h"
#include "report/delta-text.h"
#include "report/prose.h"

#define MOST_NAMED 3
#define MOST_NAME_CHARS 60

/* Per row whose inclusive delta is noise: the largest delta among its calls that is not. */
static DgCost *
measure_trades (const DgDeltas *deltas)
{
  const DgComparison *comparison = deltas->comparison;
  DgCost *trades = g_new0 (DgCost, (gsize) comparison->n_rows + 1);
  for (DgId call = 0; dg_comparison_has_inclusive (comparison) && call < comparison->n_calls;
       call++)
    {
      const DgId caller = comparison->calls[call].caller;
      const DgCost delta = dg_deltas_get_call_delta (deltas, call);
      if (!dg_deltas_call_is_noise (deltas, call) &&
          dg_deltas_is_noise (deltas, caller, DG_INCLUSIVE))
        trades[caller] = MAX (trades[caller], ABS (delta));
    }
  return trades;
}

/* Per row: the size of its self delta, if that is no noise. */
static DgCost *
measure_moves (const DgDeltas *deltas)
{
  DgCost *moves = g_new0 (DgCost, (gsize) deltas->comparison->n_rows + 1);
  for (DgId row = 0; row < deltas->comparison->n_rows; row++)
    if (!dg_deltas_is_noise (deltas, row, DG_SELF))
      moves[row] = ABS (dg_deltas_get_delta (deltas, row, DG_SELF));
  return moves;
}

/* Uses up @sizes. */
static char *
list_largest (const DgDeltas *deltas, DgCost *sizes, DgMetric metric, DgTextStyle style)
{
  GString *list = g_string_new ("");
  for (int i = 0; i < MOST_NAMED; i++)
    {
      DgId largest = 0;
      for (DgId row = 1; row < deltas->comparison->n_rows; row++)
        if (sizes[row] > sizes[largest])
          largest = row;
      if (sizes[largest] == 0)
        break;
      sizes[largest] = 0;
      g_autofree char *name =
          dg_plain_text (deltas->comparison->rows[largest].name, MOST_NAME_CHARS);
      const DgCost delta = dg_deltas_get_delta (deltas, largest, metric);
      const DgCost margin = dg_deltas_get_margin (deltas, largest, metric);
      g_string_append_printf (list, "%s%s (%s ± %s)", i > 0 ? ", " : "", name,
                              dg_text_cost_delta (deltas, delta, style).text,
                              dg_text_cost_distance (deltas, margin, style).text);
    }
  return g_string_free (list, FALSE);
}

static gboolean
any_row_clears_noise (const DgDeltas *deltas)
{
  const gboolean has_inclusive = dg_comparison_has_inclusive (deltas->comparison);
  for (DgId row = 0; row < deltas->comparison->n_rows; row++)
    if (!dg_deltas_is_noise (deltas, row, DG_SELF) ||
        (has_inclusive && !dg_deltas_is_noise (deltas, row, DG_INCLUSIVE)))
      return TRUE;
  return FALSE;
}

char *
dg_deltas_explain_no_finding (const DgDeltas *deltas, DgTextStyle style)
{
  if (!dg_deltas_total_is_noise (deltas))
    return g_strdup (_ ("The total changed, but no one function stands out from the noise."));
  if (!any_row_clears_noise (deltas))
    return g_strdup (_ ("No change is larger than the noise."));
  g_autofree DgCost *trade_sizes = measure_trades (deltas);
  g_autofree DgCost *move_sizes = measure_moves (deltas);
  g_autofree char *trades = list_largest (deltas, trade_sizes, DG_INCLUSIVE, style);
  g_autofree char *moves = list_largest (deltas, move_sizes, DG_SELF, style);
  if (trades[0] == '\0')
    return g_strdup (_ ("Some costs changed, but too little to show in the total."));
  GString *text = g_string_new (NULL);
  /* Translators: %s is a list such as "parse (+8 ms ± 24 ms), draw (−1 ms ± 9 ms)". */
  g_string_printf (text, _ ("Some costs moved, but the net change is within the noise in %s."),
                   trades);
  if (moves[0] != '\0')
    /* Translators: %s is another such list. */
    dg_prose_add_sentence (text, _ ("Beyond the noise, most moved in %s."), moves);
  return g_string_free (text, FALSE);
}
