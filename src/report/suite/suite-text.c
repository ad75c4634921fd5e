#include "report/suite/suite-text.h"

#include <glib/gi18n.h>

#include "model/plain-text.h"

static void add_item (GString *list, const char *format, ...) G_GNUC_PRINTF (2, 3);

static void
add_item (GString *list, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  g_string_append (list, list->len > 0 ? ", " : "");
  g_string_append_vprintf (list, format, arguments);
  va_end (arguments);
}

static DgText
describe_change (const DgSuiteRow *row)
{
  return dg_text_change (row->totals[DG_BEFORE], row->totals[DG_AFTER]);
}

static void
add_direction (GString *list, const DgSuite *suite, DgTone tone)
{
  guint n = 0;
  gboolean has_memory = FALSE, has_other = FALSE;
  const DgSuiteRow *furthest = NULL;
  for (guint i = 0; i < suite->rows->len; i++)
    {
      const DgSuiteRow *row = suite->rows->pdata[i];
      if (dg_tone_get_direction (row->tone) == 0)
        continue;
      *(dg_shared_event_is_memory (&row->event) ? &has_memory : &has_other) = TRUE;
      if (row->tone == tone && (n++ == 0 || tone == DG_TONE_FASTER))
        furthest = row;
    }
  if (furthest == NULL)
    return;
  const DgText change = describe_change (furthest);
  if (tone == DG_TONE_SLOWER)
    add_item (list,
              /* Translators: this and the next ones count benchmarks. %s is the largest change. */
              !has_memory ? ngettext ("%u slower (%s)", "%u slower (up to %s)", n)
              : has_other ? ngettext ("%u worse (%s)", "%u worse (up to %s)", n)
                          : ngettext ("%u larger (%s)", "%u larger (up to %s)", n),
              n, change.text);
  else
    add_item (list,
              !has_memory ? ngettext ("%u faster (%s)", "%u faster (up to %s)", n)
              : has_other ? ngettext ("%u better (%s)", "%u better (up to %s)", n)
                          : ngettext ("%u smaller (%s)", "%u smaller (up to %s)", n),
              n, change.text);
}

static char *
list_counts (const DgSuite *suite)
{
  guint outcomes[DG_OUTCOME_UNCHANGED + 1] = { 0 };
  guint level = 0;
  for (guint i = 0; i < suite->rows->len; i++)
    {
      const DgSuiteRow *row = suite->rows->pdata[i];
      outcomes[row->outcome]++;
      level += row->outcome == DG_OUTCOME_CHANGED && dg_tone_get_direction (row->tone) == 0;
    }
  GString *list = g_string_new (NULL);
  add_direction (list, suite, DG_TONE_SLOWER);
  add_direction (list, suite, DG_TONE_FASTER);
  if (level > 0)
    add_item (list,
              ngettext ("%u changed at the same total", "%u changed at the same total", level),
              level);
  if (outcomes[DG_OUTCOME_FAILED] > 0)
    add_item (list, ngettext ("%u failed", "%u failed", outcomes[DG_OUTCOME_FAILED]),
              outcomes[DG_OUTCOME_FAILED]);
  if (outcomes[DG_OUTCOME_REMOVED] > 0)
    add_item (list, ngettext ("%u removed", "%u removed", outcomes[DG_OUTCOME_REMOVED]),
              outcomes[DG_OUTCOME_REMOVED]);
  if (outcomes[DG_OUTCOME_ADDED] > 0)
    add_item (list, ngettext ("%u added", "%u added", outcomes[DG_OUTCOME_ADDED]),
              outcomes[DG_OUTCOME_ADDED]);
  if (outcomes[DG_OUTCOME_UNCHANGED] > 0)
    add_item (list, ngettext ("%u unchanged", "%u unchanged", outcomes[DG_OUTCOME_UNCHANGED]),
              outcomes[DG_OUTCOME_UNCHANGED]);
  return g_string_free (list, FALSE);
}

