#include "app/suite/suite-page.h"

#include <glib/gi18n.h>

#include "app/comparison/request-title.h"
#include "app/compat/file-chooser.h"
#include "app/export/export-task.h"
#include "app/export/export.h"
#include "app/suite/cause-list.h"
#include "app/suite/suite-table.h"
#include "app/widgets/style.h"
#include "jobs/job.h"
#include "jobs/suite/suite-job.h"
#include "model/plain-text.h"
#include "report/suite/suite-text.h"
#include "state/output-file.h"

#define PROGRESS_MSEC 100

/* What a worker is asked, and then what it found. While it lives, no export replaces its files. */
typedef struct
{
  DgRequest *request;
  DgProgress *progress;
  GPtrArray *plan;
  DgSuite *suite;
} Load;

typedef struct
{
  Load *result;
  DgFormat format;
  char *path;
} Export;

struct _DgSuitePage
{
  DgTab parent_instance;
  DgTabState *state;
  char *title;
  /* NULL while it loads, and after a failure. */
  Load *result;
  /* These are set while it loads. */
  GCancellable *cancellable;
  DgProgress *progress;
  guint progress_source;

  GtkButton *before_button;
  GtkButton *after_button;
  GtkWidget *arrow;
  GtkLabel *verdict;
  GtkStack *stack;
  GtkProgressBar *progress_bar;
  AdwStatusPage *failure;
  GtkWidget *causes_card;
  GtkListBox *causes;
  DgSuiteTable *table;
  GtkCheckButton *unchanged;
  GtkLabel *context;
};

G_DEFINE_FINAL_TYPE (DgSuitePage, dg_suite_page, DG_TYPE_TAB)

static void
clear_load (gpointer data)
{
  Load *load = data;
  dg_output_protect (load->plan, NULL);
  g_clear_pointer (&load->request, dg_request_free);
  g_clear_pointer (&load->progress, dg_progress_unref);
  g_clear_pointer (&load->plan, g_ptr_array_unref);
  g_clear_pointer (&load->suite, dg_suite_unref);
}

static void
release_load (gpointer load)
{
  g_atomic_rc_box_release_full (load, clear_load);
}

static const char *
get_folder (const DgRequest *request, DgSide side)
{
  return dg_input_is_empty (&request->inputs[side]) ? NULL : request->inputs[side].paths[0];
}

static gpointer
run_load (gpointer data, GCancellable *cancellable, GError **error)
{
  Load *load = data;
  const DgSuiteOptions options = { .request = load->request, .progress = load->progress };
  load->plan = dg_suite_plan_find (get_folder (load->request, DG_BEFORE),
                                   get_folder (load->request, DG_AFTER), NULL, cancellable, error);
  if (load->plan == NULL)
    return NULL;
  dg_suite_plan_protect (load->plan);
  load->suite = dg_suite_job_run (load->plan, &options, cancellable, error);
  return load->suite != NULL ? g_atomic_rc_box_acquire (load) : NULL;
}

static void
stop_loading (DgSuitePage *self)
{
  dg_job_cancel (&self->cancellable);
  g_clear_handle_id (&self->progress_source, g_source_remove);
  g_clear_pointer (&self->progress, dg_progress_unref);
}

static void
show_rows (DgSuitePage *self)
{
  const DgSuite *suite = self->result->suite;
  const gboolean has_others = suite->n_unchanged < suite->rows->len;
  gtk_widget_set_visible (GTK_WIDGET (self->unchanged), suite->n_unchanged > 0 && has_others);
  dg_suite_table_show (self->table, suite,
                       !has_others || gtk_check_button_get_active (self->unchanged));
}

static void
show_suite (DgSuitePage *self, const DgSuite *suite)
{
  g_autofree char *verdict = dg_suite_describe (suite);
  g_autofree char *event = suite->event != NULL ? dg_event_describe (suite->event) : g_strdup ("");
  g_autofree char *context = dg_plain_text (event, DG_QUOTED_CHARS);
  g_autofree char *unchanged = g_strdup_printf (_ ("Show Unchanged (%u)"), suite->n_unchanged);
  gtk_label_set_text (self->verdict, verdict);
  gtk_label_set_text (self->context, context);
  gtk_check_button_set_label (self->unchanged, unchanged);
  dg_cause_list_fill (self->causes, suite);
  gtk_widget_set_visible (self->causes_card, suite->causes->len > 0);
  show_rows (self);
}

