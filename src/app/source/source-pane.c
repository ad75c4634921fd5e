#include "app/source/source-pane.h"

struct _DgSourcePane
{
  AdwBin parent_instance;
};

G_DEFINE_FINAL_TYPE (DgSourcePane, dg_source_pane, ADW_TYPE_BIN)

static void
dg_source_pane_class_init (DgSourcePaneClass *klass G_GNUC_UNUSED)
{
}
static void
dg_source_pane_init (DgSourcePane *self G_GNUC_UNUSED)
{
}

GtkWidget *
dg_source_pane_new (DgDocument *document G_GNUC_UNUSED)
{
  return g_object_new (DG_TYPE_SOURCE_PANE, NULL);
}

GtkWidget *
dg_source_pane_get_controls (DgSourcePane *self G_GNUC_UNUSED)
{
  return gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);
}
