#include "app/project/project-form.h"

#include <glib/gi18n.h>

#include "app/compat/message.h"
#include "jobs/job.h"
#include "model/errors.h"
#include "model/plain-text.h"
#include "state/project/project-cache.h"

struct _DgProjectForm
{
  AdwBin parent_instance;

  AdwPreferencesGroup *group;
  AdwComboRow *benchmarks;
  GtkEditable *build;
  GtkEditable *run;
  GtkEditable *inside;
  GtkEditable *keep;
  AdwActionRow *space_row;

  /* It has a benchmark at least. The fields are ahead of it until they are read. */
  DgProject *project;
  guint benchmark;
  /* The command that is only a pattern, or NULL. */
  const char *pattern;
  gboolean updating;
  GCancellable *cancellable;
};

G_DEFINE_FINAL_TYPE (DgProjectForm, dg_project_form, ADW_TYPE_BIN)

static void
show_text (GtkEditable *field, const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text != NULL ? text : "", -1);
  gtk_editable_set_text (field, valid);
}

/* An empty field gives NULL. */
static void
read_text (GtkEditable *field, char **text)
{
  g_free (*text);
  *text = g_strstrip (g_strdup (gtk_editable_get_text (field)));
  if (**text == '\0')
    g_clear_pointer (text, g_free);
}

static void
show_benchmark (DgProjectForm *self, guint index)
{
  const DgBenchmark *benchmark = self->project->benchmarks->pdata[index];
  self->benchmark = index;
  show_text (self->run, benchmark->run);
  show_text (self->inside, benchmark->inside);
}

static void
read_benchmark (DgProjectForm *self)
{
  DgBenchmark *benchmark = self->project->benchmarks->pdata[self->benchmark];
  read_text (self->run, &benchmark->run);
  read_text (self->inside, &benchmark->inside);
}

static void
on_benchmark_chosen (DgProjectForm *self)
{
  const guint index = adw_combo_row_get_selected (self->benchmarks);
  if (self->updating || self->project == NULL || index >= self->project->benchmarks->len)
    return;
  read_benchmark (self);
  show_benchmark (self, index);
}

void
dg_project_form_show (DgProjectForm *self, const DgProject *project, const DgSuggestion *suggestion)
{
  g_clear_pointer (&self->project, dg_project_free);
  self->project = dg_project_copy (project);
  GPtrArray *benchmarks = self->project->benchmarks;
  const gboolean suggests = suggestion != NULL && benchmarks->len == 0;
  self->pattern = suggests ? suggestion->run : NULL;
  if (benchmarks->len == 0)
    dg_project_add_benchmark (self->project, NULL)->run = g_strdup (self->pattern);

  g_autofree char *description =
      suggests ? g_strdup_printf (_ ("Suggested for a project with a %s. Put your benchmark in the "
                                     "place of PROGRAM."),
                                  suggestion->file)
               : NULL;
  adw_preferences_group_set_description (
      self->group, suggests ? description
                            : _ ("They run at the top of a copy of the repository. Your checkout "
                                 "is never changed."));
  g_autofree char *keep = project->keep != NULL ? g_strjoinv (";", project->keep) : NULL;
  show_text (self->build, suggests && project->build == NULL ? suggestion->build : project->build);
  show_text (self->keep, keep);
  show_benchmark (self, self->benchmark < benchmarks->len ? self->benchmark : 0);

  g_autoptr (GtkStringList) names = gtk_string_list_new (NULL);
  for (guint i = 0; i < benchmarks->len; i++)
    gtk_string_list_take (names, dg_plain_text (((DgBenchmark *) benchmarks->pdata[i])->name, 0));
  self->updating = TRUE;
  g_object_set (self->benchmarks, "model", names, "selected", self->benchmark, "visible",
                benchmarks->len > 1, NULL);
  self->updating = FALSE;
}

const DgProject *
dg_project_form_read (DgProjectForm *self, GError **error)
{
  read_text (self->build, &self->project->build);
  read_benchmark (self);
  for (guint i = 0; i < self->project->benchmarks->len; i++)
    {
      const char *run = ((DgBenchmark *) self->project->benchmarks->pdata[i])->run;
      if (run != NULL && g_strcmp0 (run, self->pattern) != 0)
        continue;
      adw_combo_row_set_selected (self->benchmarks, i);
      gtk_widget_grab_focus (GTK_WIDGET (self->run));
      g_set_error_literal (error, DG_ERROR, DG_ERROR_BAD_OPTION,
                           _ ("Give the command to measure, such as “./bench big.json”."));
      return NULL;
    }
  g_auto (GStrv) keep = g_strsplit (gtk_editable_get_text (self->keep), ";", -1);
  return dg_project_set_keep (self->project, keep, error) ? self->project : NULL;
}