static void
show_failure (DgSuitePage *self, const char *title, const char *reason)
{
  g_autofree char *text = dg_plain_text (reason, 0);
  g_autofree char *markup = g_markup_escape_text (text, -1);
  adw_status_page_set_title (self->failure, title);
  adw_status_page_set_description (self->failure, markup);
  gtk_stack_set_visible_child_name (self->stack, "failed");
  dg_tab_changed (DG_TAB (self));
}

static void
on_cancel (DgSuitePage *self)
{
  /* A key's click comes late, when the load may be over. */
  if (self->cancellable == NULL)
    return;
  stop_loading (self);
  show_failure (self, _ ("Loading Cancelled"), "");
}

static void
on_loaded (GObject *source G_GNUC_UNUSED, GAsyncResult *answer, gpointer data)
{
  g_autoptr (GError) error = NULL;
  Load *result = dg_job_finish (answer, &error);
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;
  DgSuitePage *self = data;
  stop_loading (self);
  self->result = result;
  if (result == NULL)
    {
      show_failure (self, _ ("Could Not Compare the Folders"), error->message);
      return;
    }
  show_suite (self, result->suite);
  gtk_stack_set_visible_child_name (self->stack, "ready");
  dg_tab_changed (DG_TAB (self));
  dg_tab_loaded (DG_TAB (self));
}

static gboolean
show_progress (gpointer data)
{
  DgSuitePage *self = data;
  gtk_progress_bar_set_fraction (self->progress_bar,
                                 MAX (dg_progress_get_fraction (self->progress), 0));
  return G_SOURCE_CONTINUE;
}

static void
show_folders (DgSuitePage *self)
{
  const DgRequest *request = self->state->request;
  GtkButton *const buttons[] = { self->before_button, self->after_button };
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    {
      g_autofree char *title = dg_request_dup_side_title (request, side);
      gtk_label_set_text (GTK_LABEL (gtk_button_get_child (buttons[side])), title);
      gtk_widget_set_visible (GTK_WIDGET (buttons[side]), title != NULL);
    }
  gtk_widget_set_visible (self->arrow, get_folder (request, DG_AFTER) != NULL);
  g_free (self->title);
  self->title = dg_request_dup_title (request);
}

static void
start_loading (DgSuitePage *self)
{
  stop_loading (self);
  g_clear_pointer (&self->result, release_load);
  self->cancellable = g_cancellable_new ();
  self->progress = dg_progress_new ();
  self->progress_source = g_timeout_add (PROGRESS_MSEC, show_progress, self);
  Load *load = g_atomic_rc_box_new (Load);
  *load = (Load){ .request = dg_request_copy (self->state->request),
                  .progress = dg_progress_ref (self->progress) };
  for (DgSide side = 0; side < DG_N_SIDES; side++)
    dg_source_location_set (&load->request->inputs[side].source,
                            self->state->sources.sides[side].folder,
                            self->state->sources.sides[side].revision);
  dg_job_start (run_load, load, release_load, release_load, self->cancellable, on_loaded, self);
  show_folders (self);
  gtk_label_set_text (self->verdict, "");
  gtk_stack_set_visible_child_name (self->stack, "loading");
  dg_tab_changed (DG_TAB (self));
}

static void
open_row (DgSuitePage *self, const DgSuiteRow *row)
{
  g_autoptr (DgTabState) state = dg_tab_state_new_of_points (
      dg_suite_entry_dup_request (self->result->plan->pdata[row->entry], self->result->request));
  dg_tab_open_other (DG_TAB (self), state);
}

static void
on_cause_activated (DgSuitePage *self, GtkListBoxRow *row)
{
  const DgSuiteCause *cause = self->result->suite->causes->pdata[gtk_list_box_row_get_index (row)];
  open_row (self, dg_suite_cause_get_effect (cause, 0)->row);
}

