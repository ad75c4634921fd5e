#include "app/shell/application.h"

#include <glib-unix.h>

#include "app/compat/info-windows.h"
#include "app/settings/settings.h"
#include "app/shell/arguments.h"
#include "app/shell/session.h"
#include "config.h"

struct _DgApplication
{
  AdwApplication parent_instance;
};

G_DEFINE_FINAL_TYPE (DgApplication, dg_application, ADW_TYPE_APPLICATION)

static const struct
{
  const char *action;
  const char *keys[3];
} shortcuts[] = {
  { "app.new-window", { "<Control>n" } },
  { "app.quit", { "<Control>q" } },
  { "app.help", { "F1" } },
  { "app.shortcuts", { "<Control>question" } },
  { "win.open", { "<Control>o" } },
  { "win.open-folder", { "<Control><Shift>o" } },
  { "win.record", { "<Control><Shift>r" } },
  { "win.save-workspace", { "<Control>s" } },
  { "win.save-workspace-as", { "<Control><Shift>s" } },
  { "win.new-tab", { "<Control>t" } },
  { "win.close-tab", { "<Control>w" } },
  { "win.reopen-tab", { "<Control><Shift>t" } },
  { "win.duplicate-tab", { "<Control><Shift>d" } },
  { "win.reload", { "<Control>r", "F5" } },
  { "win.swap", { "<Control><Shift>x" } },
  { "win.parts", { "<Control><Shift>p" } },
  { "win.search", { "<Control>f" } },
  { "win.back", { "<Alt>Left", "Back" } },
  { "win.forward", { "<Alt>Right", "Forward" } },
  { "win.view::treemap", { "<Control>1" } },
  { "win.view::graph", { "<Control>2" } },
  { "win.view::flame", { "<Control>3" } },
  { "win.view::source", { "<Control>4" } },
  { "win.export-picture", { "<Control>e" } },
  { "win.copy-picture", { "<Control><Shift>c" } },
};

static DgWindow *
present_window (GApplication *app, gboolean is_new)
{
  GtkWindow *window = gtk_application_get_active_window (GTK_APPLICATION (app));
  if (is_new || !DG_IS_WINDOW (window))
    window = GTK_WINDOW (dg_window_new (GTK_APPLICATION (app)));
  gtk_window_present (window);
  return DG_WINDOW (window);
}

static gboolean
close_all_windows (gpointer app)
{
  /* GApplication still dispatches signals after its shutdown, when there is no session. */
  if (gtk_application_get_windows (app) != NULL)
    dg_session_note_tabs ();
  GList *windows;
  while ((windows = gtk_application_get_windows (app)) != NULL)
    gtk_window_destroy (windows->data);
  return G_SOURCE_CONTINUE;
}

static void
on_quit (GSimpleAction *action G_GNUC_UNUSED, GVariant *target G_GNUC_UNUSED, gpointer app)
{
  close_all_windows (app);
}

static void
on_new_window (GSimpleAction *action G_GNUC_UNUSED, GVariant *target G_GNUC_UNUSED, gpointer app)
{
  present_window (app, TRUE);
}

static void
on_about (GSimpleAction *action G_GNUC_UNUSED, GVariant *target G_GNUC_UNUSED, gpointer app)
{
  dg_show_about (gtk_application_get_active_window (app));
}

static void
on_shortcuts (GSimpleAction *action G_GNUC_UNUSED, GVariant *target G_GNUC_UNUSED, gpointer app)
{
  dg_show_template_window (gtk_application_get_active_window (app), "shortcuts.ui");
}

static void
on_help (GSimpleAction *action G_GNUC_UNUSED, GVariant *target G_GNUC_UNUSED, gpointer app)
{
  dg_show_template_window (gtk_application_get_active_window (app), "help.ui");
}

