#include "report/findings/findings-text.h"

#include <glib/gi18n.h>

#define MOST_PATH_STEPS 7U

static char *
describe_finding_size (const DgDiff *diff, DgTextStyle style, const DgFinding *finding)
{
  const DgText delta = dg_text_delta (finding->delta, dg_deltas_get_event (diff->deltas), style);
  if (!finding->has_share)
    return g_strdup (delta.text);
  return g_strdup_printf (_ ("%s (%s of the change)"), delta.text,
                          dg_text_share (finding->share).text);
}

static GStrv
list_path (const DgDiff *diff, const DgFinding *finding)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();
  const guint32 length = finding->path_length > 1 ? finding->path_length : 0;
  /* What comes before main() is the same in every program. */
  guint32 first = 0;
  for (guint32 step = 0; step + 1 < length && first == 0; step++)
    if (g_str_equal (diff->comparison->rows[finding->path[step]].name, "main"))
      first = step;
  for (guint32 step = first; step < length; step++)
    if (length - first <= MOST_PATH_STEPS || step == first || length - step <= MOST_PATH_STEPS - 2)
      g_strv_builder_add (names, diff->comparison->rows[finding->path[step]].name);
    else if (step == first + 1)
      g_strv_builder_add (names, "…");
  return g_strv_builder_end (names);
}

static char *
describe_remainder (const DgDiff *diff, DgTextStyle style)
{
  const DgFindings *findings = diff->findings;
  if (findings->n_items == 0)
    return findings->summary == NULL ? g_strdup (_ ("None.")) : NULL;
  if (findings->remainder == 0)
    return NULL;
  return g_strdup_printf (
      _ ("Everything else: %s"),
      dg_text_delta (findings->remainder, dg_deltas_get_event (diff->deltas), style).text);
}

DgFindingsText *
dg_findings_text_new (const DgDiff *diff, DgTextStyle style)
{
  DgFindingsText *text = g_new0 (DgFindingsText, 1);
  text->n_items = diff->findings->n_items;
  text->items = g_new0 (DgFindingText, text->n_items);
  for (guint32 i = 0; i < text->n_items; i++)
    {
      const DgFinding *finding = &diff->findings->items[i];
      text->items[i] = (DgFindingText){ finding,
                                        g_strdup (finding->title),
                                        describe_finding_size (diff, style, finding),
                                        g_strdup (finding->detail),
                                        g_strdup (finding->text),
                                        list_path (diff, finding) };
    }
  text->summary = g_strdup (diff->findings->summary);
  text->remainder = describe_remainder (diff, style);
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
      g_strfreev (text->items[i].path);
    }
  g_free (text->items);
  g_free (text->summary);
  g_free (text->remainder);
  g_free (text);
}
