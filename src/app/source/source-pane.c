#include <glib/gi18n.h>

#include "app/compat/shared-menu.h"
#include "app/settings/settings.h"
#include "app/source/source-pane-private.h"
#include "app/source/sources-form.h"
#include "app/widgets/style.h"
#include "jobs/job.h"
#include "jobs/source/machine-code.h"
#include "model/recorded-path.h"
#include "report/listing-text.h"

/* The old listing stays undimmed for this long, so that walking down a table does not flicker. */
#define BUSY_DELAY_MS 250
/* A text view only scrolls truly once it has laid out all its lines, so it must not get too many.
 */
#define MAX_EXCERPT_ROWS 2000
#define MAX_WHOLE_FILE_LINES 6000

G_DEFINE_FINAL_TYPE (DgSourcePane, dg_source_pane, ADW_TYPE_BIN)

static void
drop_result (DgSourcePane *self)
{
  gtk_widget_remove_css_class (GTK_WIDGET (self->stack), "busy");
  dg_listing_view_show (self->view, NULL, NULL, DG_TEXT_COMPACT);
  g_clear_pointer (&self->listing, dg_listing_free);
  dg_job_release (g_steal_pointer (&self->result), (GDestroyNotify) dg_annotate_result_free);
}

static void
show_message (DgSourcePane *self, const char *message)
{
  drop_result (self);
  gtk_label_set_text (self->message, message);
  gtk_stack_set_visible_child_name (self->stack, "message");
  dg_source_pane_update_controls (self);
}

gboolean
dg_source_pane_can_show_whole_file (DgSourcePane *self)
{
  return self->result != NULL &&
         dg_annotation_get_file (self->result->annotation, self->result->file)->lines->len <=
             MAX_WHOLE_FILE_LINES;
}

static void
make_listing (DgSourcePane *self)
{
  const DgListingOptions options = {
    .opened = { (const DgId *) (gconstpointer) self->opened_folds->data, self->opened_folds->len },
    .max_rows = MAX_EXCERPT_ROWS,
    .whole_file =
        dg_source_pane_is_on (self, "whole-file") && dg_source_pane_can_show_whole_file (self),
    .with_other_files = TRUE,
  };
  g_autoptr (DgListing) old = self->listing;
  self->listing = dg_listing_new (self->result->annotation, self->result->file, &options);
  dg_listing_view_show (self->view, self->listing, dg_document_get_request (self->document),
                        dg_document_get_text_style (self->document));
}

void
dg_source_pane_relist (DgSourcePane *self)
{
  if (self->listing == NULL)
    return;
  const DgListingRow was =
      *dg_listing_get_row (self->listing, dg_listing_view_get_row (self->view));
  make_listing (self);
  guint32 row = 0;
  for (; row + 1 < self->listing->rows->len; row++)
    {
      const DgListingRow *now = dg_listing_get_row (self->listing, row);
      if (now->file == was.file && now->line >= was.line)
        break;
    }
  dg_listing_view_go_to (self->view, row);
}

static void
show_origins (DgSourcePane *self)
{
  const DgAnnotatedFile *file = dg_listing_get_file (self->listing);
  g_autofree char *notice =
      file->notices.messages != NULL ? g_strjoinv (" ", file->notices.messages) : NULL;
  gtk_label_set_text (self->notice, notice != NULL ? notice : "");
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->notice), notice);
  gtk_widget_set_visible (self->notice_bar, notice != NULL);
  gtk_widget_set_visible (self->locate_hint, dg_annotated_file_has_positions (file));
}

/* The current finding's edit, if it is in sight, comes before the largest change. */
static void
go_to_edit (DgSourcePane *self)
{
  if (dg_document_get_path (self->document).n == 0)
    return;
  const DgLocation *edit = dg_findings_get (dg_document_get_diff (self->document)->findings,
                                            dg_document_get_finding (self->document))
                               ->location;
  const DgAnnotatedFile *file = dg_listing_get_file (self->listing);
  if (!dg_location_is_edit (edit) || file->machine_code ||
      dg_recorded_path_count_shared (edit->file, dg_annotated_file_get_path (file)) == 0)
    return;
  for (guint32 row = 0; row < self->listing->rows->len; row++)
    {
      const DgAnnotatedLine *line =
          dg_listing_get_line (self->listing, dg_listing_get_row (self->listing, row));
      if (line != NULL && line->sides[edit->side] != NULL &&
          line->sides[edit->side]->position == edit->line)
        dg_listing_view_go_to (self->view, row);
    }
}

