#include "app/record/record-form.h"

#include <glib/gi18n.h>

#include "app/compat/file-chooser.h"
#include "app/settings/settings.h"
#include "model/plain-text.h"

struct _DgRecordForm
{
  AdwBin parent_instance;

  AdwPreferencesGroup *commands_group;
  AdwActionRow *folder_row;
  AdwComboRow *recorder_row;
};

G_DEFINE_FINAL_TYPE (DgRecordForm, dg_record_form, ADW_TYPE_BIN)

/* Each is the id of a widget in the template, and the key of its setting. */
static const struct
{
  const char *key;
  const char *property;
} fields[] = {
  { "record-one-command", "active" },   { "record-before", "text" },
  { "record-after", "text" },           { "record-command", "text" },
  { "record-before-options", "text" },  { "record-after-options", "text" },
  { "record-function", "text" },        { "record-cache", "active" },
  { "record-runs", "value" },           { "record-children", "active" },
  { "record-allow-failure", "active" }, { "record-machine-code", "active" },
};

/* By DgRecorder. */
static const struct
{
  const char *name;
  const char *purpose;
} recorders[DG_N_RECORDERS] = {
  { "Callgrind", N_ ("Counts instructions exactly") },
  { "perf", N_ ("Samples time, for what instruction counts cannot see") },
  { "DHAT", N_ ("Counts the memory that is allocated") },
};

static DgRecorder
find_recorder (void)
{
  g_autofree char *setting = g_settings_get_string (dg_settings_get (), "record-recorder");
  DgRecorder recorder = DG_RECORDER_CALLGRIND;
  dg_recorder_parse (setting, &recorder, NULL);
  return recorder;
}

static void
on_recorder_chosen (AdwComboRow *row)
{
  const guint chosen = adw_combo_row_get_selected (row);
  if (chosen < G_N_ELEMENTS (recorders) && chosen != find_recorder ())
    g_settings_set_string (dg_settings_get (), "record-recorder", dg_recorder_get_id (chosen));
}

static gpointer
get_field (DgRecordForm *self, const char *key)
{
  return gtk_widget_get_template_child (GTK_WIDGET (self), DG_TYPE_RECORD_FORM, key);
}

static char *
dup_working_folder (void)
{
  g_autoptr (GVariant) value = g_settings_get_value (dg_settings_get (), "record-folder");
  const char *folder = g_variant_get_bytestring (value);
  return g_file_test (folder, G_FILE_TEST_IS_DIR) ? g_strdup (folder) : g_get_current_dir ();
}

static char *
read_text (const char *key)
{
  return g_strstrip (g_settings_get_string (dg_settings_get (), key));
}

static gboolean
is_shared (void)
{
  return g_settings_get_boolean (dg_settings_get (), "record-one-command");
}

DgRecordPlan *
dg_record_form_create_plan (DgRecordForm *self, GError **error)
{
  GSettings *settings = dg_settings_get ();
  gtk_spin_button_update (get_field (self, "record-runs"));
  g_autofree char *command = is_shared () ? read_text ("record-command") : NULL;
  g_autofree char *before = read_text (is_shared () ? "record-before-options" : "record-before");
  g_autofree char *after = read_text (is_shared () ? "record-after-options" : "record-after");
  g_autoptr (DgRecordPlan) plan = dg_record_plan_new ();
  if (!dg_record_plan_add_sides (plan, command, (char *[]){ before, after },
                                 (guint) g_settings_get_int (settings, "record-runs"), error))
    return NULL;
  plan->working_folder = dup_working_folder ();
  plan->recorder = find_recorder ();
  if (find_recorder () == DG_RECORDER_CALLGRIND)
    {
      plan->function = read_text ("record-function");
      plan->simulate_cache = g_settings_get_boolean (settings, "record-cache");
      plan->dump_instructions = g_settings_get_boolean (settings, "record-machine-code");
    }
  plan->skip_children = !g_settings_get_boolean (settings, "record-children");
  plan->allow_failure = g_settings_get_boolean (settings, "record-allow-failure");
  return g_steal_pointer (&plan);
}