char *
dg_suite_describe (const DgSuite *suite)
{
  g_autofree char *counts = list_counts (suite);
  const guint n = suite->rows->len;
  if (!suite->is_gated)
    return g_strdup_printf (ngettext ("%u benchmark: %s", "%u benchmarks: %s", n), n, counts);
  if (suite->n_exceeded > 0)
    return g_strdup_printf (_ ("Gate exceeded by %u of %u: %s"), suite->n_exceeded, n, counts);
  return g_strdup_printf (suite->n_failed > 0 ? _ ("Gate not passed: %s") : _ ("Gate passed: %s"),
                          counts);
}

char *
dg_suite_describe_context (const DgSuite *suite, const DgReportOptions *options)
{
  const char *heading = dg_report_get_preface (options)[0];
  g_autofree char *event = suite->event != NULL ? dg_event_describe (suite->event) : NULL;
  /* Times and sizes go without their events' names, so it would seem to be theirs too. */
  for (guint i = 0; event != NULL && i < suite->rows->len; i++)
    {
      const DgSharedEvent *own = &((const DgSuiteRow *) suite->rows->pdata[i])->event;
      if (own->unit != DG_UNIT_COUNT && !g_str_equal (own->name, suite->event->name) &&
          suite->event->unit != DG_UNIT_COUNT)
        g_clear_pointer (&event, g_free);
    }
  return event != NULL ? g_strjoin (", ", event, heading, NULL) : g_strdup (heading);
}

char *
dg_suite_describe_unchanged (const DgSuite *suite, guint most_names)
{
  if (suite->n_unchanged == 0)
    return NULL;
  g_autoptr (GString) names = g_string_new (NULL);
  for (guint i = 0; i < suite->n_unchanged && i <= most_names; i++)
    {
      const DgSuiteRow *row = suite->rows->pdata[suite->rows->len - suite->n_unchanged + i];
      g_autofree char *name = dg_plain_text (row->name, DG_QUOTED_CHARS);
      add_item (names, "%s", i < most_names ? name : "…");
    }
  g_autofree char *count = g_strdup_printf (
      ngettext ("%u unchanged", "%u unchanged", suite->n_unchanged), suite->n_unchanged);
  return g_strdup_printf (_ ("%s: %s"), count, names->str);
}

const char *
dg_suite_column_get_title (DgSuiteColumn column)
{
  if (column <= DG_SUITE_AFTER)
    return dg_side_get_title (column == DG_SUITE_BEFORE ? DG_BEFORE : DG_AFTER);
  return column == DG_SUITE_DELTA ? "Δ" : _ ("Change");
}

DgText
dg_suite_get_cell (const DgSuite *suite, const DgSuiteRow *row, DgSuiteColumn column)
{
  const DgSide side = column == DG_SUITE_BEFORE ? DG_BEFORE : DG_AFTER;
  if (column == DG_SUITE_CHANGE && dg_suite_row_is_compared (row))
    return describe_change (row);
  if (column == DG_SUITE_CHANGE)
    return dg_text_printf ("%s", row->outcome == DG_OUTCOME_FAILED  ? _ ("failed")
                                 : row->outcome == DG_OUTCOME_ADDED ? _ ("added")
                                                                    : _ ("removed"));
  if (column == DG_SUITE_DELTA ? !dg_suite_row_is_compared (row)
                               : !dg_suite_row_has_side (row, side))
    return (DgText){ "–" };
  if (column == DG_SUITE_DELTA)
    return dg_text_delta (dg_cost_delta (row->totals[DG_BEFORE], row->totals[DG_AFTER]),
                          &row->event, suite->style);
  const DgText cost = dg_text_cost (row->totals[side], &row->event, suite->style);
  g_autofree char *event = dg_plain_text (row->event.name, 10);
  const gboolean has_unit = row->event.unit != DG_UNIT_COUNT && suite->style == DG_TEXT_COMPACT;
  return has_unit || g_str_equal (row->event.name, suite->event->name)
             ? cost
             : dg_text_printf ("%s %s", cost.text, event);
}