static void
stop_loading (DgSourcePane *self)
{
  dg_job_cancel (&self->cancellable);
  g_clear_handle_id (&self->busy_source, g_source_remove);
}

static void
on_loaded (GObject *source G_GNUC_UNUSED, GAsyncResult *job, gpointer user_data)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (DgAnnotateResult) result = dg_job_finish (job, &error);
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;
  DgSourcePane *self = user_data;
  stop_loading (self);
  if (result == NULL || result->annotation->files->len == 0)
    {
      show_message (self, result == NULL ? error->message
                                         : _ ("The profile has no lines for this function."));
      return;
    }

  drop_result (self);
  self->result = g_steal_pointer (&result);
  g_array_set_size (self->opened_folds, 0);
  make_listing (self);
  show_origins (self);
  gtk_stack_set_visible_child_name (self->stack, "listing");
  dg_source_pane_update_controls (self);
  dg_source_pane_go_to_stop (self, 0);
  go_to_edit (self);
}

static void
on_busy (gpointer user_data)
{
  DgSourcePane *self = user_data;
  self->busy_source = 0;
  /* Replacing the listing would take the keyboard's focus out of it. */
  if (self->listing != NULL)
    gtk_widget_add_css_class (GTK_WIDGET (self->stack), "busy");
  else
    show_message (self, _ ("Loading…"));
}

static void
load (gpointer user_data)
{
  DgSourcePane *self = user_data;
  self->load_source = 0;
  self->out_of_date = FALSE;
  const DgDiff *diff = dg_document_get_diff (self->document);
  const DgId row = dg_document_get_selection (self->document);
  if (diff == NULL || row == DG_NO_ID)
    {
      show_message (self, _ ("Select a function to see what each of its lines costs."));
      return;
    }

  gboolean recall = FALSE;
  const DgSourceLocations *locations = dg_document_get_sources (self->document, &recall);
  const DgAnnotateRequest request = {
    .deltas = diff->deltas,
    .row = row,
    .file = self->file,
    .locations = *locations,
    .recall = recall,
    .machine_code = dg_source_pane_is_on (self, "machine-code") &&
                            dg_comparison_has_instructions (diff->comparison)
                        ? dg_document_get_request (self->document)
                        : NULL,
  };
  self->cancellable = g_cancellable_new ();
  self->busy_source = g_timeout_add_once (BUSY_DELAY_MS, on_busy, self);
  dg_annotate_job_start (&request, self->cancellable, on_loaded, self);
}

void
dg_source_pane_reload (DgSourcePane *self)
{
  stop_loading (self);
  self->out_of_date = TRUE;
  /* While hidden, it must not keep old profiles in memory. */
  if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    show_message (self, "");
  else if (self->load_source == 0)
    self->load_source = g_idle_add_once (load, self);
}

void
dg_source_pane_open_file (DgSourcePane *self, guint32 file)
{
  self->file = file;
  dg_source_pane_reload (self);
}

static void
on_subject_changed (DgSourcePane *self)
{
  dg_source_pane_open_file (self, DG_FIRST_FILE_FOUND);
}

static void
on_row_activated (DgSourcePane *self, guint index)
{
  const DgListingRow *row = dg_listing_get_row (self->listing, index);
  /* The rows on screen may be those of an earlier diff. */
  if (self->out_of_date || self->cancellable != NULL)
    return;
  if (row->kind == DG_ROW_TRANSFER)
    dg_document_activate (self->document, row->transfer.callee);
  else if (row->kind == DG_ROW_FILE)
    dg_source_pane_open_file (self, row->file);
  else
    {
      g_array_append_val (self->opened_folds, row->line);
      make_listing (self);
      dg_listing_view_go_to (self->view, index);
    }
}

/* The halves cut long lines, so the cursor's is spelled out below them, in each of its versions. */
static void
on_row_entered (DgSourcePane *self, guint index)
{
  g_autofree char *text =
      dg_listing_spell_out (self->listing, dg_listing_get_row (self->listing, index));
  gtk_label_set_text (self->whole_line, text);
}

static void
on_locate_clicked (DgSourcePane *self)
{
  gtk_menu_button_popup (self->locate_button);
}

