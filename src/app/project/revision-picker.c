#include "app/project/revision-picker.h"

#include <glib/gi18n.h>

#include "app/widgets/children.h"
#include "jobs/job.h"
#include "model/plain-text.h"
#include "tools/git-log.h"

#define MOST_OF_A_KIND 40
#define MAX_NAME_CHARS 200
/* On a row: its revision, all that it says, and the heading that it goes under. */
#define REVISION_KEY "dg-revision"
#define TEXT_KEY "dg-text"
#define HEADING_KEY "dg-heading"

struct _DgRevisionPicker
{
  AdwBin parent_instance;

  GtkMenuButton *button;
  GtkLabel *label;
  GtkEditable *entry;
  GtkListBox *list;

  char *folder;
  char *revision;
  gboolean offers_working_tree;
  GCancellable *cancellable;
};

G_DEFINE_FINAL_TYPE (DgRevisionPicker, dg_revision_picker, ADW_TYPE_BIN)

static void
close_popover (DgRevisionPicker *self)
{
  gtk_menu_button_popdown (self->button);
}

static void
choose (DgRevisionPicker *self, const char *revision)
{
  g_free (self->revision);
  self->revision = g_strdup (revision);
  g_autofree char *name =
      dg_plain_text (revision != NULL ? revision : _ ("Working tree"), MAX_NAME_CHARS);
  gtk_label_set_text (self->label, name);
  close_popover (self);
  g_signal_emit_by_name (self, "changed");
}

static void
on_row_activated (DgRevisionPicker *self, GObject *row)
{
  choose (self, g_object_get_data (row, REVISION_KEY));
}

static gboolean
is_found (GtkListBoxRow *row, gpointer data)
{
  const char *typed = gtk_editable_get_text (DG_REVISION_PICKER (data)->entry);
  const char *text = g_object_get_data (G_OBJECT (row), TEXT_KEY);
  return g_str_match_string (typed, text, TRUE);
}

static void
on_typed (DgRevisionPicker *self)
{
  gtk_list_box_invalidate_filter (self->list);
}

/* Git knows more spellings than a list can hold: "v1.4~3", "main@{yesterday}". */
static void
on_entered (DgRevisionPicker *self)
{
  g_autofree char *typed = g_strstrip (g_strdup (gtk_editable_get_text (self->entry)));
  if (typed[0] != '\0')
    choose (self, typed);
}

static void
update_heading (GtkListBoxRow *row, GtkListBoxRow *above, gpointer data G_GNUC_UNUSED)
{
  const char *heading = g_object_get_data (G_OBJECT (row), HEADING_KEY);
  const char *current = above != NULL ? g_object_get_data (G_OBJECT (above), HEADING_KEY) : NULL;
  gtk_list_box_row_set_header (
      row, heading == current
               ? NULL
               : g_object_new (GTK_TYPE_LABEL, "label", heading, "xalign", 0.0, "margin-start", 14,
                               "margin-top", 9, "margin-bottom", 3, "css-classes",
                               (const char *[]){ "heading", "dim-label", NULL }, NULL));
}

static void
add_row (DgRevisionPicker *self, const char *heading, const char *revision, const char *detail)
{
  g_autofree char *name =
      dg_plain_text (revision != NULL ? revision : _ ("Working tree"), MAX_NAME_CHARS);
  GtkBox *box = g_object_new (GTK_TYPE_BOX, "spacing", 12, NULL);
  gtk_box_append (box, g_object_new (GTK_TYPE_LABEL, "label", name, "xalign", 0.0, "width-chars", 9,
                                     "ellipsize", PANGO_ELLIPSIZE_MIDDLE, NULL));
  gtk_box_append (box, g_object_new (GTK_TYPE_LABEL, "label", detail, "xalign", 0.0, "hexpand",
                                     TRUE, "max-width-chars", 1, "ellipsize", PANGO_ELLIPSIZE_END,
                                     "css-classes", (const char *[]){ "dim-label", NULL }, NULL));
  GObject *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", box, NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (row), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
  g_object_set_data_full (row, TEXT_KEY, g_strjoin (" ", name, detail, NULL), g_free);
  g_object_set_data_full (row, REVISION_KEY, g_strdup (revision), g_free);
  g_object_set_data (row, HEADING_KEY, (gpointer) heading);
  gtk_list_box_append (self->list, GTK_WIDGET (row));
}

