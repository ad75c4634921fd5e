#include "report/history/bisection-text.h"

#include <glib/gi18n.h>

typedef struct
{
  const DgBisection *bisection;
  DgTextStyle style;
  GStrvBuilder *lines;
} Writer;

G_GNUC_PRINTF (2, 3)
static void
add_line (const Writer *writer, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  g_autofree char *line = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  g_strv_builder_add (writer->lines, line);
}

static DgText
format_step (const Writer *writer, const DgCommitStep *step)
{
  return dg_text_printf (
      "%s (%s)",
      dg_text_delta (dg_commit_step_get_delta (step), writer->bisection->event, writer->style).text,
      dg_text_change (step->costs[DG_BEFORE], step->costs[DG_AFTER]).text);
}

static void
add_answer (const Writer *writer)
{
  const DgBisection *bisection = writer->bisection;
  g_autofree char *label = dg_commit_dup_label (bisection->shown.to);
  const DgText step = format_step (writer, &bisection->shown);
  if (bisection->outcome == DG_BISECTION_FOUND)
    /* Translators: a change such as "+5 M (+4%)", and a commit. */
    add_line (writer, _ ("The step of %s comes with %s"), step.text, label);
  else if (bisection->outcome == DG_BISECTION_SPREAD)
    add_line (writer, "%s", _ ("No one commit holds most of the change."));
  else if (bisection->outcome == DG_BISECTION_NO_CHANGE)
    add_line (writer, "%s",
              dg_commit_step_get_delta (&bisection->whole) == 0
                  ? _ ("The two ends do not differ.")
                  : _ ("The two ends do not differ by more than noise."));
  else
    add_line (writer,
              _ ("Commits that do not build or run hide the step of %s. It is in one of these:"),
              step.text);
  for (guint i = 0; bisection->outcome == DG_BISECTION_HIDDEN && i < bisection->candidates->len;
       i++)
    {
      g_autofree char *candidate = dg_commit_dup_label (bisection->candidates->pdata[i]);
      add_line (writer, "  %s", candidate);
    }
}

static void
add_steps (const Writer *writer)
{
  const GArray *steps = writer->bisection->steps;
  if (steps->len < (writer->bisection->outcome == DG_BISECTION_SPREAD ? 1 : 2))
    return;
  add_line (writer, "%s", _ ("The largest steps:"));
  for (guint i = 0; i < steps->len; i++)
    {
      const DgCommitStep *step = &g_array_index (steps, DgCommitStep, i);
      g_autofree char *label = dg_commit_dup_label (step->to);
      g_autofree char *place =
          step->n_commits > 1
              ? g_strdup_printf (ngettext ("in the %u commit up to %s",
                                           "in the %u commits up to %s", step->n_commits),
                                 step->n_commits, label)
              : g_strdup (label);
      add_line (writer, "  %s  %s", format_step (writer, step).text, place);
    }
}

GStrv
dg_bisection_describe (const DgBisection *bisection, DgTextStyle style)
{
  g_autoptr (GStrvBuilder) lines = g_strv_builder_new ();
  const Writer writer = { bisection, style, lines };
  g_autofree char *good = dg_commit_dup_name (bisection->whole.from);
  g_autofree char *bad = dg_commit_dup_name (bisection->whole.to);
  add_answer (&writer);
  /* Translators: "Total" or a function, a change, and two commits. */
  add_line (&writer, _ ("%s: %s from %s to %s. Commits: %u, tried: %u."),
            bisection->function != NULL ? bisection->function : _ ("Total"),
            format_step (&writer, &bisection->whole).text, good, bad, bisection->whole.n_commits,
            bisection->tries->len);
  add_steps (&writer);
  for (guint i = 0; i < bisection->tries->len; i++)
    if (g_array_index (bisection->tries, DgTry, i).problem != NULL)
      add_line (&writer, _ ("Skipped %s"), g_array_index (bisection->tries, DgTry, i).problem);
  return g_strv_builder_end (lines);
}