static void
fill_locate_popover (GtkMenuButton *button, gpointer self)
{
  if (gtk_menu_button_get_popover (button) == NULL)
    gtk_menu_button_set_popover (
        button, g_object_new (GTK_TYPE_POPOVER, "child",
                              dg_sources_form_new (DG_SOURCE_PANE (self)->document), NULL));
}

static void
dg_source_pane_map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (dg_source_pane_parent_class)->map (widget);
  if (DG_SOURCE_PANE (widget)->out_of_date)
    dg_source_pane_reload (DG_SOURCE_PANE (widget));
}

static void
dg_source_pane_dispose (GObject *object)
{
  DgSourcePane *self = DG_SOURCE_PANE (object);
  stop_loading (self);
  g_clear_handle_id (&self->load_source, g_source_remove);
  if (self->document != NULL)
    {
      g_signal_handlers_disconnect_by_data (self->document, self);
      drop_result (self);
      gtk_widget_insert_action_group (self->controls, "source", NULL);
    }
  g_clear_object (&self->document);
  g_clear_pointer (&self->opened_folds, g_array_unref);
  G_OBJECT_CLASS (dg_source_pane_parent_class)->dispose (object);
}

static void
dg_source_pane_class_init (DgSourcePaneClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  G_OBJECT_CLASS (klass)->dispose = dg_source_pane_dispose;
  widget_class->map = dg_source_pane_map;

  g_type_ensure (DG_TYPE_LISTING_VIEW);
  gtk_widget_class_set_css_name (widget_class, "sourcepane");
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/app/deltagrind/Deltagrind/source/source-pane.ui");
  gtk_widget_class_bind_template_child (widget_class, DgSourcePane, stack);
  gtk_widget_class_bind_template_child (widget_class, DgSourcePane, message);
  gtk_widget_class_bind_template_child (widget_class, DgSourcePane, notice_bar);
  gtk_widget_class_bind_template_child (widget_class, DgSourcePane, notice);
  gtk_widget_class_bind_template_child (widget_class, DgSourcePane, locate_button);
  gtk_widget_class_bind_template_child (widget_class, DgSourcePane, view);
  gtk_widget_class_bind_template_child (widget_class, DgSourcePane, controls);
  gtk_widget_class_bind_template_child (widget_class, DgSourcePane, files_button);
  gtk_widget_class_bind_template_child (widget_class, DgSourcePane, file_label);
  gtk_widget_class_bind_template_child (widget_class, DgSourcePane, locate_hint);
  gtk_widget_class_bind_template_child (widget_class, DgSourcePane, stop_label);
  gtk_widget_class_bind_template_child (widget_class, DgSourcePane, machine_code_button);
  gtk_widget_class_bind_template_child (widget_class, DgSourcePane, whole_line);
  gtk_widget_class_bind_template_child (widget_class, DgSourcePane, options_button);
  gtk_widget_class_bind_template_callback (widget_class, on_row_entered);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_locate_clicked);
}

static void
dg_source_pane_init (DgSourcePane *self)
{
  self->opened_folds = g_array_new (FALSE, FALSE, sizeof (DgId));
  gtk_widget_init_template (GTK_WIDGET (self));
  dg_source_pane_init_actions (self);
  dg_shared_menu_attach (self->options_button, "source/options_menu");
  gtk_menu_button_set_create_popup_func (self->locate_button, fill_locate_popover, self, NULL);
}

GtkWidget *
dg_source_pane_new (DgDocument *document)
{
  DgSourcePane *self = g_object_new (DG_TYPE_SOURCE_PANE, NULL);
  self->document = g_object_ref (document);
  g_signal_connect_swapped (document, "notify::diff", G_CALLBACK (on_subject_changed), self);
  g_signal_connect_swapped (document, "notify::selection", G_CALLBACK (on_subject_changed), self);
  g_signal_connect_object (dg_settings_get (), "changed::exact-numbers",
                           G_CALLBACK (dg_source_pane_relist), self, G_CONNECT_SWAPPED);
  g_signal_connect_swapped (document, "sources-changed", G_CALLBACK (dg_source_pane_reload), self);
  on_subject_changed (self);
  return GTK_WIDGET (self);
}

GtkWidget *
dg_source_pane_get_controls (DgSourcePane *self)
{
  return self->controls;
}