static gpointer
list_choices (gpointer folder, GCancellable *cancellable, GError **error)
{
  return dg_git_list_choices (folder, MOST_OF_A_KIND, cancellable, error);
}

/* What keeps git from listing them is said when a revision is used. */
static void
on_listed (GObject *source G_GNUC_UNUSED, GAsyncResult *result, gpointer self)
{
  const char *const headings[] = { [DG_CHOICE_BRANCH] = _ ("Branches"),
                                   [DG_CHOICE_TAG] = _ ("Tags"),
                                   [DG_CHOICE_COMMIT] = _ ("Recent Commits") };
  g_autoptr (GArray) choices = dg_job_finish (result, NULL);
  for (guint i = 0; choices != NULL && i < choices->len; i++)
    {
      const DgRevisionChoice *choice = &g_array_index (choices, DgRevisionChoice, i);
      g_autofree char *detail = dg_commit_dup_detail (choice->commit);
      add_row (self, headings[choice->kind], choice->name, detail);
    }
}

static void
on_shown (DgRevisionPicker *self)
{
  gtk_editable_set_text (self->entry, "");
  dg_list_box_clear (self->list);
  if (self->offers_working_tree)
    add_row (self, NULL, NULL, _ ("With the edits that are not committed"));
  dg_job_cancel (&self->cancellable);
  self->cancellable = g_cancellable_new ();
  dg_job_start (list_choices, g_strdup (self->folder), g_free, (GDestroyNotify) g_array_unref,
                self->cancellable, on_listed, self);
}

void
dg_revision_picker_setup (DgRevisionPicker *self, const char *folder, const char *revision)
{
  self->folder = g_strdup (folder);
  self->offers_working_tree = revision == NULL;
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->button), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  gtk_widget_get_tooltip_text (GTK_WIDGET (self)), -1);
  choose (self, revision);
}

const char *
dg_revision_picker_get_revision (DgRevisionPicker *self)
{
  return self->revision;
}

static void
dg_revision_picker_dispose (GObject *object)
{
  DgRevisionPicker *self = DG_REVISION_PICKER (object);
  dg_job_cancel (&self->cancellable);
  g_clear_pointer (&self->folder, g_free);
  g_clear_pointer (&self->revision, g_free);
  G_OBJECT_CLASS (dg_revision_picker_parent_class)->dispose (object);
}

static void
dg_revision_picker_init (DgRevisionPicker *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_list_box_set_filter_func (self->list, is_found, self, NULL);
  gtk_list_box_set_header_func (self->list, update_heading, NULL, NULL);
}

static void
dg_revision_picker_class_init (DgRevisionPickerClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  G_OBJECT_CLASS (klass)->dispose = dg_revision_picker_dispose;
  gtk_widget_class_set_template_from_resource (
      widget_class, "/app/deltagrind/Deltagrind/project/revision-picker.ui");
  gtk_widget_class_bind_template_child (widget_class, DgRevisionPicker, button);
  gtk_widget_class_bind_template_child (widget_class, DgRevisionPicker, label);
  gtk_widget_class_bind_template_child (widget_class, DgRevisionPicker, entry);
  gtk_widget_class_bind_template_child (widget_class, DgRevisionPicker, list);
  gtk_widget_class_bind_template_callback (widget_class, close_popover);
  gtk_widget_class_bind_template_callback (widget_class, on_entered);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_shown);
  gtk_widget_class_bind_template_callback (widget_class, on_typed);
  g_signal_new ("changed", DG_TYPE_REVISION_PICKER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 0);
}
