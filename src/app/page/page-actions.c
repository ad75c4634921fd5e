#include "app/page/page-actions.h"

void
dg_add_document_actions (DgComparisonPage *page, const char *prefix, const GActionEntry *entries,
                         int n_entries, DgActionsUpdateFunc update)
{
  DgDocument *document = dg_comparison_page_get_document (page);
  g_autoptr (GSimpleActionGroup) actions = g_simple_action_group_new ();
  g_action_map_add_action_entries (G_ACTION_MAP (actions), entries, n_entries, page);
  gtk_widget_insert_action_group (GTK_WIDGET (page), prefix, G_ACTION_GROUP (actions));
  dg_document_watch (document, "notify::selection", G_CALLBACK (update), actions);
  dg_document_watch (document, "notify::loading", G_CALLBACK (update), actions);
  update (G_ACTION_MAP (actions), NULL, document);
}
