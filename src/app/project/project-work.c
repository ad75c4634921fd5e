/* The course of a task in a project's tab: read the project file, ask, run, show the outcome. */
#include <glib/gi18n.h>

#include "app/compat/message.h"
#include "app/project/project-private.h"
#include "app/settings/settings.h"
#include "app/widgets/folding-bar.h"
#include "jobs/job.h"
#include "model/plain-text.h"
#include "state/project/project-cache.h"

#define MAX_ERROR_CHARS 1000
#define MAX_DETAIL_LINES 4U

static void
update_tools (DgProjectPage *self, gboolean can_resume)
{
  const gboolean is_running = dg_run_view_is_running (self->run);
  gtk_widget_set_sensitive (self->revision_tools, !is_running);
  gtk_widget_set_sensitive (GTK_WIDGET (self->form), !is_running);
  gtk_widget_set_visible (self->stop_button, is_running);
  gtk_widget_set_visible (self->resume_button, can_resume);
  dg_folding_bar_refit (self->bar);
  dg_tab_changed (DG_TAB (self));
}

/* A bisection follows the function that is charted. All else is about the total. */
static DgHistoryState *
make_settings (DgProjectPage *self)
{
  DgHistoryState *settings = dg_history_state_new ();
  if (self->history == NULL)
    return settings;
  const DgHistoryState *shown = dg_history_page_get_timeline (self->history)->state;
  settings->event = g_strdup (shown->event);
  if (self->task == DG_TASK_BISECT && shown->function != NULL)
    {
      settings->function = g_strdup (shown->function);
      settings->metric = shown->metric;
    }
  return settings;
}

/* Another benchmark may have other events and functions. */
static void
drop_points_of_other_commands (DgProjectPage *self, const DgProject *project, guint benchmark)
{
  g_autofree char *text = dg_project_to_text (project);
  g_autofree char *earlier = self->commands;
  self->commands = g_strdup_printf ("%u\n%s", benchmark, text);
  if (g_strcmp0 (earlier, self->commands) != 0)
    dg_project_page_show_points (self, NULL, NULL);
}

static void
launch (DgProjectPage *self, DgTaskKind kind, const DgProject *project)
{
  const guint benchmark = dg_project_form_get_benchmark (self->form);
  self->task = kind;
  drop_points_of_other_commands (self, project, benchmark);
  g_clear_pointer (&self->histories, g_async_queue_unref);
  self->histories = g_async_queue_new_full ((GDestroyNotify) dg_history_state_free);
  const DgProjectTask task = { kind,
                               dg_project_copy (project),
                               benchmark,
                               { g_strdup (dg_revision_picker_get_revision (self->before)),
                                 g_strdup (dg_revision_picker_get_revision (self->after)) },
                               make_settings (self),
                               dg_settings_get_text_style (),
                               g_async_queue_ref (self->histories) };
  dg_run_view_start (self->run, &dg_project_task_job, g_memdup2 (&task, sizeof task), "");
  gtk_widget_set_visible (GTK_WIDGET (self->run), TRUE);
  gtk_stack_page_set_visible (self->output_page, TRUE);

  /* In the loop the chart stays. Any other chart is not of what is being recorded. */
  const gboolean keeps_chart = kind == DG_TASK_ATTEMPT && self->shows_attempts;
  if (!keeps_chart || self->history == NULL)
    {
      gtk_stack_set_visible_child_name (self->stack, "output");
      gtk_stack_page_set_visible (self->history_page, FALSE);
    }
  update_tools (self, FALSE);
}

static void begin (DgProjectPage *self, DgTaskKind kind);

static void
on_agreed (GtkWidget *owner, GtkWidget *extra G_GNUC_UNUSED, gpointer kind)
{
  DG_PROJECT_PAGE (owner)->needs_consent = FALSE;
  begin (DG_PROJECT_PAGE (owner), GPOINTER_TO_UINT (kind));
}

