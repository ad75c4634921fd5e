#include <glib/gi18n.h>

#include "app/project/project-private.h"
#include "app/widgets/folding-bar.h"
#include "app/widgets/style.h"
#include "jobs/job.h"
#include "model/plain-text.h"

#define MAX_TITLE_CHARS 120

G_DEFINE_FINAL_TYPE (DgProjectPage, dg_project_page, DG_TYPE_TAB)

static const char *const task_actions[] = {
  [DG_TASK_COMPARE] = "project.compare", [DG_TASK_BISECT] = "project.bisect",
  [DG_TASK_CHART] = "project.chart",     [DG_TASK_RESTART] = "project.restart",
  [DG_TASK_CLEAR] = "project.clear",
};

static void
start_task (GtkWidget *widget, const char *name, GVariant *target G_GNUC_UNUSED)
{
  for (DgTaskKind task = 0; task < G_N_ELEMENTS (task_actions); task++)
    if (g_strcmp0 (task_actions[task], name) == 0)
      dg_project_page_start (DG_PROJECT_PAGE (widget), task);
}

static gboolean
shows (DgProjectPage *self, const char *page)
{
  return g_strcmp0 (gtk_stack_get_visible_child_name (self->stack), page) == 0;
}

/* The output is part of the run view, whose status stays above the other pages. */
static void
on_page_shown (DgProjectPage *self)
{
  if (self->folder == NULL)
    return;
  dg_run_view_show_output (self->run, shows (self, "output"));
  gtk_widget_set_visible (GTK_WIDGET (self->stack), !shows (self, "output"));
  /* The chart has a button of its own to suggest. */
  if (shows (self, "history"))
    gtk_widget_remove_css_class (self->compare_button, "suggested-action");
  else
    gtk_widget_add_css_class (self->compare_button, "suggested-action");
  if (shows (self, "commands"))
    dg_project_form_measure_cache (self->form);
  dg_folding_bar_refit (self->bar);
  dg_tab_changed (DG_TAB (self));
}

static DgTabStatus
get_status (DgTab *tab)
{
  DgProjectPage *self = DG_PROJECT_PAGE (tab);
  const gboolean is_running = dg_run_view_is_running (self->run);
  const gboolean is_read = gtk_widget_get_sensitive (self->content);
  guint actions = is_running ? 0 : DG_TAB_RELOAD | (is_read ? DG_TAB_RECORD_ATTEMPT : 0);
  if (is_read && self->history != NULL && shows (self, "history"))
    actions |= dg_tab_get_status (DG_TAB (self->history)).actions &
               (DG_TAB_SEARCH | DG_TAB_EXPORT_PICTURE);
  return (DgTabStatus){
    .title = self->title,
    .loading = is_running,
    .ready = is_read,
    .failed = gtk_stack_get_visible_child (self->root) != self->content,
    .actions = actions,
  };
}

static DgTabState *
dup_state (DgTab *tab)
{
  return dg_tab_state_new_project (DG_PROJECT_PAGE (tab)->folder);
}

static void
activate (DgTab *tab, DgTabAction action, GVariant *target)
{
  DgProjectPage *self = DG_PROJECT_PAGE (tab);
  if (action == DG_TAB_RELOAD)
    dg_project_page_start (self, DG_TASK_NONE);
  else if (action == DG_TAB_RECORD_ATTEMPT)
    dg_project_page_start (self, DG_TASK_ATTEMPT);
  else
    DG_TAB_GET_CLASS (self->history)->activate (DG_TAB (self->history), action, target);
}

char *
dg_project_page_dup_title (const char *folder)
{
  g_autofree char *name = g_filename_display_basename (folder);
  g_autofree char *plain = dg_plain_text (name, MAX_TITLE_CHARS);
  /* Translators: %s is the name of a folder. */
  return g_strdup_printf (_ ("Project “%s”"), plain);
}