gboolean
dg_record_form_is_filled (void)
{
  g_autofree char *first = read_text (is_shared () ? "record-command" : "record-before");
  g_autofree char *second = read_text ("record-after");
  return first[0] != '\0' && (is_shared () || second[0] != '\0');
}

void
dg_record_form_focus (DgRecordForm *self)
{
  gtk_widget_grab_focus (get_field (self, is_shared () ? "record-command" : "record-before"));
}

static void
show_settings (DgRecordForm *self)
{
  adw_preferences_group_set_description (
      self->commands_group,
      is_shared () ? _ ("The options go at the end of the command, or in the place of {}.")
                   : _ ("Type each command as you would in a terminal."));
  g_autofree char *folder = dup_working_folder ();
  g_autofree char *plain = dg_plain_text (folder, 0);
  g_autofree char *markup = g_markup_escape_text (plain, -1);
  adw_action_row_set_subtitle (self->folder_row, markup);

  const guint recorder = find_recorder ();
  g_object_set (self->recorder_row, "selected", recorder, "subtitle",
                _ (recorders[recorder].purpose), NULL);
  /* Callgrind's other rows follow this one. */
  gtk_widget_set_visible (get_field (self, "record-function"), recorder == DG_RECORDER_CALLGRIND);
}

static void
on_folder_chosen (GtkWidget *owner G_GNUC_UNUSED, const char *const *paths,
                  gpointer data G_GNUC_UNUSED)
{
  g_settings_set_value (dg_settings_get (), "record-folder", g_variant_new_bytestring (paths[0]));
}

static void
choose_folder (DgRecordForm *self)
{
  g_autofree char *folder = dup_working_folder ();
  const DgChooser chooser = {
    .mode = DG_CHOOSE_FOLDER,
    .title = _ ("Choose the Working Folder"),
    .folder = folder,
  };
  dg_choose (GTK_WIDGET (self), &chooser, on_folder_chosen, NULL, NULL);
}

static void
dg_record_form_init (DgRecordForm *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_spin_button_set_range (get_field (self, "record-runs"), 1, DG_MOST_RECORDED_RUNS);
  for (gsize i = 0; i < G_N_ELEMENTS (fields); i++)
    g_settings_bind (dg_settings_get (), fields[i].key, get_field (self, fields[i].key),
                     fields[i].property, G_SETTINGS_BIND_DEFAULT);
  g_autoptr (GtkStringList) names = gtk_string_list_new (NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (recorders); i++)
    gtk_string_list_append (names, recorders[i].name);
  adw_combo_row_set_model (self->recorder_row, G_LIST_MODEL (names));
  g_signal_connect_object (dg_settings_get (), "changed", G_CALLBACK (show_settings), self,
                           G_CONNECT_SWAPPED);
  show_settings (self);
  g_signal_connect (self->recorder_row, "notify::selected", G_CALLBACK (on_recorder_chosen), NULL);
}

static void
dg_record_form_class_init (DgRecordFormClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/app/deltagrind/Deltagrind/record/record-form.ui");
  for (gsize i = 0; i < G_N_ELEMENTS (fields); i++)
    gtk_widget_class_bind_template_child_full (widget_class, fields[i].key, FALSE, 0);
  gtk_widget_class_bind_template_child (widget_class, DgRecordForm, commands_group);
  gtk_widget_class_bind_template_child (widget_class, DgRecordForm, folder_row);
  gtk_widget_class_bind_template_child (widget_class, DgRecordForm, recorder_row);
  gtk_widget_class_bind_template_callback (widget_class, gtk_widget_grab_focus);
  gtk_widget_class_bind_template_callback (widget_class, gtk_widget_activate_default);
  gtk_widget_class_bind_template_callback (widget_class, choose_folder);
}
