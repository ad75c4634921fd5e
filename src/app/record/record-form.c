#include "app/record/record-form.h"

#include <glib/gi18n.h>

#include "app/compat/file-chooser.h"
#include "app/settings/settings.h"
#include "model/plain-text.h"

struct _DgRecordForm
{
  AdwBin parent_instance;

  GtkToggleButton *shared_toggle;
  AdwPreferencesGroup *commands_group;
  GtkEditable *before_row;
  GtkEditable *after_row;
  GtkEditable *shared_row;
  GtkEditable *before_options_row;
  GtkEditable *after_options_row;
  AdwActionRow *folder_row;
  GtkEditable *function_row;
  GtkSwitch *cache_switch;
  GtkSpinButton *runs_spin;
  GtkSwitch *children_switch;
  GtkSwitch *failure_switch;
};

G_DEFINE_FINAL_TYPE (DgRecordForm, dg_record_form, ADW_TYPE_BIN)

static guint changed_signal;
static guint activated_signal;

static char *
dup_working_folder (void)
{
  g_autoptr (GVariant) value = g_settings_get_value (dg_settings_get (), "record-folder");
  const char *folder = g_variant_get_bytestring (value);
  return g_file_test (folder, G_FILE_TEST_IS_DIR) ? g_strdup (folder) : g_get_current_dir ();
}

static char *
read_row (GtkEditable *row)
{
  return g_strstrip (g_strdup (gtk_editable_get_text (row)));
}

static gboolean
is_empty (GtkEditable *row)
{
  g_autofree char *text = read_row (row);
  return text[0] == '\0';
}

static gboolean
is_shared (const DgRecordForm *self)
{
  return gtk_toggle_button_get_active (self->shared_toggle);
}

DgRecordPlan *
dg_record_form_create_plan (DgRecordForm *self, GError **error)
{
  gtk_spin_button_update (self->runs_spin);
  const gboolean shared = is_shared (self);
  g_autofree char *command = shared ? read_row (self->shared_row) : NULL;
  g_autofree char *before = read_row (shared ? self->before_options_row : self->before_row);
  g_autofree char *after = read_row (shared ? self->after_options_row : self->after_row);
  g_autoptr (DgRecordPlan) plan = dg_record_plan_new ();
  if (!dg_record_plan_add_sides (plan, command, (char *[]){ before, after },
                                 (guint) gtk_spin_button_get_value_as_int (self->runs_spin), error))
    return NULL;
  plan->working_folder = dup_working_folder ();
  plan->function = read_row (self->function_row);
  plan->simulate_cache = gtk_switch_get_active (self->cache_switch);
  plan->skip_children = !gtk_switch_get_active (self->children_switch);
  plan->allow_failure = gtk_switch_get_active (self->failure_switch);
  return g_steal_pointer (&plan);
}

gboolean
dg_record_form_is_filled (DgRecordForm *self)
{
  if (is_shared (self))
    return !is_empty (self->shared_row);
  return !is_empty (self->before_row) && !is_empty (self->after_row);
}

void
dg_record_form_focus (DgRecordForm *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (is_shared (self) ? self->shared_row : self->before_row));
}

static void
on_changed (DgRecordForm *self)
{
  g_signal_emit (self, changed_signal, 0);
}

static void
on_mode_changed (DgRecordForm *self)
{
  adw_preferences_group_set_description (
      self->commands_group,
      is_shared (self) ? _ ("The options go at the end of the command, or in the place of {}.")
                       : _ ("Type each command as you would in a terminal."));
  on_changed (self);
}

static void
on_row_activated (DgRecordForm *self, GtkEditable *row)
{
  if (row == self->before_row)
    gtk_widget_grab_focus (GTK_WIDGET (self->after_row));
  else if (row == self->shared_row)
    gtk_widget_grab_focus (GTK_WIDGET (self->before_options_row));
  else if (row == self->before_options_row)
    gtk_widget_grab_focus (GTK_WIDGET (self->after_options_row));
  else
    g_signal_emit (self, activated_signal, 0);
}

static void
show_folder (DgRecordForm *self)
{
  g_autofree char *folder = dup_working_folder ();
  g_autofree char *plain = dg_plain_text (folder, 0);
  g_autofree char *markup = g_markup_escape_text (plain, -1);
  adw_action_row_set_subtitle (self->folder_row, markup);
}

static void
on_folder_chosen (GtkWidget *owner, const char *const *paths, gpointer data G_GNUC_UNUSED)
{
  g_settings_set_value (dg_settings_get (), "record-folder", g_variant_new_bytestring (paths[0]));
  show_folder (DG_RECORD_FORM (owner));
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
remember (gpointer widget, const char *property, const char *key)
{
  g_settings_bind (dg_settings_get (), key, widget, property, G_SETTINGS_BIND_DEFAULT);
}

static void
dg_record_form_init (DgRecordForm *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_spin_button_set_range (self->runs_spin, 1, DG_MOST_RECORDED_RUNS);
  remember (self->shared_toggle, "active", "record-one-command");
  remember (self->before_row, "text", "record-before");
  remember (self->after_row, "text", "record-after");
  remember (self->shared_row, "text", "record-command");
  remember (self->before_options_row, "text", "record-before-options");
  remember (self->after_options_row, "text", "record-after-options");
  remember (self->function_row, "text", "record-function");
  remember (self->cache_switch, "active", "record-cache");
  remember (self->runs_spin, "value", "record-runs");
  remember (self->children_switch, "active", "record-children");
  remember (self->failure_switch, "active", "record-allow-failure");
  on_mode_changed (self);
  show_folder (self);
}

static void
dg_record_form_class_init (DgRecordFormClass *klass)
{
  changed_signal = g_signal_new ("changed", DG_TYPE_RECORD_FORM, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
  activated_signal = g_signal_new ("activated", DG_TYPE_RECORD_FORM, G_SIGNAL_RUN_LAST, 0, NULL,
                                   NULL, NULL, G_TYPE_NONE, 0);

  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/app/deltagrind/Deltagrind/record/record-form.ui");
  gtk_widget_class_bind_template_child (widget_class, DgRecordForm, shared_toggle);
  gtk_widget_class_bind_template_child (widget_class, DgRecordForm, commands_group);
  gtk_widget_class_bind_template_child (widget_class, DgRecordForm, before_row);
  gtk_widget_class_bind_template_child (widget_class, DgRecordForm, after_row);
  gtk_widget_class_bind_template_child (widget_class, DgRecordForm, shared_row);
  gtk_widget_class_bind_template_child (widget_class, DgRecordForm, before_options_row);
  gtk_widget_class_bind_template_child (widget_class, DgRecordForm, after_options_row);
  gtk_widget_class_bind_template_child (widget_class, DgRecordForm, folder_row);
  gtk_widget_class_bind_template_child (widget_class, DgRecordForm, function_row);
  gtk_widget_class_bind_template_child (widget_class, DgRecordForm, cache_switch);
  gtk_widget_class_bind_template_child (widget_class, DgRecordForm, runs_spin);
  gtk_widget_class_bind_template_child (widget_class, DgRecordForm, children_switch);
  gtk_widget_class_bind_template_child (widget_class, DgRecordForm, failure_switch);
  gtk_widget_class_bind_template_callback (widget_class, on_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_mode_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
  gtk_widget_class_bind_template_callback (widget_class, choose_folder);
}
