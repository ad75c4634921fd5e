#include "app/canvas/breadcrumbs.h"

#include "app/widgets/children.h"
#include "render/views/shape-text.h"

/* Besides the top. */
#define MAX_CRUMBS 2

static void
prepend_crumb (GtkBox *box, const DgView *view, DgId node)
{
  g_autofree char *name = dg_tree_node_dup_name (view, node);
  GtkWidget *button = gtk_button_new_with_label (name);
  GtkLabel *label = GTK_LABEL (gtk_button_get_child (GTK_BUTTON (button)));
  gtk_label_set_ellipsize (label,
                           node == DG_ROOT_NODE ? PANGO_ELLIPSIZE_NONE : PANGO_ELLIPSIZE_END);
  gtk_label_set_max_width_chars (label, 16);
  gtk_button_set_has_frame (GTK_BUTTON (button), FALSE);
  gtk_widget_set_tooltip_text (button, name);
  gtk_widget_set_focus_on_click (button, FALSE);
  gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "u", node);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), "canvas.root");
  gtk_box_prepend (box, button);
}

static void
prepend_separator (GtkBox *box, const char *text)
{
  GtkWidget *label = gtk_label_new (text);
  gtk_widget_add_css_class (label, "dim-label");
  gtk_box_prepend (box, label);
}

void
dg_breadcrumbs_update (GtkBox *box, const DgScene *scene)
{
  dg_box_clear (box);
  DgId node = scene->viewport.root;
  gtk_widget_set_visible (GTK_WIDGET (box), node != DG_ROOT_NODE);
  if (node == DG_ROOT_NODE)
    return;

  for (int i = 0; i < MAX_CRUMBS && node != DG_ROOT_NODE; i++)
    {
      prepend_crumb (box, scene->view, node);
      node = dg_change_tree_get (scene->view->tree, node)->parent;
      prepend_separator (box, i + 1 == MAX_CRUMBS && node != DG_ROOT_NODE ? "› … ›" : "›");
    }
  prepend_crumb (box, scene->view, DG_ROOT_NODE);
}