static void
add_actions (GApplication *app)
{
  static const GActionEntry entries[] = {
    { .name = "quit", .activate = on_quit },   { .name = "new-window", .activate = on_new_window },
    { .name = "about", .activate = on_about }, { .name = "shortcuts", .activate = on_shortcuts },
    { .name = "help", .activate = on_help },
  };
  static const char *const settings[] = { "color-scheme", "exact-numbers", "restore-tabs" };

  g_action_map_add_action_entries (G_ACTION_MAP (app), entries, G_N_ELEMENTS (entries), app);
  for (gsize i = 0; i < G_N_ELEMENTS (settings); i++)
    {
      g_autoptr (GAction) action = g_settings_create_action (dg_settings_get (), settings[i]);
      g_action_map_add_action (G_ACTION_MAP (app), action);
    }
  for (gsize i = 0; i < G_N_ELEMENTS (shortcuts); i++)
    gtk_application_set_accels_for_action (GTK_APPLICATION (app), shortcuts[i].action,
                                           shortcuts[i].keys);
}

static gboolean
map_color_scheme (GValue *value, GVariant *setting, gpointer data G_GNUC_UNUSED)
{
  const char *name = g_variant_get_string (setting, NULL);
  g_value_set_enum (value, g_str_equal (name, "dark")    ? ADW_COLOR_SCHEME_FORCE_DARK
                           : g_str_equal (name, "light") ? ADW_COLOR_SCHEME_FORCE_LIGHT
                                                         : ADW_COLOR_SCHEME_DEFAULT);
  return TRUE;
}

static DgWorkspace *
collect_tabs (gpointer app)
{
  DgWorkspace *all = dg_workspace_new ();
  /* The active window comes last, so that its tab is the one in front. */
  for (GList *at = g_list_last (gtk_application_get_windows (app)); at != NULL; at = at->prev)
    if (DG_IS_WINDOW (at->data))
      dg_window_collect_tabs (at->data, all);
  return all;
}

static void
dg_application_startup (GApplication *app)
{
  G_APPLICATION_CLASS (dg_application_parent_class)->startup (app);
  gtk_window_set_default_icon_name (DG_APP_ID);
  g_settings_bind_with_mapping (dg_settings_get (), "color-scheme",
                                adw_style_manager_get_default (), "color-scheme",
                                G_SETTINGS_BIND_GET, map_color_scheme, NULL, NULL, NULL);
  add_actions (app);
  dg_session_begin (collect_tabs, app);
  g_unix_signal_add (SIGTERM, close_all_windows, app);
  g_unix_signal_add (SIGINT, close_all_windows, app);
}

static void
dg_application_shutdown (GApplication *app)
{
  dg_session_end ();
  G_APPLICATION_CLASS (dg_application_parent_class)->shutdown (app);
}

static void
dg_application_activate (GApplication *app)
{
  const gboolean is_first = gtk_application_get_windows (GTK_APPLICATION (app)) == NULL;
  DgWindow *window = present_window (app, FALSE);
  if (is_first && g_settings_get_boolean (dg_settings_get (), "restore-tabs"))
    dg_window_open_tabs (window, dg_session_get_last_tabs ());
}

static gboolean
dg_application_local_command_line (GApplication *app, char ***arguments, int *exit_status)
{
  dg_arguments_mark_sides (*arguments);
  return G_APPLICATION_CLASS (dg_application_parent_class)
      ->local_command_line (app, arguments, exit_status);
}

static int
dg_application_command_line (GApplication *app, GApplicationCommandLine *command_line)
{
  const gboolean is_new = dg_arguments_want_new_window (command_line);
  if (dg_arguments_have_files (command_line))
    dg_arguments_open (command_line, present_window (app, is_new));
  else if (is_new)
    present_window (app, TRUE);
  else
    g_application_activate (app);
  return EXIT_SUCCESS;
}

static void
dg_application_class_init (DgApplicationClass *klass)
{
  GApplicationClass *app_class = G_APPLICATION_CLASS (klass);
  app_class->startup = dg_application_startup;
  app_class->shutdown = dg_application_shutdown;
  app_class->activate = dg_application_activate;
  app_class->local_command_line = dg_application_local_command_line;
  app_class->handle_local_options = dg_arguments_check;
  app_class->command_line = dg_application_command_line;
}

static void
dg_application_init (DgApplication *self)
{
  dg_arguments_declare (G_APPLICATION (self));
}

GApplication *
dg_application_new (void)
{
  /* G_APPLICATION_HANDLES_OPEN would take a file name with a colon for a URI, and lose "-". */
  return g_object_new (DG_TYPE_APPLICATION, "application-id", DG_APP_ID, "flags",
                       G_APPLICATION_HANDLES_COMMAND_LINE, NULL);
}