DgTab *
dg_project_page_new (const char *folder)
{
  DgProjectPage *self = g_object_new (DG_TYPE_PROJECT_PAGE, NULL);
  self->folder = g_strdup (folder);
  self->title = dg_project_page_dup_title (folder);
  dg_revision_picker_setup (self->before, folder, "HEAD");
  dg_revision_picker_setup (self->after, folder, NULL);
  dg_project_page_start (self, DG_TASK_NONE);
  return DG_TAB (self);
}

static void
dg_project_page_dispose (GObject *object)
{
  DgProjectPage *self = DG_PROJECT_PAGE (object);
  dg_job_cancel (&self->cancellable);
  g_clear_pointer (&self->folder, g_free);
  G_OBJECT_CLASS (dg_project_page_parent_class)->dispose (object);
}

static void
dg_project_page_finalize (GObject *object)
{
  DgProjectPage *self = DG_PROJECT_PAGE (object);
  g_free (self->title);
  g_free (self->commands);
  g_clear_pointer (&self->stored, dg_project_free);
  g_clear_pointer (&self->histories, g_async_queue_unref);
  dg_input_clear (&self->stored_baseline);
  dg_request_free (self->wanted_span);
  G_OBJECT_CLASS (dg_project_page_parent_class)->finalize (object);
}

static void
dg_project_page_class_init (DgProjectPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  DgTabClass *tab_class = DG_TAB_CLASS (klass);
  G_OBJECT_CLASS (klass)->dispose = dg_project_page_dispose;
  G_OBJECT_CLASS (klass)->finalize = dg_project_page_finalize;
  tab_class->get_status = get_status;
  tab_class->dup_state = dup_state;
  tab_class->activate = activate;

  dg_style_install ();
  g_type_ensure (DG_TYPE_PROJECT_FORM);
  g_type_ensure (DG_TYPE_REVISION_PICKER);
  g_type_ensure (DG_TYPE_RUN_VIEW);
  gtk_widget_class_set_template_from_resource (
      widget_class, "/app/deltagrind/Deltagrind/project/project-page.ui");
  gtk_widget_class_bind_template_child (widget_class, DgProjectPage, root);
  gtk_widget_class_bind_template_child (widget_class, DgProjectPage, failure);
  gtk_widget_class_bind_template_child (widget_class, DgProjectPage, content);
  gtk_widget_class_bind_template_child (widget_class, DgProjectPage, bar);
  gtk_widget_class_bind_template_child (widget_class, DgProjectPage, revision_tools);
  gtk_widget_class_bind_template_child (widget_class, DgProjectPage, before);
  gtk_widget_class_bind_template_child (widget_class, DgProjectPage, after);
  gtk_widget_class_bind_template_child (widget_class, DgProjectPage, compare_button);
  gtk_widget_class_bind_template_child (widget_class, DgProjectPage, stop_button);
  gtk_widget_class_bind_template_child (widget_class, DgProjectPage, resume_button);
  gtk_widget_class_bind_template_child (widget_class, DgProjectPage, run);
  gtk_widget_class_bind_template_child (widget_class, DgProjectPage, stack);
  gtk_widget_class_bind_template_child (widget_class, DgProjectPage, form);
  gtk_widget_class_bind_template_child (widget_class, DgProjectPage, output_page);
  gtk_widget_class_bind_template_child (widget_class, DgProjectPage, history_page);
  gtk_widget_class_bind_template_child (widget_class, DgProjectPage, history_box);
  for (gsize i = 0; i < G_N_ELEMENTS (task_actions); i++)
    if (task_actions[i] != NULL)
      gtk_widget_class_install_action (widget_class, task_actions[i], NULL, start_task);
  gtk_widget_class_bind_template_callback (widget_class, on_page_shown);
}

static void
dg_project_page_init (DgProjectPage *self)
{
  self->cancellable = g_cancellable_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
  dg_folding_bar_attach (self->bar);
  dg_project_page_init_work (self);
}
