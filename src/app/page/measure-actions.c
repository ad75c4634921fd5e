#include <glib/gi18n.h>

#include "analysis/row-identity.h"
#include "app/page/page-actions.h"
#include "app/widgets/number-question.h"
#include "app/widgets/wiring.h"

/* By DgNormalise. */
static const char *const kind_names[] = { "none", "totals", "factor", "per-call" };

/* Takes @function. */
static void
normalise (DgDocument *document, DgNormalise kind, double factor, char *function)
{
  g_autoptr (DgRequest) request = dg_document_edit_request (document);
  g_free (request->measure.function);
  request->measure.normalise = kind;
  request->measure.factor = factor;
  request->measure.function = function;
  /* Until a request names its event, a reopened export stays normalised as it was saved. */
  const DgDiff *diff = dg_document_get_diff (document);
  if (diff != NULL && request->measure.event == NULL && request->measure.after_event == NULL &&
      diff->comparison->saved_measure.normalise != DG_NORMALISE_NONE)
    {
      request->measure.event = g_strdup (diff->comparison->saved_measure.event);
      request->measure.after_event = g_strdup (diff->comparison->saved_measure.after_event);
    }
  dg_document_submit (document, request);
}

static gboolean
selection_has_calls (DgDocument *document)
{
  const DgId row = dg_document_get_selection (document);
  if (row == DG_NO_ID)
    return FALSE;
  const DgComparison *comparison = dg_document_get_diff (document)->comparison;
  return dg_comparison_has_call_counts (comparison) &&
         comparison->sides[DG_BEFORE].call_counts[row] > 0 &&
         comparison->sides[DG_AFTER].call_counts[row] > 0;
}

static void
on_per_call (GSimpleAction *action G_GNUC_UNUSED, GVariant *parameter G_GNUC_UNUSED, gpointer page)
{
  DgDocument *document = dg_comparison_page_get_document (page);
  if (!selection_has_calls (document))
    {
      dg_document_say (document, _ ("Select a function that is called on both sides first"));
      return;
    }
  const DgComparison *comparison = dg_document_get_diff (document)->comparison;
  const DgId row = dg_document_get_selection (document);
  /* The short name still finds the function once the sides are swapped or rebuilt. */
  const char *name = comparison->rows[row].name;
  normalise (document, DG_NORMALISE_PER_CALL, 0,
             dg_comparison_find_row (comparison, name, NULL) == row
                 ? g_strdup (name)
                 : dg_row_dup_saved_name (comparison, row));
}

static void
on_factor_accepted (GtkWidget *page, const double *numbers)
{
  normalise (dg_comparison_page_get_document (DG_COMPARISON_PAGE (page)), DG_NORMALISE_FACTOR,
             numbers[0], NULL);
}

static void
on_reset (GSimpleAction *action G_GNUC_UNUSED, GVariant *parameter G_GNUC_UNUSED, gpointer page)
{
  normalise (dg_comparison_page_get_document (page), DG_NORMALISE_NONE, 0, NULL);
}

static void
on_normalise (GSimpleAction *action, GVariant *parameter, gpointer page)
{
  DgDocument *document = dg_comparison_page_get_document (page);
  const char *kind = g_variant_get_string (parameter, NULL);
  const DgNumberField factor = { _ ("Factor"),
                                 dg_document_get_diff (document)->deltas->sides[DG_AFTER].factor };
  if (g_str_equal (kind, kind_names[DG_NORMALISE_TOTALS]))
    normalise (document, DG_NORMALISE_TOTALS, 0, NULL);
  else if (g_str_equal (kind, kind_names[DG_NORMALISE_FACTOR]))
    dg_ask_numbers (page, _ ("Normalise by a Factor"),
                    _ ("After’s costs are multiplied by it. If After did twice the work, use 0.5."),
                    &factor, 1, on_factor_accepted);
  else if (g_str_equal (kind, kind_names[DG_NORMALISE_PER_CALL]))
    on_per_call (action, NULL, page);
  else
    on_reset (action, NULL, page);
}

static void
on_event (GSimpleAction *action G_GNUC_UNUSED, GVariant *index, gpointer page)
{
  DgDocument *document = dg_comparison_page_get_document (page);
  const DgDiff *diff = dg_document_get_diff (document);
  if (diff == NULL || g_variant_get_uint32 (index) >= diff->comparison->n_events)
    return;
  g_autoptr (DgRequest) request = dg_document_edit_request (document);
  g_free (request->measure.event);
  request->measure.event = g_strdup (diff->comparison->events[g_variant_get_uint32 (index)].name);
  g_clear_pointer (&request->measure.after_event, g_free);
  dg_document_submit (document, request);
}

static void
update (GActionMap *actions, GParamSpec *pspec G_GNUC_UNUSED, DgDocument *document)
{
  const DgDiff *diff = dg_document_get_diff (document);
  const gboolean can_scale =
      diff != NULL && !diff->comparison->single && !diff->deltas->compares_shares;
  dg_enable_action (actions, "normalise", can_scale);
  dg_enable_action (actions, "per-call", can_scale && selection_has_calls (document));
  dg_set_action_state (
      actions, "normalise",
      g_variant_new_string (
          kind_names[diff != NULL ? diff->deltas->measure.normalise : DG_NORMALISE_NONE]));
}

void
dg_add_measure_actions (DgComparisonPage *page)
{
  static const GActionEntry entries[] = {
    { .name = "normalise", .activate = on_normalise, .parameter_type = "s", .state = "'none'" },
    { .name = "per-call", .activate = on_per_call },
    { .name = "event", .activate = on_event, .parameter_type = "u" },
    { .name = "reset", .activate = on_reset },
  };
  GActionMap *actions = dg_widget_add_actions (page, "measure", entries, G_N_ELEMENTS (entries));
  DgDocument *document = dg_comparison_page_get_document (page);
  dg_document_watch (document, "notify", G_CALLBACK (update), actions);
  update (actions, NULL, document);
}