static void
open_as_history (DgSuitePage *self)
{
  g_autoptr (DgTabState) state = dg_tab_state_new_history (dg_history_state_new ());
  const DgRequest *request = self->state->request;
  if (get_folder (request, DG_AFTER) == NULL)
    state->history->folder = g_strdup (get_folder (request, DG_BEFORE));
  for (DgSide side = 0; side < DG_N_SIDES && state->history->folder == NULL; side++)
    dg_history_state_append (state->history, DG_INPUT_OF (get_folder (request, side)), NULL);
  dg_tab_open_other (DG_TAB (self), state);
}

void
dg_suite_page_set_folder (DgSuitePage *self, DgSide side, const char *folder)
{
  dg_input_set (&self->state->request->inputs[side], DG_INPUT_OF (folder));
  start_loading (self);
}

static void
on_folder_chosen (GtkWidget *owner, const char *const *paths, gpointer side)
{
  dg_suite_page_set_folder (DG_SUITE_PAGE (owner), GPOINTER_TO_UINT (side), paths[0]);
}

static void
on_side_clicked (DgSuitePage *self, GtkButton *button)
{
  const DgSide side = button == self->before_button ? DG_BEFORE : DG_AFTER;
  g_autofree char *folder = g_path_get_dirname (get_folder (self->state->request, side));
  const DgChooser chooser = { .mode = DG_CHOOSE_FOLDER,
                              .title = gtk_widget_get_tooltip_text (GTK_WIDGET (button)),
                              .folder = folder };
  dg_choose (GTK_WIDGET (self), &chooser, on_folder_chosen, GUINT_TO_POINTER (side), NULL);
}

static void
free_export (gpointer data)
{
  Export *export = data;
  release_load (export->result);
  g_free (export->path);
  g_free (export);
}

static Export *
export_new (Load *result, DgFormat format, const char *path)
{
  Export *export = g_new (Export, 1);
  *export = (Export){ g_atomic_rc_box_acquire (result), format, g_strdup (path) };
  return export;
}

/* Its result is the notes, of which it has none. */
static gpointer
run_export (gpointer data, GCancellable *cancellable, GError **error)
{
  const Export *export = data;
  return dg_suite_job_export (export->result->suite, export->format, export->path, cancellable,
                              error)
             ? g_new0 (char *, 1)
             : NULL;
}

static void
on_export_chosen (GtkWidget *owner, const char *const *paths, gpointer data)
{
  const Export *asked = data;
  DgExportTask *task = dg_export_task_new (owner, paths[0]);
  dg_job_start (run_export, export_new (asked->result, asked->format, paths[0]), free_export,
                g_free, dg_export_task_get_cancellable (task), dg_export_task_on_written, task);
}

gboolean
dg_suite_page_can_export (DgSuitePage *self, DgFormat format)
{
  return self->result != NULL && (format == DG_FORMAT_MARKDOWN || format == DG_FORMAT_JSON);
}

void
dg_suite_page_export (DgSuitePage *self, DgFormat format)
{
  g_return_if_fail (dg_suite_page_can_export (self, format));
  const char *before = get_folder (self->result->request, DG_BEFORE);
  const char *after = get_folder (self->result->request, DG_AFTER);
  g_autofree char *folder = g_path_get_dirname (after != NULL ? after : before);
  g_autofree char *first = g_filename_display_basename (before);
  g_autofree char *second = after != NULL ? g_filename_display_basename (after) : g_strdup ("");
  g_autofree char *name = g_strconcat (first, after != NULL ? "-vs-" : "-report", second,
                                       dg_format_get_suffix (format), NULL);
  dg_export_choose_path (GTK_WIDGET (self), format, folder, name, on_export_chosen,
                         export_new (self->result, format, NULL), free_export);
}

