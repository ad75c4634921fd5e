#include "report/findings/findings-text.h"

#include <glib/gi18n.h>

#include "analysis/noise/noise.h"
#include "model/plain-text.h"
#include "model/recorded-path.h"
#include "report/delta-text.h"
#include "report/findings/fact-sentences.h"
#include "report/findings/no-finding.h"
#include "report/findings/sentences.h"
#include "report/prose.h"

#define MOST_PATH_STEPS 7U
#define PLACE_PARTS 2

static GStrv
list_path (const DgComparison *comparison, const GArray *path)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();
  const guint length = path->len > 1 ? path->len : 0;
  for (guint step = 0; step < length; step++)
    if (length <= MOST_PATH_STEPS || step == 0 || length - step <= MOST_PATH_STEPS - 2)
      g_strv_builder_add (names, comparison->rows[g_array_index (path, DgId, step)].name);
    else if (step == 1)
      g_strv_builder_add (names, "…");
  return g_strv_builder_end (names);
}

static DgText
describe_line_cost (const DgDeltas *deltas, const DgHunkLine *line, DgTextStyle style)
{
  const DgCost delta = dg_cost_delta (line->costs[DG_BEFORE], line->costs[DG_AFTER]);
  return delta != 0 ? dg_text_cost_delta (deltas, delta, style) : (DgText){ "" };
}

static GStrv
list_hunk (const DgDeltas *deltas, const DgLocation *location, DgTextStyle style)
{
  const guint n = location != NULL ? location->hunk->len : 0;
  glong cost_width = 0;
  int number_width = 0;
  for (guint i = 0; i < n; i++)
    {
      const DgHunkLine *line = &g_array_index (location->hunk, DgHunkLine, i);
      const DgText number = dg_text_printf ("%u", MAX (line->numbers[0], line->numbers[1]));
      cost_width =
          MAX (cost_width, g_utf8_strlen (describe_line_cost (deltas, line, style).text, -1));
      number_width = MAX (number_width, (int) strlen (number.text));
    }
  GStrv lines = g_new0 (char *, (gsize) n + 1);
  for (guint i = 0; i < n; i++)
    {
      const DgHunkLine *line = &g_array_index (location->hunk, DgHunkLine, i);
      const DgText cost = describe_line_cost (deltas, line, style);
      const guint32 *numbers = line->numbers;
      lines[i] = g_strchomp (g_strdup_printf (
          "%c %*u  %*s%s │ %s",
          numbers[DG_AFTER] == 0    ? '-'
          : numbers[DG_BEFORE] == 0 ? '+'
                                    : ' ',
          number_width, numbers[DG_AFTER] != 0 ? numbers[DG_AFTER] : numbers[DG_BEFORE],
          (int) (cost_width - g_utf8_strlen (cost.text, -1)), "", cost.text, line->text));
    }
  return lines;
}

static const char *
describe_measurement (const DgDeltas *deltas, const DgFinding *finding)
{
  if (dg_deltas_are_sampled (deltas))
    return _ ("estimated from samples");
  if (dg_deltas_are_repeated (deltas))
    return _ ("estimated from repeated runs");
  if (dg_deltas_are_timed_once (deltas))
    return _ ("timed only once");
  if (!dg_finding_is_estimate (finding, deltas))
    return _ ("exact counts");
  return dg_comparison_has_call_counts (deltas->comparison) ? _ ("estimated from call counts")
                                                            : _ ("estimated from proportions");
}

static char *
describe_evidence (const DgDeltas *deltas, const DgFinding *finding, gboolean with_commit)
{
  const DgLocation *location = finding->location;
  GString *text = g_string_new (NULL);
  if (location != NULL && location->side == DG_BEFORE)
    g_string_append_printf (text, "%s; ", _ ("in Before"));
  if (dg_location_is_edit (location))
    {
      g_string_append (text, location->is_measured ? _ ("an edit that holds the change")
                                                   : _ ("the likeliest edit that ran"));
      g_autofree char *subject =
          location->subject != NULL ? dg_plain_text (location->subject, DG_QUOTED_CHARS) : NULL;
      if (with_commit && location->commit != NULL && subject != NULL)
        /* Translators: follows "an edit that holds the change", with a commit's id and its subject.
         */
        g_string_append_printf (text, _ (", last changed in commit %.8s “%s”"), location->commit,
                                subject);
      g_string_append (text, "; ");
    }
  return g_string_free (g_string_append (text, describe_measurement (deltas, finding)), FALSE);
}

