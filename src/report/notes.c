#include "report/notes.h"

#include <glib/gi18n.h>

#include "analysis/noise/noise.h"
#include "model/plain-text.h"
#include "report/delta-text.h"
#include "report/prose.h"

/* Below these, margins are so wide that the user should hear what would narrow them. */
#define FEW_SAMPLES 100
#define FEW_RUNS 6

char *
dg_deltas_describe_normalising (const DgDeltas *deltas)
{
  const double factor = deltas->sides[DG_AFTER].factor;
  if (deltas->comparison->single)
    return NULL;
  if (deltas->compares_shares)
    {
      g_autofree char *before =
          dg_plain_text (deltas->sides[DG_BEFORE].event->name, DG_QUOTED_CHARS);
      g_autofree char *after = dg_plain_text (deltas->sides[DG_AFTER].event->name, DG_QUOTED_CHARS);
      /* Translators: each %s is an event. */
      return g_strdup_printf (_ ("Shares only: After’s %s is scaled to the total of Before’s %s"),
                              after, before);
    }
  if (deltas->measure.normalise == DG_NORMALISE_TOTALS)
    return g_strdup_printf (_ ("Normalised to equal totals: After × %.4g"), factor);
  if (deltas->measure.normalise == DG_NORMALISE_FACTOR)
    return g_strdup_printf (_ ("Normalised: After × %.4g"), factor);
  if (deltas->measure.normalise != DG_NORMALISE_PER_CALL)
    return NULL;
  g_autofree char *function = dg_plain_text (deltas->measure.function, DG_QUOTED_CHARS);
  return g_strdup_printf (_ ("Normalised per call of %s: After × %.4g"), function, factor);
}

static void
describe_sampling (const DgDeltas *deltas, GString *text)
{
  const gint64 *n = deltas->noise->n_samples;
  const gint64 most = MAX (n[DG_BEFORE], n[DG_AFTER]);
  const gboolean both =
      dg_profile_has_samples (dg_comparison_get_profile (deltas->comparison, DG_BEFORE)) &&
      dg_profile_has_samples (dg_comparison_get_profile (deltas->comparison, DG_AFTER));
  if (both)
    dg_prose_add_sentence (text, _ ("Margins are the sampling error of %s and %s samples."),
                           dg_text_count (n[DG_BEFORE]).text, dg_text_count (n[DG_AFTER]).text);
  else
    dg_prose_add_sentence (text,
                           ngettext ("Margins are the sampling error of %s sample.",
                                     "Margins are the sampling error of %s samples.",
                                     (gulong) most),
                           dg_text_count (most).text);
  if ((both ? MIN (n[DG_BEFORE], n[DG_AFTER]) : most) < FEW_SAMPLES)
    dg_prose_add_sentence (text, "%s", _ ("So few show only very large changes."));
  dg_prose_add_sentence (text, "%s",
                         _ ("This is a lower bound on the noise; repeated runs measure the rest."));
}

static void
describe_runs (const DgDeltas *deltas, GString *text)
{
  const guint32 before = dg_deltas_count_runs (deltas, DG_BEFORE);
  const guint32 after = dg_deltas_count_runs (deltas, DG_AFTER);
  dg_prose_add_sentence (
      text,
      dg_deltas_are_sampled (deltas)
          ? _ ("Costs are means of %u and %u runs. Margins come from their spread, "
               "and are never below the sampling error.")
          : _ ("Costs are means of %u and %u runs. Margins come from their spread."),
      before, after);
  if (MIN (before, after) == 1)
    dg_prose_add_sentence (text, "%s",
                           _ ("The single run is taken to vary as much as the others."));
  if (before + after < FEW_RUNS)
    dg_prose_add_sentence (text, "%s",
                           _ ("So few runs give wide margins; five a side narrow them greatly."));
}

char *
dg_deltas_describe_noise (const DgDeltas *deltas)
{
  if (deltas->noise == NULL)
    return NULL;
  GString *text = g_string_new ("");
  if (dg_deltas_are_repeated (deltas))
    describe_runs (deltas, text);
  else
    describe_sampling (deltas, text);
  return g_string_free (text, FALSE);
}

char *
dg_deltas_describe_dissent (const DgDeltas *deltas, guint32 event)
{
  if (event == DG_NO_ID)
    return NULL;
  const DgSharedEvent *own = dg_deltas_get_event (deltas);
  const DgSharedEvent *other = &deltas->comparison->events[event];
  g_autofree char *own_label = dg_plain_text (own->label, DG_QUOTED_CHARS);
  g_autofree char *other_label = dg_plain_text (other->label, DG_QUOTED_CHARS);
  /* Translators: an event and its change, twice: "Instructions −8%, but L1 misses +140%". */
  return g_strdup_printf (_ ("Another event tells another story: %s %s, but %s %s."), own_label,
                          dg_text_change (own->total[DG_BEFORE], own->total[DG_AFTER]).text,
                          other_label,
                          dg_text_change (other->total[DG_BEFORE], other->total[DG_AFTER]).text);
}

char *
dg_gate_describe (const DgGate *gate, const DgDeltas *deltas)
{
  const DgRow *row = gate->row != DG_NO_ID ? &deltas->comparison->rows[gate->row] : NULL;
  if (row != NULL && !row->present[DG_AFTER] && gate->outcome == DG_GATE_PASSED)
    return g_strdup_printf (_ ("Gate passed: %s no longer runs under that name, or was inlined"),
                            row->name);

  /* Translators: the total or a function; its change in cost and in percent; the limit. */
  const char *format = _ ("Gate passed: %s changed by %s (%s), within the limit of %s");
  if (gate->outcome == DG_GATE_EXCEEDED)
    format = _ ("Gate exceeded: %s changed by %s (%s), above the limit of %s");
  else if (gate->outcome == DG_GATE_WITHIN_NOISE)
    format = _ ("Gate passed: %s changed by %s (%s), above the limit of %s but within the noise");
  /* Translators: after percentage points. */
  const char *unit =
      deltas->compares_shares ? _ ("of the total") : dg_deltas_get_event (deltas)->name;
  const DgCost before = gate->costs[DG_BEFORE], after = gate->costs[DG_AFTER];
  const gboolean is_approximate = row != NULL && dg_deltas_is_approximate (deltas, gate->row);
  const gboolean has_unit =
      !deltas->compares_shares && dg_deltas_get_event (deltas)->unit != DG_UNIT_COUNT;
  g_autofree char *delta =
      g_strconcat (is_approximate ? "≈" : "",
                   dg_text_cost_delta (deltas, dg_cost_delta (before, after),
                                       has_unit ? DG_TEXT_COMPACT : DG_TEXT_EXACT)
                       .text,
                   has_unit ? NULL : " ", unit, NULL);
  return g_strdup_printf (format, row != NULL ? row->name : _ ("the total"), delta,
                          dg_text_change (before, after).text, gate->limit_text);
}
