#include "app/page/page-actions.h"

#include "app/widgets/wiring.h"

void
dg_add_document_actions (DgComparisonPage *page, const char *prefix, const GActionEntry *entries,
                         int n_entries, DgActionsUpdateFunc update)
{
  DgDocument *document = dg_comparison_page_get_document (page);
  GActionMap *actions = dg_widget_add_actions (page, prefix, entries, n_entries);
  dg_document_watch (document, "notify::selection", G_CALLBACK (update), actions);
  dg_document_watch (document, "notify::loading", G_CALLBACK (update), actions);
  update (actions, NULL, document);
}