static DgFindingText
describe_finding (const DgDiff *diff, const DgFinding *finding, DgTextStyle style)
{
  const DgText delta = dg_text_cost_delta (diff->deltas, finding->delta, style);
  DgFindingText text = {
    .finding = finding,
    .title = dg_finding_get_title (finding, diff),
    .detail = dg_finding_describe (finding, diff, style),
    .evidence = describe_evidence (diff->deltas, finding, TRUE),
    .basis = describe_evidence (diff->deltas, finding, FALSE),
    .path = list_path (diff->comparison, finding->path),
    .hunk = list_hunk (diff->deltas, finding->location, style),
  };
  if (finding->location != NULL)
    {
      g_autofree char *file =
          dg_plain_text (dg_recorded_path_get_tail (
                             dg_recorded_path_skip_clone (finding->location->file), PLACE_PARTS),
                         DG_QUOTED_CHARS);
      text.place = g_strdup_printf ("%s:%u", file, finding->location->line);
    }
  GString *all = g_string_new (NULL);
  if (diff->findings->have_shares)
    {
      text.share = dg_text_share ((double) finding->delta /
                                  (double) dg_deltas_get_total_delta (diff->deltas));
      text.size = g_strdup_printf (_ ("%s (%s of the change)"), delta.text, text.share.text);
      /* Translators: a function, its change, the share of that, and sentences. */
      g_string_printf (all, _ ("%s: %s (%s). %s"), text.title, delta.text, text.share.text,
                       text.detail);
    }
  else
    {
      text.size = g_strdup (delta.text);
      /* Translators: a function, its change, and sentences. */
      g_string_printf (all, _ ("%s: %s. %s"), text.title, delta.text, text.detail);
    }
  g_string_append_printf (all, " (%s%s%s)", text.place != NULL ? text.place : "",
                          text.place != NULL ? "; " : "", text.evidence);
  text.text = g_string_free (all, FALSE);
  return text;
}

static char *
summarise (const DgDiff *diff, DgTextStyle style)
{
  const DgFindings *findings = diff->findings;
  const DgDeltas *deltas = diff->deltas;
  if (!findings->have_changes)
    return NULL;
  if (dg_findings_are_one_sided (diff->comparison))
    return g_strdup (_ (
        "What a damaged profile lacks looks like a saving, so only its higher costs are listed."));
  if (findings->items->len == 0 && deltas->noise != NULL)
    return dg_deltas_explain_no_finding (deltas, style);

  GString *text = g_string_new (NULL);
  if ((findings->move.amount != 0 || (findings->items->len > 0 && !findings->have_shares)) &&
      dg_is_slight_change (deltas, dg_deltas_get_total_delta (deltas)))
    g_string_assign (text, _ ("The total hardly changed."));
  if (findings->changed_flags != NULL)
    dg_prose_add_sentence (
        text, _ ("Flags in the build files changed (%s), which can change costs without any edit."),
        findings->changed_flags);
  if (findings->omit_timing)
    dg_prose_add_sentence (text, "%s",
                           _ ("Each side was timed only once, so times that a busy machine could "
                              "explain are no findings. Repeated runs settle them."));
  else if (findings->move.amount != 0)
    {
      g_autofree char *from = dg_name_in_sentence (diff->comparison, findings->move.from);
      g_autofree char *to = dg_name_in_sentence (diff->comparison, findings->move.to);
      /* Translators: a cost, and two functions. */
      dg_prose_add_sentence (text, _ ("%s seems only to have moved from %s to %s."),
                             dg_text_cost_distance (deltas, findings->move.amount, style).text,
                             from, to);
    }
  else if (findings->items->len == 0)
    dg_prose_add_sentence (
        text, "%s", _ ("The differences are small or scattered; no one function stands out."));
  return g_string_free (text, text->len == 0);
}

DgFindingsText *
dg_findings_text_new (const DgDiff *diff, DgTextStyle style)
{
  const DgFindings *findings = diff->findings;
  DgFindingsText *text = g_new0 (DgFindingsText, 1);
  text->n_items = findings->items->len;
  text->items = g_new0 (DgFindingText, text->n_items);
  for (guint32 i = 0; i < text->n_items; i++)
    text->items[i] = describe_finding (diff, dg_findings_get (findings, i), style);
  text->summary = summarise (diff, style);
  if (text->n_items == 0 && text->summary == NULL)
    text->remainder = g_strdup (_ ("None."));
  else if (text->n_items > 0 && findings->remainder != 0)
    text->remainder =
        g_strdup_printf (_ ("Everything else: %s"),
                         dg_text_cost_delta (diff->deltas, findings->remainder, style).text);
  if (findings->notices.messages != NULL)
    text->notice = g_strjoinv (" ", findings->notices.messages);
  return text;
}

void
dg_findings_text_free (DgFindingsText *text)
{
  if (text == NULL)
    return;
  for (guint32 i = 0; i < text->n_items; i++)
    {
      g_free (text->items[i].title);
      g_free (text->items[i].size);
      g_free (text->items[i].detail);
      g_free (text->items[i].text);
      g_free (text->items[i].place);
      g_free (text->items[i].evidence);
      g_free (text->items[i].basis);
      g_strfreev (text->items[i].hunk);
      g_strfreev (text->items[i].path);
    }
  g_free (text->items);
  g_free (text->summary);
  g_free (text->remainder);
  g_free (text->notice);
  g_free (text);
}
