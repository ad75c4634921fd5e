#include "analysis/row-identity.h"
#include "app/comparison/join-form.h"
#include "app/comparison/rules-form.h"
#include "app/page/page-actions.h"
#include "app/widgets/wiring.h"

static void
on_split (GSimpleAction *action G_GNUC_UNUSED, GVariant *parameter G_GNUC_UNUSED, gpointer page)
{
  DgDocument *document = dg_comparison_page_get_document (page);
  g_autoptr (DgRequest) request = dg_document_edit_request (document);
  DgOverride split = { .kind = DG_OVERRIDE_SPLIT };
  for (DgSide side = DG_BEFORE; side < DG_N_SIDES; side++)
    split.function[side] = dg_row_get_symbol_name (dg_document_get_diff (document)->comparison,
                                                   dg_document_get_selection (document), side);
  dg_match_options_push_override (&request->match, &split);
  dg_document_submit (document, request);
}

static void
on_join (GSimpleAction *action G_GNUC_UNUSED, GVariant *parameter G_GNUC_UNUSED, gpointer page)
{
  dg_join_form_present (page, dg_comparison_page_get_document (page));
}

static void
on_rules (GSimpleAction *action G_GNUC_UNUSED, GVariant *parameter G_GNUC_UNUSED, gpointer page)
{
  dg_rules_form_present (page, dg_comparison_page_get_document (page));
}

static void
on_undo (GSimpleAction *action G_GNUC_UNUSED, GVariant *parameter G_GNUC_UNUSED, gpointer page)
{
  DgDocument *document = dg_comparison_page_get_document (page);
  g_autoptr (DgRequest) request = dg_document_edit_request (document);
  dg_match_options_pop_override (&request->match);
  dg_document_submit (document, request);
}

static void
on_switch (GSimpleAction *action, GVariant *state, gpointer page)
{
  DgDocument *document = dg_comparison_page_get_document (page);
  g_autoptr (DgRequest) request = dg_document_edit_request (document);
  const char *name = g_action_get_name (G_ACTION (action));
  if (g_str_equal (name, "inlined"))
    request->match.inlined = g_variant_get_boolean (state);
  else if (g_str_equal (name, "contexts"))
    request->match.keep_contexts = g_variant_get_boolean (state);
  else
    request->match.mode = g_variant_get_boolean (state) ? DG_MATCH_AUTO : DG_MATCH_EXACT;
  dg_document_submit (document, request);
}

static void
update (GActionMap *actions, GParamSpec *pspec G_GNUC_UNUSED, DgDocument *document)
{
  const DgDiff *diff = dg_document_get_diff (document);
  const DgId row = dg_document_get_selection (document);
  g_autoptr (DgRequest) request = dg_document_edit_request (document);
  const DgMatchOptions *match = &request->match;
  /* While a swap is under way, the selection's sides are not those of the newest request. */
  const gboolean can_pair =
      row != DG_NO_ID && !diff->comparison->single && !dg_document_get_loading (document);

  dg_enable_action (actions, "split",
                    can_pair && diff->comparison->rows[row].pairing != DG_PAIRED_NOT);
  dg_enable_action (actions, "join", can_pair);
  dg_enable_action (actions, "undo", match->n_overrides > 0);
  dg_enable_action (actions, "contexts", match->mode == DG_MATCH_AUTO);
  dg_set_action_state (actions, "automatic", g_variant_new_boolean (match->mode == DG_MATCH_AUTO));
  dg_set_action_state (actions, "contexts", g_variant_new_boolean (match->keep_contexts));
  dg_set_action_state (actions, "inlined", g_variant_new_boolean (match->inlined));
}

void
dg_add_pairing_actions (DgComparisonPage *page)
{
  static const GActionEntry entries[] = {
    { .name = "split", .activate = on_split },
    { .name = "join", .activate = on_join },
    { .name = "undo", .activate = on_undo },
    { .name = "rules", .activate = on_rules },
    { .name = "automatic", .state = "true", .change_state = on_switch },
    { .name = "contexts", .state = "false", .change_state = on_switch },
    { .name = "inlined", .state = "false", .change_state = on_switch },
  };
  GActionMap *actions = dg_widget_add_actions (page, "pairing", entries, G_N_ELEMENTS (entries));
  DgDocument *document = dg_comparison_page_get_document (page);
  dg_document_watch (document, "notify", G_CALLBACK (update), actions);
  update (actions, NULL, document);
}