/* Nothing of the commands is left out, however long they are. */
static void
ask_consent (DgProjectPage *self, DgTaskKind kind, const DgProject *project)
{
  g_autoptr (GString) commands = g_string_new (NULL);
  for (guint i = 0; i <= project->benchmarks->len; i++)
    {
      const char *command =
          i == 0 ? project->build : ((DgBenchmark *) project->benchmarks->pdata[i - 1])->run;
      g_autofree char *plain = command != NULL ? dg_plain_text (command, 0) : NULL;
      if (plain != NULL)
        g_string_append_printf (commands, "%s$ %s", commands->len > 0 ? "\n" : "", plain);
    }
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", commands->str, "xalign", 0.0, "wrap",
                                   TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "css-classes",
                                   (const char *[]){ "monospace", NULL }, NULL);
  const DgQuestion question = {
    .heading = _ ("Run the Project’s Commands?"),
    .body = _ ("They come from its deltagrind.ini, and can do all that you can."),
    .accept = _ ("_Run"),
    .extra = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", label, "hscrollbar-policy",
                           GTK_POLICY_NEVER, "propagate-natural-height", TRUE, "max-content-height",
                           240, NULL),
  };
  dg_ask (GTK_WIDGET (self), &question, on_agreed, GUINT_TO_POINTER (kind), NULL);
}

static void
begin (DgProjectPage *self, DgTaskKind kind)
{
  if (kind == DG_TASK_NONE || dg_run_view_is_running (self->run))
    return;
  g_autoptr (GError) error = NULL;
  const DgProject *project =
      kind == DG_TASK_CLEAR ? self->stored : dg_project_form_read (self->form, &error);
  if (project == NULL)
    {
      gtk_stack_set_visible_child_name (self->stack, "commands");
      dg_show_error (GTK_WIDGET (self), _ ("Cannot Record"), error);
    }
  else if (self->needs_consent && kind != DG_TASK_CLEAR)
    ask_consent (self, kind, project);
  else
    launch (self, kind, project);
}

typedef struct
{
  DgProject *project;
  const DgSuggestion *suggestion;
  gboolean is_trusted;
} Reading;

static void
free_reading (gpointer data)
{
  g_autofree Reading *reading = data;
  dg_project_free (reading->project);
}

static gpointer
read_in_worker (gpointer folder, GCancellable *cancellable G_GNUC_UNUSED, GError **error)
{
  DgProject *project = dg_project_load (folder, error);
  if (project == NULL)
    return NULL;
  const Reading reading = { project, dg_suggestion_find (project->checkout),
                            (project->build == NULL && project->benchmarks->len == 0) ||
                                dg_project_is_trusted (project) };
  return g_memdup2 (&reading, sizeof reading);
}

static void
store (DgProjectPage *self, const DgProject *project)
{
  g_clear_pointer (&self->stored, dg_project_free);
  self->stored = dg_project_copy (project);
}

/* What the user typed stays until the file changes. */
static void
take_reading (DgProjectPage *self, const Reading *reading)
{
  g_autofree char *earlier = self->stored != NULL ? dg_project_to_text (self->stored) : NULL;
  g_autofree char *text = dg_project_to_text (reading->project);
  if (g_strcmp0 (earlier, text) == 0)
    return;
  store (self, reading->project);
  self->needs_consent = !reading->is_trusted;
  dg_project_form_show (self->form, reading->project, reading->suggestion);
  dg_project_form_measure_cache (self->form);
  dg_tab_loaded (DG_TAB (self));
}

static void
on_read (GObject *source G_GNUC_UNUSED, GAsyncResult *result, gpointer data)
{
  g_autoptr (GError) error = NULL;
  Reading *reading = dg_job_finish (result, &error);
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;

  DgProjectPage *self = data;
  const DgTaskKind task = self->next_task;
  self->next_task = DG_TASK_NONE;
  gtk_stack_set_visible_child (self->root,
                               reading != NULL ? self->content : GTK_WIDGET (self->failure));
  gtk_widget_set_sensitive (self->content, reading != NULL);
  if (reading != NULL)
    {
      take_reading (self, reading);
      free_reading (reading);
      begin (self, task);
    }
  else
    {
      g_autofree char *plain = dg_plain_text (error->message, MAX_ERROR_CHARS);
      g_autofree char *markup = g_markup_escape_text (plain, -1);
      adw_status_page_set_description (self->failure, markup);
    }
  dg_tab_changed (DG_TAB (self));
}

