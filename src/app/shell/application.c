#include "app/shell/application.h"

#include <glib-unix.h>

#include "app/compat/info-windows.h"
#include "app/settings/settings.h"
#include "app/shell/arguments.h"
#include "app/shell/session.h"
#include "config.h"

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
  { "win.open-project", { "<Control><Shift>g" } },
  { "win.record-attempt", { "<Control>Return", "<Control>KP_Enter" } },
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
  { "win.view::cause", { "<Control>5" } },
  { "win.view::functions", { "<Control>6" } },
  { "win.view::calls", { "<Control>7" } },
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

/* The action is named after its window's template. */
static void
on_info (GSimpleAction *action, GVariant *target G_GNUC_UNUSED, gpointer app)
{
  g_autofree char *name = g_strconcat (g_action_get_name (G_ACTION (action)), ".ui", NULL);
  dg_show_template_window (gtk_application_get_active_window (app), name);
}

static void
add_actions (GApplication *app)
{
  static const GActionEntry entries[] = {
    { .name = "quit", .activate = on_quit },   { .name = "new-window", .activate = on_new_window },
    { .name = "about", .activate = on_about }, { .name = "shortcuts", .activate = on_info },
    { .name = "help", .activate = on_info },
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
on_startup (GApplication *app)
{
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
on_activate (GApplication *app)
{
  const gboolean is_first = gtk_application_get_windows (GTK_APPLICATION (app)) == NULL;
  DgWindow *window = present_window (app, FALSE);
  if (is_first && g_settings_get_boolean (dg_settings_get (), "restore-tabs"))
    dg_window_open_tabs (window, dg_session_get_last_tabs ());
}

static int
on_command_line (GApplication *app, GApplicationCommandLine *command_line)
{
  GVariantDict *options = g_application_command_line_get_options_dict (command_line);
  const gboolean is_new = g_variant_dict_contains (options, "new-window");
  if (is_new || g_variant_dict_contains (options, G_OPTION_REMAINING) ||
      g_variant_dict_contains (options, "example") || g_variant_dict_contains (options, "project"))
    dg_arguments_open (command_line, present_window (app, is_new));
  else
    g_application_activate (app);
  return EXIT_SUCCESS;
}

int
dg_application_run (int argc, char **argv)
{
  /* G_APPLICATION_HANDLES_OPEN would take a file name with a colon for a URI, and lose "-". */
  g_autoptr (GApplication) app =
      G_APPLICATION (adw_application_new (DG_APP_ID, G_APPLICATION_HANDLES_COMMAND_LINE));
  g_signal_connect (app, "handle-local-options", G_CALLBACK (dg_arguments_check), NULL);
  g_signal_connect (app, "startup", G_CALLBACK (on_startup), NULL);
  g_signal_connect (app, "command-line", G_CALLBACK (on_command_line), NULL);
  g_signal_connect (app, "activate", G_CALLBACK (on_activate), NULL);
  g_signal_connect (app, "shutdown", G_CALLBACK (dg_session_end), NULL);
  dg_arguments_declare (app);
  dg_arguments_mark_sides (argv);
  return g_application_run (app, argc, argv);
}
