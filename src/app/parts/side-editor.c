#include "app/parts/side-editor.h"

#include <glib/gi18n.h>

#include "app/compat/file-chooser.h"
#include "app/parts/part-list.h"
#include "app/widgets/children.h"
#include "app/widgets/typed-list.h"
#include "jobs/job.h"
#include "jobs/load-job.h"
#include "model/plain-text.h"

#define MAX_PATH_CHARS 400

struct _DgSideEditor
{
  AdwBin parent_instance;

  GtkLabel *heading;
  GtkButton *copy;
  GtkListBox *files;
  GtkWidget *merging;
  GtkCheckButton *mean;
  GtkCheckButton *sum;
  DgPartList *parts;
  GtkWidget *samples;
  GtkEditable *commands;
  GtkEditable *objects;
  GtkEditable *threads;

  DgSideEditor *other;
  DgInput input;
  char *event;
  GCancellable *cancellable;
  gboolean updating;
};

G_DEFINE_FINAL_TYPE (DgSideEditor, dg_side_editor, ADW_TYPE_BIN)

static guint
count_files (DgSideEditor *self)
{
  return self->input.paths != NULL ? g_strv_length (self->input.paths) : 0;
}

static gpointer
load (gpointer input, GCancellable *cancellable, GError **error)
{
  DgProfile *profile = NULL;
  dg_load_inputs (input, 1, &profile, NULL, cancellable, error);
  return profile;
}

static void
on_loaded (GObject *source G_GNUC_UNUSED, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GError) error = NULL;
  DgProfile *profile = dg_job_finish (result, &error);
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;
  DgSideEditor *self = user_data;
  if (profile == NULL)
    {
      dg_part_list_show_message (self->parts, error->message);
      return;
    }
  if (profile->traits->is_saved_diff)
    dg_part_list_show_message (
        self->parts, _ ("This is an exported diff. It holds both sides, and has no parts."));
  else
    dg_part_list_show_profile (self->parts, profile, &self->input.filter, self->event);
  if (profile->traits->is_sampled)
    gtk_widget_set_visible (self->samples, TRUE);
  dg_job_release (profile, (GDestroyNotify) dg_profile_unref);
  g_signal_emit_by_name (self, "changed");
}

/* With the side's own filter, this is a profile that the tab has loaded already. */
static void
read_parts (DgSideEditor *self)
{
  const DgReadFilter *filter = &self->input.filter;
  dg_job_cancel (&self->cancellable);
  gtk_widget_set_visible (self->samples, filter->commands != NULL || filter->objects != NULL ||
                                             filter->threads != NULL);
  if (count_files (self) == 0 || !gtk_widget_get_sensitive (GTK_WIDGET (self)))
    {
      dg_part_list_show_message (
          self->parts, count_files (self) == 0
                           ? _ ("Add a profile, or several runs of one program.")
                           : _ ("This side came from a pipe, which cannot be read again."));
      return;
    }
  dg_part_list_show_message (self->parts, _ ("Reading…"));
  DgInput *first = dg_input_dup (
      &(DgInput){ .paths = (char *[]){ self->input.paths[0], NULL }, .filter = *filter });
  self->cancellable = g_cancellable_new ();
  dg_job_start (load, first, (GDestroyNotify) dg_input_free, (GDestroyNotify) dg_profile_unref,
                self->cancellable, on_loaded, self);
}

static void show_files (DgSideEditor *self);
static void set_input (DgSideEditor *self, const DgInput *input);

static void
on_remove (DgSideEditor *self, GtkWidget *button)
{
  const guint index = (guint) gtk_list_box_row_get_index (
      GTK_LIST_BOX_ROW (gtk_widget_get_ancestor (button, GTK_TYPE_LIST_BOX_ROW)));
  const guint n_files = count_files (self);
  g_clear_pointer (&self->input.title, g_free);
  g_free (self->input.paths[index]);
  memmove (&self->input.paths[index], &self->input.paths[index + 1],
           (n_files - index) * sizeof (char *));
  if (n_files == 1)
    {
      set_input (self, &(DgInput){ 0 });
      return;
    }
  if (index == 0)
    read_parts (self);
  show_files (self);
}