guint
dg_project_form_get_benchmark (DgProjectForm *self)
{
  return self->benchmark;
}

/* The job gets a copy of the project. */
static void
start_job (DgProjectForm *self, DgJobFunc func, GDestroyNotify free_result,
           GAsyncReadyCallback callback)
{
  dg_job_start (func, dg_project_copy (self->project), (GDestroyNotify) dg_project_free,
                free_result, self->cancellable, callback, self);
}

static gpointer
save_in_worker (gpointer project, GCancellable *cancellable G_GNUC_UNUSED, GError **error)
{
  return dg_project_save (project, error) ? dg_project_copy (project) : NULL;
}

static void
on_saved (GObject *source G_GNUC_UNUSED, GAsyncResult *result, gpointer self)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (DgProject) project = dg_job_finish (result, &error);
  if (project != NULL)
    g_signal_emit_by_name (self, "saved", project);
  else
    dg_show_error (self, _ ("Could Not Save the Commands"), error);
}

static void
save (DgProjectForm *self)
{
  g_autoptr (GError) error = NULL;
  if (dg_project_form_read (self, &error) != NULL)
    start_job (self, save_in_worker, (GDestroyNotify) dg_project_free, on_saved);
  else
    dg_show_error (GTK_WIDGET (self), _ ("Could Not Save the Commands"), error);
}

static gpointer
measure_in_worker (gpointer project, GCancellable *cancellable, GError **error G_GNUC_UNUSED)
{
  return g_format_size (dg_project_cache_measure (project, cancellable));
}

static void
on_measured (GObject *source G_GNUC_UNUSED, GAsyncResult *result, gpointer self)
{
  g_autofree char *size = dg_job_finish (result, NULL);
  if (size != NULL)
    adw_action_row_set_subtitle (DG_PROJECT_FORM (self)->space_row, size);
}

void
dg_project_form_measure_cache (DgProjectForm *self)
{
  if (self->project != NULL)
    start_job (self, measure_in_worker, g_free, on_measured);
}

static void
on_agreed (GtkWidget *self, GtkWidget *extra G_GNUC_UNUSED, gpointer action)
{
  gtk_widget_activate_action (self, action, NULL);
}

static void
ask_to_clear (GtkWidget *self)
{
  const DgQuestion question = {
    .heading = _ ("Delete the Recordings?"),
    .body = _ ("Commits can be recorded again. The attempts are lost, with their sources."),
    .accept = _ ("_Delete"),
    .destructive = TRUE,
  };
  dg_ask (self, &question, on_agreed, (gpointer) "project.clear", NULL);
}

static void
ask_to_restart (GtkWidget *self)
{
  const DgQuestion question = {
    .heading = _ ("Forget the Attempts?"),
    .body = _ ("HEAD becomes the baseline, and the working tree the first attempt."),
    .accept = _ ("_Forget"),
    .destructive = TRUE,
  };
  dg_ask (self, &question, on_agreed, (gpointer) "project.restart", NULL);
}

static void
dg_project_form_dispose (GObject *object)
{
  DgProjectForm *self = DG_PROJECT_FORM (object);
  dg_job_cancel (&self->cancellable);
  g_clear_pointer (&self->project, dg_project_free);
  G_OBJECT_CLASS (dg_project_form_parent_class)->dispose (object);
}

static void
dg_project_form_init (DgProjectForm *self)
{
  self->cancellable = g_cancellable_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
}

static void
dg_project_form_class_init (DgProjectFormClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  G_OBJECT_CLASS (klass)->dispose = dg_project_form_dispose;
  gtk_widget_class_set_template_from_resource (
      widget_class, "/app/deltagrind/Deltagrind/project/project-form.ui");
  gtk_widget_class_bind_template_child (widget_class, DgProjectForm, group);
  gtk_widget_class_bind_template_child (widget_class, DgProjectForm, benchmarks);
  gtk_widget_class_bind_template_child (widget_class, DgProjectForm, build);
  gtk_widget_class_bind_template_child (widget_class, DgProjectForm, run);
  gtk_widget_class_bind_template_child (widget_class, DgProjectForm, inside);
  gtk_widget_class_bind_template_child (widget_class, DgProjectForm, keep);
  gtk_widget_class_bind_template_child (widget_class, DgProjectForm, space_row);
  gtk_widget_class_bind_template_callback (widget_class, ask_to_clear);
  gtk_widget_class_bind_template_callback (widget_class, ask_to_restart);
  gtk_widget_class_bind_template_callback (widget_class, on_benchmark_chosen);
  gtk_widget_class_bind_template_callback (widget_class, save);
  g_signal_new ("saved", DG_TYPE_PROJECT_FORM, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                1, G_TYPE_POINTER);
}
