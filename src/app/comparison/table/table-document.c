#include "app/comparison/table/table-document.h"

#include <glib/gi18n.h>

#include "app/settings/settings.h"

static void
on_numbers_changed (DgTableView *view, GParamSpec *pspec G_GNUC_UNUSED, DgDocument *document)
{
  const DgDiff *diff = dg_document_get_diff (document);
  dg_table_view_set_style (view, dg_document_get_text_style (document));
  if (diff != NULL)
    dg_table_view_set_deltas (view, diff->deltas);
}

static void
on_percent_changed (DgTableView *view)
{
  dg_table_view_edit_query (view)->relative =
      g_settings_get_boolean (dg_settings_get (), "percent");
}

static void
on_copied (DgDocument *document, guint n_lines)
{
  g_autofree char *message = g_strdup_printf (ngettext ("Copied %s row", "Copied %s rows", n_lines),
                                              dg_text_count (n_lines).text);
  dg_document_say (document, message);
}

void
dg_table_view_follow_document (DgTableView *view, DgDocument *document)
{
  dg_document_follow_numbers (document, G_CALLBACK (on_numbers_changed), view);
  g_signal_connect_object (dg_settings_get (), "changed::percent", G_CALLBACK (on_percent_changed),
                           view, G_CONNECT_SWAPPED);
  g_signal_connect_object (view, "copied", G_CALLBACK (on_copied), document, G_CONNECT_SWAPPED);
  on_percent_changed (view);
  on_numbers_changed (view, NULL, document);
}
