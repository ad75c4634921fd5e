#include "app/shell/start-page.h"

#include <glib/gi18n.h>

#include "app/comparison/request-title.h"
#include "app/shell/session.h"
#include "app/shell/tab-text.h"
#include "app/widgets/children.h"
#include "model/plain-text.h"

#define MAX_ERROR_CHARS 1000
#define MAX_ROWS 5

struct _DgStartPage
{
  AdwBin parent_instance;
  GtkImage *icon;
  GtkLabel *title;
  GtkLabel *description;
  GtkLabel *before_label;
  GtkLabel *after_label;
  GtkWidget *welcome;
  GtkWidget *retry;
  GtkWidget *restore;
  GtkWidget *recent_group;
  GtkListBox *recent_list;
};

G_DEFINE_FINAL_TYPE (DgStartPage, dg_start_page, ADW_TYPE_BIN)

static GtkWidget *
new_recent_row (const DgTabState *tab, const char *title, guint index)
{
  g_autofree char *folder = dg_tab_find_folder (tab);
  g_autofree char *place = dg_path_text (folder != NULL ? folder : "");
  AdwActionRow *row = g_object_new (ADW_TYPE_ACTION_ROW, "use-markup", FALSE, "activatable", TRUE,
                                    "title-lines", 1, "subtitle-lines", 1, NULL);
  adw_preferences_row_set_title (ADW_PREFERENCES_ROW (row), title);
  adw_action_row_set_subtitle (row, place);
  adw_action_row_add_suffix (row, gtk_image_new_from_icon_name ("go-next-symbolic"));
  gtk_actionable_set_action_target (GTK_ACTIONABLE (row), "u", index);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (row), "win.open-recent");
  return GTK_WIDGET (row);
}

static void
list_recents (DgStartPage *self)
{
  const DgWorkspace *recents = dg_session_get_recents ();
  g_auto (GStrv) titles = dg_tabs_make_titles (recents->tabs);
  dg_list_box_clear (self->recent_list);
  for (guint i = 0; i < MIN (recents->tabs->len, MAX_ROWS); i++)
    gtk_list_box_append (self->recent_list,
                         new_recent_row (dg_workspace_get_tab (recents, i), titles[i], i));
  gtk_widget_set_visible (self->recent_group, recents->tabs->len > 0);
}

void
dg_start_page_show_problem (DgStartPage *self, const DgRequest *request, const GError *error)
{
  g_autofree char *cause = error != NULL ? dg_plain_text (error->message, MAX_ERROR_CHARS) : NULL;
  gtk_image_set_from_icon_name (self->icon, error != NULL ? "dialog-warning-symbolic"
                                                          : "process-stop-symbolic");
  gtk_widget_add_css_class (GTK_WIDGET (self->icon), "dim-label");
  gtk_label_set_text (self->title, error != NULL ? _ ("Could Not Open") : _ ("Loading Cancelled"));
  gtk_label_set_text (self->description,
                      error != NULL ? cause : _ ("Try again, or choose other profiles."));
  gtk_label_set_selectable (self->description, error != NULL);
  gtk_widget_set_visible (self->welcome, FALSE);
  gtk_widget_set_visible (self->retry, TRUE);

  GtkLabel *labels[] = { [DG_BEFORE] = self->before_label, [DG_AFTER] = self->after_label };
  for (DgSide side = DG_BEFORE; side < DG_N_SIDES; side++)
    {
      g_autofree char *name = dg_request_dup_side_title (request, side);
      if (name != NULL)
        gtk_label_set_text (labels[side], name);
    }
}

static void
dg_start_page_class_init (DgStartPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/app/deltagrind/Deltagrind/shell/start-page.ui");
  gtk_widget_class_bind_template_child (widget_class, DgStartPage, icon);
  gtk_widget_class_bind_template_child (widget_class, DgStartPage, title);
  gtk_widget_class_bind_template_child (widget_class, DgStartPage, description);
  gtk_widget_class_bind_template_child (widget_class, DgStartPage, before_label);
  gtk_widget_class_bind_template_child (widget_class, DgStartPage, after_label);
  gtk_widget_class_bind_template_child (widget_class, DgStartPage, welcome);
  gtk_widget_class_bind_template_child (widget_class, DgStartPage, retry);
  gtk_widget_class_bind_template_child (widget_class, DgStartPage, restore);
  gtk_widget_class_bind_template_child (widget_class, DgStartPage, recent_group);
  gtk_widget_class_bind_template_child (widget_class, DgStartPage, recent_list);
}

static void
dg_start_page_init (DgStartPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_widget_set_visible (self->restore, dg_session_get_last_tabs ()->tabs->len > 0);
  g_signal_connect_object (dg_session_get_recents_menu (), "items-changed",
                           G_CALLBACK (list_recents), self, G_CONNECT_SWAPPED);
  list_recents (self);
}