static GtkWidget *
create_file_row (DgSideEditor *self, const char *path)
{
  g_autofree char *base_name = g_filename_display_basename (path);
  g_autofree char *display = g_filename_display_name (path);
  g_autofree char *name = dg_plain_text (base_name, MAX_PATH_CHARS);
  g_autofree char *whole = dg_plain_text (display, MAX_PATH_CHARS);
  g_autofree char *folder = g_path_get_dirname (whole);
  AdwActionRow *row = g_object_new (ADW_TYPE_ACTION_ROW, "use-markup", FALSE, "title-lines", 1,
                                    "subtitle-lines", 1, "tooltip-text", whole, NULL);
  g_object_set (row, "title", name, "subtitle", folder, NULL);

  g_autofree char *action = g_strdup_printf (_ ("Remove %s"), name);
  GtkWidget *button =
      g_object_new (GTK_TYPE_BUTTON, "icon-name", "list-remove-symbolic", "has-frame", FALSE,
                    "valign", GTK_ALIGN_CENTER, "tooltip-text", action, NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL, action,
                                  -1);
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (on_remove), self);
  adw_action_row_add_suffix (row, button);
  return GTK_WIDGET (row);
}

static void
show_files (DgSideEditor *self)
{
  const guint n_files = count_files (self);
  dg_list_box_clear (self->files);
  for (guint i = 0; i < n_files; i++)
    gtk_list_box_append (self->files, create_file_row (self, self->input.paths[i]));
  gtk_widget_set_visible (GTK_WIDGET (self->files), n_files > 0);
  gtk_widget_set_visible (self->merging, n_files > 1);
  if (self->other != NULL)
    gtk_widget_set_sensitive (GTK_WIDGET (self->other->copy),
                              n_files > 0 && gtk_widget_get_sensitive (GTK_WIDGET (self)));
  g_signal_emit_by_name (self, "changed");
}

static void
on_files_chosen (GtkWidget *owner, const char *const *paths, gpointer data G_GNUC_UNUSED)
{
  DgSideEditor *self = DG_SIDE_EDITOR (owner);
  const gboolean was_empty = count_files (self) == 0;
  g_autoptr (GStrvBuilder) all = g_strv_builder_new ();
  if (!was_empty)
    g_strv_builder_addv (all, (const char **) self->input.paths);
  /* One run twice would pass for a run without noise. */
  for (const char *const *path = paths; *path != NULL; path++)
    if (was_empty || !g_strv_contains ((const char *const *) self->input.paths, *path))
      g_strv_builder_add (all, *path);
  g_clear_pointer (&self->input.title, g_free);
  g_strfreev (self->input.paths);
  self->input.paths = g_strv_builder_end (all);
  if (was_empty)
    read_parts (self);
  show_files (self);
}

static void
on_add (DgSideEditor *self)
{
  g_autofree char *folder =
      count_files (self) > 0 ? g_path_get_dirname (self->input.paths[0]) : NULL;
  const DgChooser chooser = { .mode = DG_CHOOSE_FILES, .title = _ ("Add Files"), .folder = folder };
  dg_choose (GTK_WIDGET (self), &chooser, on_files_chosen, NULL, NULL);
}

static void
on_copy (DgSideEditor *self)
{
  set_input (self, &self->other->input);
}

static void
on_merge_toggled (DgSideEditor *self)
{
  self->input.merge = gtk_check_button_get_active (self->sum) ? DG_MERGE_SUM : DG_MERGE_MEAN;
}

static void
on_parts_changed (DgSideEditor *self)
{
  dg_part_list_fill_filter (self->parts, &self->input.filter);
  g_signal_emit_by_name (self, "changed");
}

static void
on_filter_changed (DgSideEditor *self, GtkEditable *field)
{
  if (self->updating)
    return;
  DgReadFilter *filter = &self->input.filter;
  GStrv *values = field == self->commands  ? &filter->commands
                  : field == self->objects ? &filter->objects
                                           : &filter->threads;
  g_strfreev (*values);
  *values = dg_typed_list_split (gtk_editable_get_text (field), ",");
}