void
dg_project_page_start (DgProjectPage *self, DgTaskKind task)
{
  self->next_task = task;
  dg_job_start (read_in_worker, g_strdup (self->folder), g_free, free_reading, self->cancellable,
                on_read, self);
}

static void
take_points (DgProjectPage *self)
{
  while (g_async_queue_length (self->histories) > 1)
    dg_history_state_free (g_async_queue_pop (self->histories));
  g_autoptr (DgHistoryState) newest = g_async_queue_try_pop (self->histories);
  if (newest == NULL)
    return;
  const gboolean is_first = !gtk_stack_page_get_visible (self->history_page);
  dg_project_page_show_points (self, newest, NULL);
  if (is_first)
    gtk_stack_set_visible_child_name (self->stack, "history");
}

static void
show_outcome (DgProjectPage *self, const DgTaskOutcome *outcome)
{
  g_autoptr (GString) detail = g_string_new (NULL);
  const guint n_details = g_strv_length (outcome->lines) - 1;
  for (guint i = 0; i < MIN (n_details, MAX_DETAIL_LINES); i++)
    g_string_append_printf (detail, "%s%s", i > 0 ? "\n" : "",
                            i + 1 == MAX_DETAIL_LINES && n_details > MAX_DETAIL_LINES
                                ? _ ("The rest is at the end of the output.")
                                : outcome->lines[i + 1]);
  dg_run_view_say (self->run, outcome->lines[0], detail->str);
  dg_project_page_show_points (self, outcome->history, outcome->request);
  gtk_stack_set_visible_child_name (self->stack, outcome->history != NULL ? "history" : "commands");
  if (self->task == DG_TASK_COMPARE)
    {
      g_autoptr (DgTabState) tab = dg_tab_state_new_of_points (dg_request_copy (outcome->request));
      dg_tab_open_other (DG_TAB (self), tab);
    }
}

static void
on_ended (DgProjectPage *self, const DgTaskOutcome *outcome)
{
  if (outcome != NULL)
    show_outcome (self, outcome);
  else
    gtk_stack_set_visible_child_name (self->stack, "output");
  update_tools (self, FALSE);
}

static void
stop (DgProjectPage *self)
{
  dg_run_view_stop (self->run, _ ("What was recorded is kept, and is not recorded again."));
  update_tools (self, TRUE);
}

static void
resume (DgProjectPage *self)
{
  dg_project_page_start (self, self->task);
}

static void
on_saved (DgProjectPage *self, const DgProject *project)
{
  store (self, project);
  dg_project_form_show (self->form, project, NULL);
  dg_tab_say (DG_TAB (self), _ ("Saved deltagrind.ini. Commit it to share the commands."));
}

void
dg_project_page_init_work (DgProjectPage *self)
{
  g_signal_connect_swapped (self->run, "polled", G_CALLBACK (take_points), self);
  g_signal_connect_swapped (self->run, "ended", G_CALLBACK (on_ended), self);
  g_signal_connect_swapped (self->form, "saved", G_CALLBACK (on_saved), self);
  g_signal_connect_swapped (self->stop_button, "clicked", G_CALLBACK (stop), self);
  g_signal_connect_swapped (self->resume_button, "clicked", G_CALLBACK (resume), self);
  g_signal_connect_swapped (self->before, "changed", G_CALLBACK (gtk_widget_hide),
                            self->resume_button);
  g_signal_connect_swapped (self->after, "changed", G_CALLBACK (gtk_widget_hide),
                            self->resume_button);
}
