#include "app/comparison/comparison-page.h"

struct _DgComparisonPage
{
  AdwBin parent_instance;
  DgDocument *document;
  GtkStack *views;
  GtkWidget *search;
};

G_DEFINE_FINAL_TYPE (DgComparisonPage, dg_comparison_page, ADW_TYPE_BIN)

GtkWidget *
dg_comparison_page_new (DgDocument *document)
{
  DgComparisonPage *self = g_object_new (DG_TYPE_COMPARISON_PAGE, NULL);
  self->document = g_object_ref (document);
  g_object_bind_property (document, "search", self->search, "text",
                          G_BINDING_BIDIRECTIONAL | G_BINDING_SYNC_CREATE);
  return GTK_WIDGET (self);
}

DgDocument *
dg_comparison_page_get_document (DgComparisonPage *self)
{
  return self->document;
}

const char *
dg_comparison_page_get_view (DgComparisonPage *self)
{
  return gtk_stack_get_visible_child_name (self->views);
}

void
dg_comparison_page_set_view (DgComparisonPage *self, const char *name)
{
  if (name != NULL && dg_comparison_page_get_pane (self, name) != NULL)
    gtk_stack_set_visible_child_name (self->views, name);
}

GtkWidget *
dg_comparison_page_get_pane (DgComparisonPage *self, const char *name)
{
  return gtk_stack_get_child_by_name (self->views, name);
}

void
dg_comparison_page_start_search (DgComparisonPage *self)
{
  gtk_widget_grab_focus (self->search);
}

static void
dg_comparison_page_dispose (GObject *object)
{
  G_OBJECT_CLASS (dg_comparison_page_parent_class)->dispose (object);
  g_clear_object (&DG_COMPARISON_PAGE (object)->document);
}

static void
dg_comparison_page_class_init (DgComparisonPageClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = dg_comparison_page_dispose;
}

static void
dg_comparison_page_init (DgComparisonPage *self)
{
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 0));
  GtkWidget *switcher = gtk_stack_switcher_new ();
  self->search = gtk_search_entry_new ();
  self->views = GTK_STACK (gtk_stack_new ());
  gtk_widget_set_vexpand (GTK_WIDGET (self->views), TRUE);
  gtk_stack_switcher_set_stack (GTK_STACK_SWITCHER (switcher), self->views);
  gtk_box_append (box, self->search);
  gtk_box_append (box, switcher);
  gtk_box_append (box, GTK_WIDGET (self->views));
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (box));
}