static void
fill_field (GtkEditable *field, GStrv values)
{
  g_autofree char *text = dg_typed_list_join (values, ", ");
  gtk_editable_set_text (field, text);
}

static void
set_input (DgSideEditor *self, const DgInput *input)
{
  dg_input_set (&self->input, input);
  self->updating = TRUE;
  gtk_check_button_set_active (input->merge == DG_MERGE_SUM ? self->sum : self->mean, TRUE);
  fill_field (self->commands, input->filter.commands);
  fill_field (self->objects, input->filter.objects);
  fill_field (self->threads, input->filter.threads);
  self->updating = FALSE;
  read_parts (self);
  show_files (self);
}

void
dg_side_editor_show (DgSideEditor *self, const DgEditedSide *side, DgSideEditor *other,
                     const char *copy_label)
{
  self->event = g_strdup (side->event);
  gtk_label_set_text (self->heading, side->title);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, side->title,
                                  -1);
  g_object_set (self->copy, "label", copy_label, "visible", other != NULL, NULL);
  self->other = other;
  gtk_widget_set_sensitive (GTK_WIDGET (self), dg_input_is_empty (side->input) ||
                                                   side->profile == NULL ||
                                                   dg_profile_can_be_read_again (side->profile));
  set_input (self, side->input);
}

const DgInput *
dg_side_editor_get_input (DgSideEditor *self)
{
  return &self->input;
}

gboolean
dg_side_editor_is_valid (DgSideEditor *self)
{
  return !dg_part_list_is_none_chosen (self->parts);
}

static void
dg_side_editor_dispose (GObject *object)
{
  DgSideEditor *self = DG_SIDE_EDITOR (object);
  dg_job_cancel (&self->cancellable);
  self->updating = TRUE;
  G_OBJECT_CLASS (dg_side_editor_parent_class)->dispose (object);
}

static void
dg_side_editor_finalize (GObject *object)
{
  DgSideEditor *self = DG_SIDE_EDITOR (object);
  dg_input_clear (&self->input);
  g_free (self->event);
  G_OBJECT_CLASS (dg_side_editor_parent_class)->finalize (object);
}

static void
dg_side_editor_class_init (DgSideEditorClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  G_OBJECT_CLASS (klass)->dispose = dg_side_editor_dispose;
  G_OBJECT_CLASS (klass)->finalize = dg_side_editor_finalize;
  g_signal_new ("changed", DG_TYPE_SIDE_EDITOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                0);
  g_type_ensure (DG_TYPE_PART_LIST);
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/app/deltagrind/Deltagrind/parts/side-editor.ui");
  gtk_widget_class_bind_template_child (widget_class, DgSideEditor, heading);
  gtk_widget_class_bind_template_child (widget_class, DgSideEditor, copy);
  gtk_widget_class_bind_template_child (widget_class, DgSideEditor, files);
  gtk_widget_class_bind_template_child (widget_class, DgSideEditor, merging);
  gtk_widget_class_bind_template_child (widget_class, DgSideEditor, mean);
  gtk_widget_class_bind_template_child (widget_class, DgSideEditor, sum);
  gtk_widget_class_bind_template_child (widget_class, DgSideEditor, parts);
  gtk_widget_class_bind_template_child (widget_class, DgSideEditor, samples);
  gtk_widget_class_bind_template_child (widget_class, DgSideEditor, commands);
  gtk_widget_class_bind_template_child (widget_class, DgSideEditor, objects);
  gtk_widget_class_bind_template_child (widget_class, DgSideEditor, threads);
  gtk_widget_class_bind_template_callback (widget_class, on_add);
  gtk_widget_class_bind_template_callback (widget_class, on_copy);
  gtk_widget_class_bind_template_callback (widget_class, on_merge_toggled);
  gtk_widget_class_bind_template_callback (widget_class, on_parts_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_filter_changed);
}

static void
dg_side_editor_init (DgSideEditor *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