char *
dg_suite_row_describe (const DgSuiteRow *row)
{
  if (row->findings == NULL)
    return dg_plain_text (row->problem != NULL ? row->problem : "", 0);
  if (row->findings->n_items == 0)
    return g_strdup (row->findings->summary != NULL ? row->findings->summary : "");
  const DgFindingText *first = &row->findings->items[0];
  g_autofree char *title = dg_plain_text (first->title, DG_QUOTED_CHARS);
  return g_strdup_printf ("%s %s", title, first->size);
}

const char *
dg_suite_cause_get_mark (const DgSuiteCause *cause)
{
  const int direction = dg_suite_cause_get_direction (cause);
  return direction > 0 ? "▲" : direction < 0 ? "▼" : "↕";
}

char *
dg_suite_cause_describe_part (const DgSuite *suite, const DgSuiteCause *cause, int direction)
{
  guint n = 0;
  for (guint i = 0; i < cause->effects->len; i++)
    {
      const DgCost delta = dg_suite_cause_get_effect (cause, i)->delta;
      n += (delta > 0) - (delta < 0) == direction;
    }
  const DgText sum =
      dg_text_delta (direction > 0 ? cause->increase : cause->decrease,
                     &dg_suite_cause_get_effect (cause, 0)->row->event, suite->style);
  return n > 0 ? g_strdup_printf (ngettext ("%s in %u benchmark", "%s in %u benchmarks", n),
                                  sum.text, n)
               : NULL;
}

char *
dg_suite_cause_describe_size (const DgSuite *suite, const DgSuiteCause *cause)
{
  GString *list = g_string_new (NULL);
  for (int direction = 1; direction >= -1; direction -= 2)
    {
      g_autofree char *part = dg_suite_cause_describe_part (suite, cause, direction);
      if (part != NULL)
        add_item (list, "%s", part);
    }
  return g_string_free (list, FALSE);
}

/* The only signed percentage is the benchmark's own, as the table has it. */
static void
add_effect (GString *list, const DgSuite *suite, const DgCauseEffect *effect)
{
  const DgSuiteRow *row = effect->row;
  const DgCost total = dg_cost_delta (row->totals[DG_BEFORE], row->totals[DG_AFTER]);
  g_autofree char *name = dg_plain_text (row->name, DG_QUOTED_CHARS);
  if (effect->finding->share.text[0] != '\0' && (effect->delta > 0) == (total > 0))
    /* Translators: a benchmark, the share that one cause has in its change, and that change. */
    add_item (list, _ ("%s (%s of its %s)"), name,
              dg_text_share ((double) effect->delta / (double) total).text,
              describe_change (row).text);
  else
    /* Translators: a benchmark, what one cause adds to it, and the change of its total. */
    add_item (list, _ ("%s (%s; in all %s)"), name,
              dg_text_delta (effect->delta, &row->event, suite->style).text,
              describe_change (row).text);
}

char *
dg_suite_cause_list_effects (const DgSuite *suite, const DgSuiteCause *cause, guint most_names)
{
  GString *list = g_string_new (NULL);
  for (guint i = 0; i < MIN (cause->effects->len, most_names); i++)
    add_effect (list, suite, dg_suite_cause_get_effect (cause, i));
  if (cause->effects->len > most_names)
    add_item (list, "…");
  return g_string_free (list, FALSE);
}

char *
dg_suite_cause_describe (const DgSuiteCause *cause)
{
  const DgCauseEffect *effect = dg_suite_cause_get_effect (cause, 0);
  if (cause->effects->len == 1 && g_str_equal (cause->name, effect->finding->title) &&
      effect->delta == effect->finding->finding->delta)
    return g_strdup (effect->finding->detail);
  g_autofree char *name = dg_plain_text (effect->row->name, DG_QUOTED_CHARS);
  g_autofree char *title = dg_plain_text (effect->finding->title, DG_QUOTED_CHARS);
  /* Translators: a benchmark, a function, its change, and sentences. */
  return g_strdup_printf (_ ("In %s, %s: %s. %s"), name, title, effect->finding->size,
                          effect->finding->detail);
}