static DgTabStatus
get_status (DgTab *tab)
{
  const DgSuitePage *self = DG_SUITE_PAGE (tab);
  const gboolean has_both = get_folder (self->state->request, DG_AFTER) != NULL;
  return (DgTabStatus){ .title = self->title,
                        .loading = self->cancellable != NULL,
                        .ready = self->result != NULL,
                        .failed = self->cancellable == NULL && self->result == NULL,
                        .actions = DG_TAB_RELOAD | (has_both ? DG_TAB_SWAP : 0) };
}

static DgTabState *
dup_state (DgTab *tab)
{
  return dg_tab_state_copy (DG_SUITE_PAGE (tab)->state);
}

static void
activate (DgTab *tab, DgTabAction action, GVariant *target G_GNUC_UNUSED)
{
  DgSuitePage *self = DG_SUITE_PAGE (tab);
  if (action == DG_TAB_SWAP)
    {
      const DgSourceLocation *sides = self->state->sources.sides;
      dg_request_swap_sides (self->state->request);
      self->state->sources = (DgSourceLocations){ { sides[DG_AFTER], sides[DG_BEFORE] } };
    }
  start_loading (self);
}

DgTab *
dg_suite_page_new (const DgTabState *state)
{
  DgSuitePage *self = g_object_new (DG_TYPE_SUITE_PAGE, NULL);
  self->state = dg_tab_state_copy (state);
  start_loading (self);
  return DG_TAB (self);
}

static void
dg_suite_page_dispose (GObject *object)
{
  stop_loading (DG_SUITE_PAGE (object));
  G_OBJECT_CLASS (dg_suite_page_parent_class)->dispose (object);
}

static void
dg_suite_page_finalize (GObject *object)
{
  DgSuitePage *self = DG_SUITE_PAGE (object);
  g_clear_pointer (&self->result, release_load);
  dg_tab_state_free (self->state);
  g_free (self->title);
  G_OBJECT_CLASS (dg_suite_page_parent_class)->finalize (object);
}

static void
dg_suite_page_class_init (DgSuitePageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  g_type_ensure (DG_TYPE_SUITE_TABLE);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/app/deltagrind/Deltagrind/suite/suite-page.ui");
  gtk_widget_class_bind_template_child (widget_class, DgSuitePage, before_button);
  gtk_widget_class_bind_template_child (widget_class, DgSuitePage, after_button);
  gtk_widget_class_bind_template_child (widget_class, DgSuitePage, arrow);
  gtk_widget_class_bind_template_child (widget_class, DgSuitePage, verdict);
  gtk_widget_class_bind_template_child (widget_class, DgSuitePage, stack);
  gtk_widget_class_bind_template_child (widget_class, DgSuitePage, progress_bar);
  gtk_widget_class_bind_template_child (widget_class, DgSuitePage, failure);
  gtk_widget_class_bind_template_child (widget_class, DgSuitePage, causes_card);
  gtk_widget_class_bind_template_child (widget_class, DgSuitePage, causes);
  gtk_widget_class_bind_template_child (widget_class, DgSuitePage, table);
  gtk_widget_class_bind_template_child (widget_class, DgSuitePage, unchanged);
  gtk_widget_class_bind_template_child (widget_class, DgSuitePage, context);
  gtk_widget_class_bind_template_callback (widget_class, on_side_clicked);
  gtk_widget_class_bind_template_callback (widget_class, open_as_history);
  gtk_widget_class_bind_template_callback (widget_class, on_cause_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_cancel);
  gtk_widget_class_bind_template_callback (widget_class, start_loading);
  gtk_widget_class_bind_template_callback (widget_class, open_row);
  gtk_widget_class_bind_template_callback (widget_class, show_rows);
  G_OBJECT_CLASS (klass)->dispose = dg_suite_page_dispose;
  G_OBJECT_CLASS (klass)->finalize = dg_suite_page_finalize;
  DG_TAB_CLASS (klass)->get_status = get_status;
  DG_TAB_CLASS (klass)->dup_state = dup_state;
  DG_TAB_CLASS (klass)->activate = activate;
}

static void
dg_suite_page_init (DgSuitePage *self)
{
  dg_style_install ();
  gtk_widget_init_template (GTK_WIDGET (self));
}
